"""Gives each judged claim its id and its fate: reported, dismissed or suppressed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from vulnagent.analysis.claim import Claim
from vulnagent.core.finding import GOES_WRONG, ContextItem, Finding, ScoreTerm, Step, Term
from vulnagent.core.settings import Settings
from vulnagent.fusion import identity
from vulnagent.fusion.masking import Mask
from vulnagent.fusion.score import confidence_of
from vulnagent.knowledge.advice import advice_for
from vulnagent.knowledge.catalogue import weaknesses


@dataclass(frozen=True, slots=True)
class Verdict:
    claim: Claim
    terms: tuple[ScoreTerm, ...]
    context: tuple[ContextItem, ...]
    escalated: bool

    def stands(self, settings: Settings) -> bool:
        return confidence_of(self.terms) >= settings.least_confidence


@dataclass
class Verdicts:
    reported: list[Finding] = field(default_factory=list)
    dismissed: list[Finding] = field(default_factory=list)
    suppressed: list[Finding] = field(default_factory=list)

    @property
    def all(self) -> list[Finding]:
        return [*self.reported, *self.suppressed, *self.dismissed]

    @classmethod
    def of(cls, verdicts: Iterable[Verdict], secrets: Iterable[str], settings: Settings) -> Verdicts:
        sorted_out, mask = cls(), Mask(secrets)
        ordered = sorted(verdicts, key=lambda v: (v.claim.site.order, v.claim.rule))
        least = settings.least_confidence
        for verdict, claim in zip(ordered, identity.named((v.claim for v in ordered), mask), strict=True):
            finding = mask.finding(_finding(verdict, claim))
            if settings.min_severity and finding.severity.rank < settings.min_severity.rank:
                continue
            if finding.confidence < least:
                sorted_out.dismissed.append(replace(finding, dismissal=_why_dismissed(finding, least)))
            elif reason := (claim.suppression and claim.suppression.reason) or claim.settled:
                sorted_out.suppressed.append(replace(finding, dismissal=mask.text(reason)))
            else:
                sorted_out.reported.append(finding)
        for findings in (sorted_out.reported, sorted_out.dismissed, sorted_out.suppressed):
            findings.sort(key=lambda finding: -finding.severity.rank)
        return sorted_out


def _finding(verdict: Verdict, claim: Claim) -> Finding:
    weakness = weaknesses()[claim.rule]
    return Finding(
        id=claim.id,
        rule=claim.rule,
        cwe=weakness.cwe,
        severity=claim.effective_severity,
        confidence=confidence_of(verdict.terms),
        message=claim.message,
        advice=advice_for(weakness, claim.site.function.module.language),
        location=claim.site.locate(),
        function=claim.site.function.qualified_name,
        evidence=claim.evidence,
        flow=_flow(claim, weakness.reaches),
        score=verdict.terms,
        context=verdict.context,
        escalated=verdict.escalated,
        disputed=claim.disputed,
        verification=claim.trial.result if claim.trial else "not-run",
        trial=claim.trial,
        fingerprints=claim.fingerprints,
    )


def _flow(claim: Claim, reaches: str) -> tuple[Step, ...]:
    if not claim.steps:
        return ()
    source, *middle = (Step(site.locate(), note) for site, note in claim.steps)
    sink = Step(claim.site.locate(), GOES_WRONG if claim.hazard else f"it reaches {reaches or 'this'}")
    # One step a line is enough, and the source's and the sink's lines speak for themselves.
    lines = {(step.location.path, step.location.line): step for step in middle}
    for end in (source, sink):
        lines.pop((end.location.path, end.location.line), None)
    return (source, *lines.values(), sink)


def _why_dismissed(finding: Finding, least: float) -> str:
    doubts = [item for item in finding.evidence if item.term is Term.COUNTER and item.strength]
    strongest = max(doubts, key=lambda item: item.strength, default=None)
    return strongest.summary if strongest else f"its confidence is under {least:g}"
