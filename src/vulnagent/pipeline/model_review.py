"""Gives the agents a model as their second source of judgement."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from vulnagent.agents.with_model import Assignment, Dossiers, Edits, Experts, Known, Listings, ModelSceptic, Schedule
from vulnagent.agents.with_model.overlap import CATCH_ALLS
from vulnagent.agents.with_model.sceptic import MOST_CLAIMS
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function
from vulnagent.analysis.solver import describe_failure
from vulnagent.core.finding import Severity, Term
from vulnagent.core.model import ModelUsage, Unreviewed
from vulnagent.fusion import Verdict, confidence_of, score
from vulnagent.fusion.redaction import suspected
from vulnagent.llm import Client, Unanswered
from vulnagent.llm.exchange import Failure
from vulnagent.pipeline.audit import Audit
from vulnagent.pipeline.consulting import consult, redactor
from vulnagent.pipeline.suggesting import suggest


def review(audit: Audit) -> None:
    with audit.clock.shared() as waits:
        mask = redactor(audit)
        listings = Listings(audit.analysis, mask, audit.settings.llm.comments)
        with consult(audit, mask) as client:
            if audit.settings.llm.suggest_knowledge:
                suggest(audit, client, listings)
            _Review(audit, client, listings, Edits(audit.changes)).run()
        waits.update(client.ledger.seconds)


@dataclass
class _Outcome:
    """Of one job. Outcomes are merged in the jobs' order, so the report does not depend on which reply came first."""

    found: list[Verdict] = field(default_factory=list)
    revised: dict[int, Verdict] = field(default_factory=dict)
    """By position in the audit's verdicts."""
    gaps: dict[Function, str | None] = field(default_factory=dict)
    """For each region that it was about, why the review is not complete."""


class _Job(NamedTuple):
    risk: float
    regions: Sequence[Function]
    run: Callable[[], _Outcome]


