"""Calls that give a number."""

from __future__ import annotations

from math import isqrt

from vulnagent.analysis.machine import arithmetic, conditions, memory
from vulnagent.analysis.machine.blocks import base_of
from vulnagent.analysis.machine.library.operands import Call, Effect
from vulnagent.analysis.machine.linear import ZERO, Freedom, Linear, Symbol, Test, at_most, limits_of
from vulnagent.analysis.machine.state import Outcome
from vulnagent.analysis.taint import INPUT, Label, Taints
from vulnagent.analysis.types import Sort, Type


def parsed(call: Call, of: Type, taints: Taints, key: object = None) -> Linear:
    """A number that is read from a text."""
    inputs = tuple(taint for taint in taints if taint.kind in INPUT and not taint.guesses)
    low, high = limits_of(of)
    symbol = call.number(low, high, Freedom.INPUT if inputs else Freedom.NONE, inputs, key)
    return symbol.value


def _parse(call: Call) -> Linear:
    text = call.text(call.how.source)
    if call.how.to is not None and (block := base_of(call.argument(call.how.to))):
        memory.forget(call.frame, block)
    known = text.value.constants
    if known and len(known) == 1 and isinstance(known[0], str) and known[0].isdecimal() and call.how.to is None:
        return Linear(int(known[0][:18]))
    # Reading the same text again gives the same number.
    key = (call.name, call.argument(call.how.source), text.length)
    return call.frame.run.once(key, lambda: parsed(call, call.node.type, text.value.taints, key))


def _number(call: Call) -> Linear:
    """One within a range: input if the row has a source, and chance if it is arbitrary."""
    taints = call.source()
    low, high = call.how.range or limits_of(call.node.type)
    symbol = call.number(low, high, Freedom.INPUT if taints or call.how.arbitrary else Freedom.NONE, taints)
    symbol.at_end, symbol.is_character = call.how.at_end, call.how.at_end is not None
    return symbol.value


def _reorder(call: Call) -> Linear:
    """Some other number of the same size, as free as the argument."""
    value = call.argument(0)
    bounds = call.how.range or limits_of(call.node.type)
    low, high = call.frame.state.known.bounds(value)
    is_free = value.freedom is Freedom.INPUT and high - low >= (bounds[1] - bounds[0]) // 2
    result = arithmetic.derived(call.frame, (call.name, value), bounds, value, is_free=is_free)
    if result.symbol:
        result.symbol.is_character = bool(call.how.range)
    return result


def _magnitude(call: Call) -> list[Outcome]:
    value = call.argument(0)

    def signed(sign: int) -> Linear:
        call.frame.state.known.assume(Test(value.times(-sign).shifted(sign < 0)))
        return value.times(sign)

    return call.either([lambda: signed(1), lambda: signed(-1)], is_guess=bool(value.terms) and not value.freedom)


def _root(call: Call) -> Linear:
    value = call.argument(0)
    return Linear(isqrt(value.constant)) if not value.terms and value.constant >= 0 else call.result().value


def _classify(call: Call) -> Linear:
    """Whether a character is of some class, which lies within `range`."""
    value = call.argument(0)
    low, high = call.how.range or (1, 255)

    def make() -> Symbol:
        symbol = Symbol(0, 1 << 16)
        symbol.freedom = Freedom.MEASURE if value.freedom else Freedom.NONE
        symbol.if_nonzero = (at_most(Linear(low), value), at_most(value, Linear(high)))
        return symbol

    character = value.symbol
    character = character.wrap.exact.symbol if character and character.wrap else character
    if character and low > ord(" "):
        label = Label(f"`{call.name}` tests its characters", call.site, doubts=conditions.TEXT_RULES)
        conditions.inspect(call.frame, character, label)
    return call.frame.run.once((call.name, value), make).value if value != ZERO else ZERO


def is_number(of: Type) -> bool:
    return of.sort in (Sort.INTEGER, Sort.REAL)


EFFECTS: dict[str, Effect] = {
    "parse": _parse,
    "number": _number,
    "reorder": _reorder,
    "magnitude": _magnitude,
    "root": _root,
    "classify": _classify,
}
