"""Stage IV: tests findings in a sandbox."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from vulnagent.analysis.claim import Claim
from vulnagent.core.finding import Severity
from vulnagent.core.settings import Settings
from vulnagent.core.verification import Trial
from vulnagent.fusion import Verdict, confidence_of, score
from vulnagent.fusion.redaction import suspected
from vulnagent.languages.c.database import compile_commands
from vulnagent.pipeline.audit import Audit
from vulnagent.pipeline.consulting import consult, redactor
from vulnagent.verification import agent
from vulnagent.verification.bench import Bench
from vulnagent.verification.repair import repair
from vulnagent.verification.sandbox import Bubblewrap, NoSandbox
from vulnagent.verification.sandbox.interpreter import find_interpreter
from vulnagent.verification.sandbox.tree import TooLarge, copy_of

_MOST_AT_ONCE = 4


def verify(audit: Audit) -> None:
    settings = audit.settings
    open_ = [index for index, verdict in enumerate(audit.verdicts) if _is_reported(verdict, settings)]
    chosen = [index for index in open_ if settings.verify_all or _is_in_doubt(audit.verdicts[index], settings)]
    try:
        with bench_for(audit, [audit.verdicts[index].claim for index in open_ if chosen]) as bench:
            trials = try_all([audit.verdicts[index].claim for index in chosen], bench, audit)
    except (NoSandbox, TooLarge) as error:
        audit.problems.append(str(error))
        return
    counts, mask = audit.counts["verification"], redactor(audit) if chosen else str
    counts.update(findings=len(open_), tested=len(chosen), confirmed=0, not_reproduced=0, unsupported=0)
    counts["rate_percent"] = round(100 * len(chosen) / max(len(open_), 1))
    for index, trial in zip(chosen, trials, strict=True):
        verdict = audit.verdicts[index]
        claim = agent.with_trial(verdict.claim, replace(trial, reason=mask(trial.reason)))
        audit.verdicts[index] = replace(verdict, claim=claim, terms=score(claim, settings))
        counts[trial.result.replace("-", "_")] += 1
    audit.clock.lap("verification")


@contextmanager
def bench_for(audit: Audit, claims: Sequence[Claim]) -> Iterator[Bench]:
    """Raises `NoSandbox` or `TooLarge`."""
    limits, workspace = audit.settings.sandbox, audit.workspace
    interpreter = find_interpreter(audit.settings.python, workspace.root)
    sandbox = Bubblewrap(limits)
    sources = (module.source.data.decode() for module in audit.analysis.program.modules.values())
    written = (secret for text in sources for secret in suspected(text))
    secrets = sorted({*audit.panel.all_secrets, *written}) if claims else []
    with copy_of(workspace.root, limits.disk_mb, files_to_copy(audit) if claims else []) as tree:
        yield Bench(sandbox, tree, interpreter, limits, audit.analysis, claims, secrets, compile_commands(workspace)[0])


def files_to_copy(audit: Audit) -> list[str] | None:
    """None is all. A lone file's folder may be anything, such as the user's home."""
    return list(audit.analysis.program.modules) if audit.workspace.lone else None


def try_all(claims: Sequence[Claim], bench: Bench, audit: Audit) -> list[Trial]:
    testers = [agent.tester_for(claim, bench) for claim in claims]
    trials: list[Trial] = []
    pool = ThreadPoolExecutor(audit.settings.jobs or min(os.cpu_count() or 1, _MOST_AT_ONCE))
    try:
        for trial in pool.map(agent.test, claims, testers):
            trials.append(trial)
            audit.progress("Verifying", len(trials), len(claims))
    finally:
        pool.shutdown(cancel_futures=True)
    if audit.settings.model and not (audit.settings.dry_run or audit.settings.batch):
        with consult(audit) as client:
            for index, tester in enumerate(testers):
                if tester and tester.can_be_repaired and trials[index].result != "confirmed":
                    trials[index] = repair(tester, trials[index], client, audit.settings.b)
    return trials


def _is_reported(verdict: Verdict, settings: Settings) -> bool:
    is_severe_enough = verdict.claim.effective_severity.rank >= (settings.min_severity or Severity.LOW).rank
    return verdict.stands(settings) and is_severe_enough and not verdict.claim.suppression


def _is_in_doubt(verdict: Verdict, settings: Settings) -> bool:
    return (
        verdict.claim.effective_severity.rank >= Severity.HIGH.rank and confidence_of(verdict.terms) < settings.tau_high
    )
