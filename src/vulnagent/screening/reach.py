"""How far the target and the signals reach, going by names and imports alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.analysis.program import Program
from vulnagent.screening.target import Target

_MOST_USERS = 40
"""A name that more functions use is a common word, such as `get`. Routes still lead to those that matter."""


def connected(program: Program, target: Target) -> set[Module]:
    """The files that a chain of imports, followed either way, links to the target."""
    modules = program.modules
    only_templates = all(module.body.kind is Kind.TEMPLATE for module in target.modules)
    if len(target.modules) == len(modules) or only_templates:  # any code may render a template
        return set(modules.values())
    neighbours: dict[Module, set[Module]] = defaultdict(set)
    for module in modules.values():
        for other in _imported_by(program, module):
            neighbours[module].add(other)
            neighbours[other].add(module)
    open_to_all = {module.language for module in target.modules if module.dialect.packages}
    pending = [*target.modules, *(module for module in modules.values() if module.language in open_to_all)]
    found = set(pending)
    while pending:
        pending += (fresh := neighbours[pending.pop()] - found)
        found |= fresh
    return found


class Users:
    """Finds the functions that may get a result from another: they name it, and their file imports its file."""

    def __init__(self, program: Program, modules: Iterable[Module]) -> None:
        self._program = program
        self._importers: dict[Module, set[Module]] = defaultdict(set)
        self._naming: dict[str, list[Function]] = defaultdict(list)
        for module in modules:
            if module.dialect.packages:
                for function in module.functions:
                    for word in function.mentions:
                        self._naming[word].append(function)
                continue
            for other in (module, *_imported_by(program, module)):
                self._importers[other].add(module)

    def of(self, starts: Iterable[Function], hops: int) -> set[Function]:
        """The starts, and their users up to some calls away."""
        ring = set(starts)
        found = set(ring)
        for _ in range(hops):
            ring = {user for function in ring for user in self._direct(function)} - found
            found |= ring
        return found

    def _direct(self, function: Function) -> set[Function]:
        names = self._known_as(function)
        if function.module.dialect.packages:
            rare = (found for name in names if len(found := self._naming.get(name, [])) <= _MOST_USERS)
            return {f for f in function.module.functions if not names.isdisjoint(f.mentions)}.union(*rare)
        modules = set(self._importers[function.module])
        for package in [module for module in modules if not names.isdisjoint(module.imports)]:  # it may re-export
            modules |= self._importers[package]
        users = set()
        for module in modules:
            aliases = {alias for alias, value in module.imports.items() if getattr(value, "name", "") in names}
            spellings = names | aliases
            users |= {other for other in module.functions if not spellings.isdisjoint(other.mentions)}
        return users if len(users) <= _MOST_USERS else set()

    def _known_as(self, function: Function) -> set[str]:
        if function.parent is None:
            return set(function.variables) - {definition.name for definition in function.module.functions}
        if function.name == self._program.linkers[function.module.language].constructor:
            return {function.parent.name}
        return {function.name}


def _imported_by(program: Program, module: Module) -> Iterator[Module]:
    for name in module.dependencies:
        unit = program.linkers[module.language].find(module.path, name)
        if other := unit and program.modules.get(unit.path or ""):
            yield other
