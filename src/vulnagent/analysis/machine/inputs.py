"""Carries input into a function that is too costly to run in its caller's place. It gets a run of its own."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.machine import memory, strings
from vulnagent.analysis.machine.blocks import Contents, input_text, split
from vulnagent.analysis.machine.linear import LONGEST, Freedom, Linear, Range, Symbol
from vulnagent.analysis.machine.reporting import traced
from vulnagent.analysis.taint import INPUT, Taints
from vulnagent.analysis.types import Sort
from vulnagent.analysis.values import unknown

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame


class Given(NamedTuple):
    """An argument that is input."""

    taints: Taints
    limits: Range | None
    """Of a number, or of a text's length. None where the caller's checks cannot be put so simply."""
    is_exact: bool = False
    """The text's block ends with it."""


Context = tuple[Given | None, ...]


def shape(context: Context) -> Hashable:
    def shown(given: Given) -> Hashable:
        return given.limits, given.is_exact, frozenset((t.kind, t.marks, t.labels) for t in given.taints)

    return tuple(given and shown(given) for given in context)


def describe(frame: Frame, callee: ir.Function, arguments: Sequence[Linear], node: ir.Call) -> Context:
    site, facts = frame.user_site(node), frame.state.facts + frame.run.inspections

    def passed(taints: Taints) -> Taints:
        inputs = (taint.under(facts) for taint in taints if taint.kind in INPUT and not taint.guesses)
        return tuple(traced(frame.user(), taint).stepped(site, f"passed to `{callee.name}`") for taint in inputs)

    found = []
    for parameter, value in zip(callee.parameters, arguments, strict=False):
        given = None
        if parameter.type.sort is Sort.INTEGER and value.freedom is Freedom.INPUT:
            given = Given(passed(value.taints), _limits(frame, value))
        elif parameter.type.sort is Sort.POINTER and (parameter.type.target or parameter.type).size == 1:
            given = _text(frame, value)
            given = given and given._replace(taints=passed(given.taints))
        found.append(given if given and given.taints else None)
    return tuple(found)


def _limits(frame: Frame, value: Linear) -> Range | None:
    known = frame.state.known
    low, high = known.bounds(value)
    is_plain = not any(symbol.wrap or symbol.value in known.nonzero for symbol, _ in value.terms)
    return (low, high) if is_plain and (known.reach(value), known.reach(value.times(-1))) == (high, -low) else None


def _text(frame: Frame, pointer: Linear) -> Given | None:
    block, offset = split(pointer)
    if block is None:
        return None
    contents, known = memory.contents_of(frame.state, block), frame.state.known
    end = strings.measured(frame, block, contents)
    if end is None or not end.freedom:
        return Given(contents.text.taints, None)
    low, high = known.bounds(length := end.minus(offset))
    is_free = known.reach(length) >= min(high, LONGEST // 2)
    limits = (max(low, 0), high if high < LONGEST // 2 else LONGEST) if is_free else None
    return Given(contents.text.taints, limits, block.size == end.shifted(1))


def take(symbol: Symbol, given: Given) -> None:
    """Makes a parameter's symbol what the caller has described."""
    if symbol.block is None:
        if given.limits:
            symbol.freedom, symbol.taints, symbol.limits = Freedom.INPUT, given.taints, given.limits
    elif given.limits:
        block = input_text(given.taints, None, address=symbol, limits=given.limits)
        block.size = block.size if given.is_exact else None
    else:
        symbol.block.preset = Contents(symbol.block.backing, text=unknown(given.taints))
