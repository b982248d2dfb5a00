"""Lowers the expressions of all the template languages, which differ little."""

from __future__ import annotations

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.templates.filters import HELPERS, apply_filter
from vulnagent.languages.templates.scope import Scope
from vulnagent.languages.templates.words import UnreadableError, Words

_MAX_WORDS = 300
_MAX_DEPTH = 30
"""Together they keep a tree shallow enough to recurse over."""

_CONSTANTS = {"true": True, "false": False, "none": None}
_COMPARISON = 3
_OPERATORS = {
    "or": (1, Op.OR),
    "and": (2, Op.AND),
    "==": (_COMPARISON, Op.EQUAL),
    "!=": (_COMPARISON, Op.EQUAL),
    "in": (_COMPARISON, Op.IN),
    "not": (_COMPARISON, Op.IN),
    "<": (_COMPARISON, Op.LESS),
    ">=": (_COMPARISON, Op.LESS),
    "<=": (_COMPARISON, Op.LESS_OR_EQUAL),
    ">": (_COMPARISON, Op.LESS_OR_EQUAL),
    "~": (4, Op.CONCAT),
    **{sign: (5, Op(sign)) for sign in ("+", "-")},
    **{sign: (6, Op(sign)) for sign in ("*", "/", "//", "%", "**")},
}
_NEGATED = ("!=", "not", ">=", ">")


class Expressions:
    """Reads expressions from the words of one tag, and stops at the first word that continues none."""

    def __init__(self, words: Words, scope: Scope) -> None:
        self.words, self.scope = words, scope
        self._depth = 0

    def read(self) -> ir.Expr:
        """What cannot be parsed is some value that depends on the variables that it names."""
        words, first, start = self.words, self.words.index, self.words.peek().span
        try:
            if len(words.all) <= _MAX_WORDS:
                return self._conditional()
        except UnreadableError:
            pass
        words.index = len(words.all)
        named = (self.scope.read(word.text, word.span) for word in words.all[first:] if word.kind == "name")
        return ir.Operation((start[0], words.peek().span[1]), Op.UNKNOWN, tuple(named))

    def _conditional(self) -> ir.Expr:
        value = self._binary(0)
        if not self.words.accept("if"):
            return value
        test = self._binary(0)
        otherwise = self._conditional() if self.words.accept("else") else ir.Constant(test.span, "")
        return ir.Choice(self.words.since(value.span), test, value, otherwise)

    def _binary(self, floor: int) -> ir.Expr:
        words, start = self.words, self.words.peek().span
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise UnreadableError
        if words.accept("not"):
            operand = self._binary(_COMPARISON - 1)
            left: ir.Expr = ir.Operation(words.since(start), Op.NOT, (operand,))
        else:
            left = self._filtered()
        while (sign := words.peek().text) in _OPERATORS and _OPERATORS[sign][0] > floor:
            strength, op = _OPERATORS[words.take().text]
            if sign == "not":
                words.expect("in")
            right = self._binary(strength)
            left = ir.Operation(words.since(start), op, (left, right))
            if sign in _NEGATED:
                left = ir.Operation(left.span, Op.NOT, (left,))
        self._depth -= 1
        return left

    def _filtered(self) -> ir.Expr:
        words, value = self.words, self._postfix()
        while words.accept("|"):
            name, arguments = words.take("name").text, []
            if words.accept("("):
                arguments = self._arguments(")")
            elif words.peek(1).text and words.accept(":"):
                arguments = [ir.Argument(self._postfix())]
            value = apply_filter(words.since(value.span), name, [ir.Argument(value), *arguments])
        if words.accept("is"):
            words.accept("not")
            words.take()
            if words.accept("("):
                self._arguments(")")
            return ir.Operation(words.since(value.span), Op.UNKNOWN)
        return value

    def _postfix(self) -> ir.Expr:
        words, first = self.words, self.words.peek()
        value = self._atom()
        while words.peek().text in (".", "[", "("):
            match words.take().text:
                case "." if words.peek().kind == "number":
                    for index in words.take().text.split("."):
                        span = words.since(first.span)
                        value = ir.Item(span, value, ir.Constant(span, _number(index)))
                case ".":
                    name = words.take("name").text
                    value = ir.Attribute(words.since(first.span), value, name)
                case "[":
                    value = self._subscript(value)
                case _:
                    arguments = tuple(self._arguments(")"))
                    value = ir.Call(words.since(first.span), value, arguments)
        # A macro writes its own output, so what it returns is not the caller's to escape.
        return ir.Constant(value.span, "") if first.text in self.scope.imported else value

    def _subscript(self, base: ir.Expr) -> ir.Expr:
        words = self.words
        parts = [self._bound()]
        while len(parts) < 3 and words.accept(":"):
            parts.append(self._bound())
        words.expect("]")
        span = words.since(base.span)
        if len(parts) == 1:
            return ir.Item(span, base, parts[0])
        return ir.Operation(span, Op.SLICE, (base, *parts, ir.Constant(span, None))[:4])

    def _bound(self) -> ir.Expr:
        word = self.words.peek()
        return ir.Constant(word.span, None) if word.text in (":", "]") else self._conditional()

    def _atom(self) -> ir.Expr:
        words, word = self.words, self.words.take()
        match word.kind, word.text:
            case "text", text:
                return ir.Constant(word.span, text[1:-1])
            case "number", text:
                return ir.Constant(word.span, _number(text))
            case "sign", "-":
                return ir.Constant(word.span, -_number(words.take("number").text))
            case "name", name if name.lower() in _CONSTANTS:
                return ir.Constant(word.span, _CONSTANTS[name.lower()])
            case "name", name:
                variable = self.scope.read(name, word.span)
                if name in HELPERS and not isinstance(variable, ir.Local) and words.accept("("):
                    arguments = self._arguments(")")
                    return apply_filter(words.since(word.span), name, arguments)
                return variable
            case "sign", "(" | "[":
                values = [item.value for item in self._arguments(")" if word.text == "(" else "]")]
                if word.text == "(" and len(values) == 1 and words.peek(-2).text != ",":
                    return values[0]
                return ir.Collection(words.since(word.span), "list", tuple(map(ir.Element, values)))
            case "sign", "{":
                return self._map(word.span)
        raise UnreadableError

    def _map(self, start: Span) -> ir.Expr:
        words, entries = self.words, []
        while not words.accept("}"):
            key = self._conditional()
            words.expect(":")
            entries.append(ir.Element(self._conditional(), key))
            words.accept(",")
        return ir.Collection(words.since(start), "map", tuple(entries))

    def _arguments(self, closer: str) -> list[ir.Argument]:
        words, arguments = self.words, []
        while not words.accept(closer):
            spread: ir.Spread = "**" if words.accept("**") else "*" if words.accept("*") else ""
            name = words.peek().text
            named = words.accept(name, "=")
            arguments.append(ir.Argument(self._conditional(), name if named else None, spread))
            if words.peek().text != closer:
                words.expect(",")
        return arguments


def _number(text: str) -> int | float:
    value = float(text)
    return int(value) if value.is_integer() else value
