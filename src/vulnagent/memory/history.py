"""Reads a bounded stretch of a repository's history, once for each commit that it ends in."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from vulnagent.core.history import History, PastChange
from vulnagent.memory.cache import Cache
from vulnagent.workspace import git

MOST_COMMITS = 500
_MOST_FILES = 40
"""A commit that touches more is an import or a reformatting, and says nothing about any one file."""
_LONGEST_SUBJECT = 100

_WEAKNESS = re.compile(
    r"""(?ix) \b(?: security[ -](?:fix|issue|bug|hole|flaw|problem) | vulnerab\w+ | exploit\w* | xss | csrf | ssrf | xxe
    | redos | (?:sql|command|shell|code|header|template)[ -]injection | (?:path|directory)[ -]traversal
    | (?:buffer|heap|stack|integer)[ -](?:buffer[ -])?(?:over|under)(?:flow|run|-?read) | out[ -]of[ -]bounds?
    | use[ -]after[ -]free | double[ -]free | denial[ -]of[ -]service | open[ -]redirect )\b"""
)
_ADVISORY = re.compile(r"\b(?:CVE-\d{4}-\d{4,}|GHSA(?:-\w{4}){3})\b")


def read(root: Path, commit: str | None, cache: Cache) -> History:
    """Empty unless the root is the top level of a repository whose history git can read."""
    if not (listed := commits(root, commit)):
        return History()
    # A shallow clone may have been deepened since, so the key is the commits and not only the last.
    key = cache.key("history", listed)
    if (changes := cache.get(key, tuple[PastChange, ...])) is None:
        try:
            cache.put(key, changes := tuple(_changes(root, listed)))
        except git.GitError:
            return History()
    return History(changes)


def commits(root: Path, last: str | None) -> list[str]:
    """Those that `read` looks at."""
    if last is None or not git.is_top_level(root):
        return []
    return (git.ask(root, "rev-list", f"--max-count={MOST_COMMITS}", "--no-merges", last, "--") or "").split()


def _changes(root: Path, commits: list[str]) -> Iterator[PastChange]:
    """Names alone are compared, so no file's content is needed and no driver runs."""
    options = ("--stdin", "-r", "-z", "--name-only", "--no-renames", "--encoding=UTF-8", "--format=%x00%H%x00%B")
    fields = iter(git.run(root, "diff-tree", *options, given=commits).split(b"\0")[1:])
    for commit in fields:
        message = next(fields).decode(errors="replace")
        paths = tuple(os.fsdecode(name.removeprefix(b"\n")) for name in takewhile(bool, fields))
        subject = message.partition("\n")[0]
        if len(paths) <= _MOST_FILES:
            is_fix = bool(_WEAKNESS.search(subject) or _ADVISORY.search(message))
            yield PastChange(commit.decode(), subject[:_LONGEST_SUBJECT], is_fix, paths)
