"""Finds a marked sanitiser or guard before a claim that carries no labels: one in typed code, or one about access."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import clues, paths
from vulnagent.analysis import cfg, ir
from vulnagent.analysis.claim import Claim, doubt
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site
from vulnagent.analysis.trust import Trusted
from vulnagent.core.finding import Evidence


def objections(analysis: Analysis, claim: Claim) -> Iterator[Evidence]:
    if not analysis.trust or (claim.taint and not claim.site.function.module.typed):
        return
    path = [*(site for site, _ in claim.steps), claim.site]
    for function in dict.fromkeys(site.function for site in path):
        steps = [site for site in path if site.function is function]
        for decorator in clues.decorations(function):
            for mark in _marks(analysis, function.parent or function, decorator, claim.rule):
                yield doubt(1, mark.summary, Site(function, decorator.span))
        for call in (node for node in ir.expressions(function) if isinstance(node, ir.Call)):
            for mark in _marks(analysis, function, call, claim.rule):
                if _protects(mark, call, steps):
                    yield doubt(1, mark.summary, Site(function, call.span))


def _marks(analysis: Analysis, function: ir.Function, call: ir.Call, rule: str) -> list[Trusted]:
    callee = call.callee
    named: list[ir.Function | str] = [callee.definition] if isinstance(callee, ir.Define) else []
    if function.module.typed and not named:
        named.append(Site(function, callee.span).text())
    for node, record in analysis.calls(function):
        if node is call or node is callee:
            named += (*(summary.function for summary in record.callees), *(api.name for api in record.apis))
    return [mark for each in dict.fromkeys(named) for mark in analysis.trust.of(each) if mark.rule == rule]


def _protects(mark: Trusted, call: ir.Call, steps: list[Site]) -> bool:
    """It runs on every way to the last step, on a value that the steps use."""
    function = steps[0].function
    if not function.module.typed and steps[-1].span[0] == function.span[0]:  # the claim is about a whole handler
        return True
    here, there = paths.block_at(Site(function, call.span)), paths.block_at(steps[-1])
    if call.span[0] >= steps[-1].span[1] or not cfg.dominates(function.blocks, here, there):
        return False
    if function.module.typed and not _variables(Site(function, call.span)) & set().union(*map(_variables, steps)):
        return False
    if mark.passes in (None, "returns"):
        return True
    for test, outcome in paths.conditions(function, there):
        if test.span[0] <= call.span[0] and call.span[1] <= test.span[1]:
            return isinstance(test, ir.Operation) or outcome == (mark.passes == "true")
    return False


def _variables(site: Site) -> set[str]:
    inside = (node for node in ir.expressions(site.function) if clues.encloses(site, Site(site.function, node.span)))
    return {node.name for node in inside if isinstance(node, ir.Local) and "%" not in node.name}
