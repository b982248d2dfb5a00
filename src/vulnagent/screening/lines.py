"""How suspect one changed line looks, before any finding is held against it."""

from __future__ import annotations

import re
from collections.abc import Mapping

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Function, Module
from vulnagent.analysis.results import Analysis
from vulnagent.core.region import Region
from vulnagent.knowledge.schema import Row

_CALLED = re.compile(r"(\w+)\s*\(")
_OFFSET = re.compile(r"[\w)]\s*\[[^\]]*[A-Za-z_]|\*\s*\(?\w+\s*(?:\+\+|--|[-+] )|[-+*]=|<<")
"""An index that is no constant, or arithmetic that may feed one."""
_IN_TESTS = 0.1


class Suspicion:
    def __init__(self, analysis: Analysis, regions: Mapping[Function, Region]) -> None:
        self._analysis, self._regions = analysis, regions
        self._calls: dict[Function, dict[int, str]] = {}

    def of(self, module: Module, line: int, echo: float, edit: float = 0.0) -> tuple[float, str]:
        """From 0 to under 1, with the reason.

        `echo` is the change's likeness to a past security fix, and `edit` the weight of what it does to this line.
        """
        span = module.source.span_of(line)
        function, text = module.function_at(span), module.source.text(span)[:1000]
        region = self._regions.get(function)
        if region is None or region.is_test:
            return _IN_TESTS * edit, "it is test code"
        own, reason = 0.0, f"in `{function.qualified_name}`" + "".join(f"; {note}" for note in region.notes[:2])
        if called := self._in_typed(module, text) if module.typed else self._in_analysed(function).get(line):
            own, reason = 0.7, f"it calls `{called}`, which is easy to misuse"
        elif module.typed and _OFFSET.search(text):
            own, reason = 0.5, "it computes or uses an offset"
        return 0.35 * region.risk + 0.5 * max(own, edit) + 0.1 * echo, reason

    def _in_typed(self, module: Module, text: str) -> str | None:
        library = self._analysis.shelf.of(module.language).api(self._analysis.program.linkers[module.language].prelude)
        known = library.known_members(_CALLED.findall(text))
        return next((api.name.rpartition(".")[2] for api in known if any(map(_is_dangerous, api.calls))), None)

    def _in_analysed(self, function: Function) -> dict[int, str]:
        """The dangerous calls, by line."""
        if function not in self._calls:
            calls = (node for node, call in self._analysis.calls(function) if any(map(_is_dangerous, call.rows)))
            names = ((node, getattr(node.callee, "name", "")) for node in calls if isinstance(node, ir.Call))
            self._calls[function] = {function.module.source.line_of(node.span[0]): name for node, name in names}
        return self._calls[function]


def _is_dangerous(row: Row) -> bool:
    return bool(row.sink.keys() - {"log", "response", "storage"} or row.misuse or row.memory)
