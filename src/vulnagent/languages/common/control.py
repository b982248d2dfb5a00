"""Writes structured control flow as blocks. Each part is a function that writes it when its turn comes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.scope import Cleanup, Scope, Target

Write = Callable[[], None]


class Case(NamedTuple):
    tests: Sequence[ir.Expr]
    """Any of them selects it. The default has none."""
    body: Write
    falls_through: bool = False


class Control:
    scope: Scope
    _labels: tuple[str, ...] = ()
    """Those of the statement that is about to be written."""

    def emit(self, expr: ir.Expr) -> None:
        if not isinstance(expr, ir.Constant):
            self.scope.graph.emit(expr)

    def hold(self, value: ir.Expr) -> ir.Local:
        """Evaluates it now, as a statement, for several uses."""
        held = self.scope.temporary(value.span)
        self.emit(ir.Assign(value.span, held, value))
        return held

    def write_if(self, test: ir.Expr, then: Write, otherwise: Write | None = None) -> None:
        graph = self.scope.graph
        passed, failed, done = graph.label(), graph.label(), graph.label()
        graph.close(ir.Branch(test, passed, failed if otherwise else done))
        graph.start(passed)
        then()
        if otherwise:
            graph.close(ir.Jump(done))
            graph.start(failed)
            otherwise()
        graph.start(done)

    def write_loop(
        self, test: Callable[[], ir.Expr] | None, body: Write, update: Write | None = None, tests_first: bool = True
    ) -> None:
        graph = self.scope.graph
        head, top, again, done = (graph.label() for _ in range(4))
        labels, self._labels = self._labels, ()
        graph.start(head)
        if test and tests_first:
            graph.close(ir.Branch(test(), top, done))
        graph.start(top)
        with self._target(Target(again, done, labels)):
            body()
        graph.start(again)
        if update:
            update()
        graph.close(ir.Branch(test(), head, done) if test and not tests_first else ir.Jump(head))
        graph.start(done)

    def write_for_each(self, collection: ir.Expr, take: Callable[[ir.Expr], None], body: Write) -> None:
        """`take` is given an element. The test is at the bottom, so a loop over a filled collection runs once."""
        graph, span, items = self.scope.graph, collection.span, self.hold(collection)
        top, again, done = graph.label(), graph.label(), graph.label()
        labels, self._labels = self._labels, ()
        graph.close(ir.Branch(ir.Operation(span, Op.FILLED, (items,)), top, done))
        graph.start(top)
        take(ir.Operation(span, Op.EACH, (items,)))
        with self._target(Target(again, done, labels)):
            body()
        graph.start(again)
        graph.close(ir.Branch(ir.Operation(span, Op.MORE, (items,)), top, done))
        graph.start(done)

    def write_switch(self, cases: Sequence[Case]) -> None:
        graph = self.scope.graph
        starts, done = [graph.label() for _ in cases], graph.label()
        labels, self._labels = self._labels, ()
        for case, start in zip(cases, starts, strict=True):
            if case.tests:
                test = reduce(lambda first, second: building.binary(second.span, "||", first, second), case.tests)
                graph.close(ir.Branch(test, start, failed := graph.label()))
                graph.start(failed)
        graph.close(ir.Jump(next((start for case, start in zip(cases, starts, strict=True) if not case.tests), done)))
        with self._target(Target(None, done, labels)):
            for case, start in zip(cases, starts, strict=True):
                graph.start(start)
                case.body()
                if not case.falls_through:
                    graph.close(ir.Jump(done))
        graph.start(done)

    def write_labelled(self, label: str, statement: Write, is_loop_or_switch: bool) -> None:
        if is_loop_or_switch:
            self._labels += (label,)
            statement()
            return
        done = self.scope.graph.label()
        with self._target(Target(None, done, (label,), needs_label=True)):
            statement()
        self.scope.graph.start(done)

    def write_try(self, span: Span, body: Write, catchers: Sequence[Write], cleanup: Write | None = None) -> None:
        scope, graph = self.scope, self.scope.graph
        outer, outer_cleanups, caught, done = graph.handler, scope.cleanups, graph.label(), graph.label()
        escaped = graph.label() if cleanup else outer
        if cleanup:
            scope.cleanups += (Cleanup(cleanup, outer, len(scope.targets)),)
        graph.handler = caught
        graph.start(graph.label())
        body()
        graph.close(ir.Jump(done))

        graph.handler = escaped
        graph.start(caught)
        for catcher in catchers:
            graph.close(ir.Branch(building.unknown(span), fits := graph.label(), failed := graph.label()))
            graph.start(fits)
            catcher()
            graph.close(ir.Jump(done))
            graph.start(failed)
        scope.cleanups, graph.handler = outer_cleanups, outer
        # Each way out has its own copy of the cleanup, so that an uncaught exception's state does not flow past it.
        if cleanup and escaped is not None:
            graph.start(escaped)
            cleanup()
        graph.close(ir.Raise(span))
        graph.start(done)
        if cleanup:
            cleanup()

    def caught(self, span: Span, *types: ir.Expr) -> ir.Expr:
        """The exception that a catcher is given. The rows of `builtins.<caught>` describe it."""
        self.scope.mentions.add("<caught>")
        return ir.Operation(span, Op.CAUGHT, (building.call(span, building.builtin(span, "<caught>"), *types),))

    def write_return(self, span: Span, value: ir.Expr | None) -> None:
        waits = self.scope.cleanups and value and not isinstance(value, ir.Constant)
        self._leave(ir.Return(span, self.hold(value) if value and waits else value), 0)

    def write_raise(self, span: Span, value: ir.Expr | None) -> None:
        self.scope.graph.close(ir.Raise(span, value))

    def write_jump(self, continues: bool, label: str | int = 1) -> None:
        """`break` or `continue`, to a label or out of so many statements."""
        fitting = [
            (depth, target.again if continues else target.done)
            for depth, target in reversed(list(enumerate(self.scope.targets, start=1)))
            if (label in target.labels if isinstance(label, str) else not target.needs_label)
        ]
        places = [(depth, place) for depth, place in fitting if place is not None]
        for depth, place in places[0 if isinstance(label, str) else label - 1 :][:1]:
            self._leave(ir.Jump(place), depth)

    def _leave(self, how: ir.Exit, targets: int) -> None:
        """Jumps, after a copy of each `finally` on the way. Those outside this many targets are not on it."""
        scope, graph = self.scope, self.scope.graph
        around = scope.cleanups, scope.targets, graph.handler
        while scope.cleanups and (cleanup := scope.cleanups[-1]).targets >= targets:
            scope.cleanups, scope.targets = scope.cleanups[:-1], scope.targets[: cleanup.targets]
            graph.handler = cleanup.handler
            graph.start(graph.label())
            cleanup.write()
        graph.close(how)
        scope.cleanups, scope.targets, graph.handler = around

    @contextmanager
    def _target(self, target: Target) -> Iterator[None]:
        self.scope.targets += (target,)
        yield
        self.scope.targets = self.scope.targets[:-1]
