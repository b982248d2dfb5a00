"""Decides what the solver is asked, and in which order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping

from vulnagent.analysis.classes import Classes
from vulnagent.analysis.interpreter import requests
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.program import Program
from vulnagent.analysis.solver import Solver, describe_failure
from vulnagent.analysis.threats import Threats
from vulnagent.analysis.trust import Trust
from vulnagent.core.region import Region
from vulnagent.knowledge.catalogue import family_of
from vulnagent.knowledge.shelf import Shelf

_MOST_ROUNDS = 8


class Solvers:
    def __init__(self, program: Program, shelf: Shelf, threats: Threats, trust: Trust | None) -> None:
        self.program = program
        self.shelf = shelf
        self.trust = trust
        self.classes = Classes(program, lambda function, expr: self.of(function).declarations.evaluate(function, expr))
        self.by_family: dict[str, Solver] = {}
        self._threats = threats

    def of(self, function: Function) -> Solver:
        family = family_of(function.module.language)
        if family not in self.by_family:
            self.by_family[family] = Solver(self.program, family, self.shelf, self.classes, self._threats, self.trust)
        return self.by_family[family]

    def solve(self, screened: Mapping[Function, Region], memory: bool, progress: Callable[[int, int], None]) -> None:
        shares: dict[Solver, dict[Function, Region]] = defaultdict(dict)
        for function, region in screened.items():
            shares[self.of(function)][function] = region
        for solver, share in shares.items():
            _solve(solver, share, memory, progress)


def _solve(
    solver: Solver, screened: Mapping[Function, Region], memory: bool, progress: Callable[[int, int], None]
) -> None:
    """Runs the regions and every entry point, until the state that they share stops changing.

    Routes come first: a function that a request runs needs no second run with unknown arguments.
    """
    entries = solver.entries
    relevant = [function for function, region in screened.items() if region.relevant]
    typed = solver.usage.callees_first(function for function in relevant if function.module.typed)
    for done, function in enumerate(typed):
        progress(done, len(typed))
        solver.explore(function)
    regions = [function for function in relevant if not function.module.typed]
    candidates = [function for function, region in screened.items() if not (region.aside or function.module.typed)]
    entries.register_declared()
    for region in regions:
        if region.kind is Kind.MODULE:
            solver.explore(region)
            if screened[region].meets_input:
                entries.register_page(region)
        elif region.kind is Kind.CLASS and region.module.dialect.annotations and screened[region].meets_input:
            solver.explore(region)
    for function in candidates:
        if function.bases:
            entries.register_by_base(function)
    _send_requests(solver, memory)

    for done, region in enumerate(sorted(regions, key=lambda region: not screened[region].meets_input)):
        progress(done, len(regions))
        is_new = region not in solver.latest and region.kind is not Kind.TEMPLATE and not entries.by_signature(region)
        if is_new or solver.threats.exposes(region):
            solver.budget.expects_input = screened[region].meets_input
            solver.explore(region)
            if not memory:
                solver.forget()
    entries.register_lookalikes(candidates)

    for _ in range(_MOST_ROUNDS):
        stale = [function for function, summary in solver.roots.items() if summary.stale]
        for function in stale:
            solver.budget.expects_input = function in screened and screened[function].meets_input
            solver.explore(function)
        if not _send_requests(solver, memory) and not stale:
            return
    solver.warnings["shared state was still changing after the last round; some flows may be missed"] = None


def _send_requests(solver: Solver, memory: bool) -> bool:
    """Says whether any entry point had to be run."""
    solver.entries.complete()
    waiting = [entry for entry in solver.entries if entry.summary is None or entry.summary.stale]
    for entry in waiting:
        if entry.handler.kind is Kind.MODULE:
            solver.budget.expects_input = True
            entry.summary = solver.explore(entry.handler)
            entry.summary.is_page = True
            continue
        frame = solver.scratch(entry.handler.module)
        entry.summary = frame.summary
        solver.budget.expects_input = entry.registered or solver.budget.has_room
        try:
            requests.send(frame, entry)
        except Exception as error:
            solver.failures.setdefault(entry.handler.module.path, describe_failure(entry.handler, error))
        if not memory:
            solver.forget()
    return bool(waiting)
