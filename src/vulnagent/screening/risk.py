"""`Risk0 = alpha * S_stat + beta * S_meta`, with the weights rescaled to sum to one."""

from __future__ import annotations

import re
from collections import defaultdict

from vulnagent.analysis.ir import Function, Kind, Module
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
    connected = _connected(program, target)
    regions: dict[Function, Region] = {}
    for module in program.modules.values():
        is_test = not asked_about_tests and bool(_TEST.search(module.path))
        if not settings.stages.screening:
            regions |= dict.fromkeys(module.functions, Region(True, frozenset(), 0, 0, 0, is_test=is_test))
        elif is_test or module not in connected:
            regions |= dict.fromkeys(module.functions, Region(False, frozenset(), 0, 0, 0, is_test=is_test, aside=True))
        else:
            for function, found in scanner.scan(module):
                if threats.exposes(function):
                    found = Signals(found.all | {SOURCE}, relevant=True)
                regions[function] = _score(function, found, regions.get(function.parent or function), settings.weights)
    return regions


def _connected(program: Program, target: Target) -> set[Module]:
    """The files that a chain of imports, followed either way, links to the target."""
    modules = program.modules
    if len(target.modules) == len(modules) or _has_foreign_templates(target):
        return set(modules.values())
    neighbours: dict[Module, set[Module]] = defaultdict(set)
    for module in modules.values():
        for name in module.dependencies:
            unit = program.linkers[module.language].find(module.path, name)
            if other := modules.get(unit.path or "") if unit else None:
                neighbours[module].add(other)
                neighbours[other].add(module)
    found, pending = set(target.modules), list(target.modules)
    while pending:
        pending += (fresh := neighbours[pending.pop()] - found)
        found |= fresh
    return found


def _has_foreign_templates(target: Target) -> bool:
    """Any code may render a template that is asked about without its application."""
    return all(module.body.kind is Kind.TEMPLATE for module in target.modules)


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
    return Region(
        found.relevant, signals, static, meta, risk, tuple(notes), meets_input=bool(signals & {SOURCE, ROUTE})
    )
