"""Updates of shared state that two threads or two requests can make at once."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from vulnagent.agents import clues, helpers, paths
from vulnagent.analysis import ir, names
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import Summary
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import Value

_LOCKING = {"atomic", "transaction", "transactional", "lock", "locked", "synchronized"}
"""Words of decorators that run a whole function under a lock or in a transaction."""
_EVENT_LOOPS = ("aiohttp", "fastapi", "starlette", "sanic", "tornado")
"""Styles whose handlers take turns on one thread."""
_ORDERINGS = (ir.Op.LESS, ir.Op.LESS_OR_EQUAL)


class Races:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def review(self, summary: Summary) -> Iterator[Claim]:
        function = summary.function
        is_served = bool(self._analysis.reached_from(function))
        for update, store in summary.stores.items():
            if not update.updates or _is_locked(summary, update):
                continue
            if is_served and _is_record(store.owner):
                yield from _record_checked_then_updated(summary, update, store.block)
            elif function.module.dialect.one_thread:
                continue
            elif _is_global(function, update.target):
                yield from self._global_updated(function, update)
            elif isinstance(update.target, ir.Attribute) and (is_served or function in self._threaded):
                yield from self._lock_left_out(function, update)

    def _global_updated(self, function: Function, update: ir.Assign) -> Iterator[Claim]:
        routes = (entry for entry in self._analysis.reached_from(function) if entry.registered)
        if function in self._threaded or any(not route.style.startswith(_EVENT_LOOPS) for route in routes):
            site = Site(function, update.span)
            message = f"Two threads can update `{paths.code(function, update.target)}` at once, and lose one update."
            evidence = proof("logic", 0.55, "it runs on several threads, and holds no lock", site)
            yield Claim("unlocked-update", site, message, (evidence,))

    def _lock_left_out(self, method: Function, update: ir.Assign) -> Iterator[Claim]:
        if method.kind is not Kind.METHOD or self._is_called_under_lock(method):
            return
        field = paths.code(method, update.target)
        if locked := next(self._locked_writes(method, field), None):
            message = f"`{field}` is updated without the lock that guards it elsewhere."
            evidence = proof("logic", 0.8, "another method updates it under a lock", locked)
            yield Claim("unlocked-update", Site(method, update.span), message, (evidence,))

    def _locked_writes(self, method: Function, field: str) -> Iterator[Site]:
        siblings = (other for other in method.module.functions if other.parent is method.parent)
        for summary in (summary for other in siblings for summary in self._analysis.summaries.get(other, ())):
            for write in summary.stores:
                if paths.code(summary.function, write.target) == field and _is_locked(summary, write):
                    yield Site(summary.function, write.span)

    def _is_called_under_lock(self, method: Function) -> bool:
        for caller in self._analysis.callers.get(method, ()):
            held = (call for _, call in self._analysis.calls(caller) if caller.blocks[call.block].scopes)
            if any(callee.function is method for call in held for callee in call.callees):
                return True
        return False

    @cached_property
    def _threaded(self) -> set[Function]:
        calls = (call for function in list(self._analysis.summaries) for _, call in self._analysis.calls(function))
        started = (callee for call in calls if call.has_role("spawns") for callee in call.callees)
        return {summary.function for callee in started for summary in callee.reach()}


def _record_checked_then_updated(summary: Summary, update: ir.Assign, block: int) -> Iterator[Claim]:
    function = summary.function
    field = paths.code(function, update.target)
    for test, _ in paths.conditions(function, block):
        if any(_bounds(part, field) for part in helpers.parts(summary, test)):
            message = f"Two requests can both pass the check of `{field}` before either updates it."
            reason = "no lock or transaction spans the check and the update"
            evidence = proof("logic", 0.7, reason, Site(function, test.span))
            yield Claim("check-then-use", Site(function, update.span), message, (evidence,))


def _bounds(part: helpers.Part, field: str) -> bool:
    node = part.node
    return isinstance(node, ir.Operation) and node.op in _ORDERINGS and field in map(part.code, node.operands)


def _is_record(owner: Value | None) -> bool:
    """It came from the database itself, and does not merely hold something that did."""
    return owner is not None and any(taint.kind in ("stored", "identity") for taint in owner.taints)


def _is_global(function: Function, target: ir.Expr) -> bool:
    while isinstance(target, ir.Attribute | ir.Item):
        target = target.base
    return isinstance(target, ir.Local) and target.name not in function.variables


def _is_locked(summary: Summary, write: ir.Assign) -> bool:
    """Any managed resource but a file may be a lock."""
    function = summary.function
    held = function.blocks[summary.stores[write].block].scopes
    if any(not _is_file(summary, scope) for scope in held):
        return True
    if any(call.has_role("locks") or paths.callee_name(node) == "acquire" for node, call in summary.calls.items()):
        return True
    return any(_LOCKING.intersection(names.words(_last_name(each))) for each in clues.decorations(function))


def _last_name(decoration: ir.Expr) -> str:
    """`atomic` for `@transaction.atomic()`, and `route` for a blueprint that happens to be called `transactions`."""
    while isinstance(decoration, ir.Call):
        decoration = decoration.callee
    return getattr(decoration, "name", "")


def _is_file(summary: Summary, scope: ir.Expr) -> bool:
    return scope in summary.calls and summary.calls[scope].has_role("opens")
