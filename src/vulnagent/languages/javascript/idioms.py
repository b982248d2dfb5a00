"""The roundabout ways in which JavaScript spells a test or a replacement. Each lowers to the plain one."""

from __future__ import annotations

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, text
from vulnagent.languages.javascript.calls import Calls
from vulnagent.languages.javascript.syntax import arguments_of, bare, literal, method_call

_EQUALITIES = ("==", "===", "!=", "!==")
_FOUND = {"== -1": False, "!= -1": True, "> -1": True, ">= 0": True, "< 0": False, "<= -1": False}
"""Whether each comparison of a position holds when the thing was found."""
_FIRST = {"== 0": True, "!= 0": False}
_MIRRORED = str.maketrans("<>", "><")


class Idioms(Calls):
    def _call_expression(self, node: Node) -> ir.Expr:
        called, given = method_call(node), arguments_of(node)
        split = method_call(called[0]) if called and len(given) == 1 else None
        if called and split and split[1] == "split" and len(separator := arguments_of(called[0])) == 1:
            if called[1] == "join" and literal(separator[0]):
                return self.method(node.byte_range, split[0], "replaceAll", [*separator, *given])
            if called[1] == "includes" and literal(given[0]) == "..":
                return self.method(node.byte_range, split[0], "includes", given)
        return super()._call_expression(node)

    def comparison(self, span: Span, left: Node, symbol: str, right: Node) -> ir.Expr | None:
        """None if it means no more than it says."""
        mirrored = symbol.translate(_MIRRORED)
        return self.test(span, bare(left), symbol, right) or self.test(span, bare(right), mirrored, left)

    def test(self, span: Span, subject: Node, symbol: str, other: Node) -> ir.Expr | None:
        is_short = other.end_byte - other.start_byte <= 2
        if is_short and (test := self.position_test(span, subject, f"{symbol[:2]} {text(other)}")):
            return test
        test = self.equality(span, subject, other) if symbol in _EQUALITIES else None
        return building.negation(span, test) if test and symbol[0] == "!" else test

    def equality(self, span: Span, subject: Node, other: Node) -> ir.Expr | None:
        word = literal(other) or ""
        if word == "__proto__":
            return self.names_prototype(span, self.expression(subject))
        if subject.type == "unary_expression" and field(subject, "operator").type == "typeof" and word.isalpha():
            return self.helper(span, f"typeof.{word}", self.expression(field(subject, "argument")))
        whole = _start_of(subject, is_sign=word in ("/", "-"))
        return self.method(span, whole, "startsWith", [other]) if whole else None

    def names_prototype(self, span: Span, key: ir.Expr) -> ir.Expr:
        return self.helper(span, '=== "__proto__"', key)

    def position_test(self, span: Span, call: Node, comparison: str) -> ir.Expr | None:
        owner, name = method_call(call) or (call, "")
        given = arguments_of(call)
        if comparison in _FOUND and name in ("indexOf", "search"):
            test, holds = self.method(span, owner, "match" if name == "search" else "includes", given), _FOUND
        elif comparison in _FIRST and (name == "indexOf" or (name == "lastIndexOf" and _is_zero(given[1:]))):
            test, holds = self.method(span, owner, "startsWith", given[:1]), _FIRST
        else:
            return None
        return test if holds[comparison] else building.negation(span, test)

    def method(self, span: Span, owner: Node, name: str, given: list[Node]) -> ir.Expr:
        return ir.Call(span, self.attribute(span, self.expression(owner), name), self.arguments(given))


def _start_of(part: Node, is_sign: bool) -> Node | None:
    """The text of which the expression takes the start. An element counts if it is compared with a sign."""
    if part.type == "subscript_expression":
        return field(part, "object") if is_sign and _is_zero([field(part, "index")]) else None
    owner, name = method_call(part) or (None, "")
    given = arguments_of(part)
    is_start = name in ("slice", "substr", "substring") and len(given) == 2 and given[1].type != "unary_expression"
    return owner if (is_start or (name == "charAt" and is_sign)) and _is_zero(given) else None


def _is_zero(given: list[Node]) -> bool:
    return bool(given) and given[0].text == b"0"
