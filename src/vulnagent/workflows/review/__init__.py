"""Puts another scanner's alerts through the analysis, the agents and fusion."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from vulnagent.analysis.runtime import room_to_work
from vulnagent.analysis.taint import Site
from vulnagent.core.report import Report
from vulnagent.core.settings import Settings
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.pipeline.audit import Audit, Progress
from vulnagent.pipeline.background import Background
from vulnagent.pipeline.stages import conclude, consult, examine
from vulnagent.workflows.review import alerts
from vulnagent.workflows.review.findings import Case, sort_out
from vulnagent.workflows.review.judging import Judge
from vulnagent.workflows.review.locating import Locator, span_of
from vulnagent.workspace.discovery import discover


@room_to_work()
def review(log: Path, path: Path, settings: Settings, progress: Progress | None = None) -> Report:
    """Every alert under the path is in the report once: as a finding, unless it is refuted or silenced."""
    progress = progress or (lambda *_: None)
    found, problems = alerts.read(log)
    workspace = discover([path], settings, SUFFIXES)
    locator = Locator(
        workspace.root, [path if path.is_dir() else path.parent, workspace.root, Path(), log.parent], found
    )
    located = [(alert, locator.path(alert)) for alert in found]
    wanted = [(alert, file) for alert, file in located if file is None or workspace.selects(file)]

    # A rule that the project has switched off for scans can still bear an alert out.
    background = Background.of(workspace.root, settings)
    audit = examine(workspace, settings.model_copy(update={"disable": (), "min_severity": None}), progress, background)
    cases = [_case(audit, alert, file, log) for alert, file in wanted]
    _narrow(audit, cases)
    report = conclude(consult(audit, replace(background, baseline=())))

    sorted_out = sort_out(cases, Judge(audit), audit, settings, background.decisions)
    audit.clock.lap("review")
    warnings = list(report.warnings)
    if locator.moved:
        warnings.append(
            f"{log} was written elsewhere; its folder {locator.moved[0]} was taken to be {locator.moved[1]}"
        )
    if elsewhere := len(located) - len(wanted):
        warnings.append(f"{elsewhere:,} of the alerts lie outside {path}, and were left out")
    if lost := sum(file is None for _, file in wanted):
        warnings.append(f"{lost:,} of the alerts name no file under {workspace.root}, and stay undecided")
    outcomes = [finding.review.outcome for finding in sorted_out.all if finding.review]
    counts = {"alerts": len(outcomes), **{each: outcomes.count(each) for each in ("supported", "refuted", "undecided")}}
    return replace(
        report,
        findings=tuple(sorted_out.reported),
        dismissed=tuple(sorted_out.dismissed),
        suppressed=tuple(sorted_out.suppressed),
        warnings=tuple(warnings),
        stages=(*report.stages, audit.clock.stage("review", True, counts)),
        problems=(*report.problems, *problems),
    )


def _case(audit: Audit, alert: alerts.Alert, path: str | None, log: Path) -> Case:
    if path is None:
        why = "its file is not in the tree" if alert.names else "it names no file"
        return Case(alert, alert.names[-1] if alert.names else log.name, why)
    if (module := audit.analysis.program.modules.get(path)) is None:
        skipped = (each.reason for each in audit.target.skipped if f"{path}/".startswith(each.path.rstrip("/") + "/"))
        return Case(alert, path, f"its file was not analysed: {next(skipped, 'it is in no language that we read')}")
    if alert.region.start_line < 1:
        return Case(alert, path, "it names no line")
    if (span := span_of(module.source, alert)) is None:
        return Case(alert, path, "the file does not have its code on that line; scan it again")
    return Case(alert, path, Site(module.function_at(span), span))


def _narrow(audit: Audit, cases: Sequence[Case]) -> None:
    """A model and the sandbox are spent only on the code that has an alert."""
    functions = dict.fromkeys(case.place.function for case in cases if isinstance(case.place, Site))
    audit.verdicts = [verdict for verdict in audit.verdicts if functions.keys() & verdict.claim.functions]
    audit.target = replace(audit.target, regions=list(functions))
