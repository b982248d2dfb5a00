"""In a large tree, finds where the analysis of a change should start: in it, and in what uses it, nearest first."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from posixpath import basename, splitext

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.program import Program
from vulnagent.analysis.results import Analysis
from vulnagent.core.region import Region
from vulnagent.core.source import Span
from vulnagent.screening import uses
from vulnagent.screening.risk import is_test
from vulnagent.screening.uses import Name, Uses
from vulnagent.workspace.comparison import Edit, FileChange
from vulnagent.workspace.discovery import Workspace

MOST_USERS = 40
MOST_FILES = 20
"""Beyond those that the change touches."""
_BODIES = (Kind.MODULE, Kind.CLASS)
_DEFINED = re.compile(
    r"\b(?:def|class|define|import .* as|function|func(?: \([^)]*\))?)\s+(\w+)"
    r"|^(?:export )?(?:const |let |var )?(\w+)\s*(?::[^=]*)?=[^=]|\.(\w+)\s*[-+|]?=[^=]"
)
_IDENTIFIER = re.compile(r"\b[A-Za-z_]\w{2,}")


class Neighbourhood:
    def __init__(self, program: Program, workspace: Workspace) -> None:
        self.starts: dict[Function, int] = {}
        """Each with how many uses away from the change it is."""
        self._program, self._uses = program, Uses(workspace)
        self._names: dict[Name, None] = {}
        """Those whose users are wanted."""
        self._assignments = cache(_assignments)

    def add_lines(self, path: str, lines: Iterable[int]) -> None:
        if (module := self._program.module(path)) and not is_test(path):
            for span in map(module.source.span_of, lines):
                if span[0] < span[1]:
                    self._add(module.function_at(span), span, 0)

    def add_named(self, path: str, qualified_name: str, distance: int) -> None:
        module = self._program.module(path)
        for function in module.functions if module else ():
            if function.qualified_name == qualified_name:
                self.starts.setdefault(function, distance)

    def grow_from(self, changes: Sequence[FileChange]) -> None:
        for change in changes:
            leaves_tests = change.old is not None and is_test(change.old)
            self.add_lines(change.path, range(1, len(change.after) + 1) if leaves_tests else ())
            for edit in change.edits:
                # What is removed lay between two lines.
                self.add_lines(change.path, edit.added or (max(edit.added.start - 1, 1), edit.added.start))
                removed = (change.before[line - 1] for line in edit.removed if not is_test(change.path))
                self._note(change.path, (word for text in removed for word in _defined_in(text)))
                self._note(change.path, self._declared_in(change, edit))
            if change.old != change.new and not is_test(change.path):
                self._note(change.path, (splitext(basename(path))[0] for path in (change.old, change.new) if path))
        self._grow({change.path for change in changes})

    def _declared_in(self, change: FileChange, edit: Edit) -> list[str]:
        """The names in a declaration of typed code that is rewritten. A new one concerns only new code."""
        module = self._program.modules.get(change.path)
        if not (module and module.typed and edit.removed) or is_test(change.path):
            return []
        if module.function_at(module.source.span_of(edit.added.start)).kind not in _BODIES:
            return []
        words = {word for line in edit.removed for word in _IDENTIFIER.findall(change.before[line - 1][:1000])}
        return [word for word in sorted(words) if len(self._uses.files(word)) <= MOST_FILES // 2]

    def _grow(self, opened: set[str]) -> None:
        most_starts, most_files = len(self.starts) + MOST_USERS, len(opened) + MOST_FILES
        done, distance = 0, 0
        while (ring := list(self._names)[done:]) and len(self.starts) < most_starts:
            done, distance = done + len(ring), distance + 1
            files = {name: self._uses.likely_files(name) for name in ring}
            rarest_first = sorted(ring, key=lambda name: len(files[name]))
            for name, path in ((each, path) for each in rarest_first for path in files[each]):
                has_room = len(self.starts) < most_starts and len(opened | {path}) <= most_files
                if has_room and (module := self._program.module(path)):
                    opened.add(path)
                    for function, span in uses.within(module, name.word):
                        if function in self.starts or len(self.starts) < most_starts:
                            self._add(function, span, distance)

    def _add(self, function: Function, span: Span, distance: int) -> None:
        module, is_body = function.module, function.kind in _BODIES
        if is_body or not distance:
            line = module.source.text(module.source.span_of(module.source.line_of(span[0])))[:1000]
            # In a function, a plain assignment is to a variable of its own, unless it says otherwise.
            self._note(
                module.path, _defined_in(line) if is_body else [*_defined_in(f" {line}"), *sorted(function.rebinds)]
            )
        for name, definition in self._assignments(function)[module.source.line_of(span[0])] if is_body else ():
            self._note(module.path, [name], function)
            if definition:  # the line is one of its decorators
                self.starts.setdefault(definition, distance)
        self._names |= dict.fromkeys(_known_as(function, self._program.linkers[module.language].constructor))
        self.starts.setdefault(function, distance)

    def _note(self, path: str, words: Iterable[str], holder: Function | None = None) -> None:
        owner = holder.name if holder and holder.kind is Kind.CLASS else ""
        self._names |= dict.fromkeys(Name(word, path, owner) for word in words)

    def narrow(self, regions: Mapping[Function, Region]) -> dict[Function, Region]:
        """Analysis starts only here, and in the definitions around that register routes.

        Screening has not seen the files that are still closed, so it is not trusted about the nearest functions.
        """
        around = {outer for function in self.starts for outer in _outwards(function)}

        def narrowed(function: Function, region: Region) -> Region:
            if self.starts.get(function, 2) < 2:
                return replace(region, relevant=not region.is_test)
            is_kept = function in around or (function.kind is Kind.MODULE and not function.module.typed)
            return region if is_kept else replace(region, relevant=False, aside=True)

        return {function: narrowed(function, region) for function, region in regions.items()}

    def reached(self, analysis: Analysis) -> list[Function]:
        """The starts, and wherever something that they set off may go wrong."""
        handlers = {entry.handler for entry in analysis.entries}

        def matters(function: Function) -> bool:
            flawed = analysis.flows.get(function) or analysis.hazards.get(function) or any(analysis.misuses(function))
            return bool(flawed) or function in self.starts or function in handlers

        return list(filter(matters, self._program.functions))

    def affected(self, analysis: Analysis) -> dict[Function, int]:
        """The starts, less those that turned out only to share a name with what leads to the change."""
        changed = [function for function, distance in self.starts.items() if not distance]
        if any(function.kind in _BODIES or function.module.typed for function in changed):
            return self.starts  # a call graph does not show who uses a constant
        found = set(changed)
        for function in changed:
            changed += (fresh := [caller for caller in analysis.callers.get(function, ()) if caller not in found])
            found.update(fresh)
        return {f: distance for f, distance in self.starts.items() if f in found or f.kind in _BODIES}

    def has_covered(self, function: Function, analysis: Analysis) -> bool:
        """Whether all that uses the function was analysed."""
        modules = [self._program.modules.get(path) for path in self._uses.files(function.name)]
        users = (user for module in modules if module for user, _ in uses.within(module, function.name))
        return all(modules) and all(user in analysis.summaries or user.kind in _BODIES for user in users)


def _defined_in(line: str) -> list[str]:
    return ["".join(groups) for groups in _DEFINED.findall(line[:1000])]


def _outwards(function: Function | None) -> Iterator[Function]:
    while function:
        yield function
        function = function.parent


def _known_as(function: Function, constructor: str) -> Iterator[Name]:
    """A special method goes by its class's name, and an inner function by that of the one that hands it out."""
    module = function.module
    if function.kind is Kind.TEMPLATE:
        yield Name(basename(module.path), module.path)
        return
    for each in _outwards(function):
        word = each.name.rpartition("::")[2]
        if word.isidentifier() and not word.startswith("__") and word != constructor:
            yield Name(word, module.path, each.parent.name if each.parent and each.parent.kind is Kind.CLASS else "")
            if each.parent is None or each.parent.kind in _BODIES:
                return


def _assignments(body: Function) -> dict[int, list[tuple[str, Function | None]]]:
    """By line: the names that its statement assigns, and what it defines. Decorators are part of that statement."""
    found, line_of = defaultdict(list), body.module.source.line_of
    for root in (root for block in body.blocks for root in block.body):
        if isinstance(root, ir.Assign) and isinstance(root.target, ir.Local) and root.target.name.isidentifier():
            start, end = min(root.span[0], root.value.span[0]), max(root.span[1], root.value.span[1])
            defined = next((node.definition for node in ir.walk(root) if isinstance(node, ir.Define)), None)
            for line in range(line_of(start), line_of(end) + 1):
                found[line].append((root.target.name, defined))
    return found
