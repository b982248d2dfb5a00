"""The places where input picks a record from the database."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.agents import clues
from vulnagent.analysis import ir, names
from vulnagent.analysis.classes import is_class
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis, Flow
from vulnagent.analysis.summary import CallRecord, Sink, Summary
from vulnagent.analysis.taint import Site, Taint
from vulnagent.analysis.values import OWNER, UNKNOWN, Value

RULE = "idor"

_KEYS = {"id", "pk", "uid", "number"}
_PAYING = {"from", "source", "sender"}
"""A caller may pay into any account, but only out of their own."""
_CHANGES_BY_NAME = re.compile(r"(?is)\W*(update|delete)\b.*\bwhere\s+user_?name\s*=")


def by_input(analysis: Analysis, function: Function) -> Iterator[Flow]:
    sets_password = any("set_password" in each.mentions for each in (function, *analysis.callers.get(function, ())))
    for flow in analysis.flows.get(function, ()):
        sink, taint, _ = flow
        if sink.name == RULE and taint.kind == "remote" and _picks_one(sink, taint, sets_password):
            yield flow
    for summary in analysis.summaries[function]:
        for node, call in filters(summary):
            yield from _by_comparison(summary, node, call)


def filters(summary: Summary) -> Iterator[tuple[ir.Expr, CallRecord]]:
    return ((node, call) for node, call in summary.calls.items() if clues.has_sink(call, RULE))


def criteria(summary: Summary, node: ir.Expr, call: CallRecord) -> list[Value]:
    """All that a filter goes by: its receiver, its arguments, and both sides of the comparisons among them."""
    compared = [value for each in ir.walk(node) for value in _sides(summary, each)]
    return [call.arguments.receiver or UNKNOWN, *call.arguments.values(), *compared]


def model_of(call: CallRecord) -> Function | None:
    owner = (call.arguments.receiver or UNKNOWN).fields.get(OWNER, UNKNOWN)
    return next((atom for atom in owner.atoms if isinstance(atom, Function) and is_class(atom)), None)


def _picks_one(sink: Sink, taint: Taint, sets_password: bool) -> bool:
    """As an id or a part of the path does. Other input searches."""
    words = clues.words_of_keys(taint)
    names_victim = "username" in words and (sets_password or any(map(_CHANGES_BY_NAME.match, sink.about)))
    names_payer = "account" in words and bool(words & _PAYING)
    return isinstance(taint.source, Site) or bool(words & _KEYS) or names_victim or names_payer


def _by_comparison(summary: Summary, node: ir.Expr, call: CallRecord) -> Iterator[Flow]:
    """In `filter(Note.id == key)` the input stops at the comparison, so the solver reports no flow."""
    arguments = [argument.value for argument in node.arguments] if isinstance(node, ir.Call) else []
    for test in arguments:
        if isinstance(test, ir.Operation) and test.op is ir.Op.EQUAL and _is_key_column(test.operands[0]):
            sink = Sink(RULE, Site(summary.function, node.span), call.apis[0].name, ("",), model_of(call))
            taints = (taint for value in _sides(summary, test) for taint in value.taints)
            yield from ((sink, taint, summary) for taint in taints if taint.kind == "remote")


def _is_key_column(expr: ir.Expr) -> bool:
    return isinstance(expr, ir.Attribute) and bool(_KEYS.intersection(names.words(expr.name)[-1:]))


def _sides(summary: Summary, expr: ir.Expr) -> tuple[Value, ...]:
    return summary.comparisons.get(expr, ()) if isinstance(expr, ir.Operation) else ()