class _Review:
    def __init__(self, audit: Audit, client: Client, listings: Listings, edits: Edits) -> None:
        self._audit, self._client, self._listings, self._edits = audit, client, listings, edits
        self._settings, analysis, panel = audit.settings, audit.analysis, audit.panel
        self._target = set(audit.target.regions)
        # The panel still has the claims that a baseline or a change has left out. A claim that analysis dropped
        # on a mere doubt is not settled, and a model may make it again.
        doubted = {(v.claim.rule, v.claim.site) for v in audit.verdicts if self._is_doubted(v)}
        settled = [claim for claim in panel.claims if (claim.rule, claim.site) not in doubted]
        self._known = Known(settled)
        dossiers = Dossiers(
            analysis, panel.access, listings, audit.context.around, audit.remembered, edits, self._settings
        )
        self._schedule = Schedule(analysis, audit.regions, panel, listings, edits, self._settings)
        self._experts = Experts(client, dossiers, settled, self._settings)
        self._sceptic = ModelSceptic(client, dossiers, analysis, panel.claims, self._settings)
        self._done = 0

    def run(self) -> None:
        audit = self._audit
        ranked = sorted(self._jobs(), key=lambda job: -job.risk) if self._settings.stages.agents else []
        outcomes = self._client.each(partial(self._work, len(ranked)), ranked)

        exits = len(audit.verdicts) - sum(map(self._is_uncertain, audit.verdicts))
        rate = round(exits / len(audit.verdicts), 3) if audit.verdicts else None
        audit.counts["escalation"]["early_exits"] = exits
        gaps: dict[Function, str | None] = {}
        for outcome in outcomes:
            for position, verdict in outcome.revised.items():
                audit.verdicts[position] = verdict
            gaps |= {region: gaps.get(region) or reason for region, reason in outcome.gaps.items()}
        for verdict in self._distinct([verdict for outcome in outcomes for verdict in outcome.found]):
            audit.verdicts.append(verdict)
            audit.counts["agents"]["model_claims"] += 1
        self._client.ledger.note(partial(self._summed_up, gaps, rate))

    def _jobs(self) -> Iterator[_Job]:
        audit, settings = self._audit, self._settings
        uncertain: dict[Function, list[int]] = defaultdict(list)
        condemned = set()
        for position, verdict in enumerate(audit.verdicts):
            if not verdict.claim.site.function.module.is_model:
                region = self._listings.region_of(verdict.claim.site.function)
                is_severe = verdict.claim.effective_severity.rank >= Severity.HIGH.rank
                if self._is_uncertain(verdict):
                    uncertain[region].append(position)
                elif is_severe and confidence_of(verdict.terms) >= settings.tau_high:
                    condemned.add(region)
        for region, positions in uncertain.items():
            yield _Job(self._schedule.risk(region), [region], partial(self._escalate, region, positions))
        by_file = not (settings.function or settings.change_kind)
        for assignment in self._schedule.assign(audit.target.regions, condemned, by_file=by_file):
            yield _Job(assignment.risk, assignment.regions, partial(self._examine, assignment))

    def _work(self, total: int, job: _Job) -> _Outcome:
        try:
            outcome = job.run()
        except Exception as error:  # whatever goes wrong here, the analysis's findings must still be reported
            outcome = _Outcome(gaps=dict.fromkeys(job.regions, "its review failed"))
            self._client.ledger.failed(Failure(f"the model's review of {describe_failure(job.regions[0], error)}"))
        self._done += 1
        self._audit.progress("Consulting the model", self._done, total)
        return outcome

    def _escalate(self, region: Function, positions: list[int]) -> _Outcome:
        verdicts, gap = self._attacked(region, [self._audit.verdicts[position] for position in positions])
        return _Outcome(revised=dict(zip(positions, verdicts, strict=True)), gaps={region: gap})

    def _examine(self, assignment: Assignment) -> _Outcome:
        outcome, routes = _Outcome(), dict.fromkeys(assignment.regions, assignment.experts)
        if not assignment.experts:
            try:
                routes |= self._schedule.route(self._client, assignment.regions)
            except Unanswered as error:
                return _Outcome(gaps=dict.fromkeys(assignment.regions, error.reason))
        for region, experts in routes.items():
            claims, gap = self._experts.review(region, experts)
            fresh = [c for c in claims if c.site.function in self._target and not self._known.covers(c)]
            verdicts = self._distinct([self._judged(claim) for claim in fresh if self._edits.explain(claim)])
            outcome.gaps[region] = gap.reason if gap else None
            if not (gap and gap.deferred):  # else the next round would ask the Sceptic again, about more claims
                attacked, late = self._attacked(region, [v for v in verdicts if self._is_uncertain(v)])
                verdicts = [*attacked, *(v for v in verdicts if not self._is_uncertain(v))]
                outcome.gaps[region] = outcome.gaps[region] or late
            outcome.found += verdicts
        return outcome

    def _judged(self, claim: Claim) -> Verdict:
        lines = [item.location.text for item in claim.evidence if item.location]
        claim = replace(claim, secrets=(*claim.secrets, *suspected("\n".join(lines))))
        return self._audit.judge(self._audit.panel.admit(claim))

    def _attacked(self, region: Function, verdicts: list[Verdict]) -> tuple[list[Verdict], str | None]:
        """The verdicts after the wider review, and why some did not get it."""
        revised: list[Verdict] = []
        gap = None
        for start in range(0, len(verdicts), MOST_CLAIMS):
            some = verdicts[start : start + MOST_CLAIMS]
            try:
                claims = self._sceptic.attack(region, [verdict.claim for verdict in some])
            except Unanswered as error:
                revised, gap = revised + some, error.reason
            else:
                self._audit.counts["escalation"]["model_reviews"] += len(claims)
                pairs = zip(some, claims, strict=True)
                revised += (replace(v, claim=c, terms=score(c, self._settings), escalated=True) for v, c in pairs)
        return revised, gap

    def _distinct(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """Of those that tell of one flaw, the one that stands, has the closest rule, and is surest."""

        def rank(verdict: Verdict) -> tuple[bool, bool, float]:
            confidence = confidence_of(verdict.terms)
            return confidence < self._settings.tau_low, verdict.claim.rule in CATCH_ALLS, -confidence

        seen, kept = Known(), []
        for verdict in sorted(verdicts, key=rank):
            if not seen.covers(verdict.claim):
                seen.add(verdict.claim)
                kept.append(verdict)
        return kept

    def _is_uncertain(self, verdict: Verdict) -> bool:
        settings, confidence = self._settings, confidence_of(verdict.terms)
        is_between = settings.stages.escalation and settings.tau_low <= confidence < settings.tau_high
        is_wanted = (
            settings.agents.sceptic
            and verdict.claim.effective_severity.rank >= (settings.min_severity or Severity.LOW).rank
        )
        return is_wanted and (is_between or (settings.llm.exhaustive and confidence >= settings.tau_low))

    def _is_doubted(self, verdict: Verdict) -> bool:
        is_dismissed = not verdict.stands(self._settings)
        return is_dismissed and verdict.claim.strength(Term.COUNTER) < 1

    def _summed_up(self, gaps: dict[Function, str | None], rate: float | None, usage: ModelUsage) -> ModelUsage:
        beyond = dict.fromkeys(self._schedule.beyond_k, f"it is not among the {self._settings.k} riskiest")
        reasons = {region: reason for region, reason in gaps.items() if reason}
        reasons |= {region: reason for region, reason in beyond.items() if region not in reasons}
        return replace(
            usage,
            reviewed=len(gaps.keys() - reasons.keys()),
            unreviewed=tuple(
                Unreviewed(r.module.path, r.module.source.line_of(r.span[0]), r.qualified_name, reason)
                for r, reason in reasons.items()
            ),
            ungrounded=usage.ungrounded + self._experts.ungrounded + self._sceptic.ungrounded,
            early_exit_rate=rate,
        )
