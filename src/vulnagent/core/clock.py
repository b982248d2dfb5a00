"""Shares a scan's time and tokens among its stages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from time import perf_counter

from vulnagent.core.report import StageRun


class Clock:
    def __init__(self) -> None:
        self._last = perf_counter()
        self._is_shared = False
        self._seconds: dict[str, float] = defaultdict(float)
        self._tokens: dict[str, int] = defaultdict(int)
        self._cost: dict[str, float] = defaultdict(float)

    def lap(self, stage: str) -> None:
        """Charges the time since the last lap to a stage."""
        if not self._is_shared:
            now = perf_counter()
            self._seconds[stage] += now - self._last
            self._last = now

    @contextmanager
    def shared(self) -> Iterator[dict[str, float]]:
        """For stages that run at once. Their time is divided by the weights that the caller fills in."""
        weights: dict[str, float] = {}
        self._is_shared = True
        try:
            yield weights
        finally:
            self._is_shared, now = False, perf_counter()
            total = sum(weights.values())
            for stage, weight in weights.items() if total else [("agents", 1)]:
                self._seconds[stage] += (now - self._last) * weight / (total or 1)
            self._last = now

    def spend(self, stage: str, tokens: int, cost: float) -> None:
        self._tokens[stage] += tokens
        self._cost[stage] += cost

    def stage(self, name: str, ran: bool, counts: Mapping[str, int]) -> StageRun:
        seconds, cost = round(self._seconds[name], 3), round(self._cost[name], 6)
        return StageRun(name, ran, seconds, self._tokens[name], dict(counts), cost)
