"""`Risk0 = alpha * S_stat + beta * S_meta`, with the weights rescaled to sum to one."""

from __future__ import annotations

import re

from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.program import Program
from vulnagent.analysis.threats import Threats
from vulnagent.core.region import Region
from vulnagent.core.settings import Settings, Weights
from vulnagent.knowledge.api import Knowledge
from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.screening.signals import ROUTE, SOURCE, Scanner, Signals
from vulnagent.screening.target import Target

_TEST = re.compile(r"(^|/)(tests?/|test_[^/]*$|[^/]*_tests?\.\w+$|tests?\.\w+$|conftest\.\w+$)")
_VENDORED = re.compile(r"(^|/)(_?vendor(ed)?|third[_-]?party)/")


def screen(
    program: Program, target: Target, knowledge: Knowledge, threats: Threats, settings: Settings
) -> dict[Function, Region]:
    """Every region, in source order."""
    scanner = Scanner(knowledge, threats.inputs)
    asked_about_tests = all(_TEST.search(module.path) for module in target.modules)
    regions: dict[Function, Region] = {}
    for module in program.modules.values():
        is_test = not asked_about_tests and bool(_TEST.search(module.path))
        if not settings.stages.screening:
            regions |= dict.fromkeys(module.functions, Region(True, frozenset(), 0, 0, 0, is_test=is_test))
        elif is_test:
            regions |= dict.fromkeys(module.functions, Region(False, frozenset(), 0, 0, 0, ("it is test code",), True))
        else:
            for function, found in scanner.scan(module):
                found = found._replace(relevant=found.relevant or threats.exposes(function))
                regions[function] = _score(function, found, regions.get(function.parent or function), settings.weights)
    return regions


def _score(function: Function, found: Signals, outer: Region | None, weights: Weights) -> Region:
    rules, signals = weaknesses(), found.all
    worst = max((rules[signal].severity.rank for signal in signals if signal in rules), default=None)
    static = (0.2 if signals else 0.0) if worst is None else 0.4 + 0.1 * worst
    notes = [] if worst is None else ["it names a dangerous call or setting"]
    if SOURCE in signals:
        static += 0.3
        notes.append("it may read input")
    meta = 0.5
    if _VENDORED.search(function.module.path):
        meta = 0.0
        notes.append("it is vendored code")
    elif function.kind is Kind.TEMPLATE or (outer and ROUTE in outer.signals and SOURCE in signals):
        meta = 1.0
        notes.append("it may serve requests")
    total = weights.alpha + weights.beta
    risk = (weights.alpha * static + weights.beta * meta) / total if total else 0.0
    return Region(found.relevant, signals, static, meta, risk, tuple(notes))
