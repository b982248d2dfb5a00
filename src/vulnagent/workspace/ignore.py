"""`.gitignore` files and the `exclude` setting."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pathspec import GitIgnoreSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from vulnagent.core.errors import UsageError
from vulnagent.workspace import git
from vulnagent.workspace.files import Unreadable, read_bytes


def exclusions(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    for pattern in patterns:
        if not _is_valid(pattern):
            raise UsageError(f"exclude: {pattern!r} is not a valid pattern")
    return GitIgnoreSpec.from_lines(patterns)


class _Rule:
    """One line of a `.gitignore`."""

    def __init__(self, folder: str, line: str) -> None:
        self._folder = folder
        self._folders_only = line.rstrip().endswith("/")
        self._pattern = GitIgnoreSpecPattern(line.rstrip()[:-1] if self._folders_only else line)
        self.ignores = bool(self._pattern.include)

    def names(self, path: str) -> bool:
        """Git judges one level at a time, so a match of a folder above the path does not count."""
        if self._folders_only and not path.endswith("/"):
            return False
        result = self._pattern.match_file(path.removeprefix(self._folder).rstrip("/"))
        # pathspec's only group marks such a match.
        return result is not None and result.match.lastgroup is None


@dataclass(frozen=True, slots=True)
class IgnoreRules:
    """What git ignores in one folder. Paths are relative to the root, and a folder's ends in a slash."""

    rules: tuple[_Rule, ...] = ()
    """A later rule outranks an earlier one."""
    tracked: frozenset[str] | None = frozenset()
    """Tracked files and their folders. None if git would not say: then anything may be tracked."""
    inside_ignored: bool = False

    @classmethod
    def of_repository(cls, root: Path, folder: str) -> IgnoreRules:
        files = {folder + name for name in git.tracked_files(root / folder)}
        parents = {PurePosixPath(name.rpartition("/")[0]) for name in files}
        folders = {f"{above}/" for parent in parents for above in (parent, *parent.parents)}
        return cls(tracked=frozenset(files | folders))

    def entering(self, root: Path, folder: str, has_rules: bool) -> IgnoreRules:
        rules = self.rules
        if has_rules:
            with suppress(Unreadable):
                # Patterns are compared with file names, so they are decoded as file names are.
                lines = os.fsdecode(read_bytes(root / folder / ".gitignore", root)).lstrip("\ufeff").splitlines()
                rules += tuple(_Rule(folder, line) for line in lines if _is_valid(line))
        return IgnoreRules(rules, self.tracked, self._matches(folder))

    def ignores(self, path: str) -> bool:
        if self.tracked is None or path in self.tracked or path.rstrip("/") in self.tracked:
            return False
        return self._matches(path)

    def _matches(self, path: str) -> bool:
        if self.inside_ignored:
            return True
        return next((rule.ignores for rule in reversed(self.rules) if rule.names(path)), False)


def _is_valid(pattern: str) -> bool:
    try:
        GitIgnoreSpec.from_lines([pattern, pattern.rstrip().removesuffix("/")])
    except (ValueError, re.error):
        return False
    return True
