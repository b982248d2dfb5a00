"""`Risk0 = alpha * S_stat + beta * S_meta`, with the weights rescaled to sum to one. `rescoring` adds `S_lm`."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.analysis.program import Program
from vulnagent.analysis.threats import Threats
from vulnagent.core.history import History
from vulnagent.core.region import Region
from vulnagent.core.settings import Settings, Weights
from vulnagent.knowledge.catalogue import family_of, weaknesses
from vulnagent.knowledge.shelf import Shelf
from vulnagent.screening import reach, typed
from vulnagent.screening.signals import ROUTE, SOURCE, Scanner, Signals
from vulnagent.screening.target import Target

_TEST = re.compile(
    r"(^|/)(tests?/|test_[^/]*$|[^/]*_tests?\.\w+$|tests?\.\w+$|conftest\.\w+$)"
    r"|((^|/)(__tests__|__mocks__|spec|cypress|e2e|Tests|testdata|test_?utils?|testhelpers?)/.*|\.(test|spec))\.([cm]?[jt]sx?|php|go)$"
    r"|(\.stories|(cypress|playwright|jest|vitest|karma)\.conf(ig)?)\.[cm]?[jt]sx?$"
)
_INHERITED = {SOURCE: 4, "check-then-use": 1}
"""Through how many callers."""
_VENDORED = re.compile(r"(^|/)(_?vendor(ed)?|third[_-]?party)/")
_scanner = lru_cache(maxsize=8)(Scanner)
"""Making one takes longer than screening a small project, and a change is screened twice."""


def is_test(path: str) -> bool:
    return _TEST.search(path) is not None


def screen(
    program: Program,
    target: Target,
    shelf: Shelf,
    threats: Threats,
    settings: Settings,
    history: History | None = None,
) -> dict[Function, Region]:
    """Every region, in source order."""
    asked_about_tests = not program.waiting and all(is_test(module.path) for module in target.modules)
    tests = {module for module in program.modules.values() if not asked_about_tests and is_test(module.path)}
    if not settings.stages.screening:
        return {
            f: Region(True, frozenset(), 0, 0, 0, is_test=f.module in tests, history=history) for f in program.functions
        }
    in_reach = reach.connected(program, target) - tests
    preludes = {module: program.linkers[module.language].prelude for module in in_reach if module.typed}
    signals: dict[Function, Signals] = {}
    families: dict[str, set[Module]] = defaultdict(set)
    for module in in_reach - preludes.keys():
        families[family_of(module.language)].add(module)
    for family, modules in families.items():
        scanner = _scanner(shelf.of(family), threats.inputs, by_word=family != "python")
        signals |= _signals(program, modules, scanner, threats)
    for module, prelude in preludes.items():
        signals.update(typed.scan(module, shelf.of(module.language).api(prelude), threats.inputs_of(module)))
    regions: dict[Function, Region] = {}
    alike: dict[object, Region] = {}
    pasts = {module: _past(module.path, history) for module in in_reach}
    for function in program.functions:
        if found := signals.get(function):
            outer = regions.get(function.parent or function)
            key = function.module, found, function.kind is Kind.TEMPLATE, outer and ROUTE in outer.signals
            if key not in alike:
                alike[key] = _score(function, found, outer, settings.weights, pasts[function.module])
            regions[function] = alike[key]
        else:
            regions[function] = Region(False, frozenset(), 0, 0, 0, is_test=function.module in tests, aside=True)
    return regions


def screen_more(
    known: dict[Function, Region],
    program: Program,
    target: Target,
    shelf: Shelf,
    threats: Threats,
    settings: Settings,
    history: History | None,
) -> dict[Function, Region]:
    """Adds the files that a lazy program has opened since. Only those that hold a region of the target are scored."""
    opened = {function.module.path: function.module for function in target.regions if function not in known}
    part = Program(opened, program.linkers, waiting=dict(program.waiting))
    more = screen(part, Target(list(opened.values()), [], ()), shelf, threats, settings, history) if opened else {}
    unscored = Region(False, frozenset(), 0, 0, 0, aside=True)
    return {function: known.get(function) or more.get(function, unscored) for function in program.functions}


def _signals(program: Program, modules: set[Module], scanner: Scanner, threats: Threats) -> dict[Function, Signals]:
    """A helper that reads input, or tests a file, passes its signal on to those that use its result."""
    signals = {function: found for module in modules for function, found in scanner.scan(module)}
    users = reach.Users(program, modules)
    for signal, hops in _INHERITED.items():
        starts = [function for function, found in signals.items() if signal in found.all and found.relevant]
        exposed = filter(threats.exposes, signals) if signal == SOURCE else ()
        for function in (*users.of(starts, hops), *exposed):
            signals[function] = Signals(signals[function].all | {signal}, relevant=True)
    return signals


class _Past(NamedTuple):
    history: History | None = None
    unrest: float = 0.0
    notes: tuple[str, ...] = ()


def _past(path: str, history: History | None) -> _Past:
    if not history or not (changes := len(history.of(path))):
        return _Past(history)
    fixes = history.fixes(path)
    note = f"its file changed in {changes} of the last {len(history.changes)} commits"
    return _Past(history, history.unrest(path), (note + f", {fixes} of them for security" * bool(fixes),))


def _score(function: Function, found: Signals, outer: Region | None, weights: Weights, past: _Past) -> Region:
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
    else:  # a quiet past is no sign of safety, so history only adds
        meta += (1 - meta) * past.unrest
        notes += past.notes
    total = weights.alpha + weights.beta
    risk = (weights.alpha * static + weights.beta * meta) / total if total else 0.0
    meets_input = bool(signals & {SOURCE, ROUTE})
    return Region(
        found.relevant, signals, static, meta, risk, tuple(notes), meets_input=meets_input, history=past.history
    )
