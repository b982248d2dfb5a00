"""The stages of a scan, in order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from vulnagent.agents import Panel
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.results import analyse
from vulnagent.analysis.runtime import room_to_work
from vulnagent.analysis.threats import Threats
from vulnagent.context import ContextAgent
from vulnagent.core.clock import Clock
from vulnagent.core.report import Report
from vulnagent.core.settings import Settings
from vulnagent.fusion import Verdict, Verdicts, confidence_of, score
from vulnagent.knowledge.api import Knowledge
from vulnagent.knowledge.catalogue import check_rule_names, libraries
from vulnagent.languages.loading import SUFFIXES, load
from vulnagent.screening import screen, select
from vulnagent.workspace.discovery import discover

Progress = Callable[[str, int, int], None]


@room_to_work()
def run(paths: Sequence[Path], settings: Settings, progress: Progress | None = None) -> Report:
    clock, stages, tell = Clock(), settings.stages, progress or (lambda *_: None)
    threats = Threats(settings.threat_model)
    check_rule_names(settings.disable)
    knowledge = Knowledge(libraries(settings.libraries))

    workspace = discover(paths, settings, SUFFIXES)
    program, failed = load(workspace, knowledge, settings.jobs, partial(tell, "Reading"))
    target = select(program, workspace, failed, settings)
    clock.lap("parsing")

    regions = screen(program, target, knowledge, threats, settings)
    clock.lap("screening")

    analysis = analyse(program, knowledge, regions, threats, stages.memory, partial(tell, "Analysing"))
    clock.lap("analysis")

    context = ContextAgent(analysis, regions, settings)
    panel = Panel(analysis, regions, settings)
    claims = panel.review(target.regions)
    clock.lap("agents")

    verdicts = [_judge(claim, context, panel, settings, clock) for claim in claims]
    findings = Verdicts.of(verdicts, panel.secrets(claims), settings)
    clock.lap("fusion")

    relevant = sum(region.relevant for region in regions.values())
    escalated = sum(verdict.escalated for verdict in verdicts)
    fused = {"claims": len(claims), "reported": len(findings.reported), "dismissed": len(findings.dismissed)}
    return Report(
        root=str(workspace.root),
        files=len(target.modules),
        findings=tuple(findings.reported),
        dismissed=tuple(findings.dismissed),
        suppressed=tuple(findings.suppressed),
        skipped=(
            *target.skipped,
            *(each for each in (*analysis.failures, *panel.failures) if workspace.selects(each.path)),
        ),
        warnings=(*workspace.warnings, *target.warnings, *analysis.warnings),
        stages=(
            clock.stage("parsing", True, {"files": len(program.modules)}),
            clock.stage("screening", stages.screening, {"regions": len(regions), "relevant": relevant}),
            clock.stage("analysis", True, analysis.counts),
            clock.stage("context", stages.context, context.counts),
            clock.stage("agents", stages.agents, panel.counts),
            clock.stage("escalation", stages.escalation, {"escalated": escalated}),
            clock.stage("verification", False, {}),
            clock.stage("fusion", stages.fusion, fused),
        ),
    )


def _judge(claim: Claim, context: ContextAgent, panel: Panel, settings: Settings, clock: Clock) -> Verdict:
    """Accepts or dismisses a claim at once or, between the thresholds, after one wider review."""
    claim, shown = context.expand(claim)
    clock.lap("context")
    terms = score(claim, settings)
    uncertain = settings.stages.escalation and settings.tau_low <= confidence_of(terms) < settings.tau_high
    if uncertain:
        claim, shown = context.expand(claim, wide=True)
        claim = panel.reconsider(claim)
        terms = score(claim, settings)
        clock.lap("escalation")
    return Verdict(claim, terms, shown, uncertain)
