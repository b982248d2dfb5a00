"""Operations on numbers, and what happens when the result does not fit its type."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.hazard import Proof
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.ir import Op
from vulnagent.analysis.machine.blocks import base_of, foreign
from vulnagent.analysis.machine.layout import bare
from vulnagent.analysis.machine.linear import (
    HUGE,
    ZERO,
    Freedom,
    Linear,
    Range,
    Sign,
    Symbol,
    Test,
    Wrap,
    at_most,
    free,
    limits_of,
)
from vulnagent.analysis.machine.reporting import line, quoted, report
from vulnagent.analysis.taint import merge
from vulnagent.analysis.types import Sort, Type

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

_GROWING = (Op.ADD, Op.SUBTRACT, Op.MULTIPLY)
_MIXING_FACTOR = 1 << 20
"""A constant this large scrambles a number, and does not scale it."""
_WORD = 4
_NEAR_LIMIT = 2
_LONGEST_SUM = 8


def operate(frame: Frame, node: ir.Operation, left: Linear, right: Linear) -> Linear:
    op = node.op
    if op is Op.DIVIDE or op is Op.MODULO:
        _check_divisor(frame, node, right)
    if node.type.sort is Sort.REAL:
        return derived(frame, (op, left, right), (-HUGE, HUGE), left, right, is_free=False)
    if op is Op.ADD or op is Op.SUBTRACT:
        exact = left.plus(right, 1 if op is Op.ADD else -1)
        if len(exact.terms) > _LONGEST_SUM and not base_of(exact):
            return derived(frame, (op, left, right), limits_of(node.type), exact, is_free=False)
    elif op is Op.MULTIPLY:
        exact = multiply(frame, left, right)
    elif op is Op.DIVIDE:
        return divide(frame, left, right)
    elif op is Op.MODULO:
        return _remainder(frame, left, right)
    elif op in (Op.SHIFT_LEFT, Op.SHIFT_RIGHT) and not right.terms and 0 <= right.constant < 64:
        if op is Op.SHIFT_RIGHT:
            return divide(frame, left, Linear(1 << right.constant), floors=True)
        return _fitted(frame, left.times(1 << right.constant), node, "")
    else:
        return _bitwise(frame, node, left, right)
    factors = (each.value for each in node.operands if type(each) is ir.Constant and op is Op.MULTIPLY)
    is_mixing = frame.node in frame.layout.scrambling or any(type(f) is int and f > _MIXING_FACTOR for f in factors)
    is_negation = op is Op.SUBTRACT and left == ZERO and type(node.operands[0]) is ir.Constant
    is_meant = is_negation or _joins_bits(exact) or (is_mixing and not node.type.signed)
    return _fitted(frame, exact, node, "" if is_meant else "integer-overflow")


def _joins_bits(value: Linear) -> bool:
    return any(symbol.wrap and symbol.wrap.joins_bits for symbol, _ in value.terms)


def derived(frame: Frame, key: object, bounds: Range, *operands: Linear, is_free: bool) -> Linear:
    """A result that no sum can say. The same operation on the same operands gives the same symbol."""
    freedom = max(each.freedom for each in operands) if is_free else Freedom.NONE

    def make() -> Symbol:
        symbol = free(-HUGE * HUGE, HUGE * HUGE, freedom, merge((), [t for each in operands for t in each.taints]))
        symbol.depends_on(*operands)
        return symbol

    symbol, known = frame.run.once((key, freedom), make), frame.state.known
    low, high = known.range_of(symbol)
    low, high = max(low, bounds[0]), min(high, bounds[1])
    if low > high:
        raise Unreachable
    known.ranges[symbol] = (low, high)
    return symbol.value


def _is_attained(frame: Frame, value: Linear) -> bool:
    """Whether runs reach both of its bounds."""
    known = frame.state.known
    if not value.freedom:
        return not value.terms
    return (-known.reach(value.times(-1)), known.reach(value)) == known.bounds(value)


def multiply(frame: Frame, left: Linear, right: Linear) -> Linear:
    known = frame.state.known
    first, second = known.bounds(left), known.bounds(right)
    if first[0] == first[1] or second[0] == second[1]:
        return right.times(first[0]) if first[0] == first[1] else left.times(second[0])
    corners = [a * b for a in first for b in second]
    is_free = all(each.freedom is Freedom.INPUT and _is_attained(frame, each) for each in (left, right))
    bounds = (max(0, min(corners)) if left == right else min(corners), max(corners))
    product = derived(frame, (Op.MULTIPLY, frozenset((left, right))), bounds, left, right, is_free=is_free)
    symbol = product.terms[0][0]
    symbol.if_nonzero = (Test(left, Sign.NONZERO), Test(right, Sign.NONZERO))
    known.vet([(symbol, False)])  # it cannot be small while its factors are large
    return product


def divide(frame: Frame, left: Linear, right: Linear, floors: bool = False) -> Linear:
    known = frame.state.known
    (low, high), divisor = known.bounds(left), right.constant
    if right.terms or divisor <= 0:
        largest = max(-low, high) // max(1, known.lowest(right))
        bounds = (0 if low >= 0 and known.lowest(right) >= 0 else -largest, largest)
        if not left.terms and not right.terms:
            return Linear(_truncated(left.constant, divisor))
        return derived(frame, (Op.DIVIDE, left, right), bounds, left, right, is_free=False)
    if (exact := left.divided(divisor)) is not None:
        return exact
    bounds = (low // divisor, high // divisor) if floors else (_truncated(low, divisor), _truncated(high, divisor))
    if bounds[0] == bounds[1]:
        return Linear(bounds[0])
    if low < 0 and left.freedom is Freedom.INPUT and not floors:
        return derived(frame, (Op.DIVIDE, left, right), bounds, left, is_free=_is_attained(frame, left))
    quotient = frame.run.once((Op.DIVIDE, left, right), lambda: free(-HUGE, HUGE, left.freedom, left.taints))
    known.narrow(quotient, *bounds)
    known.assume(at_most(quotient.value.times(divisor), left))
    known.assume(at_most(left, quotient.value.times(divisor).shifted(divisor - 1)))
    return quotient.value


def _truncated(dividend: int, divisor: int) -> int:
    return abs(dividend) // abs(divisor) * (1 if (dividend < 0) == (divisor < 0) else -1)


def _remainder(frame: Frame, left: Linear, right: Linear) -> Linear:
    known = frame.state.known
    if not left.terms and not right.terms:
        return Linear(left.constant - _truncated(left.constant, right.constant) * right.constant)
    (low, high), largest = known.bounds(left), max(map(abs, known.bounds(right))) - 1
    if low >= 0 and known.proves(left, right, 1):
        return left
    bounds = (max(min(low, 0), -largest), min(max(high, 0), largest))
    is_free = not right.terms and _is_attained(frame, left) and all(abs(weight) == 1 for _, weight in left.terms)
    result = derived(frame, (Op.MODULO, left, right), bounds, left, is_free=is_free)
    if right.terms and known.highest(right) > 0:
        known.assume(at_most(result.shifted(1), right))
    return result


def _bitwise(frame: Frame, node: ir.Operation, left: Linear, right: Linear) -> Linear:
    op, known, limits = node.op, frame.state.known, limits_of(node.type)
    (low, high), (least, most) = known.interval(left), known.interval(right)
    if low == high and least == most and op in (Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR):
        return Linear(low & least if op is Op.BIT_AND else low | least if op is Op.BIT_OR else low ^ least)
    if (
        base_of(left)
        and op in (Op.BIT_AND, Op.BIT_OR)
        and (op is Op.BIT_OR or abs(least) > _MIXING_FACTOR or least < 0)
    ):
        return left  # an address that is aligned or tagged
    bits = None if right.terms else _bits(left, op, least)
    if bits and op is Op.BIT_AND and left.symbol and left.symbol.bits:  # a flag is tested after others were changed
        number, kept, ones = bits
        if not kept or not ones:
            return _bitwise(frame, node, number, Linear(kept)) if kept else Linear(ones)
    bounds = limits
    if op is Op.BIT_AND and (low >= 0 or least >= 0):
        bounds = (0, min(top for bottom, top in ((low, high), (least, most)) if bottom >= 0))
    elif op is Op.SHIFT_RIGHT and low >= 0:
        bounds = (0, high)
    elif op in (Op.BIT_OR, Op.BIT_XOR) and low >= 0 and least >= 0:
        bounds = (max(low, least) if op is Op.BIT_OR else 0, (1 << max(high, most).bit_length()) - 1)
    is_chosen = Freedom.INPUT in (left.freedom, right.freedom) and op in (Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR)
    is_free = is_chosen and _is_attained(frame, left) and _is_attained(frame, right)
    result = derived(frame, (op, left, right, limits), bounds, left, right, is_free=is_free)
    result.terms[0][0].bits = bits
    if op is Op.BIT_OR and all(symbol.is_presumed for symbol, _ in (*left.terms, *right.terms)):
        result.terms[0][0].is_presumed = True  # a number that is put together from a buffer's bytes
    if op is Op.BIT_AND and left.terms and right.terms and least >= -1:
        known.assume(at_most(result, right)) if least >= 0 else None
    return result


def _bits(value: Linear, op: Op, mask: int) -> tuple[Linear, int, int] | None:
    number, kept, ones = (value.symbol and value.symbol.bits) or (value, -1, 0)
    if op is Op.BIT_AND:
        return number, kept & mask, ones & mask
    return (number, kept & ~mask, ones | mask) if op is Op.BIT_OR else None


def convert(frame: Frame, node: ir.Operation, value: Linear) -> Linear:
    source, target = node.operands[0].type, node.type
    if target.sort is Sort.POINTER and not value.terms:
        return Linear(value.constant % (1 << 64))
    if target.sort is Sort.POINTER and source.sort is Sort.INTEGER and not base_of(value):
        return frame.run.once((Op.CAST, value), lambda: foreign(Symbol(*limits_of(target)))).pointer
    if target.sort is not Sort.INTEGER or source.sort is Sort.POINTER or not target.size:
        return value
    if source.sort is Sort.REAL and value.terms:
        return derived(frame, (Op.CONVERT, value, target), limits_of(target), value, is_free=False)
    inner = node.operands[0]
    if node.op is Op.CONVERT and type(inner) is ir.Operation and inner.op in _GROWING and _is_as_narrow(inner, target):
        return _fitted(frame, value, node, "" if frame.node in frame.layout.scrambling else "integer-overflow")
    if target.size >= (source.size or 0):
        return _fitted(frame, value, node, "sign-conversion" if value.terms or node.op is Op.CONVERT else "")
    takes_bits = node.op is Op.CAST and (not value.terms or target.size == 1)
    is_character = any(symbol.is_character or symbol.parents for symbol, _ in value.terms)
    return _fitted(frame, value, node, "" if takes_bits or is_character else "integer-truncation")


def _is_as_narrow(operation: ir.Operation, target: Type) -> bool:
    """Small numbers are widened for an operation, so it overflows only when its result is stored."""
    variables = [each for each in map(bare, operation.operands) if type(each) is not ir.Constant]
    return all(each.type.size == target.size and each.type.signed == target.signed for each in variables)


def _fitted(frame: Frame, exact: Linear, node: ir.Operation, rule: str) -> Linear:
    """A number that is merely unknown is taken to fit. `rule` is empty where wrapping is meant."""
    known, (least, most) = frame.state.known, limits_of(node.type)
    low, high = known.interval(exact)
    if (least <= low and high <= most) or most == HUGE or base_of(exact):
        return exact
    low, high = known.bounds(exact)
    is_narrow, modulus = (node.type.size or _WORD) < _WORD, most - least + 1
    if least <= low and high <= most:
        return exact
    is_certain = low > most or high < least
    is_chosen = exact.freedom is Freedom.INPUT or (is_narrow and bool(exact.taints))
    if is_certain and not is_chosen and (exact.terms or frame.state.has_guessed(0)):
        rule = ""  # only a guess has brought it to this value
    top, bottom = (known.reach(exact), -known.reach(exact.times(-1))) if is_chosen else (low, high)
    if not (is_certain or top > most or bottom < least):
        is_untyped = exact.symbol is not None and exact.symbol.is_untyped and not node.type.signed
        if (is_narrow or is_untyped) and node.op in (Op.CAST, Op.CONVERT) and rule != "integer-overflow":
            return derived(frame, (Op.CONVERT, exact, least, most), (least, most), exact, is_free=False)
        return exact

    worst = top if top > most else bottom
    if rule == "integer-overflow" and worst < least:
        rule = "integer-underflow"
    value = "a huge value" if abs(worst) > 1 << 64 else f"{worst:,}"
    can = "is" if low == high else "can be"
    subject = quoted(frame, node if node.op in _GROWING else node.operands[0], "The result")
    message = f"{subject} {can} {value}, which does not fit in `{node.type.name}`"
    if rule in ("integer-overflow", "integer-underflow") and node.type.signed:
        is_callers = bool(exact.taints) and all(taint.kind == "library" for taint in exact.taints)
        proof = Proof.CERTAIN if is_certain else Proof.UNPROVEN if is_callers else Proof.ATTAINABLE
        is_extreme = not is_certain and not is_narrow and least - _NEAR_LIMIT <= bottom and top <= most + _NEAR_LIMIT
        excuse = "it takes a number at the very end of its type's range" if is_extreme else ""
        goal = _outside(frame, exact, (least, most))
        report(frame, rule, node, f"{message}.", proof, value=exact, goal=goal, excuse=excuse)
        if not is_certain:
            known.assume(Test(exact.shifted(-most)))
            known.assume(Test(Linear(least).minus(exact)))
            return exact
        rule = ""
    turns = (low - least) // modulus
    is_exact = turns == (high - least) // modulus
    if exact.terms and not is_chosen:
        return derived(frame, (Op.CONVERT, exact, least, most), (least, most), exact, is_free=False)
    if is_exact and not rule:
        return exact.shifted(-turns * modulus)

    def make() -> Symbol:
        symbol = free(least, most, Freedom.INPUT if is_chosen else Freedom.NONE, exact.taints)
        joins_bits = node.op is Op.SHIFT_LEFT or _joins_bits(exact)
        symbol.wrap = Wrap(exact, (least, most), rule, frame.site(node), message, joins_bits)
        symbol.if_nonzero = (Test(exact, Sign.NONZERO),)
        symbol.if_zero = (Test(exact, Sign.ZERO),) if -modulus < low and high < modulus else ()
        return symbol

    symbol = frame.run.once(("wrap", exact, least, most, rule), make)
    if is_exact:
        known.ranges[symbol] = (low - turns * modulus, high - turns * modulus)
    return symbol.value


def _outside(frame: Frame, exact: Linear, limits: Range) -> Test:
    least, most = limits
    is_over = frame.state.known.reach(exact) > most
    return at_most(Linear(most + 1), exact) if is_over else at_most(exact, Linear(least - 1))


def _reporter(frame: Frame, wrap: Wrap) -> partial[None]:
    goal = _outside(frame, wrap.exact, wrap.limits)
    return partial(report, frame, wrap.rule, proof=Proof.ATTAINABLE, value=wrap.exact, goal=goal)


def check_wrapped(frame: Frame, value: Linear, node: ir.Expr, use: str = "") -> bool:
    """Wrapping is defined, and so is a flaw only once the number is used. A size is the use that matters most."""
    for symbol, _ in value.terms:
        wrap = symbol.wrap
        while wrap and not wrap.rule.endswith("flow") and (inner := wrap.exact.symbol) and inner.wrap:
            wrap = inner.wrap
        if not (wrap and wrap.rule) or frame.state.known.unwrapped(symbol.value) != symbol.value:
            continue
        if wrap.rule.endswith("flow") and (use or symbol not in frame.run.tested):
            message = f"{wrap.message}, and wraps round{f' before it is used as {use}' if use else ''}."
            _reporter(frame, wrap)(wrap.site, message, is_local=True)
            return True
        is_lost = wrap.rule == "integer-truncation" and (wrap.exact.taints or not wrap.exact.terms)
        if is_lost and symbol not in frame.run.tested:
            message, excuse = f"{wrap.message}, and is cut short.", "" if use else "it is not seen to be a size"
            _reporter(frame, wrap)(wrap.site, message, excuse=excuse, is_local=True)
        if use and wrap.rule == "sign-conversion" and frame.state.known.reach(symbol.value) >= 1 << 31:
            message = f"{wrap.message} ({line(wrap.site, frame)}), and becomes a huge number as {use}."
            _reporter(frame, wrap)(node, message, flaw=wrap.site)
            frame.state.known.vet([(symbol, False), (symbol, True)])
            return True
    return False


def as_meant(frame: Frame, value: Linear) -> Linear:
    """Goes on as if no part of the value had wrapped. That has been reported, and its consequences need not be."""
    for symbol, _ in value.terms:
        if wrap := symbol.wrap:
            exact = as_meant(frame, wrap.exact)
            frame.state.known.assume(at_most(Linear(wrap.limits[0]), exact))
            frame.state.known.assume(at_most(exact, Linear(wrap.limits[1])))
            value = value.replacing({symbol: exact})
    return value


def _check_divisor(frame: Frame, node: ir.Operation, divisor: Linear) -> None:
    known, test = frame.state.known, Test(divisor, Sign.ZERO)
    is_zero = known.decides(test)
    if is_zero is False:
        return
    is_attained = not is_zero and bool(divisor.freedom) and known.can_be_zero(divisor)
    proof = Proof.CERTAIN if is_zero else Proof.ATTAINABLE if is_attained else Proof.UNSEEN
    how = "is" if is_zero else "can be" if is_attained else "is not shown to differ from"
    message = f"The divisor {quoted(frame, node.operands[1], 'here')} {how} zero."
    excuse = "floating-point division gives infinity, and no fault" if node.type.sort is Sort.REAL else ""
    since = 0 if is_zero else None
    report(frame, "division-by-zero", node, message, proof, value=divisor, goal=test, since=since, excuse=excuse)
    known.assume(test.negated())
