"""A finding shows the best case for a flaw. These are the cases from its other sources."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents import hazards
from vulnagent.agents.security import flows
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import Term
from vulnagent.knowledge.catalogue import weaknesses


def source_of(claim: Claim) -> tuple[Function, Site | None] | None:
    """The function whose run brings the source and the sink together, and where input enters, if it does."""
    if claim.hazard:
        taint, origin = claim.hazard.taint, claim.hazard.origin
    elif claim.taint:
        taint, origin = claim.taint, claim.origin.function if claim.origin else None
    else:
        return None
    entry = taint.trace.steps()[0][0] if taint and taint.trace else None
    return origin if origin and origin.blocks else (entry or claim.site).function, entry


def of(analysis: Analysis, claim: Claim) -> Iterator[Claim]:
    """They have the claim's votes and risk, and have not yet met the Sceptic."""
    function = claim.site.function
    if claim.hazard:
        found = hazards.review(analysis, function, weaknesses()[claim.rule].agent)
    else:
        here = (flow for flow in analysis.flows.get(function, ()) if flow[0].site == claim.site)
        found = (rival for flow in here for rival in flows.claims_of(flow))
    shared = [e for e in claim.evidence if e.term in (Term.RISK, Term.AGREEMENT) and e.agent != "sceptic"]
    for rival in found:
        if (rival.rule, rival.site) == (claim.rule, claim.site):
            yield replace(rival, secrets=claim.secrets).adding(*shared)
