"""The report for a terminal: one diagnostic per finding, then a count of what was shown and what was not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from vulnagent.core.finding import Finding, Severity, Term
from vulnagent.core.report import Report
from vulnagent.reports import change, model, verification
from vulnagent.reports.diagnostic import SEVERITY_STYLES, Diagnostic
from vulnagent.reports.page import Medium, Page, counted

_MAX_STEPS = 6
_MAX_PATHS = 3


def render(
    report: Report,
    medium: Medium,
    *,
    show_low: bool = False,
    show_dismissed: bool = False,
    explain_command: str | None = None,
) -> str:
    """`explain_command` is offered to the reader at the end, if any finding was listed."""
    page = Page(medium)
    shown = [finding for finding in report.findings if show_low or finding.severity != Severity.LOW]
    hidden = [finding for finding in report.findings if not show_low and finding.severity == Severity.LOW]
    set_aside = {"dismissed": report.dismissed, "suppressed": report.suppressed}

    for finding in shown:
        _finding(page, finding)
    for status, findings in set_aside.items():
        for finding in findings if show_dismissed else ():
            _set_aside(page, finding, status)

    _total(page, report, shown, any_hidden=bool(hidden))
    if hidden:
        rules = _tally(finding.rule for finding in hidden)
        page.line(f"Hidden: {counted(len(hidden), 'low finding')} ({rules}); see --min-severity low.")
    if counts := [f"{len(findings):,} {status}" for status, findings in set_aside.items() if findings]:
        page.line(f"Set aside: {', '.join(counts)}", "." if show_dismissed else "; see --show-dismissed.")
    if report.known and not report.change:
        page.line(f"Left out: {counted(report.known, 'finding')} that the baseline has.")
    if report.change:
        change.verdict(page, report.change)
    model.summary(page, report)
    verification.summary(page, report)
    _skipped(page, report)
    for problem in report.problems:
        page.line((f"Incomplete: {problem}", "bold red"))
    if explain_command and (shown or (show_dismissed and counts)):
        page.line((f"For the evidence and the score behind a finding: {explain_command}", "dim"))
    return str(page)


def _finding(page: Page, finding: Finding) -> None:
    diagnostic = Diagnostic(page, finding)
    diagnostic.heading()
    diagnostic.spans(_MAX_STEPS)
    for evidence in finding.evidence:
        if evidence.term is Term.CONTEXT and evidence.agent == "semantic" and not evidence.from_model:
            diagnostic.note("cause", evidence.summary, evidence.location)
    diagnostic.doubts()
    verification.notes(diagnostic, finding)
    diagnostic.note("fix", finding.advice)
    diagnostic.identity()
    page.line()


def _set_aside(page: Page, finding: Finding, status: str) -> None:
    diagnostic = Diagnostic(page, finding)
    diagnostic.heading(status)
    diagnostic.spans(limit=2)
    if finding.dismissal:
        diagnostic.note("reason", finding.dismissal)
    if finding.score:
        terms = (f"{term.weight:+.2f} * {term.term} {term.value:.2f}" for term in finding.score)
        diagnostic.note("score", "  ".join(terms))
    diagnostic.identity()
    page.line()


def _total(page: Page, report: Report, shown: list[Finding], *, any_hidden: bool) -> None:
    files = counted(report.files, "file")
    if report.change:
        files = counted(report.change.files if report.complete else report.files, "changed file")
    noun = "new finding" if report.change or report.known else "finding"
    if report.change and not report.change.files and not report.findings and report.complete:
        page.line(("The change touches no source file that is eligible for analysis.", "bold"))
        return
    if shown:
        severities = sorted((finding.severity for finding in shown), key=lambda each: -each.rank)
        tally = ", ".join(f"{count:,} {severity}" for severity, count in Counter(severities).items())
        page.line((f"{counted(len(shown), noun)} ({tally}) in {files}.", SEVERITY_STYLES[severities[0]]))
        return
    nothing = f"No {noun}s above low severity" if any_hidden else f"No {noun}s"
    if report.complete:
        page.line((f"{nothing} in {files}.", "bold green"))
    else:
        page.line((f"{nothing} in the {files} that could be analysed.", "bold"))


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


def _tally(names: Iterable[str]) -> str:
    return ", ".join(f"{name}: {count:,}" for name, count in Counter(names).most_common())
