"""The Logic Agent: the order of checks and actions, the states of resources, and races."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import hazards
from vulnagent.agents.logic import files, ordering
from vulnagent.agents.logic.races import Races
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis


class LogicAgent:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._races = Races(analysis)

    def review(self, function: Function) -> Iterator[Claim]:
        yield from hazards.review(self._analysis, function, "logic")
        for summary in self._analysis.summaries[function]:
            yield from ordering.used_after_closing(summary)
            yield from files.checked_then_used(summary)
            yield from self._races.review(summary)
            if self._analysis.handled_by(function):
                yield from ordering.checked_too_late(summary)
