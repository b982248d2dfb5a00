"""Walks the root, sorting what it meets into files to analyse and files left out."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from vulnagent.core.report import Skipped
from vulnagent.core.source import SourceFile
from vulnagent.workspace import conflicts, foreign, git
from vulnagent.workspace.files import (
    LeftOut,
    Unreadable,
    code_in,
    decode,
    describe,
    follow,
    read_regular,
    script_suffix,
)
from vulnagent.workspace.ignore import IgnoreRules, exclusions


class Walk:
    """Paths are relative to the root. A folder's ends in a slash, and the root's is empty."""

    def __init__(self, root: Path, suffixes: Collection[str], exclude: GitIgnoreSpec, named: Collection[str]) -> None:
        self.files: dict[str, SourceFile] = {}
        self.skipped: dict[str, Skipped] = {}
        self.links: dict[str, str] = {}
        """Each link that stays inside the tree, and where it leads."""
        self.warnings: list[str] = []
        self._root = root
        self._prefix = os.path.join(root, "")
        self._suffixes = suffixes
        self._exclude = exclude
        self._named = named
        """The folders that the user asked for."""
        self._entered: set[str] = set()

    def add_folder(self, start: str) -> None:
        """Walks a folder even if it is ignored or excluded, since the user asked for it."""
        if start in self._entered:
            return
        self.skipped.pop(start, None)
        exclude = exclusions(()) if start and self._exclude.match_file(start) else self._exclude
        in_git = git.top_level(self._root / start) is not None
        pending = [(start, self._repository_rules(start) if in_git else IgnoreRules())]
        while pending:
            folder, rules = pending.pop()
            entries = self._list(folder)
            if folder != start and ".git" in entries and git.is_top_level(self._root / folder):
                rules = self._repository_rules(folder)
            rules = rules.entering(self._root, folder, has_rules=".gitignore" in entries)
            for path, entry in self._candidates(folder, entries):
                if reason := self._reason_to_pass_over(path, rules, exclude):
                    self.skipped[path] = Skipped(path, reason)
                elif entry.is_symlink():
                    self._add_link(path)
                elif path.endswith("/"):
                    pending.append((path, rules))
                else:
                    self._add_file(path, entry.path)

    def add_named_file(self, path: str) -> None:
        """Takes a file even if it is ignored or excluded. To leave it out makes the scan incomplete."""
        self.skipped.pop(path, None)
        if not self._is_eligible(path):
            self.skipped[path] = Skipped(path, "not a supported kind of file")
        elif path not in self.files:
            self._add_file(path)
            if left_out := self.skipped.get(path):
                self.skipped[path] = Skipped(path, left_out.reason, incomplete=True)

    def _list(self, folder: str) -> dict[str, os.DirEntry[str]]:
        self._entered.add(folder)
        try:
            with os.scandir(self._prefix + folder) as entries:
                return {entry.name: entry for entry in entries}
        except OSError as error:
            self.skipped[folder] = Skipped(folder or "./", describe(error), incomplete=True)
            return {}

    def _candidates(self, folder: str, entries: dict[str, os.DirEntry[str]]) -> Iterator[tuple[str, os.DirEntry[str]]]:
        for name in sorted(entries.keys() - foreign.NEVER_SOURCE):
            entry = entries[name]
            is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()
            path = f"{folder}{name}/" if is_folder else folder + name
            if path not in self._entered and (is_folder or self._is_eligible(path)):
                yield path, entry

    def _is_eligible(self, path: str) -> bool:
        return (os.path.splitext(path)[1].lower() or script_suffix(self._prefix + path)) in self._suffixes

    def _reason_to_pass_over(self, path: str, rules: IgnoreRules, exclude: GitIgnoreSpec) -> str | None:
        if path.endswith("/"):
            reason = foreign.why_not_folder(path, lambda other: os.path.exists(self._prefix + other))
        else:
            reason = foreign.why_not_path(path.removeprefix(self._nearest_named(path)))
        if reason:
            return reason
        if exclude.patterns and exclude.match_file(path):
            return "excluded by the settings"
        return "ignored by .gitignore" if rules.ignores(path) else None

    def _nearest_named(self, path: str) -> str:
        return max(filter(path.startswith, self._named), key=len, default="")

    def _add_file(self, path: str, real: str | None = None) -> None:
        """`real` is given where no link lies on the way to it."""
        try:
            text = decode(read_regular(real or os.fspath(follow(self._root / path, self._root))))
            self.files[path] = SourceFile(path, code_in(text, path).encode(errors="replace"))
        except Unreadable as error:
            self._skip(path, error)
        else:
            if line := conflicts.first_line(text):
                self.warnings.append(f"{path}:{line}: a merge conflict; the code was analysed without its markers")

    def _add_link(self, path: str) -> None:
        try:
            target = follow(self._root / path, self._root)
        except Unreadable as error:
            self._skip(path, error)
            return
        if not path.endswith("/"):
            self._add_file(path)
            self.links[path] = target.relative_to(self._root).as_posix()
        elif (self._root / path).is_relative_to(target):
            self._skip(path, LeftOut("a link that loops"))
        else:
            self.links[path] = f"{target.relative_to(self._root).as_posix()}/"

    def _skip(self, path: str, error: Unreadable) -> None:
        self.skipped[path] = Skipped(path, error.reason, incomplete=not isinstance(error, LeftOut))

    def _repository_rules(self, folder: str) -> IgnoreRules:
        try:
            return IgnoreRules.of_repository(self._root, folder)
        except git.GitError as error:
            self.warnings.append(
                f"{folder or './'}: .gitignore is not applied, as the tracked files are unknown ({error})"
            )
            return IgnoreRules(tracked=None)
