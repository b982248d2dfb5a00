"""The report as JSON, and back."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Finding
from vulnagent.core.report import Report
from vulnagent.reports import tool

SCHEMA_VERSION = 1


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
        "skipped": [asdict(skipped) for skipped in report.skipped],
        "warnings": report.warnings,
        "stages": [asdict(stage) for stage in report.stages],
        "problems": report.problems,
        "model": asdict(report.model) if report.model else None,
    }
    return json.dumps(document, indent=indent) + "\n"


def load(file: Path) -> Report:
    try:
        document = json.loads(file.read_bytes())
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{file}: not valid JSON: {error}") from error

    if not isinstance(document, dict) or "schema_version" not in document:
        raise UsageError(f"{file}: not a report of `vulnagent scan --format json`")
    if (version := document["schema_version"]) != SCHEMA_VERSION:
        raise UsageError(f"{file}: schema_version is {version!r}, and this program reads {SCHEMA_VERSION}")
    try:
        return TypeAdapter(Report).validate_python(document)
    except ValidationError as error:
        fault = error.errors()[0]
        raise UsageError(f"{file}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error


def _finding(finding: Finding) -> dict[str, Any]:
    heading = {"id": finding.id, "rule": finding.rule, "path": finding.path, "line": finding.line}
    return heading | asdict(finding)
