"""Builds the expressions that every front end needs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span

_PLAIN = {symbol: Op(symbol) for symbol in ("+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", "==", "<", "<=")}
_PLAIN |= {"===": Op.EQUAL, "&&": Op.AND, "||": Op.OR, "??": Op.OR, ">>>": Op.SHIFT_RIGHT}
_MIRRORED = {">": Op.LESS, ">=": Op.LESS_OR_EQUAL}
_NEGATED = ("!=", "!==", "<>")


def unknown(span: Span, *operands: ir.Expr) -> ir.Expr:
    return ir.Operation(span, Op.UNKNOWN, operands)


def negation(span: Span, operand: ir.Expr) -> ir.Expr:
    return ir.Operation(span, Op.NOT, (operand,))


def binary(span: Span, symbol: str, left: ir.Expr, right: ir.Expr) -> ir.Expr:
    if symbol in _MIRRORED:
        return ir.Operation(span, _MIRRORED[symbol], (right, left))
    if symbol in _NEGATED:
        return negation(span, ir.Operation(span, Op.EQUAL, (left, right)))
    return ir.Operation(span, _PLAIN.get(symbol, Op.UNKNOWN), (left, right))


def unary(span: Span, symbol: str, operand: ir.Expr) -> ir.Expr:
    if symbol == "!":
        return negation(span, operand)
    if symbol == "+":
        return ir.Operation(span, Op.SUBTRACT, (operand, ir.Constant(span, 0)))
    return ir.Operation(span, Op.SUBTRACT, (ir.Constant(span, 0 if symbol == "-" else -1), operand))


def concatenation(span: Span, pieces: Sequence[ir.Expr]) -> ir.Expr:
    texts = [piece.value for piece in pieces if isinstance(piece, ir.Constant) and isinstance(piece.value, str)]
    if len(texts) == len(pieces):
        return ir.Constant(span, "".join(texts))
    return ir.Operation(span, Op.CONCAT, tuple(pieces))


def in_turn(span: Span, steps: Sequence[ir.Expr]) -> ir.Expr:
    """Its value is the last one's."""
    return steps[0] if len(steps) == 1 else ir.Operation(span, Op.THEN, tuple(steps)) if steps else unknown(span)


def either(span: Span, options: Sequence[ir.Expr]) -> ir.Expr:
    return options[0] if len(options) == 1 else ir.Operation(span, Op.EITHER, tuple(options))


def builtin(span: Span, name: str) -> ir.Expr:
    """A name of the prelude, whatever the program has bound to it."""
    return ir.Attribute(span, ir.Import(span, "builtins"), name)


def call(span: Span, callee: ir.Expr, *values: ir.Expr) -> ir.Call:
    return ir.Call(span, callee, tuple(map(ir.Argument, values)))


def tuple_of(span: Span, values: Iterable[ir.Expr]) -> ir.Collection:
    return ir.Collection(span, "tuple", tuple(map(ir.Element, values)))


def decorated(definition: ir.Expr, decorators: Sequence[ir.Expr]) -> ir.Expr:
    """The one that is written last applies first."""
    for decorator in reversed(decorators):
        definition = ir.Call(decorator.span, decorator, (ir.Argument(definition),), decorates=True)
    return definition
