"""Parses and evaluates the constant expression of an `#if`, once its macros are expanded."""

from __future__ import annotations

import codecs
import operator
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from vulnagent.languages.c.preprocessor.expander import HAS_INCLUDE
from vulnagent.languages.c.preprocessor.tokens import LimitError, is_word

MAX_DEPTH = 64

_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %")
_PRECEDENCE = {symbol: level for level, symbols in enumerate(_LEVELS, 1) for symbol in symbols.split()}
_SPELLED = {"and": "&&", "or": "||", "not": "!", "bitand": "&", "bitor": "|", "xor": "^", "compl": "~", "not_eq": "!="}
_SPELLED |= {"true": "1", "false": "0"}
_COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt}
_COMPARISONS |= {"<=": operator.le, ">=": operator.ge}
_ARITHMETIC = {"|": operator.or_, "^": operator.xor, "&": operator.and_}
_ARITHMETIC |= {"+": operator.add, "-": operator.sub, "*": operator.mul}
_INTEGER = re.compile(r"(0x[0-9a-f]{1,32}|0b[01]{1,64}|0[0-7]{0,32}|[1-9][0-9]{0,31})([ulz]*|u?i64)")
_CHARACTER = re.compile(r"(?:u8|[uUL])?'(\\[0-7]{1,3}|\\x[0-9a-fA-F]{2}|\\[abfnrtv\\'\"]|[^\\])'")

Values = Callable[[str], int | None]
"""A name's value, or None if it is undefined."""


class Number(NamedTuple):
    value: int
    unsigned: bool = False


class Node(NamedTuple):
    kind: str
    """An operator, `number`, `defined`, `name`, `call` (of an unknown macro) or `header` (`__has_include`)."""
    operands: tuple[Node, ...] = ()
    name: str = ""
    number: Number = Number(0)

    def leaves(self) -> Iterator[Node]:
        if not self.operands:
            yield self
        for operand in self.operands:
            yield from operand.leaves()


FALSE = Node("number")


@lru_cache(maxsize=8192)
def parse_condition(words: tuple[str, ...]) -> Node:
    """A condition that no compiler would accept is false."""
    parser = _Parser(words)
    try:
        node = parser.expression(0)
    except (ValueError, IndexError):
        return FALSE
    return FALSE if parser.pending else node


def integer(text: str) -> Number | None:
    if character := _CHARACTER.fullmatch(text):
        return Number(ord(codecs.decode(character[1].encode("latin-1"), "unicode_escape")))
    match = _INTEGER.fullmatch(text.lower().replace("'", ""))
    if match is None:
        return None
    value = int(match[1], 8 if match[1].startswith("0") and match[1].isdigit() else 0)
    return _wrapped(value, "u" in match[2] or value >= 1 << 63)


def holds(node: Node, values: Values) -> bool:
    return _evaluate(node, values).value != 0


class _Parser:
    def __init__(self, words: tuple[str, ...]) -> None:
        self.pending = [_SPELLED.get(word, word) for word in reversed(words)]

    def expression(self, depth: int) -> Node:
        node = self._binary(1, depth)
        if self._accept("?"):
            chosen = self.expression(depth + 1)
            self._expect(":")
            return Node("?", (node, chosen, self.expression(depth + 1)))
        return node

    def _binary(self, lowest: int, depth: int) -> Node:
        node = self._unary(depth)
        while self.pending and (level := _PRECEDENCE.get(self.pending[-1], 0)) >= lowest:
            symbol = self.pending.pop()
            operands = [node, self._binary(level + 1, depth + 1)]
            while symbol in ("&&", "||") and self._accept(symbol):  # flat, since such chains run long
                operands.append(self._binary(level + 1, depth + 1))
            node = Node(symbol, tuple(operands))
            if _height(node) > MAX_DEPTH:
                raise LimitError("a condition is nested too deeply")
        return node

    def _unary(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise LimitError("a condition is nested too deeply")
        word = self.pending.pop()
        if word in ("!", "~", "-", "+"):
            return Node(word, (self._unary(depth + 1),))
        if word == "(":
            node = self.expression(depth + 1)
            while self._accept(","):
                node = self.expression(depth + 1)
            self._expect(")")
            return node
        if word == "defined":
            return Node("defined", name=self._enclosed() if self._accept("(") else self.pending.pop())
        if word in HAS_INCLUDE:
            self._expect("(")
            return Node("header", name=self._enclosed())
        if is_word(word):
            if self._accept("("):
                self._enclosed()
                return Node("call", name=word)
            return Node("name", name=word)
        if (number := integer(word)) is None:
            raise ValueError(word)
        return Node("number", number=number)

    def _enclosed(self) -> str:
        words, depth = [], 1
        while depth:
            words.append(self.pending.pop())
            depth += (words[-1] == "(") - (words[-1] == ")")
        return "".join(words[:-1])

    def _accept(self, word: str) -> bool:
        return self.pending[-1:] == [word] and bool(self.pending.pop())

    def _expect(self, word: str) -> None:
        if not self._accept(word):
            raise ValueError(word)


def _height(node: Node) -> int:
    return 1 + max(map(_height, node.operands), default=0)


def _evaluate(node: Node, values: Values) -> Number:
    kind, operands = node.kind, node.operands
    if kind == "number":
        return node.number
    if kind == "defined":
        return Number(values(node.name) is not None or node.name in HAS_INCLUDE)
    if not operands:
        return Number(values(node.name) or 0)
    if kind in ("&&", "||"):
        return Number((all if kind == "&&" else any)(holds(operand, values) for operand in operands))
    numbers = [_evaluate(operand, values) for operand in operands]
    first = numbers[0]
    if kind == "?":
        return _wrapped(numbers[1 if first.value else 2].value, numbers[1].unsigned or numbers[2].unsigned)
    if kind == "!":
        return Number(not first.value)
    if len(numbers) == 1:
        return _wrapped({"~": ~first.value, "-": -first.value, "+": first.value}[kind], first.unsigned)
    return _apply(kind, first, numbers[1])


def _apply(symbol: str, left: Number, right: Number) -> Number:
    if symbol in ("<<", ">>"):
        distance = min(abs(right.value), 64)
        leftwards = (symbol == "<<") == (right.value >= 0)
        return _wrapped(left.value << distance if leftwards else left.value >> distance, left.unsigned)
    unsigned = left.unsigned or right.unsigned
    a, b = _wrapped(left.value, unsigned).value, _wrapped(right.value, unsigned).value
    if symbol in _COMPARISONS:
        return Number(_COMPARISONS[symbol](a, b))
    if symbol in _ARITHMETIC:
        return _wrapped(_ARITHMETIC[symbol](a, b), unsigned)
    if b == 0:
        return Number(0)
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    return _wrapped(quotient if symbol == "/" else a - quotient * b, unsigned)


def _wrapped(value: int, unsigned: bool) -> Number:
    value %= 1 << 64
    return Number(value if unsigned or value < 1 << 63 else value - (1 << 64), unsigned)
