"""Turns each judged alert into a finding, under its own rule and CWE."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from vulnagent.analysis.claim import Claim, doubt, proof, vote
from vulnagent.analysis.grounds import digest, normalised
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import TRIAGED, Finding, Fingerprints, Review
from vulnagent.core.settings import Settings
from vulnagent.core.source import Location
from vulnagent.fusion import Verdict, Verdicts, confidence_of, score
from vulnagent.fusion.masking import Mask
from vulnagent.fusion.redaction import suspected
from vulnagent.memory import matching
from vulnagent.memory.triage import Decision
from vulnagent.pipeline.audit import Audit
from vulnagent.workflows.review.alerts import Alert
from vulnagent.workflows.review.judging import Judge
from vulnagent.workflows.review.search import Unsure

_ANOTHERS_WORD = 0.6
"""`E_stat` for an alert that the analysis has not proved."""
_ABOUT_SECRETS = {259, 321, 798}
_QUOTED = re.compile(r"""(['"])(.+?)\1""")


class Case(NamedTuple):
    alert: Alert
    path: str
    place: Site | str
    """Its code, or why that could not be looked at."""


def sort_out(
    cases: Sequence[Case], judge: Judge, audit: Audit, settings: Settings, decisions: Sequence[Decision]
) -> Verdicts:
    ordered = sorted(
        cases, key=lambda c: (c.path, c.alert.region.start_line, c.alert.region.start_column, c.alert.rule)
    )
    mask, twins, findings = Mask(_secrets(cases, audit)), Counter[str](), list[Finding]()
    for case in ordered:
        audit.progress("Reviewing", len(findings), len(cases))
        finding = _judged(case, judge, audit)
        code, basis = _code(case, mask)
        twins[key := digest(finding.rule, finding.path, finding.function, code)] += 1
        marks = Fingerprints(digest(finding.rule, code), basis=(basis, *finding.fingerprints.basis))
        findings.append(mask.finding(replace(finding, id=digest(key, str(twins[key])), fingerprints=marks)))

    partners, result = matching.decisions(decisions, findings).partners, Verdicts()
    least = settings.min_severity.rank if settings.min_severity else 0
    for finding in sorted((f for f in findings if f.severity.rank >= least), key=lambda f: -f.severity.rank):
        decision = partners.get(finding.id)
        if finding.review and finding.review.outcome == "refuted":
            result.dismissed.append(replace(finding, dismissal=finding.review.reason))
        elif decision and decision.decision != "confirmed" and matching.holds(decision, finding):
            ruling = f"{TRIAGED} {decision.decision} on {decision.date:%Y-%m-%d}: {decision.reason}"
            result.suppressed.append(replace(finding, dismissal=ruling))
        else:
            (result.suppressed if finding.dismissal else result.reported).append(finding)
    return result


def _judged(case: Case, judge: Judge, audit: Audit) -> Finding:
    alert, site = case.alert, case.place
    line, column = max(alert.region.start_line, 1), max(alert.region.start_column, 1)
    finding = Finding(
        id="",
        rule=alert.rule,
        cwe=alert.cwes[0] if alert.cwes else 0,
        severity=alert.severity,
        confidence=audit.settings.tau_low,
        message=alert.message,
        advice="",
        location=Location(case.path, line, column, line, column),
        function="",
        dismissal=f"{alert.tool}'s log says that it is suppressed" if alert.is_suppressed else None,
    )
    if isinstance(site, str):
        return replace(finding, review=Review(alert.tool, "undecided", site, alert.title))
    finding = replace(finding, location=site.locate(), function=site.function.qualified_name)

    if verdict := judge.support(site, alert.cwes):
        claim = verdict.claim
        ours = _as_in_a_scan(verdict, audit)
        silenced = finding.dismissal or (claim.suppression and claim.suppression.reason) or claim.settled or None
        review = Review(alert.tool, "supported", f"{ours.rule}: {ours.message}", alert.title)
        ours = replace(ours, rule=alert.rule, cwe=finding.cwe or ours.cwe, message=alert.message, dismissal=silenced)
        return replace(ours, location=finding.location, function=finding.function, review=review)

    case_for = (
        proof(alert.tool, _ANOTHERS_WORD, f"{alert.tool} reports it", site),
        vote(alert.tool, 1, "it makes the case"),
    )
    claim = Claim(alert.rule, site, alert.message, case_for)
    try:
        refutation = judge.refute(site, alert.cwes)
    except Unsure as unsure:
        claim = claim.adding(doubt(0, unsure.reason, unsure.site))
        review = Review(alert.tool, "undecided", unsure.reason, alert.title)
    else:
        claim = claim.adding(*refutation.evidence, vote("sceptic", 0, "it has refuted the alert"))
        review = Review(alert.tool, "refuted", refutation.evidence[0].summary, alert.title)
        if refutation.defended:
            finding = replace(finding, flow=_as_in_a_scan(audit.judge(refutation.defended), audit).flow)
    claim, context = audit.context.expand(claim)
    terms = score(claim, audit.settings)
    return replace(
        finding, confidence=confidence_of(terms), evidence=claim.evidence, score=terms, context=context, review=review
    )


def _code(case: Case, mask: Mask) -> tuple[str, str]:
    """What the finding's id comes from, and the hash of the code that a triage decision about it rests on."""
    if isinstance(site := case.place, str):
        words = mask.text(case.alert.region.snippet.text.strip() or case.alert.message)
        return words, digest(words)
    function = site.function
    whole = Site(function, function.span) if function.parent else site
    return normalised(mask.text(site.text()), function.module), digest(
        normalised(mask.text(whole.text()), function.module)
    )


def _as_in_a_scan(verdict: Verdict, audit: Audit) -> Finding:
    return Verdicts.of([verdict], (), audit.settings).all[0]


def _secrets(cases: Sequence[Case], audit: Audit) -> Iterator[str]:
    """Other scanners quote the secrets that they find."""
    yield from audit.panel.all_secrets
    for alert, _, place in cases:
        line = place.locate().text if isinstance(place, Site) else ""
        yield from suspected(f"{alert.message}\n{line}")
        if _ABOUT_SECRETS.intersection(alert.cwes):
            yield from (match[2] for match in _QUOTED.finditer(alert.message))
