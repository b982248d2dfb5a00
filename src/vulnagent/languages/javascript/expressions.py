"""Literals and operators."""

from __future__ import annotations

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import child, field, number, parts, text, unescape
from vulnagent.languages.javascript import patterns
from vulnagent.languages.javascript.idioms import Idioms
from vulnagent.languages.javascript.syntax import bare, dotted, key_name, literal

_OPERATORS = frozenset({"$eq", "$ne", "$gt", "$gte", "$lt", "$lte", "$in", "$nin", "$search", "$regex"})
"""The keys under which MongoDB takes a value as a value, whatever it holds."""


class Expressions(Idioms):
    def _string(self, node: Node) -> ir.Expr:
        return ir.Constant(node.byte_range, literal(node))

    def _number(self, node: Node) -> ir.Expr:
        value = number(text(node))
        return building.unknown(node.byte_range) if value is None else ir.Constant(node.byte_range, value)

    def _template_string(self, node: Node) -> ir.Expr:
        pieces = [
            self.expression(part)
            if part.type == "template_substitution"
            else ir.Constant(part.byte_range, unescape(text(part)))
            for part in parts(node)
        ]
        return building.concatenation(node.byte_range, pieces)

    def _regex(self, node: Node) -> ir.Expr:
        span, flags = node.byte_range, node.child_by_field_name("flags")
        letters = text(flags) if flags else ""
        given = patterns.translated(text(field(node, "pattern"))), letters, patterns.flags_of(letters)
        return building.call(span, building.builtin(span, "RegExp"), *(ir.Constant(span, each) for each in given))

    def _array(self, node: Node) -> ir.Expr:
        elements = (ir.Element(each.value, spread=each.spread) for each in self.arguments(parts(node)))
        return ir.Collection(node.byte_range, "list", tuple(elements))

    def _object(self, node: Node) -> ir.Expr:
        return ir.Collection(node.byte_range, "map", tuple(map(self.entry, parts(node))))

    def entry(self, node: Node) -> ir.Element:
        if node.type in ("spread_element", "ERROR"):
            return ir.Element(building.in_turn(node.byte_range, [*map(self.expression, parts(node))]), spread="**")
        key = node.child_by_field_name("key") or node.child_by_field_name("name") or node
        name = key_name(key)
        self.scope.mentions.add(name or "")
        if node.type != "method_definition":
            value = self.named(node.child_by_field_name("value") or node, name or "")
            value = self.helper(node.byte_range, f"<operator>.{name}", value) if name in _OPERATORS else value
        else:
            value = self.function(node, name or "<lambda>")
            value = building.unknown(node.byte_range, value) if child(node, "get", "set") else value
        is_plain = name is not None and key.type != "number"
        return ir.Element(value, ir.Constant(key.byte_range, name) if is_plain else self.expression(key))

    def _assignment_expression(self, node: Node) -> ir.Expr:
        target = field(node, "left")
        name = text(target.child_by_field_name("property") or target) if target.type != "subscript_expression" else ""
        value = self.named(field(node, "right"), name)
        if dotted(target) == "window.onmessage":
            self.scope.mentions |= {"addEventListener", "message"}
            return self.helper(node.byte_range, "addEventListener", ir.Constant(target.byte_range, "message"), value)
        return value if name == "prototype" else self.assign(node.byte_range, target, value)

    def _augmented_assignment_expression(self, node: Node) -> ir.Expr:
        span, symbol = node.byte_range, field(node, "operator").type[:-1]
        place, value = self.place(field(node, "left")), self.expression(field(node, "right"))
        if symbol == "+" and _is_text(value):
            return self.update(span, place, lambda old: building.concatenation(span, [old, value]))
        return self.update(span, place, lambda old: building.binary(span, symbol, old, value))

    def _update_expression(self, node: Node) -> ir.Expr:
        span, symbol = node.byte_range, field(node, "operator").type[0]
        place = self.place(field(node, "argument"))
        return self.update(span, place, lambda old: building.binary(span, symbol, old, ir.Constant(span, 1)))

    def _ternary_expression(self, node: Node) -> ir.Expr:
        test, then, otherwise = (self.expression(field(node, n)) for n in ("condition", "consequence", "alternative"))
        return ir.Choice(node.byte_range, test, then, otherwise)

    def _sequence_expression(self, node: Node) -> ir.Expr:
        return building.in_turn(node.byte_range, list(map(self.expression, parts(node))))

    def _type_assertion(self, node: Node) -> ir.Expr:
        return self.expression(parts(node)[-1])

    def _yield_expression(self, node: Node) -> ir.Expr:
        """Before `await`, this was how code waited for a promise, so it gives its operand."""
        span, held = node.byte_range, self.scope.temporary(node.byte_range)
        value = building.in_turn(span, list(map(self.expression, parts(node))))
        given = ir.Operation(span, Op.EACH, (held,)) if child(node, "*") else held
        return building.in_turn(span, [ir.Assign(span, held, value), ir.Operation(span, Op.YIELD, (given,)), held])

    def _unary_expression(self, node: Node) -> ir.Expr:
        span, symbol, operand = node.byte_range, field(node, "operator").type, field(node, "argument")
        if symbol == "~" and (test := self.position_test(span, bare(operand), "!= -1")):
            return test
        if symbol in ("typeof", "delete", "void"):
            result = ir.Constant(span, None) if symbol == "void" else building.unknown(span)
            return building.in_turn(span, [self.expression(operand), result])
        return building.unary(span, symbol, self.expression(operand))

    def _binary_expression(self, node: Node) -> ir.Expr:
        span, symbol = node.byte_range, field(node, "operator").type
        if symbol == "+":
            return self.added(node)
        left, right = field(node, "left"), field(node, "right")
        if symbol[0] in "=!<>" and (test := self.comparison(span, left, symbol, right)):
            return test
        first, second = self.expression(left), self.expression(right)
        if symbol == "in":
            return self.helper(span, "in", second, first)
        if symbol == "instanceof":
            return building.in_turn(span, [first, building.unknown(span)])
        if symbol in ("*", "/", "%", "|", "&"):  # the engine knows them for text, paths and sets too
            return self.helper(span, "Number", building.binary(span, symbol, first, second))
        return building.binary(span, symbol, first, second)

    def added(self, node: Node) -> ir.Expr:
        """A page may be the sum of thousands of parts, so they are gathered without recursion."""
        span, terms = node.byte_range, list[Node]()
        while node.type == "binary_expression" and field(node, "operator").type == "+":
            terms.append(field(node, "right"))
            node = field(node, "left")
        total, *others = map(self.expression, (node, *reversed(terms)))
        if any(map(_is_text, (total, *others))):
            return building.concatenation(span, [total, *others])
        for other in others:
            total = building.binary(span, "+", total, other)
        return total


def _is_text(value: ir.Expr) -> bool:
    if isinstance(value, ir.Operation):
        return value.op is Op.CONCAT
    return isinstance(value, ir.Constant) and isinstance(value.value, str)
