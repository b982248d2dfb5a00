"""Finds commits in a folder of clones."""

from __future__ import annotations

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from vulnagent.core.errors import UsageError
from vulnagent.workspace import git, patches

_COMMIT = re.compile(r"[0-9a-f]{7,64}")
_REPOSITORY = re.compile(r"(\w[\w.-]*?)(?:___|/)([\w.-]*\w)")


def find(folder: Path, repository: str) -> Path | None:
    """`owner/name` or `owner___name` may lie under either name, or under `owner+name`."""
    if not folder.is_dir():
        raise UsageError(f"--clones: {folder} is not a folder")
    if (parts := _REPOSITORY.fullmatch(repository)) is None:
        return None
    places = (folder.resolve() / joint.join(parts.groups()) for joint in ("___", "+", "/"))
    return next((place for place in places if git.is_top_level(place) or (place / "HEAD").is_file()), None)


def ask(clone: Path | None, command: str, *options: str, commit: str, path: str = "") -> str | None:
    """None if the clone lacks what is asked for."""
    if clone is None or not _COMMIT.fullmatch(commit):
        return None
    try:
        return git.run(clone, command, *options, commit + (path and f":{path}")).decode(errors="replace")
    except git.GitError:
        return None


def diff(folder: Path, repository: str, commit: str) -> str | None:
    options = ("-p", "-M", "--root", "--diff-merges=first-parent", "--no-commit-id", "--no-ext-diff", "--no-textconv")
    return ask(find(folder, repository), "diff-tree", *options, commit=commit)


def patches_of(text: str) -> list[patches.FilePatch]:
    """None for a damaged diff, which is still scored."""
    with TemporaryDirectory() as folder:
        (file := Path(folder, "sample.diff")).write_bytes(text.encode(errors="replace"))
        try:
            return patches.read(file)
        except UsageError:
            return []
