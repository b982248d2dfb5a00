"""Observes many samples: from the store if they are there, else in several processes, or one by one within a budget."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from vulnagent.core.errors import UsageError
from vulnagent.core.settings import Settings
from vulnagent.evaluation.observing import Observation
from vulnagent.evaluation.samples import Progress
from vulnagent.evaluation.store import Store
from vulnagent.languages import workers

Observe = Callable[[str, Settings], Observation]


class Runner:
    """All the methods of one command share `--max-tokens` and `--max-cost`."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.problems: dict[str, None] = {}
        self._tokens, self._cost = 0, 0.0

    def each(self, observe: Observe, texts: Sequence[str], settings: Settings, purpose: str) -> list[Observation]:
        """`purpose` tells apart, in the store, all that `observe` depends on beside its arguments."""
        with closing(Store(purpose, settings)) as store:
            seen = {text: kept for text in dict.fromkeys(texts) if (kept := store.get(text))}
            pending = [text for text in dict.fromkeys(texts) if text not in seen]
            total = len(seen) + len(pending)
            # A reply from the scan's own cache would count as no tokens.
            alone = settings.model_copy(update={"cache": False, "jobs": 1})
            results = (
                (self.pay(_timed(observe, text, self.afford(alone))) for text in pending)
                if is_paid(settings)
                else workers.in_order(partial(_timed, observe, settings=alone), pending, settings.jobs)
            )
            for text, result in zip(pending, results, strict=True):
                seen[text] = result
                self.progress("Examining", len(seen), total)
                if result.problem:
                    self.problems[result.problem] = None
                else:
                    store.put(text, result)
        if all(each.problem for each in seen.values()):
            raise UsageError(f"no sample could be finished: {next(reversed(self.problems))}")
        return [seen[text] for text in texts]

    def afford(self, settings: Settings) -> Settings:
        """With what is left of the budget."""
        cost = None if settings.max_cost is None else max(settings.max_cost - self._cost, 0.0)
        return settings.model_copy(update={"max_tokens": max(settings.max_tokens - self._tokens, 0), "max_cost": cost})

    def pay(self, seen: Observation) -> Observation:
        if seen.stopped:
            raise UsageError(f"{seen.problem}; the same command goes on from here")
        self._tokens += seen.prompt_tokens + seen.reply_tokens
        self._cost += seen.cost
        return seen


def is_paid(settings: Settings) -> bool:
    return settings.consults_a_model and not settings.dry_run


def clock_for(settings: Settings) -> Callable[[], float]:
    """Processor time, unless there is a model or a sandbox to wait for."""
    return time.perf_counter if settings.verifies or is_paid(settings) else time.process_time


def _timed(observe: Observe, text: str, settings: Settings) -> Observation:
    start = (clock := clock_for(settings))()
    return replace(observe(text, settings), seconds=clock() - start)
