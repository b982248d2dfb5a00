"""Chooses what to show beside a region: `Rel = lambda1 * Sim_sem + lambda2 * Sim_dep + lambda3 * Sim_chg`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from vulnagent.analysis import names
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import ContextItem
from vulnagent.core.history import History
from vulnagent.core.region import Region
from vulnagent.core.settings import Weights

_BYTES_PER_TOKEN = 4
_MOST_CANDIDATES = 200
_MOST_COMPANIONS = 3
_OFTEN = 0.5


class Ranking:
    def __init__(self, analysis: Analysis, regions: Mapping[Function, Region], weights: Weights) -> None:
        self._analysis = analysis
        self._regions = regions
        self._weights = weights

    def best(self, function: Function, budget: int, hops: int) -> dict[Function, ContextItem]:
        """The most relevant that fit in a budget of tokens."""
        weights, own = self._weights, _vocabulary(function)
        history = self._regions[function].history if function in self._regions else None
        together = _changing_with(function, history) if history else {}
        total = weights.lambda1 + weights.lambda2 + (weights.lambda3 if history else 0) or 1.0
        ranked: dict[Function, ContextItem] = {}
        for other, relation, distance in (*self._candidates(function, hops), *self._companions(function, together)):
            if other not in ranked and other is not function and len(ranked) < _MOST_CANDIDATES:
                theirs = _vocabulary(other)
                similarity = len(own & theirs) / (len(own | theirs) or 1)
                past = together.get(other.module.path, 0.0)
                relevance = (weights.lambda1 * similarity + weights.lambda2 / distance + weights.lambda3 * past) / total
                tokens = (other.span[1] - other.span[0]) // _BYTES_PER_TOKEN + 1
                location = replace(Site(other, other.span).locate(), text="")
                ranked[other] = ContextItem(relation, other.qualified_name, location, round(relevance, 3), tokens)
        kept = {}
        for other, item in sorted(ranked.items(), key=lambda pair: -pair[1].relevance):
            if item.tokens <= budget:
                budget -= item.tokens
                kept[other] = item
        return kept

    def _candidates(self, function: Function, hops: int) -> Iterator[tuple[Function, str, int]]:
        for graph, relation in ((self._analysis.callers, "caller"), (self._analysis.callees, "callee")):
            ring = [function]
            for distance in range(1, hops + 1):
                ring = list(dict.fromkeys(other for inner in ring for other in graph.get(inner, ())))
                for other in ring:
                    is_test = other in self._regions and self._regions[other].is_test
                    yield (
                        other,
                        "template" if other.kind is Kind.TEMPLATE else "test" if is_test else relation,
                        distance,
                    )
        for name in sorted(function.mentions & self._classes.keys()):
            if len(self._classes[name]) == 1:
                yield self._classes[name][0], "type", 2
        if function.parent and function.parent.kind is Kind.CLASS:
            yield function.parent, "type", 2
        for body in self._configuration:
            yield body, "configuration", 3

    def _companions(self, function: Function, together: dict[str, float]) -> Iterator[tuple[Function, str, int]]:
        """From each file that often changes with this one, the function that is most alike."""
        own, modules = _vocabulary(function), self._analysis.program.modules
        paths = [path for path, share in together.items() if share >= _OFTEN and path != function.module.path]
        for module in [modules[path] for path in paths if path in modules][:_MOST_COMPANIONS]:
            if others := [other for other in module.functions if other.kind not in (Kind.MODULE, Kind.CLASS)]:
                yield max(others, key=lambda other: len(own & _vocabulary(other))), "co-change", 4

    @cached_property
    def _classes(self) -> dict[str, list[Function]]:
        found = defaultdict(list)
        for function in self._regions:
            if function.kind is Kind.CLASS:
                found[function.name].append(function)
        return found

    @cached_property
    def _configuration(self) -> list[Function]:
        bodies = [f for f, region in self._regions.items() if f.kind in (Kind.MODULE, Kind.CLASS) and not region.aside]
        known = map(self._analysis.shelf.of, {body.module.language for body in bodies})
        settings = {name for knowledge in known for setting in knowledge.settings for name in setting.names}
        return [body for body in bodies if settings & body.variables]


def _changing_with(function: Function, history: History) -> dict[str, float]:
    """`Sim_chg` by file: how often it changes with the function's, or how far a change to it was about the same."""
    together = history.companions(function.module.path)
    words = {word for word in names.words(function.qualified_name) if len(word) > 3}
    for change in history.changes if words else ():
        if likeness := len(words.intersection(names.words(change.subject))) / (len(words) + 1):
            together |= {path: max(together.get(path, 0.0), likeness) for path in change.paths}
    return dict(sorted(together.items(), key=lambda pair: -pair[1]))


def _vocabulary(function: Function) -> set[str]:
    return {word for name in (function.name, *function.mentions, *function.variables) for word in names.words(name)}
