"""Decides which files a scan reads, and which it reports on."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from vulnagent.core.report import Skipped
from vulnagent.core.settings import Settings
from vulnagent.core.source import SourceFile
from vulnagent.workspace import git
from vulnagent.workspace.files import Unreadable, read_source
from vulnagent.workspace.ignore import exclusions
from vulnagent.workspace.root import find_root, locate
from vulnagent.workspace.walk import Walk

__all__ = ["Unreadable", "Workspace", "discover"]


@dataclass(frozen=True, slots=True)
class Workspace:
    """Paths are relative to the root, with forward slashes."""

    root: Path
    files: tuple[str, ...]
    """Every eligible file of the root, sorted."""
    skipped: tuple[Skipped, ...]
    """What was left out under the user's paths."""
    warnings: tuple[str, ...]
    lone: bool
    """Only files were named, outside git. `files` holds just those, and `admits` vets what they import."""
    selection: frozenset[str]
    """The user's paths. A folder's ends in a slash, and the root's is empty."""
    suffixes: frozenset[str]
    exclude: tuple[str, ...]

    def selects(self, path: str) -> bool:
        """Whether findings in this file are reported."""
        return _is_under(path, self.selection)

    def admits(self, path: str) -> bool:
        """Whether this is a readable, eligible file inside the root."""
        suffix = os.path.splitext(path)[1].lower()
        if suffix not in self.suffixes or exclusions(self.exclude).match_file(path):
            return False
        try:
            read_source(self.root / path, self.root)
        except Unreadable:
            return False
        return True

    def read(self, path: str) -> SourceFile:
        """Raises `Unreadable`."""
        return SourceFile(path, read_source(self.root / path, self.root).encode(errors="replace"))


def discover(paths: Sequence[Path], settings: Settings, suffixes: Collection[str]) -> Workspace:
    root = find_root(paths, settings.root)
    named = sorted({_relative(locate(path), root) for path in paths or [settings.root or Path()]})
    folders = [path for path in named if not path or path.endswith("/")]
    lone = not folders and settings.root is None and git.top_level(root) is None

    walk = Walk(root, suffixes, exclusions(settings.exclude))
    for folder in [] if lone else ["", *folders]:
        walk.add_folder(folder)
    for path in named:
        if path not in folders:
            walk.add_named_file(path)

    # A file with two names is analysed once, under its real one, and either name selects it.
    aliases = {link: target for link, target in walk.links.items() if link.endswith("/") or target in walk.files}
    selection = frozenset(named)
    while reached := {target for link, target in aliases.items() if _is_under(link, selection)} - selection:
        selection |= reached

    return Workspace(
        root=root,
        files=tuple(sorted(walk.files - aliases.keys())),
        skipped=tuple(walk.skipped[path] for path in sorted(walk.skipped) if _is_under(path, selection)),
        warnings=tuple(walk.warnings),
        lone=lone,
        selection=selection,
        suffixes=frozenset(suffixes),
        exclude=settings.exclude,
    )


def _relative(path: Path, root: Path) -> str:
    if path == root:
        return ""
    return path.relative_to(root).as_posix() + ("/" if os.path.isdir(path) else "")


def _is_under(path: str, selection: frozenset[str]) -> bool:
    if "" in selection or path in selection:
        return True
    return any(path[: end + 1] in selection for end, character in enumerate(path) if character == "/")
