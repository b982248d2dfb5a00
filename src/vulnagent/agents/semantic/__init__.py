"""The Semantic Agent: bounds and arithmetic, exception paths, the cost of patterns, and how plain a path is."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import hazards, paths
from vulnagent.agents.semantic import exceptions, patterns, refusals
from vulnagent.analysis.claim import Claim, vote
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.core.finding import Evidence


class SemanticAgent:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def review(self, function: Function) -> Iterator[Claim]:
        yield from hazards.review(self._analysis, function, "semantic")
        for flow in self._analysis.flows.get(function, ()):
            yield from patterns.slow_on_input(flow)
        for summary in self._analysis.summaries[function]:
            yield from exceptions.swallowed_checks(summary)
            yield from refusals.without_return(summary)

    def second_opinion(self, claim: Claim) -> Iterator[Evidence]:
        """On a flow: a sink that few conditions stand before is more surely reached."""
        if claim.taint:
            count = len(list(paths.deciders(claim.site.function, paths.block_at(claim.site))))
            yield vote("semantic", max(0.6, 1 - 0.1 * count), _describe_conditions(count))


def _describe_conditions(count: int) -> str:
    if count == 0:
        return "no condition stands before it"
    return f"{count} {'condition' if count == 1 else 'conditions'} on the way can hold"
