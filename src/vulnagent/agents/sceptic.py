"""The Sceptic Agent: looks for what refutes a claim, and says so when it finds nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from vulnagent.agents import defences, paths
from vulnagent.agents.access import AccessProfiles
from vulnagent.analysis.claim import Claim, doubt, vote
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import Sink
from vulnagent.analysis.taint import INPUT, Site, Taint
from vulnagent.core.finding import Evidence, Term
from vulnagent.core.region import Region

_RUNS_WHAT_IT_READS = {"unsafe-deserialization", "code-injection", "xxe"}
_SWITCH = re.compile(r"\b(DEBUG|TESTING|is_dev\w*|IS_DEV\w*)\b")


class Sceptic:
    def __init__(self, analysis: Analysis, regions: Mapping[Function, Region], access: AccessProfiles) -> None:
        self._analysis = analysis
        self._regions = regions
        self._access = access
        self.spares_tests = False
        """Set when the user has asked about test code and nothing else."""

    def attack(self, claim: Claim) -> Claim:
        found = list(self._refutations(claim))
        if not found and not claim.strength(Term.COUNTER):
            found.append(doubt(0, "no check or sanitiser stands on the path" if claim.taint else "nothing excuses it"))
        claim = claim.adding(*found)
        strongest = claim.strength(Term.COUNTER)
        return claim.adding(vote("sceptic", 1 - strongest, "it has doubts" if strongest else "it found no refutation"))

    def look_wider(self, claim: Claim) -> Iterator[Evidence]:
        """Costlier objections, for a claim between the thresholds: its callers and the conditions on its path."""
        function = claim.site.function
        callers = [caller for caller in self._analysis.callers.get(function, ()) if caller in self._regions]
        if callers and not self.spares_tests and all(self._regions[caller].is_test for caller in callers):
            if not self._analysis.reached_from(function):
                yield doubt(0.2, "only tests call it", Site(callers[0], callers[0].span))
        for test, outcome in paths.conditions(function, paths.block_at(claim.site)):
            if outcome and _SWITCH.search(Site(function, test.span).text()):
                yield doubt(0.45, "it runs only while a development switch is on", Site(function, test.span))

    def _refutations(self, claim: Claim) -> Iterator[Evidence]:
        function = claim.site.function
        origin = claim.origin.function if claim.origin and claim.origin.function.blocks else function
        if not self.spares_tests and (self._regions[function].is_test or self._regions[origin].is_test):
            yield doubt(0.7, "it is in test code")
        if claim.taint and claim.sink:
            yield from defences.weigh(claim.rule, claim.taint, claim.sink)
            yield from self._against_source(claim.rule, claim.taint, claim.sink, origin)

    def _against_source(self, rule: str, taint: Taint, sink: Sink, origin: Function) -> Iterator[Evidence]:
        if "indirect" in taint.marks and rule not in _RUNS_WHAT_IT_READS:
            yield doubt(0.7, "input only chooses where this value is read from")
        if taint.kind == "remote" and not self._analysis.reached_from(origin):
            yield doubt(0.1, "no route from an entry point was found")
        if taint.kind == "stored" and not self._input_is_stored(taint):
            yield doubt(0.5, "nothing was seen to write input there")

    def _input_is_stored(self, taint: Taint) -> bool:
        return bool(self._written & {taint.source, None} if isinstance(taint.source, Function) else self._written)

    @cached_property
    def _written(self) -> set[Function | None]:
        """The models that input is saved in. None is some table that we cannot name."""
        flows = (flow for found in self._analysis.flows.values() for flow in found)
        return {
            sink.owner for sink, taint, _ in flows if sink.name in ("storage", "sql-injection") and taint.kind in INPUT
        }
