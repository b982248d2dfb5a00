"""Chooses the regions that are worth a model's time, and the experts for each."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from vulnagent.agents.panel import Panel
from vulnagent.agents.with_model.dossier import LONGEST_REGION
from vulnagent.agents.with_model.edits import Edits
from vulnagent.agents.with_model.listing import Listings
from vulnagent.agents.with_model.replies import Routing
from vulnagent.analysis import names
from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.analysis.results import Analysis
from vulnagent.core.region import Region
from vulnagent.core.settings import Settings
from vulnagent.llm import PROMPTS, Client

EXPERTS = ("security", "logic", "semantic")

_HANDLES, _IS_REACHED, _WRITES, _HAS_SECRETS, _HAS_HAZARDS = 0.3, 0.15, 0.1, 0.1, 0.15
"""What analysis has learnt since screening, added to `Risk0`."""
_LONG, _LONG_LINES = 0.1, 30
_EDITED = 2.0
"""What a change edits comes before all that it only affects."""
_CONDEMNED = 0.25
"""Taken off for a severe finding that is accepted: someone will read and rework this code anyway."""
_DOES_NOTHING = re.compile(r"""\s*(import\s|from\s+\S+\s+import\s|class\s|pass$|\.\.\.$|[\w\s,]*\)?$|["']{3})""")


@dataclass(frozen=True)
class Assignment:
    risk: float
    regions: Sequence[Function]
    experts: Sequence[str]
    """With none, the regions are of one file, and the model's Router is asked who should read them."""


class Schedule:
    def __init__(
        self,
        analysis: Analysis,
        regions: Mapping[Function, Region],
        panel: Panel,
        listings: Listings,
        edits: Edits,
        settings: Settings,
    ) -> None:
        self._analysis, self._regions, self._panel = analysis, regions, panel
        self._listings, self._edits, self._settings = listings, edits, settings
        self.experts = [name for name in EXPERTS if getattr(settings.agents, name)]
        self.beyond_k: list[Function] = []

    def risk(self, region: Function) -> float:
        lines = self._listings.lines_of(region)
        size = _LONG * min(len(lines) / _LONG_LINES, 1)
        return (
            max(map(self._risk, self._listings.parts_of(region))) + size + _EDITED * bool(self._edits.describe(lines))
        )

    def _risk(self, function: Function) -> float:
        analysis, entries = self._analysis, self._analysis.handled_by(function)
        return (
            self._regions[function].risk
            + (_HANDLES if entries else _IS_REACHED * bool(analysis.reached_from(function)))
            + _WRITES * any(self._panel.access.of(entry).writes for entry in entries)
            + _HAS_SECRETS * any(map(names.secret_kind, function.mentions))
            + _HAS_HAZARDS * bool(analysis.hazards.get(function))
        )

    def assign(self, target: Iterable[Function], condemned: Collection[Function], *, by_file: bool) -> list[Assignment]:
        functions = [function for function in target if not self._regions[function].aside]
        regions = [r for r in dict.fromkeys(map(self._listings.region_of, functions)) if self._has_substance(r)]
        if self._settings.llm.exhaustive:
            return [Assignment(self.risk(region), [region], self.experts) for region in regions]
        groups: dict[Module | None, list[Function]] = defaultdict(list)
        for region in sorted(regions, key=lambda region: _CONDEMNED * (region in condemned) - self.risk(region)):
            groups[region.module if by_file else None].append(region)
        self.beyond_k = [region for ranked in groups.values() for region in ranked[self._settings.k :]]
        return list(self._assignments([region for ranked in groups.values() for region in ranked[: self._settings.k]]))

    def route(self, client: Client, regions: Sequence[Function]) -> dict[Function, list[str]]:
        """A region that the model passes over is one in which it sees nothing for an expert."""
        listings = self._listings
        material = {f"Region {n}": listings.render(listings.lines_of(region)) for n, region in enumerate(regions, 1)}
        routing = client.ask(PROMPTS / "router.md", material, Routing, subject=regions[0].module.path)
        chosen = {route.region: {name.strip().lower() for name in route.experts} for route in routing.routes}
        return {r: [name for name in self.experts if name in chosen.get(n, ())] for n, r in enumerate(regions, 1)}

    def _assignments(self, regions: list[Function]) -> Iterator[Assignment]:
        unrouted: dict[Module, list[list[Function]]] = defaultdict(lambda: [[]])
        for region in regions:
            if experts := self._predicted(region):
                yield Assignment(self.risk(region), [region], experts)
            elif self.experts:
                bundles = unrouted[region.module]
                if bundles[-1] and self._size([*bundles[-1], region]) > LONGEST_REGION:
                    bundles.append([])
                bundles[-1].append(region)
        for bundle in (bundle for bundles in unrouted.values() for bundle in bundles):
            yield Assignment(max(map(self.risk, bundle)), bundle, ())

    def _predicted(self, region: Function) -> list[str]:
        """The experts that the analysis's own Router would wake."""
        if not self._settings.agents.router:
            return self.experts
        parts = [part for part in self._listings.parts_of(region) if part.kind is not Kind.CLASS]
        wanted = {expert for part in parts for expert in self._panel.experts_for(part)}
        if region.kind is Kind.TEMPLATE or (not wanted and self._size([region]) > LONGEST_REGION):
            wanted = {"security"}
        if self._edits.describe(self._listings.lines_of(region)):
            wanted |= {"security", "semantic"}
        return [name for name in self.experts if name in wanted]

    def _size(self, regions: Iterable[Function]) -> int:
        return self._listings.tokens(line for region in regions for line in self._listings.lines_of(region))

    def _has_substance(self, region: Function) -> bool:
        lines = self._listings.lines_of(region)
        if region.kind in (Kind.MODULE, Kind.CLASS):
            return not region.module.typed and not all(_DOES_NOTHING.match(self._listings.text(n)) for n in lines)
        return bool(lines)
