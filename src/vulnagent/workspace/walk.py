"""Walks the root, sorting what it meets into files to analyse and files left out."""

from __future__ import annotations

import os
from collections.abc import Collection
from pathlib import Path

from pathspec import GitIgnoreSpec

from vulnagent.core.report import Skipped
from vulnagent.workspace import git
from vulnagent.workspace.files import LeftOut, Unreadable, describe, follow, read_source
from vulnagent.workspace.ignore import IgnoreRules, exclusions

NEVER_SOURCE = {".git", ".hg", ".svn", ".bzr", ".jj", "__pycache__"}
INSTALLED = {"site-packages", "dist-packages", "node_modules"}


class Walk:
    """Paths are relative to the root. A folder's ends in a slash, and the root's is empty."""

    def __init__(self, root: Path, suffixes: Collection[str], exclude: GitIgnoreSpec) -> None:
        self.files: set[str] = set()
        self.skipped: dict[str, Skipped] = {}
        self.links: dict[str, str] = {}
        """Each link that stays inside the tree, and where it leads."""
        self.warnings: list[str] = []
        self._root = root
        self._suffixes = suffixes
        self._exclude = exclude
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
            if folder != start and git.is_top_level(self._root / folder):
                rules = self._repository_rules(folder)
            rules = rules.entering(self._root, folder)
            for path in self._list(folder):
                if reason := self._reason_to_pass_over(path, rules, exclude):
                    self.skipped[path] = Skipped(path, reason)
                elif os.path.islink(self._root / path):
                    self._add_link(path)
                elif path.endswith("/"):
                    pending.append((path, rules))
                else:
                    self._add_file(path)

    def add_named_file(self, path: str) -> None:
        """Takes a file even if it is ignored or excluded. To leave it out makes the scan incomplete."""
        self.skipped.pop(path, None)
        if not self._is_eligible(path):
            self.skipped[path] = Skipped(path, "not a supported kind of file")
        elif path not in self.files:
            self._add_file(path)
            if left_out := self.skipped.get(path):
                self.skipped[path] = Skipped(path, left_out.reason, incomplete=True)

    def _list(self, folder: str) -> list[str]:
        self._entered.add(folder)
        try:
            with os.scandir(self._root / folder) as entries:
                paths = [
                    f"{folder}{entry.name}{'/' if os.path.isdir(entry) else ''}"
                    for entry in entries
                    if entry.name not in NEVER_SOURCE
                ]
        except OSError as error:
            self.skipped[folder] = Skipped(folder or "./", describe(error), incomplete=True)
            return []
        return sorted(
            path for path in paths if path not in self._entered and (path.endswith("/") or self._is_eligible(path))
        )

    def _is_eligible(self, path: str) -> bool:
        return os.path.splitext(path)[1].lower() in self._suffixes

    def _reason_to_pass_over(self, path: str, rules: IgnoreRules, exclude: GitIgnoreSpec) -> str | None:
        if path.endswith("/"):
            if os.path.basename(path[:-1]) in INSTALLED:
                return "installed packages"
            if os.path.isfile(self._root / path / "pyvenv.cfg"):
                return "a virtual environment"
        if exclude.match_file(path):
            return "excluded by the settings"
        return "ignored by .gitignore" if rules.ignores(path) else None

    def _add_file(self, path: str) -> None:
        try:
            read_source(self._root / path, self._root)
        except Unreadable as error:
            self._skip(path, error)
        else:
            self.files.add(path)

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
