"""In a large tree, finds where the analysis of a change should start: in it, and in what uses it, nearest first.

Names are looked for in the files' bytes, so a file is parsed only once it is known to matter.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from posixpath import basename, commonprefix, dirname, splitext

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.analysis.program import Program
from vulnagent.analysis.results import Analysis
from vulnagent.core.region import Region
from vulnagent.core.source import Span
from vulnagent.screening.risk import is_test
from vulnagent.workspace.comparison import FileChange
from vulnagent.workspace.discovery import Unreadable, Workspace

MOST_USERS = 40
MOST_FILES = 20
"""Beyond those that the change touches."""
_BODIES = (Kind.MODULE, Kind.CLASS)
_DEFINED = re.compile(r"\b(?:def|class|define|as)\s+(\w+)|^(\w+)\s*(?::[^=]*)?=[^=]|\.(\w+)\s*[-+|]?=[^=]")
_IDENTIFIER = re.compile(r"\b[A-Za-z_]\w{2,}")


class Neighbourhood:
    def __init__(self, program: Program, workspace: Workspace) -> None:
        self.starts: dict[Function, None] = {}
        self.is_cut = False
        """Some users were left out."""
        self._program, self._workspace = program, workspace
        self._names: dict[str, str] = {}
        """Those whose users are wanted, each with the file that it comes from."""

    def add_lines(self, path: str, lines: Iterable[int]) -> None:
        if (module := self._program.module(path)) and not is_test(path):
            for line in lines:
                self._add(module, module.source.span_of(line), is_changed=True)

    def add_named(self, places: Iterable[tuple[str, str]]) -> None:
        """By path and qualified name."""
        for path, name in places:
            module = self._program.module(path)
            self.starts |= dict.fromkeys(f for f in (module.functions if module else ()) if f.qualified_name == name)

    def grow_from(self, changes: Sequence[FileChange]) -> None:
        for change in changes:
            for edit in change.edits:
                # What is removed lay between two lines.
                self.add_lines(change.path, edit.added or (max(edit.added.start - 1, 1), edit.added.start))
                removed = (change.before[line - 1] for line in edit.removed)
                self._note(change.path, (name for text in removed for name in _defined_in(text)))
            if change.old != change.new:
                self._note(change.path, (splitext(basename(path))[0] for path in (change.old, change.new) if path))
        self._grow({change.path for change in changes})

    def _grow(self, opened: set[str]) -> None:
        texts = dict(self._texts())
        most_starts, most_files = len(self.starts) + MOST_USERS, len(opened) + MOST_FILES
        done: set[str] = set()
        while ring := [name for name in self._names if name not in done]:
            done.update(ring)
            holders = {name: self._holders(name, texts) for name in ring}
            for name in sorted(ring, key=lambda name: len(holders[name])):  # a rare name says the most
                for path in holders[name]:
                    if len(self.starts) >= most_starts or len(opened | {path}) > most_files:
                        self.is_cut = True
                    elif module := self._program.module(path):
                        opened.add(path)
                        for use in _pattern(name).finditer(module.source.data):
                            self._add(module, use.span(), is_changed=False, room=most_starts)

    def _texts(self) -> Iterator[tuple[str, bytes]]:
        for path in (path for path in self._workspace.files if not is_test(path)):
            try:
                yield path, self._workspace.read_bytes(path)
            except Unreadable:
                continue

    def _holders(self, name: str, texts: Mapping[str, bytes]) -> list[str]:
        """First those that also name the file that it comes from, then the nearest."""
        word, pattern, home = name.encode(errors="replace"), _pattern(name), self._names[name]
        stem = splitext(basename(home))[0]
        origin = (basename(dirname(home)) if stem == "__init__" else stem).encode(errors="replace")
        found = [path for path, data in texts.items() if word in data and pattern.search(data)]
        return sorted(found, key=lambda p: (p != home and origin not in texts[p], -len(commonprefix([p, home]))))

    def _add(self, module: Module, span: Span, is_changed: bool, room: int | None = None) -> None:
        function = module.function_at(span)
        if function not in self.starts and room is not None and len(self.starts) >= room:
            self.is_cut = True
            return
        is_new = function not in self.starts
        self.starts[function] = None
        if is_changed or function.kind in _BODIES:
            line = module.source.text(module.source.span_of(module.source.line_of(span[0])))
            is_declaration = module.typed and is_changed and function.kind in _BODIES
            self._note(module.path, _IDENTIFIER.findall(line) if is_declaration else _defined_in(line))
        if function.kind in _BODIES:
            self._note(module.path, _assigned_at(function, span))
        if is_new:
            self._note(module.path, _known_as(function))

    def _note(self, path: str, names: Iterable[str]) -> None:
        for name in names:
            self._names.setdefault(name, path)

    def narrow(self, regions: Mapping[Function, Region]) -> dict[Function, Region]:
        """Analysis starts only here, and in the definitions around that register routes."""
        around = {outer for function in self.starts for outer in _outwards(function)}

        def narrowed(function: Function, region: Region) -> Region:
            if function in self.starts:
                return replace(region, relevant=not region.is_test)
            is_kept = function in around or (function.kind is Kind.MODULE and not function.module.typed)
            return region if is_kept else replace(region, relevant=False, aside=True)

        return {function: narrowed(function, region) for function, region in regions.items()}

    def has_covered(self, name: str, analysis: Analysis) -> bool:
        """Whether every function that uses the name was analysed."""
        for path, data in self._texts():
            if _pattern(name).search(data):
                module = self._program.modules.get(path)
                uses = _pattern(name).finditer(module.source.data) if module else ()
                if not module or any(module.function_at(use.span()) not in analysis.summaries for use in uses):
                    return False
        return True

    def reached(self, analysis: Analysis) -> list[Function]:
        """The starts, and wherever something that they set off may go wrong."""
        handlers = {entry.handler for entry in analysis.entries}

        def matters(function: Function) -> bool:
            flawed = analysis.flows.get(function) or analysis.hazards.get(function) or any(analysis.misuses(function))
            return bool(flawed) or function in self.starts or function in handlers

        return list(filter(matters, self._program.functions))


def _pattern(name: str) -> re.Pattern[bytes]:
    word = re.escape(name.encode(errors="replace"))
    return re.compile(rb"%b(?<!\w%b)(?!\w)" % (word, word))  # with the word first, the search is fast


def _defined_in(line: str) -> list[str]:
    return ["".join(groups) for groups in _DEFINED.findall(line)]


def _outwards(function: Function | None) -> Iterator[Function]:
    while function:
        yield function
        function = function.parent


def _known_as(function: Function) -> Iterator[str]:
    """A special method goes by its class's name, and an inner function by that of the one that hands it out."""
    if function.kind is Kind.TEMPLATE:
        yield basename(function.module.path)
    for each in _outwards(function) if function.kind is not Kind.TEMPLATE else ():
        if each.name.isidentifier() and not each.name.startswith("__"):
            yield each.name
            if each.parent is None or each.parent.kind in _BODIES:
                return


def _assigned_at(body: Function, span: Span) -> Iterator[str]:
    """A definition's decorators lie outside it, and are part of the statement that assigns its name."""
    for root in (root for block in body.blocks for root in block.body):
        if isinstance(root, ir.Assign) and isinstance(root.target, ir.Local):
            start, end = min(root.span[0], root.value.span[0]), max(root.span[1], root.value.span[1])
            if start < span[1] and span[0] < end and root.target.name.isidentifier():
                yield root.target.name
