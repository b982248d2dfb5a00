"""A possible flaw, as it passes from the agents to fusion."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from vulnagent.analysis.hazard import Hazard
from vulnagent.analysis.ir import Function, Suppression
from vulnagent.analysis.summary import Sink, Summary
from vulnagent.analysis.taint import Site, Taint
from vulnagent.core.finding import Evidence, Fingerprints, Severity, Term
from vulnagent.core.verification import Trial
from vulnagent.knowledge.catalogue import weaknesses


@dataclass(frozen=True, slots=True)
class Claim:
    rule: str
    site: Site
    message: str
    evidence: tuple[Evidence, ...]
    severity: Severity | None = None
    """None is the rule's own."""
    sink: Sink | None = None
    taint: Taint | None = None
    origin: Summary | None = None
    """For a flow: the summary in which its source became known."""
    flaw: Hashable = None
    """Claims of one rule that share this are one flaw with one fix, and give one finding."""
    secrets: tuple[str, ...] = ()
    """Text that no report may show."""
    hazard: Hazard | None = None
    disputed: bool = False
    trial: Trial | None = None
    id: str = ""
    """Given while all its twins are still in sight."""
    fingerprints: Fingerprints = field(default_factory=Fingerprints)
    settled: str = ""
    """The triage decision that silences it."""

    @property
    def steps(self) -> list[tuple[Site, str]]:
        """What leads up to it, in order."""
        if self.hazard:
            return list(self.hazard.steps)
        return self.taint.trace.steps() if self.taint and self.taint.trace else []

    @property
    def functions(self) -> list[Function]:
        """Those that it runs through."""
        origin = self.hazard.origin if self.hazard else self.origin and self.origin.function
        sites = (*(site for site, _ in self.steps), self.site)
        return list(
            dict.fromkeys([*([origin] if origin and origin.blocks else ()), *(site.function for site in sites)])
        )

    @property
    def effective_severity(self) -> Severity:
        return self.severity or weaknesses()[self.rule].severity

    @property
    def suppression(self) -> Suppression | None:
        """The comment that silences it."""
        comments, start = self.site.function.module.suppressions, self.site.span[0]
        return next((c for c in comments if self.rule in c.rules and c.span[0] <= start < c.span[1]), None)

    def strength(self, term: Term) -> float:
        return max((item.strength for item in self.evidence if item.term is term), default=0.0)

    def adding(self, *evidence: Evidence) -> Claim:
        return replace(self, evidence=self.evidence + evidence)


def proof(agent: str, strength: float, summary: str, site: Site | None = None) -> Evidence:
    return Evidence(Term.STATIC, agent, strength, summary, site.locate() if site else None)


def support(agent: str, strength: float, summary: str, site: Site | None = None) -> Evidence:
    return Evidence(Term.CONTEXT, agent, strength, summary, site.locate() if site else None)


def doubt(strength: float, summary: str, site: Site | None = None) -> Evidence:
    return Evidence(Term.COUNTER, "sceptic", strength, summary, site.locate() if site else None)


def vote(agent: str, strength: float, summary: str) -> Evidence:
    return Evidence(Term.AGREEMENT, agent, strength, summary)
