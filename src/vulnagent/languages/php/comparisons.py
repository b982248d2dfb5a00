"""Comparisons that mean more than that two values are the same: loose ones, and those that test a text."""

from __future__ import annotations

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import parts, text
from vulnagent.languages.php.literals import Literals
from vulnagent.languages.php.parsing import called, given, plain_text, unwrapped

_EQUALITIES = {"==": True, "===": True, "!=": False, "!==": False, "<>": False}
_FALSE = frozenset({"false", "null", "0", "''", '""'})
_SEARCHES = frozenset({"strpos", "stripos", "strrpos", "mb_strpos", "mb_stripos"})
_COUNTS = frozenset({"preg_match", "preg_match_all", "strlen", "count", "substr_count"})


class Comparisons(Literals):
    def comparison(self, span: Span, symbol: str, left: Node, right: Node) -> ir.Expr | None:
        """None for one that means only what it says."""
        if symbol == ">" and text(right) == "0" and called(left) in _COUNTS:
            return truth(span, self.expression(left))
        if symbol not in _EQUALITIES:
            return None
        is_loose = len(symbol) == 2
        for subject, other in ((left, right), (right, left)):
            if test := self._of_text(span, subject, other, is_loose) or (
                is_loose and self._loose(span, subject, other)
            ):
                return test if _EQUALITIES[symbol] else building.negation(span, test)
        return None

    def selects(self, written: Node, subject: ir.Expr, option: Node) -> ir.Expr:
        """The test of one case. `switch (true)` takes the first whose expression holds."""
        span, value = self.span(option), self.expression(option)
        if text(unwrapped(written)).lower() == "true":
            return value
        return _is_number(span, subject, option) if _digits(option) else ir.Operation(span, Op.EQUAL, (subject, value))

    def _of_text(self, span: Span, subject: Node, other: Node, is_loose: bool) -> ir.Expr | None:
        function, operands, value = called(subject), given(subject), text(other).lower()
        if len(operands) == 2 and function in _SEARCHES and value == "false" and not is_loose:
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
        is_first = subject.type == "subscript_expression" and text(parts(subject)[-1]) == "0"
        if is_first and plain_text(other) in ("/", "-", ".", "\\"):
            return self.construct(span, "str_starts_with", self.expression(parts(subject)[0]), self.expression(other))
        return None

    def _loose(self, span: Span, subject: Node, other: Node) -> ir.Expr | None:
        value = text(other).lower()
        if value in _FALSE:
            return building.negation(span, self.expression(subject))
        if value == "true":
            return truth(span, self.expression(subject))
        if _digits(other) and not called(subject):
            return _is_number(span, self.expression(subject), other)
        if text(other) in map(text, parts(subject) if subject.type == "cast_expression" else given(subject)):
            # Before PHP 8, `intval($n) == $n` holds for any text that starts with a number.
            is_numeric = called(subject) == "intval" or text(subject).startswith("(int")
            return self.construct(span, "<loosely equal>", self.expression(other)) if is_numeric else None
        return None


def truth(span: Span, value: ir.Expr) -> ir.Expr:
    return building.negation(span, building.negation(span, value))


def _digits(node: Node) -> str:
    digits = text(node).strip("'\"")
    return digits if digits.isdecimal() and len(digits) < 12 else ""


def _is_number(span: Span, subject: ir.Expr, number: Node) -> ir.Expr:
    """Loosely, `1` and `"1"` are the same."""
    both = (ir.Constant(span, int(_digits(number))), ir.Constant(span, _digits(number)))
    return ir.Operation(span, Op.IN, (subject, building.tuple_of(span, both)))
