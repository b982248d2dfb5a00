"""`Score = w1*Risk0 + w2*E_stat + w3*E_ctx + w4*E_agt + w5*E_dyn - w6*E_ctr`."""

from __future__ import annotations

from collections.abc import Iterable
from statistics import fmean

from vulnagent.analysis.claim import Claim
from vulnagent.core.finding import ScoreTerm, Term
from vulnagent.core.settings import Settings


def score(claim: Claim, settings: Settings) -> tuple[ScoreTerm, ...]:
    """Each term is its strongest piece of evidence, except agreement, which is the mean of the votes."""
    if not settings.stages.fusion:  # analysis alone decides, unless the Sceptic refutes it outright
        refuted = float(claim.strength(Term.COUNTER) >= 1)
        return ScoreTerm(Term.STATIC, claim.strength(Term.STATIC), 1.0), ScoreTerm(Term.COUNTER, refuted, -1.0)
    w = settings.weights
    values = {term: claim.strength(term) for term in Term}
    values[Term.AGREEMENT] = fmean([e.strength for e in claim.evidence if e.term is Term.AGREEMENT] or [0])
    weights = (w.w1, w.w2, w.w3, w.w4, w.w5, -w.w6)
    return tuple(ScoreTerm(term, round(values[term], 3), weight) for term, weight in zip(Term, weights, strict=True))


def confidence_of(terms: Iterable[ScoreTerm]) -> float:
    return round(min(1.0, max(0.0, sum(term.value * term.weight for term in terms))), 3)
