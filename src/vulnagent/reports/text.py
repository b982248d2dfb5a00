"""The report for a terminal: one diagnostic per finding, then a count of what was shown and what was not."""

from __future__ import annotations

from vulnagent.core.finding import Finding
from vulnagent.core.report import Report
from vulnagent.reports import change, model, summary, verification
from vulnagent.reports.diagnostic import Diagnostic, remarks
from vulnagent.reports.page import Medium, Page, counted
from vulnagent.reports.view import View

_MAX_STEPS = 6
_MAX_PATHS = 3


def render(report: Report, medium: Medium, view: View) -> str:
    page, entries = Page(medium), view.listed(report)
    for status, finding in entries:
        _finding(page, finding, status)

    page.line(summary.headline(report, view))
    for sentence in summary.tallies(report, view):
        page.line(sentence)
    if report.change:
        change.verdict(page, report.change)
    model.summary(page, report)
    verification.summary(page, report)
    _skipped(page, report)
    for problem in report.problems:
        page.line((f"Incomplete: {problem}", "bold red"))
    if view.explain_command and entries:
        page.line((f"For the evidence and the score behind a finding: {view.explain_command}", "dim"))
    return str(page)


def _finding(page: Page, finding: Finding, status: str) -> None:
    diagnostic = Diagnostic(page, finding)
    diagnostic.heading(status)
    diagnostic.spans(2 if status else _MAX_STEPS)
    for label, text in remarks(finding, page.medium.encoding):
        diagnostic.note(label, text)
    if status:
        terms = (f"{term.weight:+.2f} * {term.term} {term.value:.2f}" for term in finding.score)
        diagnostic.note("score", "  ".join(terms))
    else:
        diagnostic.note("fix", finding.advice)
    diagnostic.identity()
    page.line()


def _skipped(page: Page, report: Report) -> None:
    by_policy = [skipped for skipped in report.skipped if not skipped.incomplete]
    if by_policy:
        page.line(f"Skipped: {counted(len(by_policy), 'path')}.")
    for reason in sorted({skipped.reason for skipped in by_policy}):
        paths = [skipped.path for skipped in by_policy if skipped.reason == reason]
        more = f" and {len(paths) - _MAX_PATHS:,} more" if len(paths) > _MAX_PATHS else ""
        page.line((f"  {reason}: {', '.join(paths[:_MAX_PATHS])}{more}", "dim"))
    if missed := [skipped for skipped in report.skipped if skipped.incomplete]:
        page.line((f"Incomplete: {counted(len(missed), 'path')} could not be analysed.", "bold red"))
        for skipped in missed:
            page.line(f"  {skipped.path}: {skipped.reason}")
