"""Records that a logged-in caller reaches by a key of their choice, whoever owns them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents.access import AccessProfiles
from vulnagent.agents.security import flows
from vulnagent.agents.security.authorisation import intent, lookups, ownership, ties
from vulnagent.agents.security.tables import Tables
from vulnagent.analysis import names
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis, Flow
from vulnagent.analysis.summary import Sink
from vulnagent.analysis.taint import Site, Taint
from vulnagent.core.finding import Evidence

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
        if tie := next((site for summary in profile.summaries for site in ties.found_in(summary, lookup, key)), None):
            return doubt(1, "it is tied to the caller", tie)
        if meeting := next(ties.handed_over_with_caller(profile.summaries, lookup), None):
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
