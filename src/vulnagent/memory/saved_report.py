"""Reads a JSON report back, as a baseline or to look a finding up."""

from __future__ import annotations

import json
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Finding
from vulnagent.core.report import Report
from vulnagent.workspace.files import Unreadable, decode

SCHEMA_VERSION = 1
_MOST_CANDIDATES = 5


def load(file: Path) -> Report:
    try:
        document = json.loads(decode(file.read_bytes()))
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}") from error
    except (Unreadable, ValueError, RecursionError) as error:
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


def find(report: Report, prefix: str) -> Finding:
    """By its id, or a unique start of that."""
    everything = (*report.findings, *report.dismissed, *report.suppressed)
    matches = [finding for finding in everything if prefix and finding.id.startswith(prefix)]
    if not matches:
        raise UsageError(f"the report of {report.root} has no finding with the id {prefix!r}")
    if len(matches) > 1:
        some = ", ".join(finding.id for finding in matches[:_MOST_CANDIDATES])
        raise UsageError(f"{len(matches)} ids start with {prefix!r}, such as {some}")
    return matches[0]
