"""Works out the summaries that a scan needs, each once, and only on demand."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.budget import Budget, Weight, affordable, is_page_helper, without_counters
from vulnagent.analysis.classes import Classes
from vulnagent.analysis.entries import Entries
from vulnagent.analysis.heap import SharedHeap, invalidate
from vulnagent.analysis.interpreter import activation
from vulnagent.analysis.interpreter.declarations import Declarations
from vulnagent.analysis.interpreter.frame import Frame
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.machine.layout import Usage
from vulnagent.analysis.program import Program
from vulnagent.analysis.runtime import on_a_new_stack
from vulnagent.analysis.summary import Summary
from vulnagent.analysis.taint import Site
from vulnagent.analysis.threats import Threats
from vulnagent.analysis.trust import Trust
from vulnagent.analysis.values import NOTHING, UNKNOWN, Value, union
from vulnagent.knowledge.shelf import Shelf

if TYPE_CHECKING:
    from vulnagent.analysis.machine.inputs import Context

_DEEPEST_CALL = 120
_DEEPEST_CALL_WITH_INPUT = 10_000
_DEEPEST_RECURSION = 2
_MOST_CONTEXTS = 3

Shape = tuple[int, ...]


class Found(NamedTuple):
    summary: Summary
    arguments: Sequence[Value]
    """What its placeholders stand for."""
    exact: bool
    """Whether it was made for arguments of just this shape."""


class Solver:
    """One serves each family of languages, so that none spends another's budget."""

    def __init__(
        self, program: Program, family: str, shelf: Shelf, classes: Classes, threats: Threats, trust: Trust | None
    ) -> None:
        self.program = program
        self.family = family
        self.knowledge = shelf.of(family)
        self.stored_names = program.stored_names(family)
        self.threats = threats
        self.trust = trust or None
        self.heap = SharedHeap()
        self.declarations = Declarations(self)
        self.classes = classes
        self.entries = Entries(self)
        self.usage = Usage(program)
        self.roots: dict[Function, Summary] = {}
        """Summaries for unknown arguments."""
        self.latest: dict[Function, Summary] = {}
        self.warnings: dict[str, None] = {}
        self.failures: dict[str, str] = {}
        """Why a file was not analysed in full, by path."""
        self.counts: Counter[str] = Counter()

        self.needs: dict[Function, set[str]] = {}
        """The variables that a file, or the globals that a function, takes from its caller, with all that it runs."""
        self.budget = Budget(program.size(family))
        self._summaries: dict[Function, dict[Shape, Summary]] = defaultdict(dict)
        """The session's memory."""
        self._stack: list[Function] = []
        self._active: Counter[Function] = Counter()
        self._open_bodies: dict[Function, tuple[Frame, list[Summary]]] = {}
        """Modules and classes that are running, and who has asked them too early for a variable."""

    def summarise(self, function: Function, given: Sequence[Value], names: tuple[str, ...] = ()) -> Found | None:
        """None if the call is not worth following, or too deep. `names` are the variables that a file is given."""
        arguments = affordable(without_counters(given) if self._active[function] else given)
        if summary := self._remembered(function, arguments, names):
            return Found(summary, arguments, arguments is given)
        weight = Weight.of(arguments)
        deepest = _DEEPEST_CALL_WITH_INPUT if weight is Weight.INPUT else _DEEPEST_CALL
        is_spent = self.budget.is_spent and not is_page_helper(function)
        is_too_far = len(self._stack) >= deepest or is_spent or self.budget.is_overworked(function)
        if is_too_far and weight is Weight.INPUT:
            self.warn([*self._stack, function][0], "a limit on depth or work stopped the analysis of input")
        if is_too_far or self._active[function] >= _DEEPEST_RECURSION:
            return None
        with self.budget.detour(function, weight) as allowed:
            admitted = self.budget.admit(function, arguments, weight) if allowed else None
            if admitted is not None:
                if not (summary := self._remembered(function, admitted, names)):
                    self.budget.charge(function, weight)
                return Found(summary or self._run(function, admitted, names), admitted, admitted is given)
            general = self.roots.get(function)
            if self._active[function] or not (allowed or (general and not general.stale)):
                return None
            return Found(self.explore(function), arguments, False)

    def include(self, body: Function, variables: Mapping[str, Value], includer: Summary) -> Found | None:
        """None if the file is running already. Where its variables are not worth passing, it has no arguments."""
        if self._active[body] or len(self._stack) >= _DEEPEST_CALL:
            if body in self._open_bodies and body not in self.latest:  # or a cycle would be run for ever
                self._open_bodies[body][1].append(includer)
            return None
        with self.budget.detour(body, Weight.INPUT):  # it is as much a part of the request as its includer
            found = self.summarise(body, list(variables.values()), tuple(variables)) if variables else None
            return (
                found if found and found.summary is not self.roots.get(body) else Found(self.explore(body), (), False)
            )

    def explore(self, function: Function) -> Summary:
        """The function's summary for unknown arguments."""
        summary = self.roots.get(function)
        return self._run(function, None) if summary is None or summary.stale else summary

    def never_returns(self, function: Function) -> bool:
        """Whatever it is given."""
        if self._active[function] or len(self._stack) >= _DEEPEST_CALL:
            return False
        return not (self.roots.get(function) or self.explore(function)).result.atoms

    def summary_of(self, callee: Function) -> Summary | None:
        """Likewise, for a call. None if the callee is still running, or lies too deep."""
        if callee in self.roots:
            return self.latest.get(callee)
        return None if len(self._stack) >= _DEEPEST_CALL else self.explore(callee)

    def follow_input(self, callee: Function, context: Context) -> Summary | None:
        """A typed function's summary for some input in its arguments. None once it has had its share of those."""
        from vulnagent.analysis.machine import inputs

        known, shape = self._summaries[callee], (hash(inputs.shape(context)),)
        if shape not in known and len(known) < _MOST_CONTEXTS and len(self._stack) < _DEEPEST_CALL:
            known[shape] = summary = Summary(callee)
            with self._running(summary):
                self._run_typed(summary, context)
        return known.get(shape)

    def prepare(self, writer: Function) -> None:
        """Makes sure that what a function stores is in the shared heap."""
        if writer not in self.roots and not self._active[writer] and len(self._stack) < _DEEPEST_CALL:
            with self.budget.detour(writer, Weight.CLEAN) as allowed:
                if allowed:
                    self.explore(writer)

    def member_of(self, body: Function, name: str, reader: Summary | None = None) -> Value:
        """A variable of a module or class, as its body leaves it or, during an import cycle, has it so far."""
        if body not in self.roots:
            with self.budget.detour(body, Weight.INPUT):  # it runs once, and must not depend on who asks first
                self.explore(body)
        if body not in self._open_bodies:
            return self.roots[body].variables.get(name, NOTHING)
        frame, too_early = self._open_bodies[body]
        if reader and name not in frame.state.variables:
            too_early.append(reader)
        return frame.state.variables.get(name, NOTHING).detached()

    def captured(self, function: Function, name: str) -> Value:
        """For a closure that nothing calls: the variable as its owner leaves it, with no request's input."""
        owner = function.parent
        while owner and (owner.kind is Kind.CLASS or name in owner.captures):
            owner = owner.parent
        if owner is None or self._active[owner]:
            return UNKNOWN
        summary = self.latest.get(owner) or self.explore(owner)
        runs = [summary, *self._summaries[owner].values()] if owner.module.dialect.callbacks else [summary]
        return (
            union(run.variables.get(name, UNKNOWN) for run in runs[: _MOST_CONTEXTS + 1])
            .map_taints(lambda taints: tuple(t for t in taints if t.kind == "library" and type(t.source) is Site))
            .detached()
        )

    def scratch(self, module: ir.Module) -> Frame:
        """A frame that has only the module's names in scope."""
        return Frame(self, Summary(Function("<request>", Kind.FUNCTION, (0, 0), module)), {})

    def outdate(self, function: Function) -> None:
        invalidate([*self._summaries[function].values(), *filter(None, [self.roots.get(function)])])

    def forget(self) -> None:
        self._summaries.clear()
        self.budget.refill()

    def warn(self, function: Function, problem: str) -> None:
        line = function.module.source.line_of(function.span[0])
        self.warnings[f"{function.module.path}:{line}: {problem} in `{function.name}`"] = None

    def _remembered(self, function: Function, arguments: Sequence[Value], names: tuple[str, ...]) -> Summary | None:
        summary = self._summaries[function].get(shape := _shape(arguments, names))
        if summary and summary.stale:
            self.budget.refund(function, arguments)
            del self._summaries[function][shape]
            return None
        self.counts["summaries_reused"] += summary is not None
        return summary

    def _run(self, function: Function, arguments: Sequence[Value] | None, names: tuple[str, ...] = ()) -> Summary:
        summary = Summary(function)
        frame, too_early = Frame(self, summary, {}), list[Summary]()
        if arguments is None:
            self.roots[function] = summary
        is_body = arguments is None and function.kind in (Kind.MODULE, Kind.CLASS)
        outer_steps = self.budget.steps
        if is_body:
            self._open_bodies[function] = frame, too_early
            self.budget.steps = 0  # it runs once, for all who will need it, so it has a budget of its own
        with self._running(summary):
            if function.module.typed:
                self._run_typed(summary)
            elif len(self._stack) % _DEEPEST_CALL:
                activation.run(frame, arguments, names)
            else:
                on_a_new_stack(partial(activation.run, frame, arguments, names))
        if is_body or not self._stack:
            self.budget.steps = outer_steps if self._stack else 0
        self.latest[function] = summary
        if arguments is None:
            self._open_bodies.pop(function, None)
        else:
            self._summaries[function][_shape(arguments, names)] = summary
        invalidate(too_early)
        return summary

    def _run_typed(self, summary: Summary, *context: Context) -> None:
        from vulnagent.analysis.machine import activation  # a scan with no typed code pays nothing for the machine

        activation.run(self, summary, *context)

    @contextmanager
    def _running(self, summary: Summary) -> Iterator[None]:
        function = summary.function
        self._stack.append(function)
        self._active[function] += 1
        self.counts["summaries"] += 1
        try:
            yield
            if function.failure:
                raise function.failure
        except Exception as error:  # one function that we cannot handle must not cost the whole report
            self.failures.setdefault(function.module.path, describe_failure(function, error))
            summary.result = UNKNOWN
        self._stack.pop()
        self._active[function] -= 1


def describe_failure(function: Function, error: Exception) -> str:
    cause = "is nested too deeply" if isinstance(error, RecursionError) else f"met a bug in vulnagent ({error!r})"
    return f"`{function.qualified_name}` {cause}"


def _shape(arguments: Sequence[Value], names: tuple[str, ...]) -> Shape:
    return (hash(names), *[value.fingerprint for value in arguments])
