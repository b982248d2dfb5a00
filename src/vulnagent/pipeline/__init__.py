"""The stages of a scan, in order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from vulnagent.agents import Panel
from vulnagent.analysis.results import analyse
from vulnagent.analysis.runtime import room_to_work
from vulnagent.analysis.threats import Threats
from vulnagent.context import ContextAgent
from vulnagent.core.clock import Clock
from vulnagent.core.report import Report, StageRun
from vulnagent.core.settings import Settings
from vulnagent.fusion import Verdicts
from vulnagent.knowledge.api import Knowledge
from vulnagent.knowledge.catalogue import check_rule_names, libraries
from vulnagent.languages.loading import SUFFIXES, load
from vulnagent.pipeline.audit import Audit, Progress
from vulnagent.screening import screen, select
from vulnagent.workspace.discovery import Workspace, discover


@room_to_work()
def run(paths: Sequence[Path], settings: Settings, progress: Progress | None = None) -> Report:
    audit = examine(discover(paths, settings, SUFFIXES), settings, progress or (lambda *_: None))
    # Imported on demand, so that a plain scan pays for neither.
    if settings.model or settings.batch or settings.dry_run:
        from vulnagent.pipeline.model_review import review

        review(audit)
    if settings.verify or settings.verify_all:
        from vulnagent.pipeline.verifying import verify

        verify(audit)
    return conclude(audit)


def examine(workspace: Workspace, settings: Settings, progress: Progress) -> Audit:
    """Stages I to III, as far as they need no model."""
    clock, threats = Clock(), Threats(settings.threat_model)
    check_rule_names(settings.disable)
    knowledge = Knowledge(libraries(settings.libraries))

    program, failed = load(workspace, knowledge, settings.jobs, partial(progress, "Reading"))
    target = select(program, workspace, failed, settings)
    clock.lap("parsing")

    regions = screen(program, target, knowledge, threats, settings)
    clock.lap("screening")

    analysis = analyse(program, knowledge, regions, threats, settings.stages.memory, partial(progress, "Analysing"))
    clock.lap("analysis")

    context, panel = ContextAgent(analysis, regions, settings), Panel(analysis, regions, settings)
    audit = Audit(settings, workspace, target, regions, analysis, context, panel, clock, progress)
    claims = panel.review(target.regions)
    clock.lap("agents")

    audit.verdicts = [audit.judge(claim) for claim in claims]
    return audit


def conclude(audit: Audit) -> Report:
    """Stage V."""
    settings, workspace, target, analysis = audit.settings, audit.workspace, audit.target, audit.analysis
    findings = Verdicts.of(audit.verdicts, audit.panel.secrets(v.claim for v in audit.verdicts), settings)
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
    )
