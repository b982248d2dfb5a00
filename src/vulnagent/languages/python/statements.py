"""Lowers Python statements to blocks."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.python.expressions import builtin_call
from vulnagent.languages.python.patterns import Patterns
from vulnagent.languages.python.scope import Cleanup

_NO_EFFECT = {"pass_statement", "future_import_statement", "type_alias_statement"}


class Statements(Patterns):
    """One method per kind of node, named after it."""

    def block(self, node: Node) -> None:
        for child in parts(node):
            self.statement(child)

    def statement(self, node: Node) -> None:
        kind = node.type
        if lower := getattr(self, f"_on_{kind}", None):
            lower(node)
        elif kind in ("block", "ERROR") or kind.endswith("_clause"):
            self.block(node)
        elif kind not in _NO_EFFECT:
            self.scope.graph.emit(self.expression(node))

    def branch(self, test: ir.Expr, then: Callable[[], None], done: int) -> None:
        """Writes `then` under the test, ending at `done`, and goes on where the test failed."""
        graph = self.scope.graph
        passed, failed = graph.label(), graph.label()
        graph.close(ir.Branch(test, passed, failed))
        graph.start(passed)
        then()
        graph.close(ir.Jump(done))
        graph.start(failed)

    def _on_expression_statement(self, node: Node) -> None:
        for child in parts(node):
            lowered = self.expression(child)
            if not isinstance(lowered, ir.Constant):
                self.scope.graph.emit(lowered)

    def _on_return_statement(self, node: Node) -> None:
        values = parts(node)
        value = self.expression(values[0]) if values else None
        if self.scope.cleanups and value and not isinstance(value, ir.Constant):
            held = self.scope.temporary(value.span)
            self.scope.graph.emit(ir.Assign(value.span, held, value))
            value = held
        self.leave(ir.Return(node.byte_range, value))

    def leave(self, how: ir.Exit, loops: int = 0) -> None:
        """Jumps, after a copy of each `finally` on the way. Those outside this many loops are not on it."""
        scope, graph = self.scope, self.scope.graph
        around = scope.cleanups, scope.loops, graph.handler
        while scope.cleanups and (cleanup := scope.cleanups[-1]).loops >= loops:
            scope.cleanups, scope.loops = scope.cleanups[:-1], scope.loops[: cleanup.loops]
            graph.handler = cleanup.handler
            graph.start(graph.label())
            self.block(cleanup.clause)
        graph.close(how)
        scope.cleanups, scope.loops, graph.handler = around

    def _on_raise_statement(self, node: Node) -> None:
        values = parts(node)
        if values and text(values[0]).startswith("NotImplemented"):
            # It stands for whatever a subclass returns, so the caller must go on.
            self.scope.graph.close(ir.Return(node.byte_range, ir.Operation(node.byte_range, Op.UNKNOWN)))
        self.scope.graph.close(ir.Raise(node.byte_range, self.expression(values[0]) if values else None))

    def _on_assert_statement(self, node: Node) -> None:
        graph, span = self.scope.graph, node.byte_range
        fails = ir.Operation(span, Op.NOT, (self.expression(parts(node)[0]),))
        self.branch(fails, lambda: graph.close(ir.Raise(span)), done=0)

    def _on_break_statement(self, node: Node) -> None:
        if self.scope.loops:
            self.leave(ir.Jump(self.scope.loops[-1][1]), len(self.scope.loops))

    def _on_continue_statement(self, node: Node) -> None:
        if self.scope.loops:
            self.leave(ir.Jump(self.scope.loops[-1][0]), len(self.scope.loops))

    def _on_global_statement(self, node: Node) -> None:
        if self.scope.parent:
            self.scope.declared_global.update(map(text, parts(node)))

    def _on_nonlocal_statement(self, node: Node) -> None:
        self.scope.declared_nonlocal.update(map(text, parts(node)))

    def _on_delete_statement(self, node: Node) -> None:
        targets = parts(node)[0]
        for target in parts(targets) if targets.type == "expression_list" else [targets]:
            if isinstance(place := self.expression(target), ir.Item):
                remove = ir.Attribute(place.span, place.base, "__delitem__")
                self.scope.graph.emit(ir.Call(node.byte_range, remove, (ir.Argument(place.key),)))

    def _on_print_statement(self, node: Node) -> None:
        """Python 2's `print x` and `exec x`."""
        name = node.type.removesuffix("_statement")
        self.scope.mentions.add(name)
        self.scope.graph.emit(builtin_call(node.byte_range, name, *map(self.expression, parts(node))))

    _on_exec_statement = _on_print_statement

    def _on_if_statement(self, node: Node) -> None:
        done = self.scope.graph.label()
        for clause in (node, *node.children_by_field_name("alternative")):
            if clause.type == "else_clause":
                self.block(field(clause, "body"))
            else:
                test, body = self.expression(field(clause, "condition")), field(clause, "consequence")
                self.branch(test, partial(self.block, body), done)
        self.scope.graph.start(done)

    def _on_while_statement(self, node: Node) -> None:
        graph = self.scope.graph
        head, done = graph.label(), graph.label()
        graph.start(head)
        self.branch(self.expression(field(node, "condition")), partial(self.repeat, node, head, done), head)
        self.after_loop(node, done)

    def _on_for_statement(self, node: Node) -> None:
        """The test is at the bottom, so that a loop over a known, filled collection runs at least once."""
        graph, iterated = self.scope.graph, self.expression(field(node, "right"))
        span = iterated.span
        items = self.scope.temporary(span)
        top, again, exhausted, done = (graph.label() for _ in range(4))
        graph.emit(ir.Assign(span, items, iterated))
        graph.close(ir.Branch(ir.Operation(span, Op.FILLED, (items,)), top, exhausted))
        graph.start(top)
        graph.emit(self.assign(field(node, "left"), ir.Operation(span, Op.EACH, (items,))))
        self.repeat(node, again, done)
        graph.start(again)
        graph.close(ir.Branch(ir.Operation(span, Op.MORE, (items,)), top, exhausted))
        graph.start(exhausted)
        self.after_loop(node, done)

    def repeat(self, loop: Node, again: int, done: int) -> None:
        self.scope.loops.append((again, done))
        self.block(field(loop, "body"))
        self.scope.loops.pop()

    def after_loop(self, loop: Node, done: int) -> None:
        if otherwise := loop.child_by_field_name("alternative"):
            self.block(otherwise)
        self.scope.graph.start(done)

    def _on_with_statement(self, node: Node) -> None:
        graph = self.scope.graph
        self.scope.mentions.add("with")
        outer, exits = graph.scopes, []
        for item in parts(parts(node)[0]):
            managed, span = field(item, "value"), item.byte_range
            while managed.type == "parenthesized_expression":
                managed = parts(managed)[0]
            alias = managed.child_by_field_name("alias")
            resource = self.expression(parts(managed)[0] if alias else managed)
            held = self.scope.temporary(span)
            entered = ir.Operation(span, Op.ENTER, (ir.Assign(span, held, resource),))
            graph.emit(self.assign(alias, entered) if alias else entered)
            graph.scopes += (resource,)
            exits.append(ir.Operation(span, Op.EXIT, (held,)))
        handler, after = graph.handler, graph.label()
        if any(getattr(getattr(held, "callee", None), "name", "") == "suppress" for held in graph.scopes[len(outer) :]):
            graph.handler = after
        graph.start(graph.label())
        self.block(field(node, "body"))
        graph.scopes, graph.handler = outer, handler
        graph.start(after)
        for leave in reversed(exits):
            graph.emit(leave)

    def _on_try_statement(self, node: Node) -> None:
        graph = self.scope.graph
        clauses = {clause.type: clause for clause in parts(node)}
        catchers = [clause for clause in parts(node) if clause.type.startswith("except")]
        cleanup = clauses.get("finally_clause")
        outer, caught, done = graph.handler, graph.label(), graph.label()
        outer_cleanups, escaped = self.scope.cleanups, graph.label() if cleanup else outer
        if cleanup:
            self.scope.cleanups += (Cleanup(cleanup, outer, len(self.scope.loops)),)

        graph.handler = caught
        graph.start(graph.label())
        self.block(field(node, "body"))
        graph.handler = escaped
        graph.start(graph.label())
        if otherwise := clauses.get("else_clause"):
            self.block(otherwise)
        graph.close(ir.Jump(done))

        graph.start(caught)
        for clause in catchers:
            fits = ir.Operation(clause.byte_range, Op.UNKNOWN)
            self.branch(fits, partial(self.catch, clause), done)
        self.scope.cleanups, graph.handler = outer_cleanups, outer
        # Each way out has its own copy of the cleanup, so that an uncaught exception's state does not flow past it.
        if cleanup and escaped is not None:
            graph.start(escaped)
            self.block(cleanup)
        graph.close(ir.Raise(node.byte_range))
        graph.start(done)
        if cleanup:
            self.block(cleanup)

    def catch(self, clause: Node) -> None:
        *heading, body = parts(clause)
        if heading and (alias := heading[0].child_by_field_name("alias")):
            self.scope.mentions.add("<caught>")
            caught = builtin_call(heading[0].byte_range, "<caught>", self.expression(parts(heading[0])[0]))
            self.scope.graph.emit(self.assign(alias, ir.Operation(caught.span, Op.CAUGHT, (caught,))))
        self.statement(body)

    def _on_match_statement(self, node: Node) -> None:
        graph, span = self.scope.graph, node.byte_range
        values = [self.expression(subject) for subject in node.children_by_field_name("subject")]
        subject = self.scope.temporary(span)
        together = ir.Collection(span, "tuple", tuple(map(ir.Element, values)))
        graph.emit(ir.Assign(values[0].span, subject, values[0] if len(values) == 1 else together))
        done = graph.label()
        for case in field(node, "body").children_by_field_name("alternative"):
            patterns = [child for child in parts(case) if child.type == "case_pattern"]
            test = self.pattern(patterns[0], subject) if len(patterns) == 1 else self.shape(case, patterns, subject)
            if guard := case.child_by_field_name("guard"):
                test = ir.Operation(test.span, Op.AND, (test, self.expression(parts(guard)[0])))
            self.branch(test, partial(self.block, field(case, "consequence")), done)
        graph.start(done)
