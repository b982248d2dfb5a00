"""The result of a scan."""

from __future__ import annotations

from dataclasses import dataclass, field

from vulnagent.core.change import Change
from vulnagent.core.finding import Finding, Severity
from vulnagent.core.model import ModelUsage


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file that was not analysed."""

    path: str
    reason: str
    incomplete: bool = False
    """True when it should have been; False when a stated policy leaves it out."""


@dataclass(frozen=True, slots=True)
class StageRun:
    name: str
    ran: bool
    seconds: float = 0.0
    tokens: int = 0
    """Tokens sent to a model."""
    counts: dict[str, int] = field(default_factory=dict)
    cost: float = 0.0
    """What those tokens cost, in US dollars."""


@dataclass(frozen=True, slots=True)
class Report:
    root: str
    files: int
    """How many files were analysed."""
    findings: tuple[Finding, ...] = ()
    """Most severe first, then by path and line."""
    dismissed: tuple[Finding, ...] = ()
    """Under the confidence threshold."""
    suppressed: tuple[Finding, ...] = ()
    """Silenced by a comment in the code, or by a triage decision."""
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[str, ...] = ()
    stages: tuple[StageRun, ...] = ()
    problems: tuple[str, ...] = ()
    """Why a stage that was asked for did not finish."""
    model: ModelUsage | None = None
    known: int = 0
    """How many findings were left out because the baseline, or the code before the change, has them."""
    change: Change | None = None

    @property
    def complete(self) -> bool:
        return not self.problems and not any(skipped.incomplete for skipped in self.skipped)

    def exit_code(self, fail_on: Severity = Severity.MEDIUM) -> int:
        if not self.complete:
            return 3
        return int(any(finding.severity.rank >= Severity(fail_on).rank for finding in self.findings))
