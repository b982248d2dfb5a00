"""How much of a report a person is shown."""

from __future__ import annotations

from dataclasses import dataclass

from vulnagent.core.finding import Finding, Severity
from vulnagent.core.report import Report


@dataclass(frozen=True, slots=True)
class View:
    show_low: bool = False
    show_dismissed: bool = False
    explain_command: str | None = None
    """Offered to the reader, if the report was kept for `explain`."""

    def shown(self, report: Report) -> list[Finding]:
        return [finding for finding in report.findings if self.show_low or finding.severity != Severity.LOW]

    def hidden(self, report: Report) -> list[Finding]:
        return [] if self.show_low else [finding for finding in report.findings if finding.severity == Severity.LOW]

    def listed(self, report: Report) -> list[tuple[str, Finding]]:
        """Each finding to list, after its status: empty, `dismissed` or `suppressed`."""
        aside = {"dismissed": report.dismissed, "suppressed": report.suppressed} if self.show_dismissed else {}
        return [(status, each) for status, group in {"": self.shown(report), **aside}.items() for each in group]
