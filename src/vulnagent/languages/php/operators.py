"""Operators, and the comparisons that stand for a test of a text."""

from __future__ import annotations

import re
from functools import cached_property

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.php.literals import Literals
from vulnagent.languages.php.parsing import NAMES, called, given, unwrapped

_CALLED_VARIABLE = re.compile(rb"(\$(?<![>:]\$)(?<!new \$)\w+)\(")
_WORDS = {"and": "&&", "or": "||", "xor": "!=="}
_ARITHMETIC = frozenset({"+", "-", "*", "/", "%", "**"})
_EQUALITIES = {"==": True, "===": True, "!=": False, "!==": False, "<>": False}
_FALSE = frozenset({"false", "null", "0", "''", '""'})
_SEARCHES = frozenset({"strpos", "stripos", "strrpos", "mb_strpos", "mb_stripos", "strstr", "stristr"})
_CASTS = {
    **dict.fromkeys(("int", "integer", "float", "double", "real"), "intval"),
    **dict.fromkeys(("string", "binary"), "strval"),
}


class Operators(Literals):
    @cached_property
    def _called_variables(self) -> set[bytes]:
        return set(_CALLED_VARIABLE.findall(self.module.source.data))

    def _binary_expression(self, node: Node) -> ir.Expr:
        span, left, right = self.span(node), field(node, "left"), field(node, "right")
        symbol = field(node, "operator").type.lower()
        if symbol == ".":
            return self.joined(span, list(self.pieces(node)))
        if symbol == "instanceof":
            return self.construct(span, "<instanceof>", self.expression(left))
        if symbol == "|>":
            return building.call(span, self.expression(right), self.expression(left))
        if symbol in _EQUALITIES:
            left, right, is_loose = unwrapped(left), unwrapped(right), len(symbol) == 2
            test = self._idiom(span, left, right, is_loose) or self._idiom(span, right, left, is_loose)
            if test:
                return test if _EQUALITIES[symbol] else building.negation(span, test)
        if symbol == ">" and text(right) == "0" and called(left) in ("preg_match", "strlen", "count"):
            return self.expression(left)
        return self._apply(span, _WORDS.get(symbol, symbol), self.expression(left), self.expression(right))

    def _apply(self, span: Span, symbol: str, left: ir.Expr, right: ir.Expr) -> ir.Expr:
        if symbol == "+" and ir.Collection in (type(left), type(right)):
            return self.construct(span, "array_merge", right, left)
        result = building.binary(span, symbol, left, right)
        return self.construct(span, "<number>", result) if symbol in _ARITHMETIC else result

    def _idiom(self, span: Span, subject: Node, other: Node, is_loose: bool) -> ir.Expr | None:
        """What it means that the two are equal, where that is more than that they are the same."""
        function, operands, value = called(subject), given(subject), text(other).lower()
        if len(operands) == 2 and function in _SEARCHES and value == "false":
            whole, part = map(self.expression, operands)
            return building.negation(span, ir.Operation(span, Op.IN, (part, whole)))
        if len(operands) > 1 and value == "0":
            if function in ("strcmp", "strcasecmp"):
                return ir.Operation(span, Op.EQUAL, tuple(map(self.expression, operands[:2])))
            if function in ("strncmp", "strncasecmp") or (function in _SEARCHES and not is_loose):
                return self.construct(span, "str_starts_with", *map(self.expression, operands[:2]))
        if function in ("substr", "mb_substr") and len(operands) > 1:
            start = text(operands[1])
            if (start == "0" and len(operands) == 3) or (start[0] == "-" and len(operands) == 2):
                test = "str_starts_with" if start == "0" else "str_ends_with"
                return self.construct(span, test, self.expression(operands[0]), self.expression(other))
        if is_loose and value in _FALSE:
            return building.negation(span, self.expression(subject))
        if is_loose and value == "true":
            return self._truth(span, self.expression(subject))
        if is_loose and value.strip("'\"").isdecimal() and len(value) < 12:  # `1 == "1"`
            digits = value.strip("'\"")
            both = (ir.Constant(span, int(digits)), ir.Constant(span, digits))
            if not function:
                return ir.Operation(span, Op.IN, (self.expression(subject), building.tuple_of(span, both)))
        return None

    def _truth(self, span: Span, value: ir.Expr) -> ir.Expr:
        return building.negation(span, building.negation(span, value))

    def _unary_op_expression(self, node: Node) -> ir.Expr:
        return building.unary(self.span(node), node.children[0].type, self.expression(parts(node)[-1]))

    def _cast_expression(self, node: Node) -> ir.Expr:
        span, kind, value = self.span(node), text(field(node, "type")).lower(), self.expression(field(node, "value"))
        if kind.startswith("bool"):
            return self._truth(span, value)
        return self.construct(span, _CASTS[kind], value) if kind in _CASTS else value

    def _clone_expression(self, node: Node) -> ir.Expr:
        return self.construct(self.span(node), "<clone>", self.expression(parts(node)[0]))

    def _conditional_expression(self, node: Node) -> ir.Expr:
        span, test, then = self.span(node), self.expression(field(node, "condition")), node.child_by_field_name("body")
        if then is None:
            return ir.Operation(span, Op.OR, (test, self.expression(field(node, "alternative"))))
        return ir.Choice(span, test, self.expression(then), self.expression(field(node, "alternative")))

    def _match_expression(self, node: Node) -> ir.Expr:
        span, subject = self.span(node), self.scope.temporary(self.span(node))
        held = ir.Assign(span, subject, self.expression(field(node, "condition")))
        result: ir.Expr = self.construct(span, "<throw>")
        for arm in sorted(
            parts(field(node, "body")), key=lambda arm: (arm.type != "match_default_expression", -arm.start_byte)
        ):
            value, options = (
                self.expression(field(arm, "return_expression")),
                arm.child_by_field_name("conditional_expressions"),
            )
            for option in parts(options) if options else ():
                result = ir.Choice(span, self.selects(field(node, "condition"), subject, option), value, result)
            result = result if options else value
        return building.in_turn(span, [held, result])

    def selects(self, written: Node, subject: ir.Expr, option: Node) -> ir.Expr:
        """The test of one case. `switch (true)` takes the first whose expression holds."""
        span, value = self.span(option), self.expression(option)
        if text(unwrapped(written)).lower() == "true":
            return value
        if isinstance(value, ir.Constant) and str(value.value).isdecimal() and len(str(value.value)) < 12:
            both = (ir.Constant(span, int(str(value.value))), ir.Constant(span, str(value.value)))
            return ir.Operation(span, Op.IN, (subject, building.tuple_of(span, both)))
        return ir.Operation(span, Op.EQUAL, (subject, value))

    def _sequence_expression(self, node: Node) -> ir.Expr:
        return building.in_turn(self.span(node), [self.expression(each) for each in parts(node)])

    def _throw_expression(self, node: Node) -> ir.Expr:
        return self.construct(self.span(node), "<throw>", self.expression(parts(node)[0]))

    def _yield_expression(self, node: Node) -> ir.Expr:
        span, inner = self.span(node), parts(node)
        if inner and inner[0].type != "array_element_initializer":  # `yield from`
            return ir.Operation(span, Op.YIELD, (ir.Operation(span, Op.EACH, (self.expression(inner[0]),)),))
        return ir.Operation(span, Op.YIELD, tuple(self.expression(parts(each)[-1]) for each in inner))

    def _assignment_expression(self, node: Node) -> ir.Expr:
        left, right = field(node, "left"), field(node, "right")
        is_called = left.text in self._called_variables
        value = (self.callable_in(right) if is_called else None) or self.expression(right)
        return self.assign(self.span(node), left, value)

    def _reference_assignment_expression(self, node: Node) -> ir.Expr:
        left, right = field(node, "left"), field(node, "right")
        value = self.expression(right)
        is_place = isinstance(value, ir.Local | ir.Attribute | ir.Item) and right.type not in NAMES
        is_stable = is_place and all(getattr(each, "name", "") != text(left) for each in ir.walk(value))
        if left.type == "variable_name" and is_stable and not any(type(each) is ir.Call for each in ir.walk(value)):
            self.body.references.pop(text(left), None)
            copied = self.assign(self.span(node), left, value)  # for the files that see it under its own name
            self.body.references[text(left)] = value
            return copied
        return self.assign(self.span(node), left, value)

    def _augmented_assignment_expression(self, node: Node) -> ir.Expr:
        span, left, symbol = self.span(node), field(node, "left"), field(node, "operator").type[:-1]
        self.expect_write(left, "" if symbol == "." else 0)
        place, value = self.expression(left), self.expression(field(node, "right"))
        if symbol == ".":
            return self.put(span, place, ir.Operation(span, Op.CONCAT, (place, value)))
        return self.put(span, place, self._apply(span, symbol, place, value))

    def _update_expression(self, node: Node) -> ir.Expr:
        span, symbol = self.span(node), "+" if "++" in (node.children[0].type, node.children[-1].type) else "-"
        place = self.expression(parts(node)[0])
        stored = self.put(span, place, building.binary(span, symbol, place, ir.Constant(span, 1)))
        if node.children[0].is_named:  # `$n++` gives the number as it was
            return building.binary(span, "-" if symbol == "+" else "+", stored, ir.Constant(span, 1))
        return stored
