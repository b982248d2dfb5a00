"""Asks git about a repository without letting the repository's configuration run anything."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

_TIMEOUT_SECONDS = 60
_HARDENING = ("--no-pager", "-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}")
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    # A partial clone fetches missing objects through a command that its configuration names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
    # A replacement could show us other code than a commit holds.
    "GIT_NO_REPLACE_OBJECTS": "1",
}
# Git sets these for a hook, and they would point us at the hook's repository.
_REDIRECTIONS = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"}


class GitError(Exception):
    """Git is missing, or gave no answer. The message is one line."""


def is_top_level(folder: Path) -> bool:
    return os.path.isfile(folder / ".git" / "HEAD") or os.path.isfile(folder / ".git")


def top_level(folder: Path) -> Path | None:
    """Git is not asked, since `core.worktree` would let a repository choose any folder."""
    return next(filter(is_top_level, (folder, *folder.parents)), None)


def tracked_files(folder: Path) -> list[str]:
    """The files under the folder that are in the index, relative to it."""
    return [os.fsdecode(name) for name in run(folder, "ls-files", "-z").split(b"\0") if name]


def ask(folder: Path, *arguments: str) -> str | None:
    """A short answer, or None if git has none."""
    try:
        return os.fsdecode(run(folder, *arguments)).strip() or None
    except GitError:
        return None


def run(folder: Path, *arguments: str, given: Sequence[str] = (), hooks_index: bool = False) -> bytes:
    """`given` are lines for its standard input."""
    inherited = {name: value for name, value in os.environ.items() if name not in _REDIRECTIONS}
    if top := top_level(folder):
        inherited["GIT_WORK_TREE"] = str(top)
    if hooks_index and (index := _hooks_index(folder)):
        inherited["GIT_INDEX_FILE"] = str(index)
    try:
        result = subprocess.run(
            ["git", "-C", str(folder), *_HARDENING, *arguments],
            env=inherited | _ENVIRONMENT,
            input="".join(f"{line}\n" for line in given).encode(),
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from error
    except subprocess.TimeoutExpired as error:
        raise GitError(f"git gave no answer in {_TIMEOUT_SECONDS} s") from error
    if result.returncode:
        raise GitError(result.stderr.decode(errors="replace").strip().partition("\n")[0])
    return result.stdout


def _hooks_index(folder: Path) -> Path | None:
    """`git commit -a` and `git commit FILE` show their hooks what is to be committed in an index of its own."""
    if not (named := os.environ.get("GIT_INDEX_FILE")):
        return None
    index, own = Path(named).resolve(), ask(folder, "rev-parse", "--absolute-git-dir")
    return index if own and index.parent == Path(own).resolve() and index.is_file() else None
