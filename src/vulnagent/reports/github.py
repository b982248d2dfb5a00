"""The report as workflow commands, which GitHub Actions shows as annotations on the code."""

from __future__ import annotations

from collections import Counter

from vulnagent.core.finding import Finding, Severity
from vulnagent.core.report import Report
from vulnagent.reports import summary, tool
from vulnagent.reports.diagnostic import identity, labelled_steps, remarks
from vulnagent.reports.page import Medium
from vulnagent.reports.printable import printable, shorten
from vulnagent.reports.view import View

MAX_MESSAGE = 4096
SHOWN_PER_LEVEL = 10
"""How many annotations of each level GitHub shows for a step. The rest are only in the log."""

_LEVELS = {Severity.LOW: "notice", Severity.MEDIUM: "warning", Severity.HIGH: "error", Severity.CRITICAL: "error"}
_LONGEST_LINE = 400
_LONGEST_TITLE = 200
_MOST_STEPS = 6
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def render(report: Report, medium: Medium, view: View) -> str:
    annotations: list[tuple[str, dict[str, object], list[str]]] = []
    # What concerns the whole scan comes first, so that it is among those shown.
    if gaps := summary.gaps(report):
        annotations.append(("error", {"title": f"{tool.NAME}: the scan is incomplete"}, gaps))
    if report.change and (added := report.change.suppressions):
        annotations.append(("warning", {"title": f"{tool.NAME}: the change adds suppressions"}, list(added)))
    for status, finding in view.listed(report):
        level = "notice" if status else _LEVELS[finding.severity]
        annotations.append((level, _properties(status, finding), _message(finding)))

    lines = [_command(*annotation, medium.encoding) for annotation in annotations]
    closing = [summary.headline(report, view)[0], *summary.tallies(report, view)]
    if max(Counter(level for level, _, _ in annotations).values(), default=0) > SHOWN_PER_LEVEL:
        closing.append(f"GitHub shows the first {SHOWN_PER_LEVEL} annotations of each level; this log has them all.")
    return "".join(f"{line}\n" for line in (*lines, *(printable(each, medium.encoding) for each in closing)))


def _properties(status: str, finding: Finding) -> dict[str, object]:
    location = finding.location
    line, column = max(location.line, 1), max(location.column, 1)
    place: dict[str, object] = {"file": location.path, "line": line, "endLine": max(location.end_line, line)}
    # GitHub takes columns only within one line, and counts the last one in.
    if location.end_line <= line:
        place |= {"col": column, "endColumn": max(location.end_column - 1, column)}
    return place | {"title": shorten(f"{status} {finding.severity}[{finding.rule}]".lstrip(), _LONGEST_TITLE)}


def _message(finding: Finding) -> list[str]:
    """It names the place again, since the log shows none of an annotation's properties."""
    steps = [f"{step.location.path}:{step.location.line}: {step.note}".rstrip(": ") for step in labelled_steps(finding)]
    if len(steps) > _MOST_STEPS + 1:
        steps[_MOST_STEPS // 2 : -_MOST_STEPS // 2] = [f"... {len(steps) - _MOST_STEPS} more steps"]
    return [
        finding.message,
        *(f"  {step}" for step in steps),
        *([f"fix: {finding.advice}"] if finding.advice else []),
        f"id: {identity(finding, finding.id)}",
        *(f"{label}: {text}" for label, text in remarks(finding)),
    ]


def _command(level: str, properties: dict[str, object], lines: list[str], encoding: str) -> str:
    fields = (f"{name}={printable(str(value), encoding).translate(_IN_PROPERTY)}" for name, value in properties.items())
    message = "\n".join(printable(shorten(line, _LONGEST_LINE), encoding) for line in lines)
    return f"::{level} {','.join(fields)}::{shorten(message, MAX_MESSAGE).translate(_IN_MESSAGE)}"
