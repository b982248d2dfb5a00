"""Who calls whom in C and C++, for a driver: where to go in, and which files to link."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site

_TEST_CODE = re.compile(r"(^|/)(tests?|testing|fuzz\w*|examples?)/|(^|/)test_|_test\.")
_MOST_FUNCTIONS = 3000


class Calls:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._uses: dict[Function, list[Function | ir.Variable]] = {}

    def outermost(self, function: Function) -> list[Function]:
        """Those that lead to the function and that nothing calls, so that every caller's checks are run."""
        seen, found = [function], []
        for each in seen:
            callers = [] if each.name == "main" else list(self._callers(each))
            found += [] if callers else [each]
            seen += [caller for caller in dict.fromkeys(callers) if caller not in seen][: _MOST_FUNCTIONS - len(seen)]
        return sorted(found or seen[-1:], key=lambda each: (each.name != "main", each.private))

    def _callers(self, function: Function) -> Iterator[Function]:
        """Analysis does not follow every call, so any function that names it counts."""
        tables = [variable.name for variable in self._tables.get(function, ())]
        names = {function.name, function.name.rpartition("::")[2], *tables}
        named = (each for each in self._analysis.program.functions if each.module.typed and names & each.mentions)
        callers = [*self._analysis.callers.get(function, ()), *(each for each in named if function in self.uses(each))]
        for caller in callers:
            is_test = _TEST_CODE.search(caller.module.path) and not _TEST_CODE.search(function.module.path)
            if caller is not function and caller.kind is not Kind.MODULE and not is_test:
                yield caller

    @cached_property
    def _tables(self) -> dict[Function, list[ir.Variable]]:
        found: dict[Function, list[ir.Variable]] = {}
        for module in self._analysis.program.modules.values():
            for variable in module.globals:
                for function in _defined_in(variable):
                    found.setdefault(function, []).append(variable)
        return found

    def uses(self, function: Function) -> list[Function | ir.Variable]:
        if function not in self._uses:
            found: list[Function | ir.Variable] = [*self._analysis.callees.get(function, ())]
            for node in ir.expressions(function):
                if isinstance(node, ir.Define):
                    found.append(node.definition)
                elif isinstance(node, ir.Global):
                    found += (node.variable, *_defined_in(node.variable))
            self._uses[function] = list(dict.fromkeys(found))
        return self._uses[function]

    def reach(self, start: Function) -> list[Function]:
        found = {start: None}
        pending = [start]
        for function in pending:
            fresh = [each for each in self.uses(function) if isinstance(each, Function) and each not in found]
            found.update(dict.fromkeys(fresh))
            pending += fresh[: _MOST_FUNCTIONS - len(pending)]
        return [function for function in found if not function.module.is_model]

    def modules(self, functions: list[Function]) -> list[Module]:
        used = (each.module for function in functions for each in (function, *self.uses(function)))
        return list(dict.fromkeys(module for module in used if module and not module.is_model))


def calls_own_code(site: Site) -> bool:
    """Whether the finding is placed at a call of one of the tree's functions, inside which it goes wrong."""
    start, end = site.span
    for node in ir.expressions(site.function):
        if isinstance(node, ir.Call) and node.span[0] <= start and end <= node.span[1]:
            callee = node.callee
            if not isinstance(callee, ir.Import) and not (
                isinstance(callee, ir.Define) and callee.definition.module.is_model
            ):
                return True
    return False


def _defined_in(variable: ir.Variable) -> list[Function]:
    nodes = ir.walk(variable.initial) if variable.initial else ()
    return [node.definition for node in nodes if isinstance(node, ir.Define)]
