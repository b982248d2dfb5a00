"""Computes with constants, within bounds on their number and size."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import Any

from vulnagent.analysis.ir import Op
from vulnagent.analysis.values import (
    Value,
    constant,
    union,
)

_MOST_COMBINATIONS = 32
_LARGEST = 1 << 64
_LONGEST_TEXT = 4000
FOLDS: dict[Op, Callable[..., Any]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: lambda a, b: a * b if str not in (type(a), type(b)) else NotImplemented,
    Op.DIVIDE: operator.truediv,
    Op.FLOOR_DIVIDE: operator.floordiv,
    Op.MODULO: lambda a, b: a % b if type(a) is not str else NotImplemented,
    Op.POWER: lambda a, b: a**b if abs(b) <= 64 else NotImplemented,
    Op.BIT_AND: operator.and_,
    Op.BIT_OR: operator.or_,
    Op.BIT_XOR: operator.xor,
    Op.SHIFT_LEFT: lambda a, b: a << b if b <= 64 else NotImplemented,
    Op.SHIFT_RIGHT: operator.rshift,
    Op.EQUAL: operator.eq,
    Op.IS: lambda a, b: a == b and type(a) is type(b),
    Op.LESS: operator.lt,
    Op.LESS_OR_EQUAL: operator.le,
    Op.IN: lambda a, b: a in b,
    Op.SLICE: lambda value, *bounds: value[slice(*bounds)],
}


def fold(function: Callable[..., Any], operands: Sequence[Value]) -> Value | None:
    """The function's results on constants, if the operands are all constant and the results are small."""
    options = [known for value in operands if (known := value.constants)]
    if len(options) < len(operands) or prod(map(len, options)) > _MOST_COMBINATIONS:
        return None
    try:
        results = [function(*combination) for combination in product(*options)]
    except (TypeError, ValueError, ArithmeticError, LookupError, AttributeError):
        return None
    return union(map(constant, results)) if all(map(_is_small, results)) else None


def _is_small(result: object) -> bool:
    if isinstance(result, str):
        return len(result) <= _LONGEST_TEXT
    return result is None or (isinstance(result, int | float) and abs(result) < _LARGEST)
