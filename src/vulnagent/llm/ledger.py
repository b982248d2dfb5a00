"""Counts what was asked and spent, and decides when a failing model is given up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace

from vulnagent.core.model import ModelUsage, PlannedRequest
from vulnagent.core.settings import Settings
from vulnagent.llm.batch import REQUESTS
from vulnagent.llm.budget import Price
from vulnagent.llm.exchange import Failure

_MOST_FAILURES_IN_A_ROW = 3
_MOST_MALFORMED_IN_A_ROW = 20
_MOST_VAIN_REMINDERS = 3


class Ledger:
    def __init__(self, settings: Settings, price: Price | None, earlier: ModelUsage | None) -> None:
        self._settings, self._price = settings, price
        self._usage = earlier or ModelUsage(settings.model or "unnamed", settings.dry_run, cost=0.0 if price else None)
        self._faults: Counter[str] = Counter()
        self._failures_in_a_row = self._malformed_in_a_row = 0
        self.planned = list(self._usage.planned)
        self.stopped = self._usage.problem if self._usage.stopped else None
        """Why nothing more is sent."""
        self.spent_limit: str | None = None
        """The flag whose budget ran out."""
        self.tokens: Counter[str] = Counter()
        self.dollars: dict[str, float] = defaultdict(float)
        self.seconds: dict[str, float] = defaultdict(float)
        """All three by stage. Requests that are under way together each count their time."""

    @property
    def usage(self) -> ModelUsage:
        planned, stopped = tuple(self.planned), bool(self.stopped)
        return replace(self._usage, planned=planned, stopped=stopped, problem=self._problem() or self._usage.problem)

    @property
    def reminders_help(self) -> bool:
        return self._malformed_in_a_row < _MOST_VAIN_REMINDERS

    def paid(self, stage: str, prompt_tokens: int, reply_tokens: int) -> None:
        usage, cost = self._usage, self._price.of(prompt_tokens, reply_tokens) if self._price else 0.0
        self._failures_in_a_row = 0
        self.tokens[stage] += prompt_tokens + reply_tokens
        self.dollars[stage] += cost
        self._usage = replace(
            usage,
            requests=usage.requests + 1,
            prompt_tokens=usage.prompt_tokens + prompt_tokens,
            reply_tokens=usage.reply_tokens + reply_tokens,
            cost=None if usage.cost is None else round(usage.cost + cost, 8),
        )

    def note(self, change: Callable[[ModelUsage], ModelUsage]) -> None:
        """Lets the caller record what came of the replies."""
        self._usage = change(self._usage)

    def reused(self) -> None:
        self._usage = replace(self._usage, cached=self._usage.cached + 1)

    def plan(self, request: PlannedRequest) -> None:
        cost = round(self._price.of(request.prompt_tokens, request.reply_tokens), 8) if self._price else None
        self.planned.append(replace(request, cost=cost))

    def understood(self) -> None:
        self._malformed_in_a_row = 0

    def malformed(self, *, cut_off: bool) -> None:
        fault = "the model's reply was malformed: not the JSON that was asked for"
        if cut_off:
            fault = "the model's reply was cut off; --set llm.reply_tokens=N allows a longer one"
        self._faults[fault] += 1
        self._malformed_in_a_row += 1
        if self._malformed_in_a_row >= _MOST_MALFORMED_IN_A_ROW and not self._settings.batch:
            self.stopped = self.stopped or f"{fault} ({self._malformed_in_a_row} times in a row, so it was given up)"

    def failed(self, failure: Failure) -> None:
        self._faults[str(failure)] += 1
        self._failures_in_a_row += 1
        if failure.final or self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW:
            self.stopped = self.stopped or str(failure)

    def _problem(self) -> str | None:
        settings = self._settings
        if self.stopped or settings.dry_run:
            return self.stopped
        parts = []
        if settings.batch and self.planned:
            waiting = f"{len(self.planned):,} request{'s' * (len(self.planned) > 1)}"
            parts.append(
                f"another round is needed: have the {waiting} in {settings.batch / REQUESTS} answered, "
                "put the replies beside it in a .jsonl file, and run this command again"
            )
        if self.spent_limit:
            parts.append(f"the model's budget ({self.spent_limit}) ran out before all was reviewed")
        for fault, times in self._faults.most_common(1):
            parts.append(fault + (f" ({times:,} times)" if times > 1 else ""))
        return "; ".join(parts) or None
