"""Runs one function's graph until its states stop changing."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, liveness
from vulnagent.analysis.interpreter import expressions, guards, sharing, web
from vulnagent.analysis.interpreter.state import OWN_EXCEPTION, RAISED, State, Unreachable, checked
from vulnagent.analysis.summary import Arguments, CallRecord, Sink, Slot, Summary
from vulnagent.analysis.taint import ALL, INPUT, Facts, Label, Placeholder, Site, Taint, merge
from vulnagent.analysis.values import NONE, NOTHING, TRUE, Instance, Value, join, unknown
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.solver import Solver

_VISITS_BEFORE_WIDENING = 3
_VISITS_BEFORE_FLATTENING = 4
_MOST_VISITS = 60


class Frame:
    def __init__(self, solver: Solver, summary: Summary, variables: dict[str, Value]) -> None:
        self.solver = solver
        self.summary = summary
        self.function = summary.function
        self.linker = solver.program.linkers[self.function.module.language]
        self.dialect = self.function.module.dialect
        self._prelude = solver.knowledge.api(self.linker.prelude)
        self.state = State(variables)
        self.block = 0
        self.decorating = False
        """Set while a decorator's own expression is evaluated."""
        self.yielded = NOTHING
        self.facts_at_yield: Facts = ()
        """What holds whenever it yields."""
        self.exit: State | None = None
        self.dead: Label | None = None
        """Set while we look at a branch that never runs, only to say what it would have reached."""
        self.published: dict[str, Value] = {}
        """What the functions that a page calls have been shown of its variables."""
        self._entering: dict[int, State] = {}
        self._pending: list[int] = []
        self._visits: dict[int, int] = {}
        self._pruned: dict[int, tuple[State, ir.Branch]] = {}
        self._live: frozenset[int] = frozenset()

    @property
    def is_repeating(self) -> bool:
        """Whether the present block has been run before."""
        return self._visits.get(self.block, 0) > 1

    def site(self, node: ir.Expr | ir.Return) -> Site:
        return Site(self.function, node.span)

    def builtin(self, name: str) -> Api:
        return self._prelude.member(name)

    def evaluate(self, expr: ir.Expr) -> Value:
        return expressions.EVALUATORS[type(expr)](self, expr)

    def discards(self, expr: ir.Expr) -> bool:
        """Whether the expression is a whole statement, run only for what it does."""
        return bool(self.function.blocks) and expr in self.function.blocks[self.block].body

    def checked(self, value: Value) -> Value:
        """Input that is read again is as checked as it was the first time."""
        return checked(value, self.state.facts) if value.tainted else value

    def assume(self, test: ir.Expr, value: Value, outcome: bool) -> None:
        if value.implies or value.taints:
            self.state.assume(guards.implied(value, outcome, self.site(test)))
        if type(test) is ir.Local and self.state.variables.get(test.name) is value and len(value.atoms) > 1:
            self.state.variables[test.name] = value.with_atoms(value.narrowed(outcome) or value.atoms)

    def either(self, paths: Iterable[Callable[[], Value]]) -> Value:
        """Runs each from the present state, as if only one of them ran, and joins those that return."""
        result, before = NOTHING, self.state
        after: State | None = None
        for path in paths:
            self.state = before.copy()
            try:
                result = join(result, path())
            except Unreachable:
                continue
            if after is None:
                after = self.state
            else:
                after.absorb(self.state)
        if after is None:
            raise Unreachable
        self.state = after
        return result

    def record(self, node: ir.Expr, arguments: Arguments) -> CallRecord:
        records = {} if self.dead else self.summary.calls
        if (record := records.get(node)) is None:
            record = records[node] = CallRecord(self.block, arguments)
        record.arguments = arguments
        return record

    def reach(self, sink: Sink, taints: Iterable[Taint]) -> None:
        for taint in taints:
            taint = taint.under(self.state.facts)
            table = self.summary.open_sinks if type(taint.source) is Placeholder else self.summary.sinks
            table[sink] = merge(table.get(sink, ()), [taint.labelled(self.dead) if self.dead else taint])

    def share(self, slot: Slot, value: Value) -> None:
        """What came from the arguments is written by the caller, who knows what it is."""
        if self.dead:
            return
        if self.dialect.shares_variables:
            value = sharing.on_write(self, slot, value)
        known = value.map_taints(_without_placeholders)
        if known is not value:
            self.summary.open_writes[slot] = join(self.summary.open_writes.get(slot, NOTHING), value)
        self.solver.heap.write(slot, known)

    def throw(self, exception: Value) -> None:
        """Only the input that an exception carries is followed. Control reaches every handler anyway."""
        carried = unknown(tuple(taint for taint in exception.content() if taint.kind in INPUT))
        if carried.taints and self.function.blocks and not self.dead:
            is_own = OWN_EXCEPTION in exception.fields or any(type(atom) is Instance for atom in exception.atoms)
            carried = carried.with_field(OWN_EXCEPTION, TRUE) if is_own else carried
            if (handler := self.function.blocks[self.block].handler) is None:
                self.summary.raised = join(self.summary.raised, carried)
            else:
                self._flow(handler, State({**self.state.variables, RAISED: carried}, self.state.facts))

    def run(self) -> None:
        self._flow(0, self.state)
        self._drain()
        self._glance_at_dead_branches()

    def _glance_at_dead_branches(self) -> None:
        self._live = frozenset(self._entering)
        for index, (state, branch) in list(self._pruned.items()):
            if index not in self._live and any(value.tainted for value in state.variables.values()):
                text = "its branch never runs, because the condition is constant"
                self.dead = Label(text, self.site(branch.test), ALL | {"dead"}, lasting=True)
                self._flow(index, state)
                self._drain()
        self.dead = None

    def _drain(self) -> None:
        blocks = self.function.blocks
        is_huge = len(self.function.variables) >= liveness.FEWEST_VARIABLES
        last = liveness.last_blocks(self.function) if is_huge else None
        while self._pending:
            index = self.block = heappop(self._pending)
            visits = self._visits[index] = self._visits.get(index, 0) + 1
            if visits > _MOST_VISITS:
                self.solver.warn(self.function, "a loop was not followed to its end")
                continue
            self.solver.budget.spend(1)
            self.state = self._entering[index].copy()
            if last:
                self.state.variables = {n: v for n, v in self.state.variables.items() if last.get(n, index) >= index}
            self.solver.budget.strain(self.function, self.state.variables.values())
            try:
                self._execute(blocks[index])
            except Unreachable:
                continue

    def _flow(self, target: int, state: State) -> None:
        """Takes ownership of the state."""
        if target in self._live:
            return
        known = self._entering.get(target)
        visits = self._visits.get(target, 0)
        widen = target <= self.block or visits >= _VISITS_BEFORE_WIDENING
        if known is None:
            self._entering[target] = state
        elif not known.absorb(state, widen, 1 if visits >= _VISITS_BEFORE_FLATTENING else None):
            return
        if target not in self._pending:
            heappush(self._pending, target)

    def _execute(self, block: ir.Block) -> None:
        handler, how = block.handler, block.exit
        for expr in block.body:
            if handler is not None:
                self._flow(handler, self.state.copy())
            self.evaluate(expr)
        if isinstance(how, ir.Jump):
            self._flow(how.target, self.state)
            return
        if handler is not None:
            self._flow(handler, self.state.copy())
        if isinstance(how, ir.Branch):
            self._branch(how)
            return
        value = self.evaluate(how.value) if how.value else NONE
        if not self.dead:
            self.summary.returns[self.block] = value
        if isinstance(how, ir.Return):
            self._return(how, value)
        else:
            self.throw(value if how.value else self.state.variables.get(RAISED, NOTHING))

    def _branch(self, branch: ir.Branch) -> None:
        value = self.evaluate(branch.test)
        if not self.dead:
            self.summary.tests[self.block] = value
        truth, before = value.truth, self.state
        for outcome, target in ((True, branch.then), (False, branch.otherwise)):
            self.state = before.copy() if outcome else before
            if truth is None or truth == outcome:
                self.assume(branch.test, value, outcome)
                self._flow(target, self.state)
            else:
                self._pruned.setdefault(target, (self.state, branch))

    def _return(self, how: ir.Return, value: Value) -> None:
        if how.value and (respond := self.solver.entries.responders.get(self.function)):
            value = web.respond(self, respond, value, ir.Expr(how.span))
        if self.dead:
            return
        if facts := self.state.facts:
            value = value.implying_also(facts)
            if value.length:  # as in `return False, "why"`
                value = value.with_fields({key: f.implying_also(facts) for key, f in value.fields.items()})
        self.summary.result = join(self.summary.result, value)
        if self.exit is None:
            self.exit = self.state
        else:
            self.exit.absorb(self.state)


def _without_placeholders(taints: tuple[Taint, ...]) -> tuple[Taint, ...]:
    kept = tuple(taint for taint in taints if type(taint.source) is not Placeholder)
    return taints if len(kept) == len(taints) else kept
