"""The report as JSON, and back."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from vulnagent.core.finding import Finding
from vulnagent.core.report import Report
from vulnagent.memory.saved_report import SCHEMA_VERSION, load
from vulnagent.reports import tool
from vulnagent.reports.printable import as_json

__all__ = ["SCHEMA_VERSION", "load", "render"]


def render(report: Report, *, show_dismissed: bool = False, indent: int | None = 2) -> str:
    groups = {"findings": report.findings, "dismissed": report.dismissed, "suppressed": report.suppressed}
    listed = groups if show_dismissed else {"findings": report.findings}
    document = {
        "schema_version": SCHEMA_VERSION,
        "tool": {"name": tool.NAME, "version": tool.version()},
        "root": report.root,
        "files": report.files,
        "complete": report.complete,
        "counts": {name: len(group) for name, group in groups.items()},
        **{name: [_finding(finding) for finding in group] for name, group in listed.items()},
        "known": report.known,
        "change": asdict(report.change) if report.change else None,
        "skipped": [asdict(skipped) for skipped in report.skipped],
        "warnings": report.warnings,
        "stages": [asdict(stage) for stage in report.stages],
        "problems": report.problems,
        "model": asdict(report.model) if report.model else None,
    }
    return as_json(document, indent)


def _finding(finding: Finding) -> dict[str, Any]:
    heading = {"id": finding.id, "rule": finding.rule, "path": finding.path, "line": finding.line}
    return heading | asdict(finding)
