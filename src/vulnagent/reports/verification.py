"""What a text report says of the tests that were run."""

from __future__ import annotations

from vulnagent.core.finding import Finding
from vulnagent.core.report import Report
from vulnagent.reports.diagnostic import Diagnostic
from vulnagent.reports.page import Page


def notes(diagnostic: Diagnostic, finding: Finding) -> None:
    if finding.trial:
        diagnostic.note(finding.trial.result, finding.trial.reason)


def summary(page: Page, report: Report) -> None:
    if tried := [finding for finding in report.findings if finding.trial]:
        page.line(f"Confirmed: {sum(finding.verification == 'confirmed' for finding in tried)} of {len(tried)}.")
