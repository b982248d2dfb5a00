"""What all the frames and paths of one function's run share."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from vulnagent.analysis import ir
from vulnagent.analysis.hazard import Hazard
from vulnagent.analysis.machine.linear import Symbol
from vulnagent.analysis.machine.state import Names
from vulnagent.analysis.summary import Summary
from vulnagent.analysis.taint import Facts, Site

if TYPE_CHECKING:
    from vulnagent.analysis.solver import Solver

_T = TypeVar("_T")

# A step is one statement or branch on one path.
_STEPS_IN_ALL = 1_000_000
"""Shared among the program's functions, each getting at least the next."""
_FEWEST_STEPS = 300
_STRAINED = 4
"""Past this many times its share, a run goes on with one path."""
_MOST_PATHS = (8, 3, 1)


class Steps(NamedTuple):
    """The most that one function may get."""

    share: int = 12_000
    last: int = 100_000


MOST_STEPS = ContextVar("most_steps", default=Steps())  # noqa: B039 (a tuple)
"""A run over thousands of lone functions lowers it."""


class OutOfSteps(Exception):
    pass


class Run:
    def __init__(self, solver: Solver, summary: Summary) -> None:
        self.solver = solver
        self.summary = summary
        self.inputs = solver.threats.inputs_of(summary.function.module)
        self.steps = 0
        most = MOST_STEPS.get()
        self.share = min(most.share, max(_FEWEST_STEPS, _STEPS_IN_ALL // solver.usage.size))
        self._last = most.last
        self.hazards: list[Hazard] = []
        self.written: Names = frozenset()
        """Outside its own blocks."""
        self.touched: set[int] = set()
        """The parameters through which it may write."""
        self.kept: set[int] = set()
        """The parameters that it may store, release or give back."""
        self.numbers: dict[Symbol, int] = {}
        """The parameters that are numbers, and so may be handles."""
        self.tested: set[Symbol] = set()
        self.ignored: set[ir.Function] = set()
        """Those whose result was thrown away."""
        self.inspections: Facts = ()
        """Tests of single characters. In a loop they cover a whole text, on whichever path it ends."""
        self.probes: dict[Hashable, tuple[Site, str, Symbol]] = {}
        """File names that were asked about, each with the call and its result."""
        self.memo: dict[Hashable, Any] = {}

    @property
    def strain(self) -> int:
        """0 while there are steps to spare, then 1, then 2."""
        return (self.steps > self.share) + (self.steps > _STRAINED * self.share)

    @property
    def most_paths(self) -> int:
        return _MOST_PATHS[self.strain]

    @property
    def is_uncalled(self) -> bool:
        """Only code outside the tree can call the function."""
        function = self.summary.function
        return not function.private and not self.solver.usage.callers(function)

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._last:
            raise OutOfSteps

    def once(self, key: Hashable, make: Callable[[], _T]) -> _T:
        """Paths that do the same thing get the same symbol for it, so that they can be merged without loss."""
        if key not in self.memo:
            self.memo[key] = make()
        found: _T = self.memo[key]
        return found

    def note_write(self, names: Names) -> None:
        if self.written is not None and not (names is not None and names <= self.written):
            self.written = None if names is None else self.written | names

    def is_written(self, variable: ir.Variable) -> bool:
        return self.solver.usage.is_written(variable)
