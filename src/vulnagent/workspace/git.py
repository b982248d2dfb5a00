"""Asks git about a repository without letting the repository's configuration run anything."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

_TIMEOUT_SECONDS = 60
_HARDENING = ("--no-pager", "-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}")
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    # A partial clone fetches missing objects through a command that its configuration names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
}
# Git sets these for a hook, and they would point us at the hook's repository.
_REDIRECTIONS = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}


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


def run(folder: Path, *arguments: str) -> bytes:
    inherited = {name: value for name, value in os.environ.items() if name not in _REDIRECTIONS}
    try:
        result = subprocess.run(
            ["git", "-C", str(folder), *_HARDENING, *arguments],
            env=inherited | _ENVIRONMENT,
            stdin=subprocess.DEVNULL,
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
