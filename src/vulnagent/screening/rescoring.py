"""Adds `gamma * S_lm` to `Risk0`. It comes after the analysis, since the scorer reads the analysis's facts."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.core.region import Region
from vulnagent.core.settings import Settings
from vulnagent.screening import learned
from vulnagent.screening.facts import facts
from vulnagent.screening.tokens import read


def rescore(
    regions: dict[Function, Region], target: Iterable[Function], analysis: Analysis, settings: Settings
) -> dict[Function, Region]:
    """Unless regions or lines are to be ranked, only a function with a hazard has a use for its `Risk0`."""
    ranks = settings.consults_a_model or settings.preset or settings.change_kind
    wanted = (function for function in target if ranks or analysis.hazards.get(function))
    return regions | {function: rescored(regions[function], function, analysis, settings) for function in wanted}


def rescored(region: Region, function: Function, analysis: Analysis, settings: Settings) -> Region:
    """The term drops out for what the scorer was not trained on: other languages, and code outside functions."""
    weights, module = settings.weights, function.module
    applies = weights.gamma and settings.stages.screening and module.typed and function.parent and not region.aside
    if not applies or module.language not in (scorer := learned.shipped()).languages:
        return region
    known = facts(function, analysis.hazards.get(function, ()))
    value = learned.probability(scorer.logit(read(module.source.text(function.span)), known))
    total = weights.alpha * region.static + weights.beta * region.meta + weights.gamma * value
    risk = total / (weights.alpha + weights.beta + weights.gamma)
    return replace(region, risk=risk, notes=(*region.notes, f"S_lm {value:.2f}"))
