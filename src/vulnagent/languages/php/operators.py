"""Operators and assignments."""

from __future__ import annotations

import re
from functools import cached_property

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.php.comparisons import Comparisons, truth
from vulnagent.languages.php.parsing import NAMES, unwrapped

_CALLED_VARIABLE = re.compile(rb"(\$(?<![>:]\$)(?<!new \$)\w+)\(")
_WORDS = {"and": "&&", "or": "||", "xor": "!=="}
_ARITHMETIC = frozenset({"+", "-", "*", "/", "%", "**"})
_CASTS = {
    **dict.fromkeys(("int", "integer", "float", "double", "real"), "intval"),
    **dict.fromkeys(("string", "binary"), "strval"),
}


class Operators(Comparisons):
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
        if test := self.comparison(span, symbol, unwrapped(left), unwrapped(right)):
            return test
        return self._apply(span, _WORDS.get(symbol, symbol), self.expression(left), self.expression(right))

    def _apply(self, span: Span, symbol: str, left: ir.Expr, right: ir.Expr) -> ir.Expr:
        if symbol == "+" and ir.Collection in (type(left), type(right)):
            return self.construct(span, "array_merge", right, left)
        result = building.binary(span, symbol, left, right)
        return self.construct(span, "<number>", result) if symbol in _ARITHMETIC else result

    def _unary_op_expression(self, node: Node) -> ir.Expr:
        return building.unary(self.span(node), node.children[0].type, self.expression(parts(node)[-1]))

    def _cast_expression(self, node: Node) -> ir.Expr:
        span, kind, value = self.span(node), text(field(node, "type")).lower(), self.expression(field(node, "value"))
        if kind.startswith("bool"):
            return truth(span, value)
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
