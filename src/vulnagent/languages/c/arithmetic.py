"""Builds pure expressions: conversions, operators and addresses, with constants folded."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from vulnagent.analysis.ir import Attribute, Constant, Define, Expr, Global, Import, Item, Local, Op, Operation
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c.datatypes import (
    BOOL,
    INT,
    LONG,
    UNKNOWN,
    CType,
    common,
    decayed,
    pointer_to,
    promoted,
    type_of,
    wrapped,
)

PLACES = (Local, Global, Attribute, Item)
COMPARISONS = frozenset({"==", "!=", "<", ">", "<=", ">="})
_TESTS = (Op.EQUAL, Op.LESS, Op.LESS_OR_EQUAL, Op.NOT)


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


_FOLDS: dict[Op, Callable[[int, int], int]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: _quotient,
    Op.MODULO: lambda left, right: left - right * _quotient(left, right),
    Op.BIT_AND: operator.and_,
    Op.BIT_OR: operator.or_,
    Op.BIT_XOR: operator.xor,
    Op.SHIFT_LEFT: operator.lshift,
    Op.SHIFT_RIGHT: operator.rshift,
    Op.EQUAL: operator.eq,
    Op.LESS: operator.lt,
    Op.LESS_OR_EQUAL: operator.le,
}


def integer(span: Span, value: int, type: CType = INT) -> Constant:
    return Constant(span, value, type=type)


def unknown(span: Span, type: CType = UNKNOWN, *operands: Expr) -> Expr:
    return Operation(span, Op.UNKNOWN, operands, type=type)


def known(expr: Expr) -> int | None:
    return expr.value if isinstance(expr, Constant) and isinstance(expr.value, int) else None


def is_operation(expr: Expr, op: Op) -> bool:
    return isinstance(expr, Operation) and expr.op is op


def converted(value: Expr, type: CType, op: Op = Op.CONVERT, span: Span | None = None) -> Expr:
    source, span = type_of(value), span or value.span
    if source is type and op is Op.CONVERT:
        return value
    if type is BOOL and source is not BOOL and not (isinstance(value, Operation) and value.op in _TESTS):
        return negated(span, negated(span, value), BOOL)
    if isinstance(value, Constant) and isinstance(value.value, int | float):
        if type.sort is Sort.REAL:
            return Constant(span, float(value.value), type=type)
        if type.sort in (Sort.INTEGER, Sort.POINTER) and math.isfinite(value.value):
            return Constant(span, wrapped(int(value.value), type), type=type)
    if op is Op.CONVERT and (
        not (source.is_number and type.is_number)
        or (source.sort, source.size, source.signed) == (type.sort, type.size, type.signed)
    ):
        return value
    return Operation(span, op, (value,), type=type)


def cast_to(span: Span, value: Expr, type: CType) -> Expr:
    if type.sort is Sort.INTEGER and isinstance(value, Operation) and value.op is Op.ADDRESS:
        from_null, offset = _offset(value.operands[0])
        if from_null:
            return unknown(span, type) if offset is None else integer(span, offset, type)
    return converted(value, type, Op.CAST, span)


def _offset(place: Expr) -> tuple[bool, int | None]:
    """Whether the place lies in an object at address zero, as in `offsetof`, and where."""
    if isinstance(place, Attribute):
        member = place.base.type.members.get(place.name)
        step = member.offset if member else None
    elif isinstance(place, Item):
        index, size = known(place.key), type_of(place).complete().size
        step = 0 if index == 0 else None if index is None or size is None else index * size
        if place.base.type.sort is not Sort.ARRAY:
            return known(place.base) == 0, step
    else:
        return False, None
    from_null, start = _offset(place.base)
    return from_null, None if start is None or step is None else start + step


def negated(span: Span, value: Expr, type: CType = INT) -> Expr:
    if isinstance(value, Constant):
        return integer(span, int(value.value == 0), type)
    return Operation(span, Op.NOT, (value,), type=type)


def address_of(span: Span, place: Expr) -> Expr:
    if isinstance(place, Define | Import) or place.type.sort is Sort.FUNCTION:
        return place
    if isinstance(place, Item) and known(place.key) == 0 and place.base.type.sort is Sort.POINTER:
        return place.base
    if not isinstance(place, PLACES):
        return place if place.type.is_aggregate else unknown(span, pointer_to(type_of(place)), place)
    return Operation(span, Op.ADDRESS, (place,), type=pointer_to(type_of(place)))


def item(span: Span, base: Expr, key: Expr) -> Expr:
    if type_of(key).points and not type_of(base).points:
        base, key = key, base
    return Item(span, base, key, type=type_of(base).inner.complete() if type_of(base).points else UNKNOWN)


def pointee(span: Span, pointer: Expr) -> Expr:
    if Sort.FUNCTION in (pointer.type.sort, type_of(pointer).inner.sort) and pointer.type.sort is not Sort.ARRAY:
        return pointer
    if isinstance(pointer, Operation) and pointer.op is Op.ADDRESS:
        place = pointer.operands[0]
        return Item(span, place.base, place.key, type=place.type) if isinstance(place, Item) else place
    return item(span, pointer, integer(span, 0))


def member_of(span: Span, record: Expr, name: str) -> Expr:
    member = type_of(record).complete().members.get(name)
    return Attribute(span, record, name, type=member.type if member else UNKNOWN)


def unary(span: Span, sign: str, value: Expr) -> Expr:
    type = promoted(type_of(value))
    if sign in ("!", "not"):
        return negated(span, value)
    if sign == "+":
        return converted(value, type)
    if sign == "-":
        if isinstance(value, Constant) and isinstance(value.value, float):
            return Constant(span, -value.value, type=type)
        return binary(span, "-", integer(span, 0), value)
    return binary(span, "^", value, converted(integer(span, -1), type if type.is_number else INT))


def binary(span: Span, sign: str, left: Expr, right: Expr) -> Expr:
    first, second = type_of(left), type_of(right)
    if sign in COMPARISONS:
        return _compared(span, sign, left, right)
    if sign == "-" and first.points and second.points:
        distance = Operation(span, Op.SUBTRACT, (left, right), type=LONG)
        size = 1 if first.inner.sort is Sort.VOID else first.inner.complete().size
        return Operation(
            span, Op.DIVIDE, (distance, integer(span, size, LONG) if size else unknown(span, LONG)), type=LONG
        )
    if sign == "-" and first.points:
        wide = converted(right, LONG, Op.CAST if second.size == LONG.size and not second.signed else Op.CONVERT)
        return _moved(span, left, binary(right.span, "-", integer(right.span, 0, LONG), wide))
    if sign == "+" and (first.points or second.points):
        return _moved(span, left, right)
    if sign in ("<<", ">>"):
        type = promoted(first) if first.is_number else UNKNOWN
        return _folded(span, Op(sign), converted(left, type), right, type)
    type = common(first, second)
    return _folded(span, Op(sign), converted(left, type), converted(right, type), type)


def _moved(span: Span, pointer: Expr, distance: Expr) -> Expr:
    place = item(span, pointer, distance)
    return Operation(span, Op.ADDRESS, (place,), type=pointer_to(type_of(place)))


def _compared(span: Span, sign: str, left: Expr, right: Expr) -> Expr:
    first, second = type_of(left), type_of(right)
    type = decayed(first) if first.points else decayed(second) if second.points else common(first, second)
    left, right = converted(left, type), converted(right, type)
    if sign == "!=":
        return negated(span, _folded(span, Op.EQUAL, left, right, INT))
    if sign[0] == ">":
        left, right = right, left
    return _folded(span, Op(sign.replace(">", "<")), left, right, INT)


def _folded(span: Span, op: Op, left: Expr, right: Expr, type: CType) -> Expr:
    """What is undefined, such as a signed overflow, stays as it is for the analysis to see."""
    first, second = known(left), known(right)
    if first is not None and second is not None and type.sort is Sort.INTEGER:
        by_zero = op in (Op.DIVIDE, Op.MODULO) and not second
        too_far = op in (Op.SHIFT_LEFT, Op.SHIFT_RIGHT) and not 0 <= second < 8 * (type.size or 0)
        if not by_zero and not too_far:
            exact = int(_FOLDS[op](first, second))
            if wrapped(exact, type) == exact or not type.signed or op is Op.SHIFT_LEFT:
                return integer(span, wrapped(exact, type), type)
    return Operation(span, op, (left, right), type=type)
