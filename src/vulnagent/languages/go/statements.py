"""Lowers control flow."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.languages.common import building
from vulnagent.languages.common.control import Case, Write
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.go import idioms
from vulnagent.languages.go.functions import Functions

_COUNTERS = ("_", "i", "idx", "index")
"""Names that are never given to a map's key or a channel's element."""


class Statements(Functions):
    ignored = frozenset({"empty_statement", "fallthrough_statement"})

    def _on_statement_list(self, node: Node) -> None:
        self.statements(node)

    @contextmanager
    def _opened(self, node: Node) -> Iterator[None]:
        with self.scope.block():
            self.later(node.child_by_field_name("initializer"))()
            yield

    def _on_if_statement(self, node: Node) -> None:
        test, other = field(node, "condition"), node.child_by_field_name("alternative")
        then = partial(self._knowing, test, "!=", field(node, "consequence"))
        with self._opened(node):
            self.write_if(self.condition(test), then, partial(self._knowing, test, "==", other) if other else None)

    def _knowing(self, test: Node, symbol: str, body: Node) -> None:
        outer = self.body.not_nil
        self.body.not_nil = outer | set(_compared_with_nil(test, symbol))
        self.statement(body)
        self.body.not_nil = outer

    def _on_for_statement(self, node: Node) -> None:
        head, body = parts(node)[0], self.later(field(node, "body"))
        with self._opened(head):
            if counted := idioms.counted_through(text(head), text(field(node, "body"))):
                self._count_through(head, *counted, body)
                return
            if head.type == "range_clause":
                self.write_for_each(self.expression(field(head, "right")), partial(self._take, head), body)
                return
            test = head.child_by_field_name("condition") if head.type in ("for_clause", "block") else head
            update = self.later(head.child_by_field_name("update"))
            if test:
                self.write_loop(partial(self.condition, test), body, update)
            elif self.body.results:
                self.write_loop(None, body, update)
            else:  # what a worker's endless loop does must still reach its summary
                self.write_loop(partial(building.unknown, node.byte_range), body, update, tests_first=False)

    def _count_through(self, head: Node, name: str, counter: str, body: Write) -> None:
        """As a loop over the elements, so that a check of each is one of the whole."""
        span, key = head.byte_range, (self.scope, f"{name}[{counter}]")

        def take(element: ir.Expr) -> None:
            self.elements[key] = self.hold(element)
            self.emit(ir.Assign(span, self.scope.declare(counter, span), building.unknown(span)))

        self.write_for_each(self.scope.use(name, span), take, body)
        self.elements.pop(key, None)

    def _take(self, clause: Node, element: ir.Expr) -> None:
        """The element of a map is its value. A channel's comes first, where the others have a key."""
        if left := clause.child_by_field_name("left"):
            span, targets = clause.byte_range, parts(left)
            keys = building.call(span, ir.Attribute(span, ir.children(element)[0], "<keys>"))
            key = building.unknown(span) if text(targets[0]) in _COUNTERS else ir.Operation(span, Op.EACH, (keys,))
            if _assigns_a_field(clause.parent or clause, text(targets[-1])):
                element = building.call(span, building.builtin(span, "<copy>"), element)
            self.assign_all(span, targets, [key, element], declares=child(clause, ":=") is not None)

    def _on_expression_switch_statement(self, node: Node) -> None:
        with self._opened(node):
            subject = node.child_by_field_name("value")
            held = self.hold(self.expression(subject)) if subject else None

            def test(option: Node) -> ir.Expr:
                return self.binary(option.byte_range, "==", held, self.key(option)) if held else self.condition(option)

            cases = []
            for case in _cases(node):
                options, body = case.child_by_field_name("value"), child(case, "statement_list")
                goes_on = body is not None and child(body, "fallthrough_statement") is not None
                cases.append(
                    Case(list(map(test, parts(options) if options else ())), partial(self._case, case), goes_on)
                )
            self.write_switch(cases)

    def _on_type_switch_statement(self, node: Node) -> None:
        def narrowed(case: Node) -> None:
            kinds = [kind for kind in case.children_by_field_name("type") if kind.is_named]
            with self.scope.block():
                if alias := node.child_by_field_name("alias"):
                    value = self.asserted(alias.byte_range, held, kinds[0]) if len(kinds) == 1 else held
                    self.assign_all(alias.byte_range, parts(alias), [value], declares=True)
                self._case(case)

        with self._opened(node):
            held = self.hold(self.expression(field(node, "value")))
            self.write_switch([Case(_any_test(case), partial(narrowed, case)) for case in _cases(node)])

    def _on_select_statement(self, node: Node) -> None:
        self.write_switch([Case(_any_test(case), partial(self._case, case)) for case in _cases(node)])

    def _case(self, case: Node) -> None:
        with self.scope.block():
            self.later(case.child_by_field_name("communication"))()
            self.later(child(case, "statement_list"))()

    def _on_break_statement(self, node: Node) -> None:
        self.write_jump(node.type == "continue_statement", text(parts(node)[0]) if parts(node) else 1)

    _on_continue_statement = _on_break_statement

    def _on_labeled_statement(self, node: Node) -> None:
        label, *rest = parts(node)
        self.scope.graph.start(self._label(text(label)))
        for statement in rest:
            can_be_left = statement.type.endswith(("for_statement", "switch_statement", "select_statement"))
            if can_be_left:
                self.write_labelled(text(label), self.later(statement), is_loop_or_switch=True)
            else:
                self.statement(statement)

    def _on_goto_statement(self, node: Node) -> None:
        self.scope.graph.close(ir.Jump(self._label(text(parts(node)[0]))))

    def _label(self, name: str) -> int:
        if name not in self.body.labels:
            self.body.labels[name] = self.scope.graph.label()
        return self.body.labels[name]


def _assigns_a_field(loop: Node, name: str) -> bool:
    return re.search(rf"(?m)^\s*{re.escape(name)}\.\w+ \+?= ", text(loop)) is not None


def _cases(switch: Node) -> list[Node]:
    return [part for part in parts(switch) if part.type.endswith("_case")]


def _any_test(case: Node) -> list[ir.Expr]:
    return [] if case.type == "default_case" else [building.unknown(case.byte_range)]


def _compared_with_nil(test: Node, symbol: str) -> Iterator[str]:
    """With `!=`, the names that are not nil if the test passes; with `==`, if it fails."""
    if test.type == "binary_expression":
        left, operator, right = field(test, "left"), text(field(test, "operator")), field(test, "right")
        if operator == symbol and right.type == "nil":
            yield text(left)
        elif operator == ("&&" if symbol == "!=" else "||"):
            yield from (name for side in (left, right) for name in _compared_with_nil(side, symbol))
