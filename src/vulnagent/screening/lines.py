"""How suspect one changed line looks, before any finding is held against it."""

from __future__ import annotations

import re
from collections.abc import Mapping

from vulnagent.analysis.ir import Function, Module
from vulnagent.core.region import Region
from vulnagent.knowledge.api import Knowledge

_CALLED = re.compile(r"(\w+)\s*\(")
_ACCESS = re.compile(r"[\w)]\s*\[[^\]]*[A-Za-z_]|\*\s*\(?\w+\s*(?:\+\+|--|[-+] )|[-+*]=|<<")
"""An index that is no constant, or arithmetic that may feed one."""
_IN_TESTS = 0.1


class Suspicion:
    def __init__(self, knowledge: Knowledge, regions: Mapping[Function, Region]) -> None:
        self._regions = regions
        calls = knowledge.calls.items()
        self._dangerous = {
            name.rpartition(".")[2] for name, rows in calls if any(row.sink or row.misuse or row.memory for row in rows)
        }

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
        # The name alone is common enough; the region's signals say that the library behind it is in use.
        if (region.static >= 0.4 or module.typed) and (called := self._dangerous.intersection(_CALLED.findall(text))):
            own, reason = 0.7, f"it calls `{min(called)}`"
        elif module.typed and _ACCESS.search(text):
            own, reason = 0.5, "it computes or uses an offset"
        return 0.35 * region.risk + 0.5 * max(own, edit) + 0.1 * echo, reason
