"""Lowers expressions. Effects are emitted on the way, and what is left is pure."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Callable

from tree_sitter import Node

from vulnagent.analysis.ir import Assign, Branch, Call, Constant, Expr, Global, Jump, Local
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c import arithmetic as build
from vulnagent.languages.c import literals
from vulnagent.languages.c.arithmetic import PLACES, converted, integer, known, unknown
from vulnagent.languages.c.datatypes import (
    BOOL,
    CHAR,
    INT,
    SIZE,
    UNKNOWN,
    VOID,
    CType,
    array_of,
    common,
    decayed,
    pointer_to,
    type_of,
)
from vulnagent.languages.c.declarations import Declarations
from vulnagent.languages.c.symbols import Automatic, Enumerator, External, Routine, Static, Symbol
from vulnagent.languages.c.syntax import field, parts, text, unwrapped

SPELLED_OUT = {"and": "&&", "or": "||", "not": "!", "not_eq": "!=", "bitand": "&", "bitor": "|", "xor": "^"}
SPELLED_OUT |= {"compl": "~", "and_eq": "&=", "or_eq": "|=", "xor_eq": "^=", "<=>": "-"}
_FUNCTION_NAMES = ("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__")
_RUNS = re.compile(rb"->|[?{]|\+\+|--")
"""Spares a second look at tests that are hardly constant. Nested ones would take exponential time."""


def sign_of(node: Node) -> str:
    sign = field(node, "operator").type
    return SPELLED_OUT.get(sign, sign)


class Expressions(Declarations):
    @abstractmethod
    def designator(self, span: Span, routine: Routine) -> Expr: ...

    @abstractmethod
    def undeclared(self, span: Span, name: str) -> Expr: ...

    def lower(self, node: Node) -> Expr:
        method: Callable[[Node, Span], Expr] | None = getattr(self, "on_" + node.type, None)
        span = self.scope.span(node)
        if method:
            return method(node, span)
        return unknown(span, UNKNOWN, *(self.value(part) for part in parts(node) if hasattr(self, "on_" + part.type)))

    def discard(self, node: Node) -> None:
        """Lowers an expression whose value is not used."""
        node = unwrapped(node)
        if node.type == "update_expression":
            self.step(node, self.scope.span(node), keep_old=False)
        elif node.type == "comma_expression":
            self.discard(field(node, "left"))
            self.discard(field(node, "right"))
        else:
            self.drop(self.lower(node))

    def drop(self, value: Expr) -> None:
        if isinstance(value, Call):
            self.graph.emit(value)

    def place(self, node: Node) -> Expr:
        """Unlike `value`, it leaves a constant's name a name."""
        node = unwrapped(node)
        if node.type == "identifier" and (found := self.scope.lookup(text(node))):
            return self.named(self.scope.span(node), found[0], text(node))
        return self.value(node)

    def on_identifier(self, node: Node, span: Span) -> Expr:
        name = text(node)
        found = self.scope.lookup(name)
        if found:
            return self.folded(found[0], self.named(span, found[0], name))
        if name in _FUNCTION_NAMES and self.function:
            return Constant(span, self.function.name, type=array_of(CHAR, len(self.function.name) + 1))
        return self.undeclared(span, name)

    on_type_identifier = on_identifier

    def named(self, span: Span, symbol: Symbol, name: str) -> Expr:
        if isinstance(symbol, Automatic):
            return Local(span, symbol.name, type=symbol.type)
        if isinstance(symbol, Static):
            return Global(span, symbol.variable, type=symbol.variable.type)
        if isinstance(symbol, External):
            entry = self.tree.definition(self.unit, symbol.name, lambda each: isinstance(each.symbol, Static))
            if entry and entry.symbol:
                return self.named(span, entry.symbol, name)
            return Global(span, self.tree.outside_variable(symbol.name, symbol.type), type=symbol.type)
        if isinstance(symbol, Enumerator):
            return unknown(span, symbol.type) if symbol.value is None else integer(span, symbol.value, symbol.type)
        if isinstance(symbol, Routine):
            return self.designator(span, symbol)
        return self.undeclared(span, name)

    def folded(self, symbol: Symbol, expr: Expr) -> Expr:
        value = symbol.value if isinstance(symbol, Automatic) else None
        if isinstance(expr, Global) and expr.type.sort is Sort.INTEGER:
            variable = expr.variable
            value = known(variable.initial) if variable.constant and variable.initial else None
        return expr if value is None else integer(expr.span, value, type_of(expr))

    def on_number_literal(self, node: Node, span: Span) -> Expr:
        found = literals.number(text(node))
        return Constant(span, found[0], type=found[1]) if found else unknown(span)

    def on_char_literal(self, node: Node, span: Span) -> Expr:
        value, type = literals.character(text(node))
        return integer(span, value, INT if type is CHAR and not self.unit.cplusplus else type)

    def on_string_literal(self, node: Node, span: Span) -> Expr:
        pieces = parts(node) if node.type == "concatenated_string" else [node]
        value, element = literals.string([text(piece) for piece in pieces if piece.type != "identifier"])
        if any(piece.type == "identifier" for piece in pieces):  # a macro that nothing defines
            return Constant(span, value, type=array_of(element, None))
        return Constant(span, value, type=array_of(element, len(value) + 1))

    on_concatenated_string = on_raw_string_literal = on_string_literal

    def on_true(self, node: Node, span: Span) -> Expr:
        return integer(span, int(node.type == "true"), BOOL if self.unit.cplusplus else INT)

    on_false = on_true

    def on_null(self, node: Node, span: Span) -> Expr:
        return integer(span, 0, pointer_to(VOID))

    def on_parenthesized_expression(self, node: Node, span: Span) -> Expr:
        inside = parts(node)
        return self.lower(inside[-1]) if inside else unknown(span)

    on_extension_expression = on_parenthesized_expression

    def on_compound_statement(self, node: Node, span: Span) -> Expr:
        """A statement expression."""
        result = unknown(span, VOID)
        with self.block(node):
            statements = parts(node)
            for each in statements:
                if each == statements[-1] and each.type == "expression_statement" and parts(each):
                    result = self.value(parts(each)[0])
                    result = result if result.type is VOID else self.saved(result)
                else:
                    self.statement(each)
        return result

    def on_comma_expression(self, node: Node, span: Span) -> Expr:
        self.discard(field(node, "left"))
        return self.lower(field(node, "right"))

    def on_field_expression(self, node: Node, span: Span) -> Expr:
        base = self.value(field(node, "argument"))
        record = build.pointee(span, base) if sign_of(node) == "->" else base
        return build.member_of(span, record, text(node.child_by_field_name("field")))

    def on_subscript_expression(self, node: Node, span: Span) -> Expr:
        return build.item(span, self.value(field(node, "argument")), self.value(field(node, "index")))

    def on_pointer_expression(self, node: Node, span: Span) -> Expr:
        if sign_of(node) == "&":
            return self.address(span, self.place(field(node, "argument")))
        return self.unary(span, "*", self.value(field(node, "argument")))

    def on_unary_expression(self, node: Node, span: Span) -> Expr:
        return self.unary(span, sign_of(node), self.value(field(node, "argument")))

    def unary(self, span: Span, sign: str, value: Expr) -> Expr:
        return build.pointee(span, value) if sign == "*" else build.unary(span, sign, value)

    def on_binary_expression(self, node: Node, span: Span) -> Expr:
        # A long chain such as `a | b | c | ...` leans left, and would exhaust the stack.
        chain = []
        while node.type == "binary_expression" and sign_of(node) not in ("&&", "||"):
            chain.append(node)
            node = field(node, "left")
        if not chain:
            return self._logical(node, span)
        if (type := self.parenthesized_type(node)) and (sign := sign_of(chain[-1])) in "+-*&":
            link = chain.pop()
            operand, inner = self.value(field(link, "right")), self.scope.span(link)
            operand = self.address(inner, operand) if sign == "&" else self.unary(inner, sign, operand)
            result = self.cast(inner, operand, type)
        else:
            result = self.value(node)
        for link in reversed(chain):
            result = self.settled(result)
            result = self.binary(self.scope.span(link), sign_of(link), result, self.value(field(link, "right")))
        return result

    def parenthesized_type(self, node: Node) -> CType | None:
        inside = next(iter(parts(node)), None) if node.type == "parenthesized_expression" else None
        return self.named_type(text(inside)) if inside and inside.type == "identifier" else None

    def binary(self, span: Span, sign: str, left: Expr, right: Expr) -> Expr:
        return build.binary(span, sign, left, right)

    def _logical(self, node: Node, span: Span) -> Expr:
        if (outcome := self._foregone(node)) is not None:
            return integer(span, int(outcome))
        yes, no, done = self.graph.label(), self.graph.label(), self.graph.label()
        result = self.temporary(span, BOOL if self.unit.cplusplus else INT)
        self.condition(node, yes, no)
        for label, value in ((yes, 1), (no, 0)):
            self.graph.start(label)
            self.store(span, result, integer(span, value, type_of(result)))
            self.graph.close(Jump(done))
        self.graph.start(done)
        return result

    def _foregone(self, node: Node) -> bool | None:
        """The outcome of a test that is made of constants."""
        node = unwrapped(node)
        if node.type == "binary_expression" and (sign := sign_of(node)) in ("&&", "||"):
            left = self._foregone(field(node, "left"))
            return left if left is None or left == (sign == "||") else self._foregone(field(node, "right"))
        if _RUNS.search(node.text or b""):
            return None
        value = self.constant(node)
        return None if value is None else bool(value)

    def condition(self, node: Node, then: int, otherwise: int) -> None:
        node = unwrapped(node)
        sign = sign_of(node) if node.type in ("binary_expression", "unary_expression") else ""
        if sign in ("&&", "||"):
            operands = []
            while node.type == "binary_expression" and sign_of(node) == sign:
                operands.append(field(node, "right"))
                node = field(node, "left")
            for operand in [node, *reversed(operands[1:])]:
                following = self.graph.label()
                self.condition(operand, *((following, otherwise) if sign == "&&" else (then, following)))
                self.graph.start(following)
            self.condition(operands[0], then, otherwise)
        elif sign == "!":
            self.condition(field(node, "argument"), otherwise, then)
        elif node.type == "call_expression" and text(field(node, "function")) == "__builtin_expect":
            self.condition((parts(field(node, "arguments")) or [field(node, "function")])[0], then, otherwise)
        else:
            test = self.tested(node)
            self.graph.close(Branch(test, then, otherwise))

    def tested(self, node: Node) -> Expr:
        return self.value(node)

    def on_conditional_expression(self, node: Node, span: Span) -> Expr:
        test, first, second = (
            field(node, "condition"),
            node.child_by_field_name("consequence"),
            field(node, "alternative"),
        )
        if (outcome := self._foregone(test)) is not None:
            return self.lower((first or test) if outcome else second)
        yes, no, done = self.graph.label(), self.graph.label(), self.graph.label()
        result = self.temporary(span, UNKNOWN)
        shared = None if first else self.saved(self.value(test))
        if shared:
            self.graph.close(Branch(shared, yes, no))
        else:
            self.condition(test, yes, no)
        arms: list[Assign] = []
        for label, arm in ((yes, first), (no, second)):
            self.graph.start(label)
            value = self.alternative(arm, arms[0].value if arms else None) if arm else shared
            if value and value.type is not VOID:
                if value.type.sort is Sort.RECORD:
                    self.declare(result, span)
                arms.append(Assign(value.span, result, value))
                self.graph.emit(arms[-1])
            self.graph.close(Jump(done))
        self.graph.start(done)
        if not arms:
            return unknown(span, VOID)
        # The type is known only now that both arms are written.
        result.type = type = _joint_type(arms[0].value, arms[-1].value)
        for assignment in arms:
            assignment.value, assignment.type = converted(assignment.value, type), type
        return result

    def alternative(self, node: Node, other: Expr | None) -> Expr:
        return self.value(node)

    def on_assignment_expression(self, node: Node, span: Span) -> Expr:
        place = self.place(field(node, "left"))
        return self.assign(span, sign_of(node), place, field(node, "right"))

    def assign(self, span: Span, sign: str, place: Expr, source: Node) -> Expr:
        if not isinstance(place, PLACES):
            return self.value(source)
        if sign == "=":
            self.store(span, place, self.coerced(self.lower(source), type_of(place)))
        else:
            self.update(span, sign[:-1], place, self.value(source))
        return place

    def update(self, span: Span, sign: str, place: Expr, amount: Expr) -> None:
        value = converted(build.binary(span, sign, place, amount), type_of(place))
        self.graph.emit(Assign(span, place, value, updates=True, type=place.type))

    def on_update_expression(self, node: Node, span: Span) -> Expr:
        return self.step(node, span, keep_old=node.children[0].is_named)

    def step(self, node: Node, span: Span, keep_old: bool) -> Expr:
        return self.stepped(span, sign_of(node), self.place(field(node, "argument")), keep_old)

    def stepped(self, span: Span, sign: str, place: Expr, keep_old: bool) -> Expr:
        if not isinstance(place, PLACES):
            return place
        result = self.saved(place) if keep_old else place
        self.update(span, sign[0], place, integer(span, 1))
        return result

    def on_cast_expression(self, node: Node, span: Span) -> Expr:
        descriptor, operand = field(node, "type"), field(node, "value")
        found = self.scope.lookup(text(descriptor))
        if found and self.is_value(found[0]) and operand.type in ("pointer_expression", "unary_expression"):
            left = self.value(field(descriptor, "type"))  # `(a) & b` is no cast
            if (sign := sign_of(operand)) in "+-*&":
                return self.binary(span, sign, left, self.value(field(operand, "argument")))
        type = self.specifier(descriptor)
        if type is VOID:
            self.discard(operand)
            return unknown(span, VOID)
        return self.cast(span, self.value(operand), type)

    def cast(self, span: Span, value: Expr, type: CType) -> Expr:
        return build.cast_to(span, self.settled(value), type)

    def on_sizeof_expression(self, node: Node, span: Span) -> Expr:
        operand = node.child_by_field_name("type") or unwrapped(field(node, "value"))
        found = self.scope.lookup(text(operand))
        if found and isinstance(found[0], Automatic) and found[0].size:
            return Local(span, found[0].size, type=SIZE)
        return self.size_of(span, self.measured(node))

    def size_of(self, span: Span, type: CType) -> Expr:
        size = 1 if type is VOID else type.complete().size
        return unknown(span, SIZE) if size is None else integer(span, size, SIZE)

    def on_alignof_expression(self, node: Node, span: Span) -> Expr:
        type = self.measured(node)
        return unknown(span, SIZE) if type.size is None else integer(span, type.alignment, SIZE)

    def on_compound_literal_expression(self, node: Node, span: Span) -> Expr:
        value = self.initial_value(self.specifier(field(node, "type")), field(node, "value"))
        if not value.type.is_aggregate and self.function is None:
            return value
        if self.function is None:
            return Global(span, self.tree.literal(self.unit.module, value), type=value.type)
        temporary = self.temporary(span, type_of(value))
        self.store(span, temporary, value)
        return temporary

    def on_generic_expression(self, node: Node, span: Span) -> Expr:
        subject, *rest = parts(node)
        name = decayed(type_of(self.aside(lambda: self.value(subject)))).name
        arms = {self.specifier(type).name: value for type, value in zip(rest[::2], rest[1::2], strict=False)}
        chosen = arms.get(name) or arms.get("default")
        return self.lower(chosen) if chosen else unknown(span)

    def on_gnu_asm_expression(self, node: Node, span: Span) -> Expr:
        for operand in parts(node.child_by_field_name("output_operands")):
            if isinstance(place := self.place(field(operand, "value")), PLACES):
                self.store(span, place, unknown(span, type_of(place)))
        return unknown(span, VOID)


def _joint_type(first: Expr, second: Expr) -> CType:
    left, right = decayed(type_of(first)), decayed(type_of(second))
    if left.is_number and right.is_number:
        return left if left is right else common(left, right)
    if left.points or right.points:
        return right if not left.points or (right.points and left.inner is VOID) else left
    return left if left.sort is Sort.RECORD or left is right else UNKNOWN
