"""Decides which files a scan reads, and which it reports on."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from vulnagent.core.report import Skipped
from vulnagent.core.settings import Settings
from vulnagent.core.source import SourceFile
from vulnagent.workspace import foreign, git, shebang
from vulnagent.workspace.files import Unreadable, read_bytes, source_text
from vulnagent.workspace.ignore import exclusions
from vulnagent.workspace.root import find_root, locate
from vulnagent.workspace.snapshot import Entry, Snapshot
from vulnagent.workspace.walk import Walk

__all__ = ["Unreadable", "Workspace", "discover", "discover_in", "selection_of"]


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
    snapshot: Snapshot | None = None
    """Where the files are read from, if not from the folder."""
    consulted: set[str] = field(default_factory=set, compare=False)
    """The other files that a scan has asked for, such as an API's description."""
    sources: Mapping[str, SourceFile] = field(default_factory=dict, compare=False, repr=False)
    """The folder's files as they were read, once, so that one which is saved during a scan cannot confuse it."""

    @property
    def on_disk(self) -> bool:
        """Whether the folder holds just the text that is analysed. A commit, the index or a patch may differ."""
        if self.snapshot is None:
            return True
        folder = replace(self.snapshot, entries=dict.fromkeys(self.files, Entry()))
        return not any(self.snapshot.differs(folder, path) for path in self.files)

    @contextmanager
    def in_a_folder(self) -> Iterator[Workspace]:
        """Itself if it is on disk, and else the same in a temporary folder."""
        if self.snapshot is None or self.on_disk:
            yield self
            return
        with TemporaryDirectory(prefix="vulnagent-") as scratch:
            self.snapshot.export(root := Path(scratch).resolve() / (self.root.name or "root"))
            yield self.moved_to(root)

    def moved_to(self, root: Path) -> Workspace:
        """The same paths in a copy, which is read anew."""
        return replace(self, root=root, snapshot=None, sources={})

    def selects(self, path: str) -> bool:
        """Whether findings in this file are reported."""
        return _is_under(path, self.selection)

    def suffix_of(self, path: str) -> str:
        """In lower case. For a script that has none, the one that its `#!` line stands for."""
        if suffix := os.path.splitext(path)[1].lower():
            return suffix
        with suppress(Unreadable):
            return shebang.suffix(self.read_bytes(path))
        return ""

    def admits(self, path: str) -> bool:
        """Whether this is a readable, eligible file inside the root."""
        suffix = os.path.splitext(path)[1].lower()
        if suffix not in self.suffixes or exclusions(self.exclude).match_file(path):
            return False
        try:
            self.read(path)
        except Unreadable:
            return False
        return True

    def read(self, path: str) -> SourceFile:
        """Raises `Unreadable`."""
        if self.snapshot is None and path in self.sources:
            return self.sources[path]
        return SourceFile(path, source_text(self.read_bytes(path), path).encode(errors="replace"))

    def read_bytes(self, path: str) -> bytes:
        """Raises `Unreadable`."""
        return self.snapshot.read(path) if self.snapshot else read_bytes(self.root / path, self.root)

    def consult(self, path: str) -> SourceFile:
        """Reads a file that is not among `files`, and notes that the result depends on it."""
        self.consulted.add(path)
        return self.read(path)


def discover(paths: Sequence[Path], settings: Settings, suffixes: Collection[str]) -> Workspace:
    root = find_root(paths, settings.root)
    named = sorted(selection_of(paths or [settings.root or Path()], root))
    folders = [path for path in named if not path or path.endswith("/")]
    lone = not folders and settings.root is None and git.top_level(root) is None

    walk = Walk(root, suffixes, exclusions(settings.exclude), folders)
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
        files=tuple(sorted(walk.files.keys() - aliases.keys())),
        skipped=tuple(walk.skipped[path] for path in sorted(walk.skipped) if _is_under(path, selection)),
        warnings=tuple(walk.warnings),
        lone=lone,
        selection=selection,
        suffixes=frozenset(suffixes),
        exclude=settings.exclude,
        sources=walk.files,
    )


def discover_in(snapshot: Snapshot, base: Snapshot, settings: Settings, suffixes: Collection[str]) -> Workspace:
    """All of it is selected. Only `base` can mark a folder as installed or built, since a change could hide in one."""
    exclude, entries = exclusions(settings.exclude), snapshot.entries
    present = {*base.entries, *(folder[:-1] for path in base.entries for folder in _folders_above(path))}
    why_not_folder = cache(lambda folder: foreign.why_not_folder(folder, present.__contains__))

    def reason_to_pass_over(path: str) -> str | None:
        if reason := next(filter(None, map(why_not_folder, _folders_above(path))), foreign.why_not_path(path)):
            return reason
        return "excluded by the settings" if settings.exclude and exclude.match_file(path) else None

    def suffix_of(path: str) -> str:
        with suppress(Unreadable):
            return os.path.splitext(path)[1].lower() or shebang.suffix(snapshot.read(path))
        return ""

    snapshot.prefetch(path for path in entries if not os.path.splitext(path)[1])
    files, skipped = [], []
    for path in sorted(entries):
        if entries[path].kind == "submodule":
            skipped.append(Skipped(f"{path}/", "a submodule"))
        elif suffix_of(path) in suffixes and foreign.NEVER_SOURCE.isdisjoint(path.split("/")):
            if reason := reason_to_pass_over(path):
                skipped.append(Skipped(path, reason))
            else:
                files.append(path)
    snapshot.prefetch(links := [path for path in files if entries[path].kind == "link"])
    real = set(files) - set(links)
    files = [path for path in files if snapshot.target(path) not in real]  # a file with two names is analysed once
    everything, kinds = frozenset({""}), frozenset(suffixes)
    return Workspace(
        snapshot.root, tuple(files), tuple(skipped), (), False, everything, kinds, settings.exclude, snapshot
    )


def selection_of(paths: Sequence[Path], root: Path) -> frozenset[str]:
    return frozenset(_relative(locate(path), root) for path in paths)


def _relative(path: Path, root: Path) -> str:
    if path == root:
        return ""
    return path.relative_to(root).as_posix() + ("/" if os.path.isdir(path) else "")


def _is_under(path: str, selection: frozenset[str]) -> bool:
    if "" in selection or path in selection:
        return True
    return not selection.isdisjoint(_folders_above(path))


def _folders_above(path: str) -> Iterator[str]:
    end = 0
    while end := path.find("/", end) + 1:
        yield path[:end]
