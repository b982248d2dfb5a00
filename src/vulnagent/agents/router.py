"""The Router Agent: predicts a region's issue types, and wakes only the experts that fit."""

from __future__ import annotations

from collections.abc import Mapping

from vulnagent.analysis.claim import Claim, vote
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.core.finding import Evidence
from vulnagent.core.region import Region
from vulnagent.knowledge.catalogue import weaknesses

_BY_ROLE = {
    "rejects": "swallowed-check",
    "probes": "check-then-use",
    "closes": "use-after-close",
    "uses": "use-after-close",
    "writes": "check-after-action",
    "opens": "check-after-action",
}
_OF_HANDLERS = ("missing-auth-check", "check-after-action", "client-side-trust", "csrf-off")


class Router:
    def __init__(self, analysis: Analysis, regions: Mapping[Function, Region]) -> None:
        self._analysis = analysis
        self._regions = regions
        self._predictions: dict[Function, set[str]] = {}

    def dispatch(self, function: Function) -> set[str]:
        return {weaknesses()[rule].agent for rule in self._predict(function)}

    def dispatch_to_models(self, function: Function, writes: bool) -> set[str]:
        """Models cost money, so hints that nearly all code gives count only where screening saw them too."""
        broad = {"swallowed-check", "use-after-close"} - self._regions[function].signals
        if not writes:
            broad.add("check-after-action")
        return {weaknesses()[rule].agent for rule in self._predict(function) - broad}

    def vote(self, claim: Claim) -> Evidence:
        if claim.rule in self._predict(claim.site.function):
            return vote("router", 1.0, "it expected this type of flaw here")
        return vote("router", 0.5, "it expected other types of flaw here")

    def _predict(self, function: Function) -> set[str]:
        if function not in self._predictions:
            self._predictions[function] = self._hints(function) & weaknesses().keys()
        return self._predictions[function]

    def _hints(self, function: Function) -> set[str]:
        analysis = self._analysis
        hints = set(self._regions[function].signals)
        hints |= {misuse.rule for misuse in analysis.misuses(function)}
        hints |= {hazard.rule for hazard in analysis.hazards.get(function, ())}
        if places := {sink.name for sink, _, _ in analysis.flows.get(function, ())}:
            hints |= places | {weakness.rule for weakness in weaknesses().values() if places & set(weakness.sinks)}
        hints |= {
            _BY_ROLE.get(role, "") for _, call in analysis.calls(function) for row in call.rows for role in row.roles
        }
        if analysis.handled_by(function):
            hints.update(_OF_HANDLERS)
        if any(block.handler is not None for block in function.blocks):
            hints.add("swallowed-check")
        for summary in analysis.summaries[function]:
            if any(store.updates for store in summary.stores):
                hints.add("unlocked-update")
            compared = (operand for pair in summary.comparisons.values() for operand in pair)
            if any(value.tainted for value in (*summary.tests.values(), *compared)):
                hints.add("client-side-trust")
            if any(store.value.taints for store in summary.stores.values()):
                hints.add("mass-assignment")
        return hints
