"""What the solver found, indexed for the agents."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial

from vulnagent.analysis import assembly, ir
from vulnagent.analysis.driver import Solvers
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.hazard import Hazard
from vulnagent.analysis.ir import Function
from vulnagent.analysis.program import Program
from vulnagent.analysis.runtime import with_room_for_frames
from vulnagent.analysis.summary import CallRecord, Misuse, Sink, Summary, reach
from vulnagent.analysis.taint import Taint
from vulnagent.analysis.threats import Threats
from vulnagent.analysis.trust import Trust
from vulnagent.analysis.values import Value
from vulnagent.core.region import Region
from vulnagent.core.report import Skipped
from vulnagent.knowledge.shelf import Shelf

Flow = tuple[Sink, Taint, Summary]
"""The summary is the one in which the source became known."""


class Analysis:
    def __init__(self, solvers: Solvers) -> None:
        self._solvers = solvers
        self.program = solvers.program
        self.shelf = solvers.shelf
        self.trust = solvers.trust or Trust()
        self.classes = solvers.classes
        used = list(solvers.by_family.values())
        self.entries = [entry for solver in used for entry in solver.entries]
        self.warnings = [warning for solver in used for warning in solver.warnings]
        self.failures = [Skipped(*failure, incomplete=True) for solver in used for failure in solver.failures.items()]
        counts = Counter[str]()
        for solver in used:
            counts.update(solver.counts)
        self.counts = {**counts, "entry_points": len(self.entries)}
        self.summaries: dict[Function, list[Summary]] = defaultdict(list)
        self.flows: dict[Function, list[Flow]] = defaultdict(list)
        """By the function that holds the sink."""
        self.hazards: dict[Function, list[Hazard]] = defaultdict(list)
        """By the function that they lie in, whichever run met them."""
        self.callers: dict[Function, dict[Function, None]] = defaultdict(dict)
        self.callees: dict[Function, dict[Function, None]] = defaultdict(dict)
        roots = (summary for solver in used for summary in solver.roots.values())
        flows: list[Flow] = []
        for summary in reach([*(e.summary for e in self.entries if e.summary), *roots]):
            function = summary.function
            self.summaries[function].append(summary)
            for sink, taints in summary.sinks.items():
                flows += ((sink, taint, summary) for taint in taints)
            for hazard in summary.hazards:
                self.hazards[hazard.site.function].append(hazard)
            for callee in summary.callees if function.blocks else ():
                self.callers[callee.function][function] = self.callees[function][callee.function] = None
        for flow in assembly.at_their_flaws(flows):
            self.flows[flow[0].site.function].append(flow)

    def member_of(self, body: Function, name: str) -> Value:
        return self._solvers.of(body).member_of(body, name)

    def misuses(self, function: Function) -> Iterator[Misuse]:
        return (misuse for summary in self.summaries.get(function, ()) for misuse in summary.misuses.values())

    def calls(self, function: Function) -> Iterator[tuple[ir.Expr, CallRecord]]:
        return (call for summary in self.summaries.get(function, ()) for call in summary.calls.items())

    def handled_by(self, function: Function) -> Sequence[Entry]:
        return self._by_handler.get(function, ())

    def reached_from(self, function: Function) -> Sequence[Entry]:
        """The entry points whose requests run the function."""
        return self._reaching.get(function, ())

    @cached_property
    def _by_handler(self) -> dict[Function, list[Entry]]:
        return _grouped((entry.handler, entry) for entry in self.entries)

    @cached_property
    def _reaching(self) -> dict[Function, list[Entry]]:
        entries = sorted(self.entries, key=lambda entry: not entry.registered)
        return _grouped(
            (function, entry)
            for entry in entries
            if entry.summary
            for function in dict.fromkeys(summary.function for summary in entry.summary.reach())
        )


def _grouped(pairs: Iterable[tuple[Function, Entry]]) -> dict[Function, list[Entry]]:
    groups: dict[Function, list[Entry]] = defaultdict(list)
    for function, entry in pairs:
        groups[function].append(entry)
    return groups


def analyse(
    program: Program,
    shelf: Shelf,
    regions: Mapping[Function, Region],
    threats: Threats,
    memory: bool,
    progress: Callable[[int, int], None],
    trust: Trust | None = None,
) -> Analysis:
    solvers = Solvers(program, shelf, threats, trust)
    with_room_for_frames(partial(solvers.solve, regions, memory, progress))
    return Analysis(solvers)
