"""Finds the files that use a name by looking at their bytes, so that a file is parsed only once it may matter."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from posixpath import basename, commonprefix, dirname, splitext
from typing import NamedTuple

from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.core.source import Span
from vulnagent.screening.risk import is_test
from vulnagent.workspace.discovery import Unreadable, Workspace

_FEW_FILES = 6


class Name(NamedTuple):
    word: str
    home: str
    """The file that defines it."""
    owner: str = ""
    """Its class."""


class Uses:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def files(self, word: str) -> list[str]:
        raw, pattern = word.encode(errors="replace"), _pattern(word)
        return [path for path, data in self._texts.items() if raw in data and pattern.search(data)]

    def likely_files(self, name: Name) -> list[str]:
        """Nearest first. Where many things share the name, only the files that also name its class or its file."""
        found, texts = self.files(name.word), self._texts
        stem = splitext(basename(name.home))[0]
        goes_by_folder = stem in ("__init__", "index") or name.home.endswith(".go")
        origin = _pattern(name.owner or (basename(dirname(name.home)) if goes_by_folder else stem))
        linked = {path for path in found if path == name.home or origin.search(texts[path])}
        definition = re.compile(rb"(?:def|class|func|function) %b\b" % re.escape(name.word.encode(errors="replace")))
        if len(found) > _FEW_FILES and any(definition.search(texts[path]) for path in found if path != name.home):
            found = [path for path in found if path in linked]
        return sorted(found, key=lambda path: (path not in linked, -len(commonprefix([path, name.home]))))

    @cached_property
    def _texts(self) -> dict[str, bytes]:
        texts = {}
        for path in (path for path in self._workspace.files if not is_test(path)):
            try:
                texts[path] = self._workspace.read_bytes(path)
            except Unreadable:
                continue
        return texts


def within(module: Module, word: str) -> Iterator[tuple[Function, Span]]:
    """Where the code uses the word. In typed code a macro's name is gone, so there a comment counts too."""
    for use in _pattern(word).finditer(module.source.data):
        function = module.function_at(use.span())
        is_text = module.typed or function.kind is Kind.TEMPLATE or not word.isidentifier()
        if is_text or function.kind in (Kind.MODULE, Kind.CLASS) or word in function.mentions:
            yield function, use.span()


def _pattern(word: str) -> re.Pattern[bytes]:
    raw = re.escape(word.encode(errors="replace"))
    return re.compile(rb"%b(?<!\w%b)(?!\w)" % (raw, raw))  # with the word first, the search is fast
