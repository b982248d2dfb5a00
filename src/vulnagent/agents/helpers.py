"""Looks through a call into the project's own helper, so that moving code there changes no verdict."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vulnagent.agents import clues, paths
from vulnagent.analysis import ir
from vulnagent.analysis.ir import Function
from vulnagent.analysis.substitution import Substitution
from vulnagent.analysis.summary import CallRecord, Summary
from vulnagent.analysis.taint import Placeholder, Site, Taint
from vulnagent.analysis.values import UNKNOWN, Value

_DEEPEST = 2
_VARIABLE = re.compile(r"(?<![\w.])\w+")


class Part(NamedTuple):
    """An expression in a condition, or in what a helper that the condition calls answers."""

    summary: Summary
    node: ir.Expr
    negated: bool
    passed: Mapping[str, str]
    """The code that the condition gives for each of the helper's parameters."""

    @property
    def site(self) -> Site:
        return Site(self.summary.function, self.node.span)

    def code(self, expr: ir.Expr) -> str:
        """As it would be written in the condition itself."""
        written = paths.code(self.summary.function, expr)
        return _VARIABLE.sub(lambda name: self.passed.get(name[0], name[0]), written)


def parts(summary: Summary, test: ir.Expr) -> Iterator[Part]:
    return _unfolded(Part(summary, test, False, {}), _DEEPEST)


def words_in(summary: Summary, test: ir.Expr) -> set[str]:
    return {word for part in parts(summary, test) for word in clues.words_of(part.node)}


def origins(summary: Summary, taint: Taint, depth: int = _DEEPEST) -> Iterator[tuple[Summary, Taint]]:
    """What the callers pass, if the taint came in an argument. Each is given with the summary that knows its source."""
    if not isinstance(taint.source, Placeholder):
        yield summary, taint
        return
    function = summary.function
    for caller in summary.callers if depth else ():
        for node, call in caller.calls.items():
            if summary in call.callees:
                given = [_value(call, slot) for slot in _slots(call, function)]
                given += [UNKNOWN] * (taint.source.position.argument + 1 - len(given))  # captures and globals
                for actual in Substitution(given, Site(caller.function, node.span), function).taints((taint,)):
                    yield from origins(caller, actual, depth - 1)


def _unfolded(part: Part, depth: int) -> Iterator[Part]:
    yield part
    node = part.node
    negates = isinstance(node, ir.Operation) and node.op is ir.Op.NOT
    for child in ir.children(node):
        yield from _unfolded(Part(part.summary, child, part.negated != negates, part.passed), depth)
    if depth and (call := part.summary.calls.get(node)):
        for callee in call.callees:
            places = map(call.arguments.places.get, _slots(call, callee.function))
            pairs = zip(callee.function.parameters, places, strict=True)
            passed = {parameter.name: part.code(place) for parameter, place in pairs if place}
            for answer in _answers(callee):
                yield from _unfolded(Part(callee, answer, part.negated, passed), depth - 1)


def _answers(helper: Summary) -> Iterator[ir.Expr]:
    """What it returns. Where it branches to `return True` or `return False`, the branch's condition."""
    blocks = helper.function.blocks
    for block in helper.returns if blocks else ():
        how = blocks[block].exit
        if not isinstance(how, ir.Return) or how.value is None:
            continue
        if not isinstance(how.value, ir.Constant):
            yield how.value
        elif how.value.value is True:
            for test, outcome in paths.conditions(helper.function, block):
                yield test if outcome else ir.Operation(test.span, ir.Op.NOT, (test,))


def _slots(call: CallRecord, function: Function) -> list[int | str | None]:
    """Where the call holds each parameter: a position, a keyword, or None for the receiver."""
    by_position: list[int | str | None] = [None] if call.arguments.receiver else []
    by_position += range(len(call.arguments.positional))
    by_name = [parameter.name for parameter in function.parameters]
    return [*by_position[: len(by_name)], *by_name[len(by_position) :]]


def _value(call: CallRecord, slot: int | str | None) -> Value:
    given = call.arguments
    if isinstance(slot, int):
        return given.positional[slot]
    return (given.receiver if slot is None else given.keywords.get(slot)) or UNKNOWN
