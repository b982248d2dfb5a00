"""A finding, and the evidence behind it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from vulnagent.core.source import Location
from vulnagent.core.verification import Trial, Verification

TRIAGED = "triaged as"
"""How a sentence about a triage decision starts."""
GOES_WRONG = "it goes wrong here"
"""The last note of a flow that tells a hazard's history, and so has neither a source nor a sink."""


class Severity(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"

    @property
    def rank(self) -> int:
        return list(Severity).index(self)


class Term(StrEnum):
    """The terms of the fused score, named as in the paper."""

    RISK = "Risk0"
    STATIC = "E_stat"
    CONTEXT = "E_ctx"
    AGREEMENT = "E_agt"
    DYNAMIC = "E_dyn"
    COUNTER = "E_ctr"


@dataclass(frozen=True, slots=True)
class Evidence:
    """One observation, and the term of the score that it feeds.

    Counter-evidence of strength 0 is a refutation that the Sceptic tried and that failed.
    """

    term: Term
    agent: str
    strength: float
    summary: str
    location: Location | None = None
    from_model: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    """One place on the way from a source to a sink."""

    location: Location
    note: str


@dataclass(frozen=True, slots=True)
class ScoreTerm:
    """The score is the sum of `weight * value`; counter-evidence has a negative weight."""

    term: Term
    value: float
    weight: float


@dataclass(frozen=True, slots=True)
class ContextItem:
    """Code that the Context Agent chose to show beside a region."""

    relation: str
    name: str
    location: Location
    relevance: float
    tokens: int


@dataclass(frozen=True, slots=True)
class Fingerprints:
    """Hashes by which a later scan knows a finding again."""

    code: str = ""
    """Of its rule and code, wherever that stands."""
    sources: tuple[str, ...] = ()
    """`CODE:PLACE` for each source that reaches it unrefuted."""
    basis: tuple[str, ...] = ()
    """Of the code that a decision about it rests on, for each way to it."""


@dataclass(frozen=True, slots=True)
class Review:
    """What `review` made of another scanner's alert."""

    tool: str
    outcome: Literal["supported", "refuted", "undecided"]
    reason: str
    title: str = ""
    """The rule's own short description."""


@dataclass(frozen=True, slots=True)
class Finding:
    id: str
    rule: str
    cwe: int
    """0 if another scanner gave none."""
    severity: Severity
    confidence: float
    message: str
    """One sentence about this flaw."""
    advice: str
    """The safe alternative."""
    location: Location
    function: str
    evidence: tuple[Evidence, ...] = ()
    flow: tuple[Step, ...] = ()
    """Source first and sink last. Empty when the flaw is not a flow."""
    score: tuple[ScoreTerm, ...] = ()
    context: tuple[ContextItem, ...] = ()
    escalated: bool = False
    """Whether it fell between the thresholds and had the wider review."""
    disputed: bool = False
    """A model argued against it. The argument is among the evidence."""
    verification: Verification = "not-run"
    trial: Trial | None = None
    """The test behind `verification`."""
    dismissal: str | None = None
    """Why it is not reported, for a dismissed or suppressed finding."""
    fingerprints: Fingerprints = Fingerprints()
    review: Review | None = None

    @property
    def path(self) -> str:
        return self.location.path

    @property
    def line(self) -> int:
        return self.location.line
