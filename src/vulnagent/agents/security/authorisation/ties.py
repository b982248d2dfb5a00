"""The places where code relates a record that input picks to the caller."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import clues, paths
from vulnagent.agents.access.checks import PRIVILEGE
from vulnagent.agents.clues import has_kind
from vulnagent.agents.security.authorisation import lookups
from vulnagent.analysis import ir, names
from vulnagent.analysis.summary import CallRecord, Sink, Summary
from vulnagent.analysis.taint import Placeholder, Site, Taint
from vulnagent.analysis.values import Value

_CHECKING_RIGHTS = PRIVILEGE | {"authorize", "authorise", "access", "allowed", "owns", "ownership"}
"""Words of functions that are asked whether the caller may have an object."""


def found_in(summary: Summary, lookup: Sink, key: Taint) -> Iterator[Site]:
    """Where a function sets the caller's identity against the key or the record."""
    for node in (*_comparisons(summary), *_filters(summary, lookup, key), *_rights_asked(summary)):
        if not paths.are_exclusive(site := Site(summary.function, node.span), lookup.site):
            yield site


def handed_over_with_caller(summaries: list[Summary], lookup: Sink) -> Iterator[Site]:
    """Calls that take both the record and the caller, and are no library's."""
    near = (summary for summary in summaries if _receives(summary, lookup))
    for function, node, call in ((each.function, *call) for each in near for call in each.calls.items()):
        taints = (taint for value in call.arguments.values() for taint in value.taints)
        has_record = any(taint.kind == "stored" and taint.source is lookup.owner for taint in taints)
        if has_record and not call.rows and clues.is_given(call, "identity"):
            yield Site(function, node.span)


def _receives(summary: Summary, lookup: Sink) -> bool:
    """Whether it makes the look-up, or calls a helper that does nothing else."""
    finder = lookup.site.function
    only_finds = len(finder.blocks) == 1 and not finder.blocks[0].body
    return summary.function is finder or (only_finds and any(each.function is finder for each in summary.callees))


def _comparisons(summary: Summary) -> Iterator[ir.Expr]:
    for node, sides in summary.comparisons.items():
        if any(has_kind(side, "identity") for side in sides) and any(map(_is_foreign, sides, node.operands)):
            yield node


def _is_foreign(value: Value, written: ir.Expr) -> bool:
    """A record's numbers are not followed as stored text, so its `customer_id` is known by its name."""
    is_reference = isinstance(written, ir.Attribute) and names.words(written.name)[1:][-1:] == ("id",)
    return (is_reference or has_kind(value, "stored", "remote")) and not has_kind(value, "identity")


def _filters(summary: Summary, lookup: Sink, key: Taint) -> Iterator[ir.Expr]:
    """The look-up itself, another step of its query, or a query that asks whether the key is the caller's."""
    for node, call in lookups.filters(summary):
        criteria = [taint for value in lookups.criteria(summary, node, call) for taint in value.content()]
        is_same_query = summary.function is lookup.site.function and _continues(node, call, lookup)
        asks_about_key = not call.has_role("writes") and any(_may_be(key, taint) for taint in criteria)
        if (is_same_query or asks_about_key) and any(taint.kind == "identity" for taint in criteria):
            yield node


def _continues(node: ir.Expr, call: CallRecord, lookup: Sink) -> bool:
    """The steps of a chain all start at one place. A query in a variable is known by the call that made it."""
    maker = call.arguments.receiver and call.arguments.receiver.identity
    steps = [node, maker] if isinstance(maker, ir.Expr) else [node]
    return any(step.span[0] == lookup.site.span[0] for step in steps)


def _may_be(key: Taint, other: Taint) -> bool:
    """Inside a helper, any input that it is passed may be the key."""
    is_passed_in = isinstance(key.source, Placeholder) or isinstance(other.source, Placeholder)
    return other.kind == key.kind and (is_passed_in or (other.source, other.path) == (key.source, key.path))


def _rights_asked(summary: Summary) -> Iterator[ir.Expr]:
    for node, call in summary.calls.items():
        asks = _CHECKING_RIGHTS.intersection(names.words(paths.callee_name(node)))
        if asks and clues.is_given(call, "stored", "remote"):
            yield node
