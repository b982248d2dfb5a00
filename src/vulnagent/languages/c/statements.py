"""Lowers statements, and whole bodies."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tree_sitter import Node

from vulnagent.analysis.ir import Branch, Constant, Expr, Function, Jump, Kind, Local, Raise, Return
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c.arithmetic import binary, converted, unknown
from vulnagent.languages.c.datatypes import INT, VOID, promoted, type_of
from vulnagent.languages.c.expressions import sign_of
from vulnagent.languages.c.functions import body_of, skim
from vulnagent.languages.c.symbols import Routine
from vulnagent.languages.c.syntax import field, parts, text, unwrapped
from vulnagent.languages.c.variables import Variables

_HOLD_STATEMENTS = ("_statement", "else_clause", "catch_clause", "for_range_loop", "ERROR")


class Statements(Variables):
    @staticmethod
    def introduce(routine: Routine, function: Function) -> None:
        """Fills in what must be known of a function before its body is lowered."""
        if body := routine.node and body_of(routine.node):
            skim(function, body)

    def body(self, routine: Routine, node: Node) -> None:
        assert self.function
        self.result = routine.type.inner
        with self.block(node):
            self.parameters(routine)
            self.statements_of(node)

    def parameters(self, routine: Routine) -> None:
        assert self.function
        named = self.function.parameters[self.function.kind is Kind.METHOD :]
        for parameter, formal in zip(named, routine.type.formals, strict=False):
            self.new_variable(parameter.name, formal.type)
        self.variables.update(parameter.name for parameter in self.function.parameters)

    def statement(self, node: Node) -> None:
        method: Callable[[Node], None] | None = getattr(self, "do_" + node.type, None)
        if method:
            method(node)
        elif node.type.endswith("_expression"):  # left over from a statement that could not be parsed
            self.discard(node)

    def statements_of(self, node: Node) -> None:
        for child in node.named_children:
            self.statement(child)

    do_ERROR = do_attributed_statement = do_else_clause = do_init_statement = statements_of
    do_seh_try_statement = do_seh_finally_clause = statements_of

    def do_compound_statement(self, node: Node) -> None:
        with self.block(node):
            self.statements_of(node)

    def substatement(self, node: Node) -> None:
        self.statement(node)

    def do_expression_statement(self, node: Node) -> None:
        for child in node.named_children:
            if child.is_error:
                self.statements_of(child)
            else:
                self.effect(child)

    def effect(self, node: Node) -> None:
        with self.full_expression():
            self.discard(node)

    def heading(self, node: Node) -> Node:
        """The expression that a statement tests, once whatever precedes it is lowered."""
        return field(node, "condition")

    def do_if_statement(self, node: Node) -> None:
        done = self.graph.label()
        with self.block(node):
            link: Node | None = node
            while link and link.type == "if_statement":  # a long `else if` chain would exhaust the stack
                alternative = link.child_by_field_name("alternative")
                then, otherwise = self.graph.label(), self.graph.label() if alternative else done
                self.condition(self.heading(link), then, otherwise)
                self.graph.start(then)
                self.substatement(field(link, "consequence"))
                if alternative:
                    self.graph.close(Jump(done))
                    self.graph.start(otherwise)
                link = next(iter(parts(alternative)), None)
            if link:
                self.substatement(link)
            self.graph.start(done)

    @contextmanager
    def loop(self, done: int, again: int, depth: int | None = None) -> Iterator[None]:
        self.breaks.append((done, len(self.extents) if depth is None else depth))
        self.continues.append((again, len(self.extents)))
        yield
        self.breaks.pop()
        self.continues.pop()

    def do_for_statement(self, node: Node) -> None:
        head, body, step, done = (self.graph.label() for _ in range(4))
        with self.block(node):
            if first := node.child_by_field_name("initializer"):
                (self.do_declaration if first.type == "declaration" else self.effect)(first)
            self.graph.start(head)
            depth = len(self.extents)
            with self.block(node):
                test = self.heading(node) if node.child_by_field_name("condition") else None
                if test and not (unwrapped(test).type in ("number_literal", "true") and self.constant(test)):
                    self.condition(test, body, done)
                self.graph.start(body)
                with self.loop(done, step, depth):
                    self.substatement(field(node, "body"))
                self.graph.start(step)
                if update := node.child_by_field_name("update"):
                    self.effect(update)
            self.graph.close(Jump(head))
            self.graph.start(done)

    do_while_statement = do_for_statement

    def do_do_statement(self, node: Node) -> None:
        head, step, done = (self.graph.label() for _ in range(3))
        self.graph.start(head)
        with self.loop(done, step):
            self.substatement(field(node, "body"))
        self.graph.start(step)
        if self.constant(test := field(node, "condition")) != 0:
            again = self.graph.label()
            self.condition(test, again, done)
            self.graph.start(again)
            self.graph.close(Jump(head))
        self.graph.start(done)

    def do_switch_statement(self, node: Node) -> None:
        with self.block(node):
            with self.full_expression():
                subject = self.value(self.heading(node))
                named = {each.value for each in type_of(subject).enumerators.values()}
                subject = converted(subject, promoted(type_of(subject)))
                subject = subject if isinstance(subject, Local | Constant) else self.saved(subject)
            done = default = self.graph.label()
            body, listed = field(node, "body"), set[int | None]()
            for case in _inside(body, "case_statement", but="switch_statement"):
                label = self.cases[case.id] = self.graph.label()
                if value := case.child_by_field_name("value"):
                    self._dispatch(subject, value, label)
                    listed.add(self.constant(value) if named else None)
                else:
                    default = label
            is_exhaustive = named and named <= listed - {None} and default == done
            self.graph.close(Raise(self.scope.span(node)) if is_exhaustive else Jump(default))
            self.breaks.append((done, len(self.extents)))
            self.statement(body)
            self.breaks.pop()
            self.graph.start(done)

    def _dispatch(self, subject: Expr, value: Node, label: int) -> None:
        span, following = self.scope.span(value), self.graph.label()
        if value.type == "binary_expression" and sign_of(value) == "||":  # `prepare` spells a range so
            upper = self.graph.label()
            self.graph.close(Branch(binary(span, ">=", subject, self.value(field(value, "left"))), upper, following))
            self.graph.start(upper)
            test = binary(span, "<=", subject, self.value(field(value, "right")))
        else:
            test = binary(span, "==", subject, converted(self.value(value), type_of(subject)))
        self.graph.close(Branch(test, label, following))
        self.graph.start(following)

    def do_case_statement(self, node: Node) -> None:
        label = self.cases.pop(node.id, None)
        self.graph.start(self.graph.label() if label is None else label)
        value = node.child_by_field_name("value")
        for child in node.named_children:
            if child != value:
                self.statement(child)

    def do_break_statement(self, node: Node) -> None:
        if targets := self.breaks if node.type == "break_statement" else self.continues:
            label, depth = targets[-1]
            self.unwind(depth, self.scope.span(node))
            self.graph.close(Jump(label))

    do_continue_statement = do_break_statement

    def do_labeled_statement(self, node: Node) -> None:
        name = text(field(node, "label"))
        if (name + ":") in self.labels:  # a macro's local label, used twice
            del self.labels[name]
        self.labels[name + ":"] = label = self._label(name)
        self.graph.start(label)
        self.statements_of(node)

    def do_goto_statement(self, node: Node) -> None:
        name, span = text(field(node, "label")), self.scope.span(node)
        if any(extent.cleanups for extent in self.extents):
            labels = _inside(self.extents[0].node, "labeled_statement")
            at = next((each.start_byte for each in labels if text(field(each, "label")) == name), node.start_byte)
            self.unwind(sum(each.node.start_byte <= at < each.node.end_byte for each in self.extents), span)
        if node.has_error:  # a computed one may go anywhere ahead
            for each in _inside(self.extents[0].node, "labeled_statement"):
                following = self.graph.label()
                self.graph.close(Branch(unknown(span, INT), self._label(text(field(each, "label"))), following))
                self.graph.start(following)
        self.graph.close(Jump(self._label(name)))

    def _label(self, name: str) -> int:
        if name not in self.labels:
            self.labels[name] = self.graph.label()
        return self.labels[name]

    def do_return_statement(self, node: Node) -> None:
        span, given = self.scope.span(node), parts(node)
        value = self.settled(self.initial_value(self.result, given[0])) if given else None
        self.leave(span, None if value is None or value.type is VOID else value)

    def leave(self, span: Span, value: Expr | None, sparing: str = "") -> None:
        if any(extent.cleanups for extent in self.extents):
            if value and not isinstance(value, Constant) and not (sparing and value.type.sort is Sort.RECORD):
                value = self.saved(value)
            self.unwind(0, span, sparing)
        self.graph.close(Return(span, value))


def _inside(node: Node, kind: str, but: str = "") -> Iterator[Node]:
    """The statements of one kind, however deeply they are nested."""
    pending = [node]
    while pending:
        node = pending.pop()
        if node.type == kind:
            yield node
        inner = (child for child in reversed(node.named_children) if child.type.endswith(_HOLD_STATEMENTS))
        pending += [child for child in inner if child.type != but]
