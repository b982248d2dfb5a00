"""The Context Agent."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping

from vulnagent.analysis import names
from vulnagent.analysis.claim import Claim, support
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import INPUT, Site
from vulnagent.context.ranking import Ranking
from vulnagent.core.finding import ContextItem, Evidence
from vulnagent.core.region import Region
from vulnagent.core.settings import Settings

_NEAR, _WIDE = 1, 4
"""How many calls away the first and the wider review look."""


class ContextAgent:
    def __init__(self, analysis: Analysis, regions: Mapping[Function, Region], settings: Settings) -> None:
        self._analysis = analysis
        self._settings = settings
        self._ranking = Ranking(analysis, regions, settings.weights)
        self._gathered: dict[tuple[Function, bool], dict[Function, ContextItem]] = {}

    @property
    def counts(self) -> dict[str, int]:
        items = [item for gathered in self._gathered.values() for item in gathered.values()]
        return {"regions": len(self._gathered), "items": len(items), "context_tokens": sum(i.tokens for i in items)}

    def expand(self, claim: Claim, wide: bool = False) -> tuple[Claim, tuple[ContextItem, ...]]:
        """The claim with what its context adds, and the code that was chosen."""
        if not self._settings.stages.context:
            return claim, ()
        function = claim.site.function
        if (function, wide) not in self._gathered:
            self._gathered[function, wide] = self._ranking.best(function, self._settings.b, _WIDE if wide else _NEAR)
        gathered = self._gathered[function, wide]
        found = [*self._route(claim), *(self._wider(claim, gathered) if wide else ())]
        return claim.adding(*(item for item in found if item not in claim.evidence)), tuple(gathered.values())

    def around(self, function: Function, wide: bool) -> list[Function]:
        """All the candidates, best first. A model is shown less than their whole text, so it applies B itself."""
        ranked = self._ranking.best(function, sys.maxsize, _WIDE if wide else _NEAR)
        needs_settings = wide or self._analysis.handled_by(function)
        return [other for other, item in ranked.items() if needs_settings or item.relation != "configuration"]

    def _route(self, claim: Claim) -> Iterator[Evidence]:
        taint = claim.hazard.taint if claim.hazard else claim.taint
        if entry := self._entry(claim):
            if entry.registered:
                yield support("context", 1.0, f"the route {entry.title} reaches it", entry.site)
            else:
                yield support("context", 0.6, f"{entry.title} reaches it, and takes a request", entry.site)
        elif taint and taint.kind in INPUT and (taint.kind != "remote" or claim.site.function.module.typed):
            yield support("context", 0.8, f"the threat model distrusts {taint.kind} input")

    def _entry(self, claim: Claim) -> Entry | None:
        function = claim.origin.function if claim.origin else claim.site.function
        entries = self._analysis.reached_from(function)
        return next((entry for entry in entries if entry.handler is function), entries[0] if entries else None)

    def _wider(self, claim: Claim, gathered: Mapping[Function, ContextItem]) -> Iterator[Evidence]:
        function = claim.site.function
        if function.kind in (Kind.MODULE, Kind.CLASS):
            configures = {"settings", "config", "conf"}.intersection(names.words(function.module.path + function.name))
            if configures or any(entry.handler.module is function.module for entry in self._analysis.entries):
                yield support("context", 0.8, "it configures the application when it starts")
        for other, item in gathered.items():
            if item.relation == "caller" and other.kind is Kind.MODULE:
                yield support("context", 0.5, f"it runs when `{other.module.path}` does", Site(other, (0, 0)))
                return
