"""Runs the product's own pipeline on one sample, alone, and keeps what a score can be made of."""

from __future__ import annotations

import gc
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from vulnagent import pipeline
from vulnagent.analysis.machine.run import MOST_STEPS, Steps
from vulnagent.analysis.runtime import room_to_work
from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Finding, Term
from vulnagent.core.history import History
from vulnagent.core.model import ModelUsage
from vulnagent.core.report import Report
from vulnagent.core.settings import Settings
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.pipeline.background import Background
from vulnagent.screening.facts import facts
from vulnagent.screening.rescoring import rescored
from vulnagent.workspace.discovery import discover_in
from vulnagent.workspace.snapshot import Snapshot

_STEPS = Steps(share=300, last=1500)
"""A function gets the share that it would have in a large repository."""
_CPLUSPLUS = re.compile(r"::|\btemplate\s*<|\b(?:nullptr|\w+_cast\s*<)|\bnew [A-Z]|\) (?:const|override) ?\{")
_ON_THE_WAY = 0.5
"""What a step towards a flaw counts for, beside the flaw's own line."""


@dataclass(frozen=True, slots=True)
class Observation:
    score: float = 0.0
    flagged: bool = False
    """Both are what a scan with these settings gives."""
    terms: dict[str, float] = field(default_factory=dict)
    """Those of screening, and those of the strongest claim."""
    facts: dict[str, float] = field(default_factory=dict)
    lines: dict[int, float] = field(default_factory=dict)
    parsed: bool = True
    escalated: bool = False
    verified: bool = False
    note: str = ""
    seconds: float = 0.0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    cost: float = 0.0
    problem: str | None = None
    """Why a model or the sandbox left something undone."""
    stopped: bool = False

    def spending(self, usage: ModelUsage | None) -> Observation:
        """In a dry run, the tokens are those that would be sent."""
        if usage is None:
            return self
        return replace(
            self,
            prompt_tokens=usage.prompt_tokens + sum(request.prompt_tokens for request in usage.planned),
            reply_tokens=usage.reply_tokens,
            cost=usage.cost or 0.0,
            problem=usage.problem or self.problem,
            stopped=usage.stopped,
        )


def observe_function(text: str, settings: Settings) -> Observation:
    with _alone():
        return _function(text, settings)


def observe_diff(text: str, settings: Settings) -> Observation:
    with _alone(), TemporaryDirectory() as folder:
        (patch := Path(folder, "sample.diff")).write_bytes(text.encode())
        (root := Path(folder, "empty")).mkdir()
        try:
            return _of_change(pipeline.run([root], settings.model_copy(update={"patch": patch, "root": root})))
        except UsageError:
            return Observation(parsed=False)


def lone(text: str) -> Snapshot:
    """A tree that holds the function and nothing else. Its root is no folder, so nothing else can be found."""
    return Snapshot(Path(__file__)).edited({"sample.cc" if _CPLUSPLUS.search(text) else "sample.c": text.encode()})


@contextmanager
def _alone() -> Iterator[None]:
    earlier = MOST_STEPS.set(_STEPS)
    try:
        with room_to_work():
            yield
            gc.collect(0)
    finally:
        MOST_STEPS.reset(earlier)


def _function(text: str, settings: Settings) -> Observation:
    tree, background = lone(text), Background(History(), (), ())
    try:
        audit = pipeline.examine(discover_in(tree, tree, settings, SUFFIXES), settings, lambda *_: None, background)
    except UsageError:
        return Observation(parsed=False)
    functions = [function for function in audit.target.regions if function.parent]
    found = sum((facts(function, audit.analysis.hazards.get(function, ())) for function in functions), Counter[str]())
    regions = (rescored(audit.regions[each], each, audit.analysis, settings) for each in functions or audit.regions)
    region = max(regions, key=lambda region: region.risk)
    seen = _of_report(pipeline.conclude(pipeline.consult(audit, background)))
    return replace(
        seen,
        score=min(max(seen.score, settings.weights.w1 * region.risk), 1.0),
        terms={"S_stat": region.static, "S_meta": region.meta, **seen.terms},
        facts=dict(found),
        parsed=seen.parsed and bool(functions),
    )


def _of_change(report: Report) -> Observation:
    seen, change = _of_report(report), report.change
    assert change is not None
    found = Counter(f"line: {re.sub('[`(].*', '', line.reason).strip()}" for line in change.lines)
    found.update(fixed=change.fixed, files=change.files, known=report.known)
    terms = {"change risk": change.risk, **seen.terms}
    return replace(seen, score=change.risk, terms=terms, facts=dict(found), parsed=seen.parsed and change.files > 0)


def _of_report(report: Report) -> Observation:
    claims = sorted((*report.findings, *report.suppressed, *report.dismissed), key=lambda claim: claim.confidence)
    lines = {step.location.line: _ON_THE_WAY * claim.confidence for claim in claims for step in claim.flow}
    lines |= {claim.line: max(claim.confidence, lines.get(claim.line, 0.0)) for claim in claims}
    seen = Observation(
        flagged=bool(report.findings),
        lines=lines,
        parsed=not (report.skipped or any("syntax error" in warning for warning in report.warnings)),
        escalated=any(claim.escalated for claim in claims),
        verified=any(claim.verification in ("confirmed", "not-reproduced") for claim in claims),
        problem=next(iter(report.problems), None),
    )
    return (_with_claim(seen, claims[-1]) if claims else seen).spending(report.model)


def _with_claim(seen: Observation, claim: Finding) -> Observation:
    terms = {each.term.value: each.value for each in claim.score if each.term is not Term.RISK}
    return replace(seen, score=claim.confidence, terms=terms, note=f"line {claim.line}, {claim.rule}: {claim.message}")
