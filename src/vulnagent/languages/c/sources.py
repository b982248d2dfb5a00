"""The C and C++ files of a scan, each read once."""

from __future__ import annotations

import posixpath

from vulnagent.core.source import SourceFile
from vulnagent.languages.c import SUFFIXES
from vulnagent.languages.c.preprocessor import Command, Commands, includes_of
from vulnagent.workspace.discovery import Unreadable, Workspace

_USUAL_FOLDERS = ("", "include")


class Sources:
    def __init__(self, workspace: Workspace, paths: list[str]) -> None:
        self.paths = list(paths)
        self.failures: dict[str, str] = {}
        self._workspace = workspace
        self._read: dict[str, SourceFile | None] = {}

    def read(self, path: str) -> SourceFile | None:
        if path not in self._read:
            try:
                self._read[path] = self._workspace.read(path)
            except Unreadable as error:
                self._read[path], self.failures[path] = None, error.reason
        return self._read[path]

    def add_included(self, commands: Commands) -> None:
        """For files that are scanned without their folder. The list grows as it is walked."""
        searched = [commands.get(path, Command()).search for path in self.paths]
        folders = [folder for search in searched for folder in (*search.quoted, *search.general)]
        for path in self.paths:
            source = self.read(path)
            for include in includes_of(source) if source else ():
                for folder in (posixpath.dirname(path), *folders, *_USUAL_FOLDERS):
                    header = posixpath.normpath(posixpath.join(folder, include.name))
                    if header in self.paths:
                        break
                    is_inside = not header.startswith(("../", "/"))
                    if is_inside and header.lower().endswith(SUFFIXES) and self._workspace.admits(header):
                        self.paths.append(header)
                        break
