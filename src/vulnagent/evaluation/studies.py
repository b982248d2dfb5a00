"""The experiments that vary or examine ours, on a data set or on a folder of repositories."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Protocol

from vulnagent.core.settings import Settings
from vulnagent.evaluation.metrics import Result

CATEGORIES = (
    "missing build or runtime assumptions",
    "implicit helper-function semantics",
    "incorrect reachability estimation",
    "over-generalised pattern match",
    "noisy benchmark labels",
)
"""Those of the paper."""


class Subject(Protocol):
    def heading(self) -> Result: ...

    def measure(self, settings: Settings) -> Result: ...

    def mistakes(self) -> list[Result]: ...


def vary(subject: Subject, variants: Iterable[tuple[str, Settings | None]]) -> Result:
    measured: dict[str, Result] = {}
    rows = []
    for name, settings in variants:
        if settings is None:
            rows.append({"variant": name, "not_measured": "it is off already; give --verify"})
            continue
        if (key := settings.model_dump_json()) not in measured:
            measured[key] = subject.measure(settings)
        rows.append({"variant": name, **measured[key]})
    return subject.heading() | {"rows": rows}


def sample_mistakes(subject: Subject, count: int, seed: int) -> Result:
    """Each has an empty `category`, for the reader to fill in."""
    mistakes = subject.mistakes()
    chosen = random.Random(seed).sample(mistakes, min(count, len(mistakes)))
    sampled = [mistake | {"category": None} for mistake in chosen]
    return subject.heading() | {"all_mistakes": len(mistakes), "categories": CATEGORIES, "mistakes": sampled}
