"""Lowers literals, operators and assignments. What `+` and `/` mean depends on the declared types."""

from __future__ import annotations

import textwrap
from functools import reduce

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import child, field, number, parts, text, unescape
from vulnagent.languages.java.names import Names
from vulnagent.languages.java.outline import name_of

_GIVE_TEXT = frozenset({"toString", "substring", "trim", "format", "getParameter", "getString", "getName"})
_GIVE_A_CHARACTER = frozenset({"read", "charAt", "codePointAt"})
_MEANS_FOUND = {"!=-1": True, ">-1": True, ">=0": True, "==-1": False, "<0": False, "<=-1": False}
"""For a comparison of what `indexOf` gives."""


class Operators(Names):
    keywords = {"true": True, "false": False, "null_literal": None}  # noqa: RUF012

    def _string_literal(self, node: Node) -> ir.Expr:
        written = text(node)
        content = textwrap.dedent(written[3:-3].partition("\n")[2]) if written.startswith('"""') else written[1:-1]
        return ir.Constant(node.byte_range, unescape(content))

    _character_literal = _string_literal

    def _decimal_integer_literal(self, node: Node) -> ir.Expr:
        value = number(text(node))
        return building.unknown(node.byte_range) if value is None else ir.Constant(node.byte_range, value)

    _hex_integer_literal = _octal_integer_literal = _binary_integer_literal = _decimal_integer_literal
    _decimal_floating_point_literal = _decimal_integer_literal

    def _unary_expression(self, node: Node) -> ir.Expr:
        return building.unary(node.byte_range, field(node, "operator").type, self.expression(field(node, "operand")))

    def _ternary_expression(self, node: Node) -> ir.Expr:
        test, then, otherwise = (self.expression(field(node, n)) for n in ("condition", "consequence", "alternative"))
        return ir.Choice(node.byte_range, test, then, otherwise)

    def _binary_expression(self, node: Node) -> ir.Expr:
        span, symbol = node.byte_range, field(node, "operator").type
        left, right = field(node, "left"), field(node, "right")
        if symbol == "+":
            return self._sum(node)
        if left.type == "method_invocation" and (search := self._search(span, left, symbol + text(right))):
            return search
        if symbol in ("&", "|") and self._is_condition(left):
            symbol *= 2
        return self._arithmetic(span, symbol, self.expression(left), self.expression(right))

    def _arithmetic(self, span: Span, symbol: str, left: ir.Expr, right: ir.Expr) -> ir.Expr:
        is_real = any(isinstance(each, ir.Constant) and isinstance(each.value, float) for each in (left, right))
        if symbol == "/" and not is_real:
            return ir.Operation(span, Op.FLOOR_DIVIDE, (left, right))
        return building.binary(span, symbol, left, right)

    def _sum(self, node: Node) -> ir.Expr:
        """From the first text on, `+` joins."""
        span, terms = node.byte_range, []
        while node.type == "binary_expression" and field(node, "operator").type == "+":
            terms.append(field(node, "right"))
            node = field(node, "left")
        terms = [node, *reversed(terms)]
        values = [self.expression(term) for term in terms]
        first = next((n for n, term in enumerate(terms) if self._is_text(term, values[n])), len(terms))
        if first > 1:
            values[:first] = [reduce(lambda left, right: building.binary(span, "+", left, right), values[:first])]
        return values[0] if len(values) == 1 else building.concatenation(span, values)

    def _is_text(self, node: Node, value: ir.Expr) -> bool:
        if node.type == "string_literal" or (isinstance(value, ir.Operation) and value.op is Op.CONCAT):
            return True
        if node.type == "method_invocation":
            return name_of(node) in _GIVE_TEXT
        declared = field(node, "type") if node.type == "cast_expression" else self.declared_type(node)
        return declared is not None and text(declared).endswith("String")

    def _is_condition(self, node: Node) -> bool:
        if node.type in ("binary_expression", "unary_expression"):
            return field(node, "operator").type in ("!", "==", "!=", "<", "<=", ">", ">=", "&&", "||")
        declared = self.declared_type(node)
        return declared is not None and text(declared) == "boolean"

    def _search(self, span: Span, call: Node, comparison: str) -> ir.Expr | None:
        """`text.indexOf(part) != -1` and its like are the older way to write `contains`."""
        subject, arguments = call.child_by_field_name("object"), parts(field(call, "arguments"))
        if comparison not in _MEANS_FOUND or name_of(call) != "indexOf" or not subject or len(arguments) != 1:
            return None
        found = ir.Operation(span, Op.IN, (self.expression(arguments[0]), self.expression(subject)))
        return found if _MEANS_FOUND[comparison] else building.negation(span, found)

    def _assignment_expression(self, node: Node) -> ir.Expr:
        span, left, right = node.byte_range, field(node, "left"), field(node, "right")
        symbol, value = field(node, "operator").type[:-1], self.expression(right)
        place = self.place(left)
        if not symbol:
            return self.store(span, place, self.converted(value, right, self.declared_type(left)))
        if symbol == "+" and (self._is_text(left, place) or self._is_text(right, value)):
            return self.update(span, place, lambda old: ir.Operation(span, Op.CONCAT, (old, value)))
        if symbol in ("&", "|") and self._is_condition(left):
            symbol *= 2
        return self.update(span, place, lambda old: self._arithmetic(span, symbol, old, value))

    def _update_expression(self, node: Node) -> ir.Expr:
        span, (symbol, undone) = node.byte_range, "+-" if child(node, "++") else "-+"
        one = ir.Constant(span, 1)
        updated = self.update(span, self.place(parts(node)[0]), lambda old: building.binary(span, symbol, old, one))
        is_used = node.parent is not None and node.parent.type not in ("expression_statement", "for_statement")
        return building.binary(span, undone, updated, one) if is_used and node.children[0].is_named else updated

    def place(self, node: Node) -> ir.Expr:
        found = self.expression(node)
        if not isinstance(found, ir.Local):
            return found
        self.note_first_value(found, None)
        return self.scope.rebind(text(node), node.byte_range)

    def converted(self, value: ir.Expr, written: Node, declared: Node | None) -> ir.Expr:
        """As a variable of the declared type holds it. An `int` that holds a character is not yet harmless."""
        is_typed_already = written.type in ("cast_expression", "array_initializer", "array_creation_expression")
        is_character = written.type == "method_invocation" and name_of(written) in _GIVE_A_CHARACTER
        is_number = declared is not None and declared.type == "integral_type"
        return value if is_typed_already or (is_character and is_number) else self.typed(value, declared)

    def _cast_expression(self, node: Node) -> ir.Expr:
        span, target, value = node.byte_range, field(node, "type"), self.expression(field(node, "value"))
        if text(target) == "char":
            return building.call(span, building.builtin(span, "<char>"), value)
        return self.typed(value, target)
