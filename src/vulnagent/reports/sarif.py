"""The report as SARIF 2.1.0, within the limits of GitHub code scanning: one bad field rejects an upload."""

from __future__ import annotations

import gzip
import os
from typing import Any
from urllib.parse import quote

from vulnagent.core.finding import TRIAGED, Evidence, Finding, Severity, Step
from vulnagent.core.report import Report
from vulnagent.core.source import Location
from vulnagent.reports import summary, tool
from vulnagent.reports.inline import prose
from vulnagent.reports.printable import as_json, printable, shorten
from vulnagent.reports.rules import title_of, weakness_of

MAX_RESULTS = 25_000
MAX_GZIPPED_BYTES = 10_000_000
MAX_FLOW_LOCATIONS = 10_000
MAX_DESCRIPTION = 1024

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {
    Severity.LOW: "note",
    Severity.MEDIUM: "warning",
    Severity.HIGH: "error",
    Severity.CRITICAL: "error",
}
_SCORES = {Severity.LOW: "3.0", Severity.MEDIUM: "5.5", Severity.HIGH: "8.0", Severity.CRITICAL: "9.5"}

_Object = dict[str, Any]


def render(report: Report, *, show_dismissed: bool = False) -> str:
    entries: list[tuple[Finding, str | None]] = [(finding, None) for finding in report.findings]
    if show_dismissed:
        triaged = {finding.id for finding in report.suppressed if (finding.dismissal or "").startswith(TRIAGED)}
        entries += [(finding, "external" if finding.id in triaged else "inSource") for finding in report.suppressed]
        entries += [(finding, "external") for finding in report.dismissed]

    # The most severe come first, so a log that is too large loses the least by losing its end.
    kept = min(len(entries), MAX_RESULTS)
    while True:
        run = _run(report, entries[:kept], left_out=len(entries) - kept)
        text = as_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)
        if not kept or len(gzip.compress(text.encode(), compresslevel=6)) <= MAX_GZIPPED_BYTES:
            return text
        kept = kept * 3 // 4


def _run(report: Report, entries: list[tuple[Finding, str | None]], left_out: int) -> _Object:
    # GitHub takes an alert's severity from its rule, so a rule has that of its worst finding.
    worst: dict[str, Finding] = {}
    for finding, _ in entries:
        worst.setdefault(finding.rule, finding)
    names = sorted(worst)
    rules = [_rule(worst[name]) for name in names]
    return {
        "tool": {"driver": {"name": tool.NAME, "version": tool.version(), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [_invocation(report, left_out)],
        "results": [_result(finding, names.index(finding.rule), kind) for finding, kind in entries],
    } | ({"properties": {"risk": report.change.risk, "fixed": report.change.fixed}} if report.change else {})


def _rule(worst: Finding) -> _Object:
    tags = ["security", f"external/cwe/cwe-{worst.cwe:03}"] if worst.cwe else ["security"]
    return {
        "id": worst.rule,
        **_descriptions(worst),
        "defaultConfiguration": {"level": _LEVELS[worst.severity]},
        "properties": {"tags": tags, "security-severity": _SCORES[worst.severity]},
    }


def _descriptions(finding: Finding) -> _Object:
    if (weakness := weakness_of(finding)) is None:
        origin = f"A rule of {finding.review.tool if finding.review else 'another scanner'}: {title_of(finding)}"
        return {
            "shortDescription": _message(title_of(finding)),
            "fullDescription": _message(origin),
            "help": _message(origin) | {"markdown": prose(origin)},
        }
    reasons = f"{weakness.what} {weakness.why}"
    examples = f"Flawed:\n\n```\n{weakness.bad.rstrip()}\n```\n\nBetter:\n\n```\n{weakness.better.rstrip()}\n```"
    return {
        "name": weakness.rule.title().replace("-", ""),
        "shortDescription": {"text": shorten(weakness.title, MAX_DESCRIPTION)},
        "fullDescription": {"text": shorten(reasons, MAX_DESCRIPTION)},
        "help": {"text": f"{reasons} {weakness.advice}", "markdown": f"{reasons}\n\n{weakness.advice}\n\n{examples}"},
    }


def _result(finding: Finding, rule_index: int, suppression: str | None) -> _Object:
    result: _Object = {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": _message(finding.message),
        "locations": [_location(finding.location)],
        "partialFingerprints": {"vulnagentId/v1": finding.id},
        "properties": {
            "id": finding.id,
            "severity": finding.severity,
            "confidence": finding.confidence,
            "disputed": finding.disputed,
            "verification": finding.verification,
            "evidence": [_evidence(evidence) for evidence in finding.evidence],
        },
    }
    if review := finding.review:
        said = {"tool": review.tool, "outcome": review.outcome, "reason": review.reason}
        result["properties"]["review"] = {name: shorten(printable(said[name]), MAX_DESCRIPTION) for name in said}
    if flow := finding.flow:
        steps = [*flow[:-1][: MAX_FLOW_LOCATIONS - 1], flow[-1]]
        result["codeFlows"] = [{"threadFlows": [{"locations": [_flow_location(step) for step in steps]}]}]
    if suppression:
        reason = {"justification": printable(finding.dismissal)} if finding.dismissal else {}
        result["suppressions"] = [{"kind": suppression, **reason}]
    return result


def _evidence(evidence: Evidence) -> _Object:
    return {
        "term": evidence.term,
        "agent": evidence.agent,
        "strength": evidence.strength,
        "summary": shorten(printable(evidence.summary), MAX_DESCRIPTION),
        "from_model": evidence.from_model,
    }


def _invocation(report: Report, left_out: int) -> _Object:
    notifications: list[_Object] = [
        {
            "level": "error",
            "message": _message(f"{skipped.path} was not analysed: {skipped.reason}"),
            "locations": [{"physicalLocation": {"artifactLocation": _artifact(skipped.path)}}],
        }
        for skipped in report.skipped
        if skipped.incomplete
    ]
    notifications += [{"level": "error", "message": _message(problem)} for problem in report.problems]
    warnings = summary.cautions(report)
    if left_out:
        warnings.append(f"{left_out} results were left out to fit GitHub's limits; the JSON report has them all")
    notifications += [{"level": "warning", "message": _message(warning)} for warning in warnings]
    return {"executionSuccessful": report.complete, "toolExecutionNotifications": notifications}


def _flow_location(step: Step) -> _Object:
    return {"location": _location(step.location) | ({"message": _message(step.note)} if step.note else {})}


def _location(location: Location) -> _Object:
    start = max(location.line, 1), max(location.column, 1)
    end = max((location.end_line, max(location.end_column, 1)), start)
    region = {"startLine": start[0], "startColumn": start[1], "endLine": end[0], "endColumn": end[1]}
    return {"physicalLocation": {"artifactLocation": _artifact(location.path), "region": region}}


def _artifact(path: str) -> _Object:
    return {"uri": quote(os.fsencode(path)), "uriBaseId": "%SRCROOT%"}


def _message(text: str) -> _Object:
    """In SARIF `{0}` is a placeholder and `[text](target)` a link, and quoted code must become neither."""
    plain = shorten(printable(text), MAX_DESCRIPTION)
    return {"text": plain.replace("{", "{{").replace("}", "}}").replace("](", "] (")}
