"""Scans whole repositories whose flaws are labelled by line, and judges the findings by RealVuln's rule."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from vulnagent import pipeline
from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Finding
from vulnagent.core.model import PlannedRequest
from vulnagent.core.report import Report
from vulnagent.core.settings import Settings
from vulnagent.evaluation import labels, metrics
from vulnagent.evaluation.labels import GroundTruth, Label
from vulnagent.evaluation.metrics import Result, Vector, ratio
from vulnagent.evaluation.observing import Observation
from vulnagent.evaluation.running import Runner, clock_for, is_paid
from vulnagent.workspace.files import Unreadable, read_source

_LABELS = "ground-truth.json"
_LISTED = re.compile(r"^(?:File (.*)|(\d+)\|.*)$", re.MULTILINE)
_LINES_AROUND = 8


@dataclass(frozen=True)
class Repositories:
    folder: Path
    labels: Path
    """It has a folder of the same name for each repository."""
    runner: Runner
    settings: Settings
    seed: int = 0

    @cached_property
    def _labelled(self) -> dict[Path, list[Label]]:
        if not self.folder.is_dir():
            raise UsageError(f"{self.folder} is not a folder")
        roots = sorted(root for root in self.folder.iterdir() if root.is_dir() and not root.name.startswith("."))
        if not roots:
            raise UsageError(f"{self.folder} holds no repository")
        return {root: labels.read(self.labels / root.name / _LABELS, GroundTruth).findings for root in roots}

    def heading(self) -> Result:
        flaws = sum(label.is_vulnerable for each in self._labelled.values() for label in each)
        return {"dataset": "repos", "file": self.folder.name, "samples": len(self._labelled), "vulnerable": flaws}

    def measure(self, settings: Settings) -> Result:
        tallies = [
            _tally(report, self._labelled[root], settings) + spent for root, report, spent in self._scans(settings)
        ]

        def figures(weights: Vector) -> dict[str, float]:
            def total(name: str) -> float:
                return float(weights @ [tally[name] for tally in tallies])

            reviewed = {name: ratio(total(name), total("flaws")) for name in ("reviewed", "reviewed_or_accepted")}
            return {
                "precision": ratio(total("found"), total("alerts"), 0.0),
                "recall": ratio(total("found"), total("flaws"), 0.0),
                "f1": ratio(2 * total("found"), total("alerts") + total("flaws"), 0.0),
                "fpr": ratio(total("trapped"), total("traps")),
                "tokens_per_sample": ratio(total("tokens"), weights.sum()),
                "seconds_per_sample": ratio(total("milliseconds") / 1000, weights.sum()),
                "early_exit_rate": ratio(total("exits"), total("claims")),
                "verification_rate": ratio(total("verified"), total("claims")),
                **(reviewed if settings.dry_run else {}),
            }

        return metrics.summary(figures, np.arange(len(tallies)), self.seed)

    def mistakes(self) -> list[Result]:
        found = []
        for root, report, _ in self._scans(self.settings):
            missed, alarms = _matched(report.findings, self._labelled[root])
            for label in missed:
                near = next((each for each in report.dismissed if label.fits(each)), None)
                claim = ", ".join(label.acceptable_cwes) + (f"; dismissed: {near.dismissal}" if near else "")
                found.append(_mistake("miss", root, label.file, label.location.start_line or 1, near, claim))
            found += (_mistake("false alarm", root, f.path, f.line, f, f"{f.rule}: {f.message}") for f in alarms)
        return found

    def _scans(self, settings: Settings) -> Iterator[tuple[Path, Report, Counter[str]]]:
        clock = clock_for(settings)
        for done, root in enumerate(self._labelled):
            self.runner.progress("Scanning", done, len(self._labelled))
            start, own = clock(), {"root": root.resolve(), "cache": False, "jobs": 1}
            report = pipeline.run([root.resolve()], self.runner.afford(settings).model_copy(update=own))
            seen = Observation().spending(report.model)
            if is_paid(settings):
                self.runner.pay(seen)
            self.runner.problems |= dict.fromkeys(f"{root.name}: {problem}" for problem in report.problems)
            yield root, report, Counter(tokens=seen.prompt_tokens, milliseconds=round(1000 * (clock() - start)))


def _matched(findings: Sequence[Finding], known: Sequence[Label]) -> tuple[list[Label], list[Finding]]:
    """The flaws that were missed, and the false alarms. A second finding on one flaw is false."""
    missed, alarms = [label for label in known if label.is_vulnerable], []
    for finding in findings:
        if label := next((label for label in missed if label.fits(finding)), None):
            missed.remove(label)
        else:
            alarms.append(finding)
    return missed, alarms


def _tally(report: Report, known: Sequence[Label], settings: Settings) -> Counter[str]:
    flaws, traps = ([label for label in known if label.is_vulnerable is kind] for kind in (True, False))
    missed, alarms = _matched(report.findings, known)
    claims = (*report.findings, *report.dismissed, *report.suppressed)
    tested = [claim.verification in ("confirmed", "not-reproduced") for claim in claims]
    contexts = [_listed(request) for request in report.model.planned] if report.model else []
    reviewed = [_is_reviewed(flaw, claims, contexts) for flaw in flaws]
    accepted = [any(flaw.fits(f) and f.confidence >= settings.tau_high for f in report.findings) for flaw in flaws]
    return Counter(
        flaws=len(flaws),
        found=len(flaws) - len(missed),
        alerts=len(report.findings),
        traps=len(traps),
        trapped=sum(any(map(trap.fits, alarms)) for trap in traps),
        claims=len(claims),
        exits=sum(not (claim.escalated or is_tested) for claim, is_tested in zip(claims, tested, strict=True)),
        verified=sum(tested),
        reviewed=sum(reviewed),
        reviewed_or_accepted=sum(map(any, zip(reviewed, accepted, strict=True))),
    )


def _listed(request: PlannedRequest) -> set[tuple[str, int]]:
    lines, path = set(), ""
    for name, number in _LISTED.findall(request.material):
        path = name or path
        if number:
            lines.add((path, int(number)))
    return lines


def _is_reviewed(flaw: Label, claims: Sequence[Finding], contexts: Sequence[set[tuple[str, int]]]) -> bool:
    """One request shows a labelled line and the flaw's source. Labels name no source, so it is the analysis's."""
    start = next((claim.flow[0].location for claim in claims if claim.flow and flaw.fits(claim)), None)
    return any(
        (start is None or (start.path, start.line) in shown)
        and any(path == flaw.file and flaw.location.holds(line) for path, line in shown)
        for shown in contexts
    )


def _mistake(kind: str, root: Path, path: str, line: int, finding: Finding | None, claim: str) -> Result:
    try:
        lines = read_source(root.resolve() / path, root.resolve()).split("\n")
    except Unreadable:
        lines = []
    code = "\n".join(lines[max(line - 1 - _LINES_AROUND, 0) : line + _LINES_AROUND]) + "\n"
    score = finding.confidence if finding else 0.0
    return {"where": f"{root.name}/{path}:{line}", "kind": kind, "score": score, "claim": claim, "code": code}
