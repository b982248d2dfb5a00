"""Records that a logged-in caller reaches by a key of their choice, whoever owns them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents import clues, paths
from vulnagent.agents.access import AccessProfiles
from vulnagent.agents.access.checks import PRIVILEGE
from vulnagent.agents.clues import has_kind
from vulnagent.agents.security import flows
from vulnagent.agents.security.authorisation import intent, lookups, ownership
from vulnagent.agents.security.tables import Tables
from vulnagent.analysis import ir, names
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis, Flow
from vulnagent.analysis.summary import CallRecord, Sink, Summary
from vulnagent.analysis.taint import Site, Taint
from vulnagent.analysis.values import Value
from vulnagent.core.finding import Evidence

_CHECKING_RIGHTS = PRIVILEGE | {"authorize", "authorise", "access", "allowed", "owns", "ownership"}
"""Words of functions that are asked whether the caller may have an object."""
_PUBLIC_HANDLES = {"username", "slug", "nickname", "handle"}
"""Keys that are made to be shared in links."""


class ForeignObjects:
    def __init__(self, analysis: Analysis, access: AccessProfiles, tables: Tables) -> None:
        self._analysis = analysis
        self._access = access
        self._tables = tables

    def review(self, function: Function) -> Iterator[Claim]:
        for flow in lookups.by_input(self._analysis, function):
            lookup, key, origin = flow
            for entry in self._analysis.reached_from(function):
                if not entry.hook and origin in self._access.of(entry).summaries and self._access.knows_caller(entry):
                    excuse = self._excuse(entry, lookup, key)
                    yield _claim(flow).adding(excuse) if excuse else _claim(flow)

    def _excuse(self, entry: Entry, lookup: Sink, key: Taint) -> Evidence | None:
        profile = self._access.of(entry)
        if profile.authorises:
            return doubt(0.9, "the route checks the caller's rights", profile.authorises)
        if tie := next((site for summary in profile.summaries for site in _ties(summary, lookup)), None):
            return doubt(1, "it is tied to the caller", tie)
        if meeting := next(_handed_over_with_caller(self._analysis, lookup), None):
            return doubt(0.6, "it is handed on together with the caller, as for a like or a report", meeting)
        if not ownership.is_owned(self._analysis, self._tables, lookup):
            return doubt(0.6, "nothing shows that it belongs to one user")
        if intent.is_meant_to_be_open(entry, profile):
            return doubt(0.6, "the route is one that finds out who the caller is")
        if not profile.writes and _is_public_handle(key):
            return doubt(0.6, "the route only shows what a public name stands for")
        return None


def _claim(flow: Flow) -> Claim:
    lookup = flow[0]
    what = f"`{lookup.owner.name}`" if lookup.owner else "A record"
    message = f"{what} is picked by a key from the request, with no tie to the caller"
    evidence = proof("security", 0.65, "no filter or test relates it to the caller", lookup.site)
    return replace(flows.claim_of(lookups.RULE, flow, message=message), evidence=(evidence,))


def _is_public_handle(key: Taint) -> bool:
    return isinstance(key.source, Site) and bool(_PUBLIC_HANDLES.intersection(names.words(key.source.text())))


def _ties(summary: Summary, lookup: Sink) -> Iterator[Site]:
    """Where a function sets the caller's identity against the key or the record."""
    for node in (*_comparisons_with_caller(summary), *_filters_by_caller(summary, lookup), *_rights_asked(summary)):
        yield Site(summary.function, node.span)


def _comparisons_with_caller(summary: Summary) -> Iterator[ir.Expr]:
    for node, (left, right) in summary.comparisons.items():
        if (has_kind(left, "identity") and _is_foreign(right)) or (has_kind(right, "identity") and _is_foreign(left)):
            yield node


def _is_foreign(value: Value) -> bool:
    return has_kind(value, "stored", "remote") and not has_kind(value, "identity")


def _filters_by_caller(summary: Summary, lookup: Sink) -> Iterator[ir.Expr]:
    """The look-up itself, another step of its query, or a query that asks whether the key is the caller's."""
    is_here = summary.function is lookup.site.function
    for node, call in lookups.filters(summary):
        criteria = lookups.criteria(summary, node, call)
        is_same_query = is_here and node.span[0] == lookup.site.span[0]
        asks_about_key = not call.has_role("writes") and any(map(_is_plain_input, _parts(criteria)))
        is_related = is_same_query or asks_about_key or (is_here and _narrows(call, lookup))
        if is_related and any(has_kind(value, "identity") for value in criteria):
            yield node


def _parts(values: list[Value]) -> list[Value]:
    return [part for value in values for part in value.items() or [value]]


def _is_plain_input(value: Value) -> bool:
    return has_kind(value, "remote") and not has_kind(value, "identity", "stored")


def _narrows(call: CallRecord, lookup: Sink) -> bool:
    """A query of users by the caller's identity only loads the caller."""
    model = lookups.model_of(call)
    return model is not None and model is lookup.owner and not ownership.is_person(model)


def _handed_over_with_caller(analysis: Analysis, lookup: Sink) -> Iterator[Site]:
    function = lookup.site.function
    for node, call in analysis.calls(function):
        taints = (taint for value in call.arguments.values() for taint in value.taints)
        has_record = any(taint.kind == "stored" and taint.source is lookup.owner for taint in taints)
        if has_record and not call.rows and clues.is_given(call, "identity"):
            yield Site(function, node.span)


def _rights_asked(summary: Summary) -> Iterator[ir.Expr]:
    for node, call in summary.calls.items():
        asks = _CHECKING_RIGHTS.intersection(names.words(paths.callee_name(node)))
        if asks and clues.is_given(call, "stored", "remote"):
            yield node
