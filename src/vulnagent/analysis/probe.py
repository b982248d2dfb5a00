"""Runs a function as if all its parameters were hostile, and keeps the value of each of its expressions.

A scan records what input does. To say that a place is harmless takes more: what the values there are made of.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from vulnagent.analysis import ir
from vulnagent.analysis.budget import Budget
from vulnagent.analysis.driver import Solvers
from vulnagent.analysis.interpreter import activation
from vulnagent.analysis.interpreter.frame import _MOST_VISITS, Frame
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.solver import Solver
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.threats import Threats
from vulnagent.analysis.values import NOTHING, Value, join
from vulnagent.knowledge.api import Api, Knowledge

_STEPS = 300
"""Past these, calls are unknown: they pass everything on, and defend against nothing."""


@dataclass(slots=True)
class Probe:
    summary: Summary
    values: dict[ir.Expr, Value] = field(default_factory=dict)
    """An expression that never ran is missing."""
    is_whole: bool = False
    """The run reached its end."""

    def value(self, expr: ir.Expr) -> Value:
        return self.values.get(expr, NOTHING)


class Prober:
    """It has a solver of its own, so the scan's results stay as they are."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._threats = _OneSuspect("library")
        self._solvers = Solvers(analysis.program, analysis.shelf, self._threats, analysis.trust)
        self._probes: dict[Function, Probe] = {}

    def run(self, function: Function) -> Probe:
        if function not in self._probes:
            self._probes[function] = probe = Probe(Summary(function))
            if not function.module.typed:
                self._fill(probe)
        return self._probes[function]

    def records(self, function: Function, node: ir.Expr) -> Iterator[CallRecord]:
        """The scan may know types that the function alone does not show."""
        for summary in (self.run(function).summary, *self._analysis.summaries.get(function, ())):
            if record := summary.calls.get(node):
                yield record

    def knowledge(self, function: Function) -> Knowledge:
        return self._analysis.shelf.of(function.module.language)

    def prelude(self, function: Function) -> Api:
        return self.knowledge(function).api(self._analysis.program.linkers[function.module.language].prelude)

    def constant(self, function: Function, expr: ir.Expr) -> Value:
        """The value of an expression that needs only the module's names, such as an import."""
        return self._solvers.of(function).declarations.evaluate(function, expr)

    def _fill(self, probe: Probe) -> None:
        solver = self._solvers.of(function := probe.summary.function)
        solver.budget, self._threats.suspect = _Brief(0), function
        try:
            activation.run(frame := _Watching(solver, probe), None)
        except Exception:  # the scan reports a function that the engine cannot handle
            return
        finally:
            self._threats.suspect = None
        probe.is_whole = frame.has_settled and function.module.path not in solver.failures


class _Brief(Budget):
    @property
    def is_spent(self) -> bool:
        return self.steps > _STEPS


class _OneSuspect(Threats):
    suspect: Function | None = None

    def exposes(self, function: Function) -> bool:
        return function is self.suspect


class _Watching(Frame):
    def __init__(self, solver: Solver, probe: Probe) -> None:
        super().__init__(solver, probe.summary, {})
        self._probe = probe

    @property
    def has_settled(self) -> bool:
        return all(visits <= _MOST_VISITS for visits in self._visits.values())

    def evaluate(self, expr: ir.Expr) -> Value:
        value = super().evaluate(expr)
        if not self.dead:
            self._probe.values[expr] = join(self._probe.value(expr), value)
        return value
