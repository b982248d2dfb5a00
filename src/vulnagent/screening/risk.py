"""`Risk0 = alpha * S_stat + beta * S_meta`, with the weights rescaled to sum to one."""

from __future__ import annotations

import re

from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.program import Program
from vulnagent.core.region import Region
from vulnagent.core.settings import Settings, Weights
from vulnagent.knowledge.api import Knowledge
from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.screening.signals import ROUTE, SOURCE, Scanner, Signals

_TEST = re.compile(r"(^|/)(tests?/|test_[^/]*$|[^/]*_tests?\.\w+$|tests?\.\w+$|conftest\.\w+$)")
_VENDORED = re.compile(r"(^|/)(_?vendor(ed)?|third[_-]?party)/")


def screen(
    program: Program, knowledge: Knowledge, inputs: frozenset[str], settings: Settings
) -> dict[Function, Region]:
    """Every region, in source order."""
    if not settings.stages.screening:
        return {f: Region(True, frozenset(), 0, 0, 0, is_test=_is_test(f)) for f in program.functions}
    scanner = Scanner(knowledge, inputs)
    regions: dict[Function, Region] = {}
    for module in program.modules.values():
        for function, found in scanner.scan(module):
            regions[function] = _score(function, found, regions.get(function.parent or function), settings.weights)
    return regions


def _is_test(function: Function) -> bool:
    return bool(_TEST.search(function.module.path))


def _score(function: Function, found: Signals, outer: Region | None, weights: Weights) -> Region:
    rules, signals = weaknesses(), found.all
    worst = max((rules[signal].severity.rank for signal in signals if signal in rules), default=None)
    static = (0.2 if signals else 0.0) if worst is None else 0.4 + 0.1 * worst
    notes = [] if worst is None else ["it names a dangerous call or setting"]
    if SOURCE in signals:
        static += 0.3
        notes.append("it may read input")
    meta = 0.5
    if _is_test(function) or _VENDORED.search(function.module.path):
        meta = 0.0
        notes.append("it is test or vendored code")
    elif function.kind is Kind.TEMPLATE or (outer and ROUTE in outer.signals and SOURCE in signals):
        meta = 1.0
        notes.append("it may serve requests")
    total = weights.alpha + weights.beta
    risk = (weights.alpha * static + weights.beta * meta) / total if total else 0.0
    return Region(found.relevant, signals, static, meta, risk, tuple(notes), _is_test(function))
