"""How a command hands over its report."""

from __future__ import annotations

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from vulnagent.cli import stderr
from vulnagent.core.finding import Severity
from vulnagent.core.report import Report
from vulnagent.core.settings import Settings
from vulnagent.memory import last_report
from vulnagent.reports import json, model
from vulnagent.reports.outputs import Output, write_outputs
from vulnagent.reports.view import View
from vulnagent.workspace.root import find_root


def publish(
    report: Report,
    outputs: Sequence[Output],
    root: Path,
    settings: Settings,
    *,
    show_dismissed: bool,
    show_low: bool = False,
) -> int:
    """Prints the warnings, keeps the report for `explain`, writes every output, and returns the exit code."""
    for warning in report.warnings:
        stderr.warning(warning)
    if not any(output.format == "text" and output.is_printed for output in outputs):
        for sentence in model.sentences(report):
            stderr.note(sentence)
    for problem in report.problems:
        stderr.error(problem)
    not_kept = settings.cache and last_report.keep(root, json.render(report, show_dismissed=True, indent=None))
    if not_kept:
        stderr.warning(not_kept)

    view = View(
        show_low=show_low or Severity.LOW in (settings.min_severity, settings.fail_on),
        show_dismissed=show_dismissed,
        explain_command=_explain_command(root) if settings.cache and not not_kept else None,
    )
    write_outputs(report, outputs, view)
    return report.exit_code(settings.fail_on)


def _explain_command(root: Path) -> str:
    """The command that finds this scan's report from the current folder."""
    if find_root([]) == root:
        return "vulnagent explain ID"
    folder = root.relative_to(os.getcwd()) if root.is_relative_to(os.getcwd()) else root
    return f"vulnagent explain ID --root {shlex.quote(str(folder))}"
