"""Picks numbers that set a hazard off, for a test to try."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from vulnagent.analysis.hazard import Choice
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.machine.linear import Freedom, Test
from vulnagent.analysis.taint import INPUT

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

_MOST_CHOICES = 16


def choose(frame: Frame, goal: Test | None) -> tuple[Choice, ...]:
    """`goal` is what must hold, besides the conditions of the path."""
    known, outermost = frame.state.known.copy(), list(frame.stack())[-1]
    parameters = {value.symbol: index for index, value in enumerate(outermost.arguments) if value.symbol}
    wanted = [*parameters, *(symbol for symbol, _ in (goal.value.terms if goal else ())), *known.ranges]
    choices = []
    with suppress(Unreachable):
        if goal:
            known.assume(goal)
        for symbol in sorted(set(wanted), key=lambda symbol: symbol.serial):
            taint = next((each for each in symbol.taints if each.kind in INPUT and each.trace), None)
            is_read = taint and symbol.freedom and not (symbol.parents or symbol.wrap or symbol.is_character)
            if symbol.block or not (symbol in parameters or is_read):
                continue
            low, high = known.bounds(symbol.value)
            number = min(max(low, 1 if symbol.value in known.nonzero else 0), high)
            source = taint.trace.steps()[0][0] if taint and taint.trace else None
            choices.append(Choice(number, symbol.freedom is Freedom.MEASURE, parameters.get(symbol), source))
            known.narrow(symbol, number, number)
    return tuple(choices[:_MOST_CHOICES])
