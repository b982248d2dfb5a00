"""`Score = w1*Risk0 + w2*E_stat + w3*E_ctx + w4*E_agt + w5*E_dyn - w6*E_ctr`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean

from vulnagent.analysis.claim import Claim
from vulnagent.core.finding import ScoreTerm, Term
from vulnagent.core.settings import Settings

_Terms = tuple[ScoreTerm, ...]
_STEPS = 20


def score(claim: Claim, settings: Settings) -> tuple[ScoreTerm, ...]:
    """A model may lower the score of a claim that analysis would report, but not so far that it goes unreported."""
    terms = _terms(claim, settings)
    own = tuple(item for item in claim.evidence if not item.from_model)
    if len(own) == len(claim.evidence) or all(item.term is not Term.STATIC for item in own):
        return terms
    if settings.llm.may_dismiss and any(
        e.from_model and e.term is Term.COUNTER and e.strength >= 1 for e in claim.evidence
    ):
        return terms
    alone = _terms(replace(claim, evidence=own), settings)
    floor = max((t for t in (settings.tau_low, settings.min_confidence or 0) if t <= confidence_of(alone)), default=0)
    softened = (_between(alone, terms, step / _STEPS) for step in range(_STEPS, 0, -1))
    return next((each for each in softened if confidence_of(each) >= floor), alone)


def _between(first: _Terms, second: _Terms, share: float) -> _Terms:
    pairs = zip(first, second, strict=True)
    return tuple(replace(a, value=round(a.value + (b.value - a.value) * share, 3)) for a, b in pairs)


def _terms(claim: Claim, settings: Settings) -> _Terms:
    """Each is its strongest piece of evidence, except agreement, which is the mean of the votes."""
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
