"""The report for a pull-request comment or a job summary."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from vulnagent.core.finding import Finding
from vulnagent.core.report import Report
from vulnagent.reports import change, model, summary, tool, verification
from vulnagent.reports.diagnostic import Diagnostic, identity, remarks
from vulnagent.reports.inline import cell, code, fenced, prose
from vulnagent.reports.page import Medium, Page, counted
from vulnagent.reports.rules import title_of
from vulnagent.reports.view import View

MAX_BYTES = 65_000
"""GitHub refuses a comment of over 65,536 characters. This leaves room for a marker or a link."""

_MOST_ROWS = 100
_MOST_UNFOLDED = 3
_MOST_SENTENCES = 10
_MOST_STEPS = 6


def render(report: Report, medium: Medium, view: View) -> str:
    entries = view.listed(report)
    rows, details = entries[:_MOST_ROWS], [_section(*entry) for entry in entries[:_MOST_ROWS]]
    sentences = _MOST_SENTENCES
    while True:
        blocks = (
            *_opening(report, view, sentences),
            *_table(rows, len(entries)),
            *_details(details, len(entries)),
            *_closing(report, view, sentences),
        )
        text = ("\n\n".join(blocks) + "\n").encode(medium.encoding, "backslashreplace").decode(medium.encoding)
        if len(text.encode()) <= MAX_BYTES or not sentences:
            return text
        # The least severe come last, and a row says more for its size than a section does.
        if details:
            details.pop()
        elif len(rows) > _MOST_SENTENCES:
            rows.pop()
        else:
            sentences -= 1
            rows = rows[:sentences]


def description(finding: Finding) -> str:
    """Its flow and the remarks on it."""
    page = Page(Medium())
    Diagnostic(page, finding).spans(_MOST_STEPS, name_file=True)
    notes = (f"- **{label.capitalize()}:** {prose(text)}" for label, text in remarks(finding))
    return "\n\n".join(filter(None, (f"**Flaw:** {prose(finding.message)}", fenced(str(page)), "\n".join(notes))))


def _opening(report: Report, view: View, most: int) -> Iterator[str]:
    yield f"## {tool.NAME}"
    yield f"**{summary.headline(report, view)[0]}**"
    if gaps := summary.gaps(report):
        yield "**The scan is incomplete**, so flaws may have been missed:"
        yield _bullets("Error", gaps, most)


def _table(rows: Sequence[tuple[str, Finding]], total: int) -> Iterator[str]:
    if rows:
        lines = ["| Severity | Finding | Where | Confidence |", "|---|---|---|--:|"]
        for status, finding in rows:
            cells = _severity(status, finding), _title(finding), _place(finding), f"{finding.confidence:.2f}"
            lines.append(f"| {' | '.join(map(cell, cells))} |")
        yield "\n".join(lines)
    if total > len(rows):
        yield f"{total - len(rows):,} more did not fit; the HTML and JSON reports have them all."


def _details(sections: Sequence[str], total: int) -> Iterator[str]:
    is_folded = sections and total > _MOST_UNFOLDED
    if is_folded:
        which = f"the first {counted(len(sections), 'finding')}" if len(sections) < total else "each finding"
        yield f"<details><summary>The code and the fix for {which}</summary>"
    yield from sections
    if is_folded:
        yield "</details>"


def _section(status: str, finding: Finding) -> str:
    heading = f"### {_severity(status, finding)}: {_title(finding)} at {_place(finding)}"
    fix = [f"**Fix:** {prose(finding.advice)}"] if finding.advice and not status else []
    footer = f"Rule {code(finding.rule)}, id {identity(finding, code(finding.id))}."
    return "\n\n".join((heading, description(finding), *fix, footer))


def _closing(report: Report, view: View, most: int) -> Iterator[str]:
    if report.change:
        page = Page(Medium())
        change.risk(page, report.change)
        if str(page) and most:
            yield fenced(str(page))
    if cautions := summary.cautions(report):
        yield _bullets("Warning", cautions[::-1] if report.change else cautions, most)
    skipped = sum(not each.incomplete for each in report.skipped)
    notes = [*summary.tallies(report, view), *model.sentences(report), *filter(None, [verification.sentence(report)])]
    yield from map(prose, notes + ([f"Skipped by policy: {counted(skipped, 'path')}."] if skipped else []))


def _bullets(label: str, sentences: Sequence[str], most: int) -> str:
    more = [f"- and {len(sentences) - most:,} more"] if len(sentences) > most else []
    return "\n".join([*(f"- {label}: {prose(sentence)}" for sentence in sentences[:most]), *more])


def _severity(status: str, finding: Finding) -> str:
    return f"{status} {finding.severity}".strip().capitalize()


def _title(finding: Finding) -> str:
    return prose(title_of(finding))


def _place(finding: Finding) -> str:
    return code(f"{finding.path}:{finding.line}")
