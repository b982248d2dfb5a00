"""Finds the folder that a scan reads."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from vulnagent.core.errors import UsageError
from vulnagent.workspace import git


def locate(path: Path) -> Path:
    """The absolute path. A link to a file keeps its own name, so that the link policy can judge it."""
    if not os.path.lexists(path):
        raise UsageError(f"{path}: no such file or folder")
    return path.resolve() if os.path.isdir(path) else path.parent.resolve() / path.name


def find_root(paths: Sequence[Path], chosen: Path | None = None) -> Path:
    """`chosen`, else the git top level that holds the paths, else their nearest common folder."""
    targets = [locate(path) for path in paths or [chosen or Path()]]
    if chosen is None:
        common = _common_folder(targets)
        return git.top_level(common) or common
    if not os.path.isdir(chosen):
        raise UsageError(f"the root {chosen} is not a folder")
    root = chosen.resolve()
    for target in targets:
        if not target.is_relative_to(root):
            raise UsageError(f"{target} is outside the root {root}")
    return root


def implied_paths(function: str | None) -> list[Path]:
    """With no path a scan reads the current folder, unless `FILE:NAME` names a file elsewhere."""
    file = Path((function or "").rpartition(":")[0])
    return [file] if os.path.isfile(file) and not locate(file).is_relative_to(Path.cwd()) else []


def _common_folder(targets: list[Path]) -> Path:
    try:
        return Path(os.path.commonpath([path if os.path.isdir(path) else path.parent for path in targets]))
    except ValueError as error:
        raise UsageError("the paths are on different drives; scan them one at a time") from error
