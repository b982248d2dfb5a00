"""Views that are exempt from CSRF protection, though they act on the caller's cookies."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import clues, helpers, paths
from vulnagent.agents.access import Profile, declared
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import Summary
from vulnagent.analysis.taint import Site
from vulnagent.knowledge.api import Api

_FROM_COOKIES = ({"session"}, {"request", "user"}, {"current", "user"})
"""Words of an identity that the browser sends by itself, unlike a key or a signed link."""


def review(analysis: Analysis, entry: Entry, profile: Profile) -> Iterator[Claim]:
    roles = {role for guard in declared.guards(analysis, entry) if isinstance(guard, Api) for role in guard.roles}
    if "csrf-exempt" not in roles:
        return
    site = _exemption(entry)
    evidence = proof("security", 0.85, "the exemption is applied to a routed view", site)
    claim = Claim("csrf-off", site, f"The view {entry.title} is exempt from CSRF protection.", (evidence,))
    needs_login = bool(roles & {"authenticates", "authorises"})
    if not profile.writes:
        yield claim.adding(doubt(0.7, "the view was not seen to change anything"))
    elif not needs_login and not any(map(_reads_session, profile.summaries)):
        yield claim.adding(doubt(0.7, "the view does not act on the caller's session"))
    else:
        yield claim


def _exemption(entry: Entry) -> Site:
    for decoration in clues.decorations(entry.handler):
        if "exempt" in clues.words_in(decoration.callee):
            return Site(entry.handler, decoration.span)
    return paths.heading(entry.handler)


def _reads_session(summary: Summary) -> bool:
    on_identity = [*summary.identities]
    on_identity += [node for node, store in summary.stores.items() if clues.has_kind(store.value, "identity")]
    on_identity += [node for node, call in summary.calls.items() if clues.is_given(call, "identity")]
    on_identity += [test for _, test, _ in clues.branches(summary)]
    wordings = (helpers.words_in(summary, node) for node in on_identity)
    return any(phrase <= words for words in wordings for phrase in _FROM_COOKIES)
