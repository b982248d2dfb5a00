"""Where things lie in a function's control flow."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from vulnagent.analysis import cfg, ir
from vulnagent.analysis.ir import Function
from vulnagent.analysis.taint import Site


@lru_cache(maxsize=64)
def block_at(site: Site) -> int:
    """The block with the tightest code around the place. A handler's heading spans its whole body."""
    start, end = site.span
    around: list[tuple[int, int]] = []
    for index, block in enumerate(site.function.blocks):
        spans = [root.span for root in ir.roots(block)]
        if isinstance(block.exit, ir.Return):
            spans.append(block.exit.span)
        around += ((last - first, index) for first, last in spans if first <= start and end <= last)
    return min(around, default=(0, 0))[1]


def are_exclusive(first: Site, second: Site) -> bool:
    """Whether no run of their function passes both places."""
    if first.function is not second.function:
        return False
    blocks, one, other = first.function.blocks, block_at(first), block_at(second)
    return other not in cfg.reachable(blocks, [one]) and one not in cfg.reachable(blocks, [other])


def conditions(function: Function, block: int) -> Iterator[tuple[ir.Expr, bool]]:
    """The tests that decide whether a block runs, each with the outcome that leads to it."""
    for _, branch, outcome in _deciders(function, block):
        test = branch.test
        while isinstance(test, ir.Operation) and test.op is ir.Op.NOT:
            test, outcome = test.operands[0], not outcome
        yield test, outcome


def conditions_at(site: Site) -> Iterator[tuple[ir.Expr, bool]]:
    """With those of the conditional expressions around the place."""
    block = block_at(site)
    yield from conditions(site.function, block)
    for root in ir.roots(site.function.blocks[block]) if site.function.blocks else ():
        for node in ir.walk(root):
            if isinstance(node, ir.Choice) and node.then.span[0] <= site.span[0] < node.then.span[1]:
                yield node.test, True


def deciders(function: Function, block: int) -> Iterator[tuple[int, ir.Branch]]:
    return ((index, branch) for index, branch, _ in _deciders(function, block))


@lru_cache(maxsize=64)
def _deciders(function: Function, block: int) -> list[tuple[int, ir.Branch, bool]]:
    blocks = function.blocks
    leading, earlier = cfg.leading_to(blocks, block), cfg.before(blocks, block)

    def leads_there(side: int, branch: int) -> bool:
        """The search ends at the first block that goes straight on to it."""
        seen, pending = {branch}, [side]
        while pending:
            if (index := pending.pop()) == block or (index > branch and index in leading):
                return True
            if index in earlier and index not in seen:
                seen.add(index)
                pending += cfg.successors(blocks[index], exceptions=False)
        return False

    found = []
    for index in sorted(earlier):
        if index < block and isinstance(branch := blocks[index].exit, ir.Branch):
            outcome = leads_there(branch.then, index)
            if outcome != leads_there(branch.otherwise, index):
                found.append((index, branch, outcome))
    return found


def code(function: Function, expr: ir.Expr) -> str:
    """The expression's text, for comparing it with another."""
    return "".join(Site(function, expr.span).text().split())


def callee_name(expr: ir.Expr) -> str:
    return getattr(expr.callee, "name", "") if isinstance(expr, ir.Call) else ""


def heading(function: Function) -> Site:
    """The first line of a definition."""
    start, end = function.span
    line_end = function.module.source.data.find(b"\n", start, end)
    return Site(function, (start, end if line_end < 0 else line_end))
