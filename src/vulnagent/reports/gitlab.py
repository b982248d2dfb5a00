"""The report as a GitLab SAST report. GitLab drops one that its schema does not accept."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from vulnagent.core.finding import Finding
from vulnagent.core.report import Report
from vulnagent.reports import summary, tool
from vulnagent.reports.diagnostic import identity
from vulnagent.reports.inline import code, prose
from vulnagent.reports.markdown import description
from vulnagent.reports.printable import as_json, printable, shorten
from vulnagent.reports.rules import cwe_page, title_of
from vulnagent.reports.view import View

SCHEMA_VERSION = "15.0.4"
MAX_NAME = 255
MAX_SOLUTION = 7000

_TIME = "%Y-%m-%dT%H:%M:%S"
_LONGEST_LINE = 1000

_Object = dict[str, Any]


def render(report: Report, *, show_dismissed: bool = False) -> str:
    entries = View(show_low=True, show_dismissed=show_dismissed).listed(report)
    vulnerabilities = [_vulnerability(status, finding) for status, finding in entries]
    return as_json({"version": SCHEMA_VERSION, "scan": _scan(report), "vulnerabilities": vulnerabilities}, indent=2)


def _scan(report: Report) -> _Object:
    program = {"id": "vulnagent-x", "name": tool.NAME, "version": tool.version(), "vendor": {"name": tool.NAME}}
    end = datetime.now(UTC)
    start = end - timedelta(seconds=sum(stage.seconds for stage in report.stages))
    messages = {"fatal": summary.gaps(report), "warn": summary.cautions(report)}
    return {
        "analyzer": program,
        "scanner": program,
        "type": "sast",
        "start_time": start.strftime(_TIME),
        "end_time": end.strftime(_TIME),
        "status": "success" if report.complete else "failure",
        "messages": [{"level": level, "value": printable(text)} for level in messages for text in messages[level]],
    }


def _vulnerability(status: str, finding: Finding) -> _Object:
    """GitLab renders `description` and `solution` as Markdown."""
    rule, line = shorten(printable(finding.rule), MAX_NAME), max(finding.line, 1)
    identifiers = [{"type": "vulnagent_rule", "name": rule, "value": rule}]
    if cwe := finding.cwe:
        identifiers.append({"type": "cwe", "name": f"CWE-{cwe}", "value": str(cwe), "url": cwe_page(cwe)})
    # A name that is not UTF-8 holds surrogates, which GitLab's database would refuse.
    file = finding.path.encode(errors="backslashreplace").decode()
    vulnerability = {
        "id": str(uuid5(NAMESPACE_OID, f"vulnagent-x:{printable(finding.id)}")),
        "name": shorten(printable(title_of(finding)), MAX_NAME),
        "description": f"{description(finding)}\n\nId {identity(finding, code(finding.id))}.",
        "severity": finding.severity.capitalize(),
        "identifiers": identifiers,
        "location": {"file": file, "start_line": line, "end_line": max(finding.location.end_line, line)}
        | ({"method": printable(finding.function)} if finding.function else {}),
        "raw_source_code_extract": printable(shorten(finding.location.text.strip(), _LONGEST_LINE)),
    }
    if finding.advice:
        vulnerability["solution"] = shorten(prose(finding.advice), MAX_SOLUTION)
    if status:
        reason = printable(f"{status}: {finding.dismissal or 'no reason was given'}")
        flag = {"type": "flagged-as-likely-false-positive", "origin": tool.NAME, "description": reason}
        vulnerability["flags"] = [flag]
    return vulnerability
