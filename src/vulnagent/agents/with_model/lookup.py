"""Finds the definition of a name, or its callers."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from vulnagent.agents.with_model.listing import Line, Listings
from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.analysis.results import Analysis

_IDENTIFIER = re.compile(r"[A-Za-z_]\w*")
_GOES_ON = re.compile(r"[\s)\]}{]")
_IMPORT = re.compile(r"(?:(?:from\s+\S+\s+)?import|use)\s(.*)", re.DOTALL)
_MACRO = re.compile(r"#\s*define\s+(\w+)")
_BEFORE_DEFINITION = re.compile(r"[^=(\[;{:]*")
_MOST_RESULTS = 6


class Lookup:
    def __init__(self, analysis: Analysis, listings: Listings) -> None:
        self._analysis, self._listings = analysis, listings
        self._imports: dict[Module, list[Module]] = {}
        self._declared: dict[Module, dict[str, list[list[Line]]]] = {}

    def declarations(self, lines: list[Line]) -> Iterator[list[Line]]:
        """The imports, constants, macros and types that these lines use, from their file and those it imports."""
        module = lines[0][0]
        used = dict.fromkeys(name for line in lines for name in _IDENTIFIER.findall(self._listings.text(line)))
        own = self._declarations(module)
        yield from (statement for name in used for statement in own.get(name, ())[:2])
        foreign = [
            name for name in used if module.typed or name in module.imports or (module.wildcards and name not in own)
        ]
        for other in self._imported_by(module):
            found = (statement for name in foreign for statement in self._declarations(other).get(name, ())[:2])
            yield from (statement for statement in found if not self._is_import(statement))

    def definition(self, name: str, near: Module) -> list[list[Line]]:
        if functions := self._named(name, near):
            members = [
                f for cls in functions if cls.kind is Kind.CLASS for f in cls.module.functions if f.parent is cls
            ]
            return [self._listings.lines_of(function) for function in (*functions, *members)]
        word = _last_word(name)
        modules = [module for module in self._modules(near) if word and word.encode() in module.source.data]
        found = (each for module in modules[:50] for each in self._declarations(module).get(word, ()))
        return [each for each in found if not self._is_import(each)][:_MOST_RESULTS]

    def callers(self, name: str, near: Module) -> list[list[Line]]:
        """Those that analysis resolved, then those that only mention the name."""
        named, word = self._named(name, near), _last_word(name)
        resolved = [caller for function in named for caller in self._analysis.callers.get(function, ())]
        mentioning = [f for module in self._modules(near) for f in module.functions[1:] if word in f.mentions]
        callers = [function for function in dict.fromkeys(resolved + mentioning) if not function.module.is_model]
        return [self._listings.lines_of(function) for function in callers[:_MOST_RESULTS]]

    def _imported_by(self, module: Module) -> list[Module]:
        if module not in self._imports:
            self._imports[module] = self._find_imports(module)
        return self._imports[module]

    def _find_imports(self, module: Module) -> list[Module]:
        program = self._analysis.program
        if module.typed:
            paths = {path for path in module.dependencies if path.rpartition(".")[2].startswith("h")}
        else:
            units = (program.linkers[module.language].find(module.path, name) for name in module.dependencies)
            words = {word for function in module.functions for word in function.mentions}
            found = [unit for unit in units if unit]
            definers = (program.definer(unit, word) for unit in found if unit.files for word in words)
            paths = {unit.path for unit in found if unit.path} | {definer.path for definer in definers if definer}
        return [program.modules[path] for path in sorted(paths) if path in program.modules]

    def _is_import(self, statement: list[Line]) -> bool:
        return _IMPORT.match(self._listings.text(statement[0])) is not None

    def _named(self, name: str, near: Module) -> list[Function]:
        word = _last_word(name)
        named = [f for module in self._modules(near) for f in module.functions if _last_word(f.name) == word]
        exact = [f for f in named if "." in f.qualified_name and name.replace("::", ".").endswith(f.qualified_name)]
        return (exact or named)[:_MOST_RESULTS]

    def _modules(self, near: Module) -> list[Module]:
        others = (module for module in self._analysis.program.modules.values() if module is not near)
        return [near, *(module for module in others if not module.is_model)]

    def _declarations(self, module: Module) -> dict[str, list[list[Line]]]:
        """A file's top-level statements, by the names that they introduce. Going by layout serves every language."""
        if module not in self._declared:
            statements: list[list[Line]] = []
            for line in self._listings.lines_of(module.body) if module.body.kind is Kind.MODULE else ():
                if not (statements and _GOES_ON.match(self._listings.text(line))):
                    statements.append([])
                statements[-1].append(line)
            self._declared[module] = defaultdict(list)
            for statement in statements:
                for name in _introduced("\n".join(map(self._listings.text, statement))):
                    self._declared[module][name].append(statement)
        return self._declared[module]


def _introduced(statement: str) -> set[str]:
    if match := _IMPORT.match(statement) or _MACRO.match(statement):
        return set(_IDENTIFIER.findall(match[1])) - {"as"}
    heading = _BEFORE_DEFINITION.match(statement)
    if statement.startswith("#") or heading is None or "." in heading[0]:
        return set()
    after_body = statement.rpartition("}")[2] if statement.startswith("typedef") else ""
    return {_last_word(heading[0]), _last_word(after_body)} - {"", "struct", "else", "try"}


def _last_word(text: str) -> str:
    return next(reversed(_IDENTIFIER.findall(text.partition("(")[0])), "")
