"""Copies a tree, so that nothing that is run or patched ever sees the original."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_NEVER_NEEDED = frozenset({".git", ".hg", ".svn", ".tox", ".nox", ".mypy_cache", "__pycache__", "node_modules"})
_LARGEST_FILE = 32 << 20


class TooLarge(Exception):
    """The message says which limit the tree is over."""


@contextmanager
def copy_of(root: Path, megabytes: int, only: list[str] | None = None) -> Iterator[Path]:
    """Folders, regular files and the links that stay inside. Sockets and devices would be ways out."""
    paths = [root / path for path in only] if only is not None else list(_walk(root))
    sizes = {path: path.lstat().st_size for path in paths if path.is_symlink() or path.is_file() or path.is_dir()}
    paths = [path for path, size in sizes.items() if size <= _LARGEST_FILE]
    if sum(map(sizes.__getitem__, paths)) > megabytes << 20:
        raise TooLarge(f"the tree holds more than {megabytes:,} MB; raise sandbox.disk_mb, or name a smaller --root")
    with TemporaryDirectory(prefix="vulnagent-") as scratch:
        (copy := Path(scratch).resolve() / (root.name or "root")).mkdir()
        for path in paths:
            with suppress(OSError):  # what cannot be read is missing, as it would be for the program
                _copy(path, root, copy / path.relative_to(root))
        yield copy


def _walk(root: Path) -> Iterator[Path]:
    for folder, folders, files in os.walk(root):
        folders[:] = [
            name
            for name in folders
            if name not in _NEVER_NEEDED and not os.path.exists(os.path.join(folder, name, "pyvenv.cfg"))
        ]
        yield from (Path(folder, name) for name in (*folders, *files) if name != ".git")


def _copy(path: Path, root: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    if path.is_symlink():
        if (target := Path(os.path.realpath(path))).is_relative_to(root):
            to.symlink_to(os.path.relpath(target, path.parent))
    elif path.is_dir():
        to.mkdir(exist_ok=True)
    else:
        shutil.copyfile(path, to)
        to.chmod(0o755 if os.access(path, os.X_OK) else 0o644)
