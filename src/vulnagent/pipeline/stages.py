"""The stages of a scan, in order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from vulnagent.agents import Panel
from vulnagent.analysis.results import analyse
from vulnagent.analysis.threats import Threats
from vulnagent.context import ContextAgent
from vulnagent.core.clock import Clock
from vulnagent.core.report import Report, StageRun
from vulnagent.core.settings import Settings
from vulnagent.knowledge.catalogue import check_rule_names
from vulnagent.knowledge.shelf import Shelf
from vulnagent.languages.loading import load
from vulnagent.pipeline.audit import Audit, Progress
from vulnagent.pipeline.background import Background
from vulnagent.pipeline.focus import EVERYTHING, Focus
from vulnagent.pipeline.recognising import leave_out_baseline, recognise, sorted_out
from vulnagent.screening import rescore, screen, screen_more, select
from vulnagent.workspace.discovery import Workspace


def scan(workspace: Workspace, settings: Settings, progress: Progress) -> Report:
    background = Background.of(workspace.root, settings)
    return conclude(consult(examine(workspace, settings, progress, background), background))


def compare(paths: Sequence[Path], settings: Settings, progress: Progress) -> Report:
    """Analyses both sides of a change, and goes on with what is new."""
    from vulnagent.pipeline.change import open_change

    with open_change(paths, settings) as change:
        step = partial(examine, settings=change.settings, progress=progress, background=change.background)
        if (audit := change.examine_after(step)) is None:
            return change.report()
        before = change.report_before(step, conclude, audit)
        change.narrow(audit, before)
        return change.report(audit, conclude(consult(audit, change.background)), before)


def examine(
    workspace: Workspace,
    settings: Settings,
    progress: Progress,
    background: Background | None = None,
    focus: Focus = EVERYTHING,
) -> Audit:
    """Stages I to III, as far as they need no model."""
    clock, threats = Clock(), Threats(settings.threat_model)
    check_rule_names(settings.disable)
    shelf = Shelf(settings.libraries)
    background = background or Background.of(workspace.root, settings)

    program, failed = load(workspace, shelf, settings.jobs, partial(progress, "Reading"), focus.lowered, focus.lazy)
    around = focus.neighbourhood(program) if focus.neighbourhood else None
    target = select(program, workspace, failed, settings)
    clock.lap("parsing")

    regions = screen(program, target, shelf, threats, settings, background.history)
    clock.lap("screening")

    starts, memory = around.narrow(regions) if around else regions, settings.stages.memory
    analysis = analyse(program, shelf, starts, threats, memory, partial(progress, "Analysing"), background.trust)
    clock.lap("analysis")

    if around:  # the analysis has opened more files
        target = replace(target, regions=around.reached(analysis))
        regions = screen_more(regions, program, target, shelf, threats, settings, background.history)
    regions = rescore(regions, target.regions, analysis, settings)
    clock.lap("screening")

    context, panel = ContextAgent(analysis, regions, settings), Panel(analysis, regions, settings)
    audit = Audit(settings, workspace, target, regions, analysis, context, panel, clock, progress)
    claims = panel.review(target.regions)
    clock.lap("agents")

    audit.verdicts = [audit.judge(claim) for claim in claims]
    audit.neighbourhood, audit.decisions = around, list(background.decisions)
    recognise(audit)
    return audit


def consult(audit: Audit, background: Background) -> Audit:
    """The model, and Stage IV. Both are imported on demand, and neither is spent on what the baseline has."""
    unmatched = leave_out_baseline(audit, background.baseline)
    if audit.settings.consults_a_model:
        from vulnagent.pipeline.model_review import review

        review(audit)
        recognise(audit)
        leave_out_baseline(audit, unmatched)
    if audit.settings.verifies:
        from vulnagent.pipeline.verifying import verify

        analysed = audit.workspace
        with analysed.in_a_folder() as audit.workspace:  # a test must run the code that was analysed
            verify(audit)
        audit.workspace = analysed
    return audit


def conclude(audit: Audit) -> Report:
    """Stage V."""
    settings, workspace, target, analysis = audit.settings, audit.workspace, audit.target, audit.analysis
    audit.secrets.update(audit.panel.secrets(verdict.claim for verdict in audit.verdicts))
    findings = sorted_out(audit)
    audit.clock.lap("fusion")

    def stage(name: str, ran: bool, counts: Mapping[str, int]) -> StageRun:
        return audit.clock.stage(name, ran, {**counts, **audit.counts[name]})

    stages = settings.stages
    relevant = sum(region.relevant for region in audit.regions.values())
    fused = {"claims": len(audit.verdicts), "reported": len(findings.reported), "dismissed": len(findings.dismissed)}
    return Report(
        root=str(workspace.root),
        files=len(target.modules),
        findings=tuple(findings.reported),
        dismissed=tuple(findings.dismissed),
        suppressed=tuple(findings.suppressed),
        skipped=(
            *target.skipped,
            *(each for each in (*analysis.failures, *audit.panel.failures) if workspace.selects(each.path)),
        ),
        warnings=(*workspace.warnings, *target.warnings, *analysis.warnings, *audit.warnings),
        stages=(
            stage("parsing", True, {"files": len(analysis.program.modules)}),
            stage("screening", stages.screening, {"regions": len(audit.regions), "relevant": relevant}),
            stage("analysis", True, analysis.counts),
            stage("context", stages.context, audit.context.counts),
            stage("agents", stages.agents, audit.panel.counts),
            stage("escalation", stages.escalation, {"escalated": sum(v.escalated for v in audit.verdicts)}),
            stage("verification", bool(audit.counts["verification"]), {}),
            stage("fusion", stages.fusion, fused),
        ),
        problems=tuple(audit.problems),
        model=audit.model,
        known=audit.known,
    )
