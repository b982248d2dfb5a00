"""Checks a guard that a model cites: it must dominate the sink, and test the value that flows there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator

from vulnagent.agents import paths
from vulnagent.agents.with_model.listing import line_of
from vulnagent.analysis import cfg, ir
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function, Op
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site, Taint

_MEASURES = {"len", "strlen", "bool", "isinstance", "str"}
"""To call these on a value says nothing of its content."""


def protects(guard: Site, claim: Claim, analysis: Analysis) -> bool:
    """A finding stands for every flow to its sink, so the guard must stand in the way of all that are unchecked."""
    if claim.hazard:
        return _stops(guard, [site for site, _ in claim.steps], claim.site, needs_content=False)
    if not (claim.taint and claim.sink):
        return False
    flows = analysis.flows[claim.site.function]
    rivals = (t for sink, t, _ in flows if sink[:2] == claim.sink[:2] and t.kind == claim.taint.kind)
    taints = [claim.taint, *(t for t in rivals if not any(label.clears & {"all", claim.rule} for label in t.labels))]
    return all(
        taint.trace
        and not _is_known_to_fail(guard, taint)
        and _stops(guard, [site for site, _ in taint.trace.steps()], claim.site, needs_content=claim.rule != "idor")
        for taint in taints
    )


def _is_known_to_fail(guard: Site, taint: Taint) -> bool:
    """Analysis saw through this check, and still made its claim."""
    return any(line_of(label.site) == line_of(guard) and not label.doubts for label in taint.labels)


def _stops(guard: Site, steps: list[Site], sink: Site, *, needs_content: bool) -> bool:
    function = guard.function
    inside = [site for site in (*steps, sink) if site.function is function]
    if not inside:
        return False
    onward = inside[-1]  # the sink, or the call that leads to it
    source = steps[0] if steps and steps[0].function is function else None
    block, values = paths.block_at(onward), _Values(function)
    for index, tests in _guards_on(guard, block):
        after = cfg.reachable(function.blocks, cfg.successors(function.blocks[index]), {index})
        before_sink = {other for other in after if block in cfg.reachable(function.blocks, [other], {index})}
        tested = values.tested(tests, needs_content) - values.assigned_in(before_sink, but_not_at=onward)
        if not needs_content:
            return bool(tested & values.behind(onward, ()))
        if values.carries(onward, source, ()) and not values.carries(onward, source, tested):
            return True
    return False


def _guards_on(guard: Site, block: int) -> Iterator[tuple[int, list[ir.Expr]]]:
    """The tests on the cited line that every path to the block passes, and that can turn a path away from it."""
    function = guard.function

    def is_cited(expr: ir.Expr) -> bool:
        return expr.span[0] < guard.span[1] and guard.span[0] < expr.span[1]

    for index, branch in paths.deciders(function, block):
        if is_cited(branch.test) and cfg.dominates(function.blocks, index, block):
            yield index, [branch.test]


class _Values:
    """Which variables of a function are made from which, whatever the order."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._made_from: dict[str, list[ir.Expr]] = defaultdict(list)
        for node in ir.expressions(function):
            if isinstance(node, ir.Assign) and (name := _variable(node.target)):
                self._made_from[name].append(node.value)

    def tested(self, tests: list[ir.Expr], needs_content: bool) -> set[str]:
        """With `needs_content`, only those that are tested whole, and for more than their presence or length."""
        found: set[str] = set()
        for node in (node for test in tests for node in ir.walk(test)):
            if isinstance(node, ir.Local) and "%" in node.name:  # typed code puts a call's result in a temporary
                found |= self.tested([e for e in self._made_from[node.name] if isinstance(e, ir.Call)], needs_content)
            operands = _examined(node) if needs_content else [node]
            found.update(operand.name for operand in operands if isinstance(operand, ir.Local))
        return found

    def assigned_in(self, blocks: Collection[int], but_not_at: Site) -> set[str]:
        roots = (root for index in blocks for root in ir.roots(self._function.blocks[index]))
        assignments = (node for root in roots for node in ir.walk(root) if isinstance(node, ir.Assign))
        return {_variable(node.target) for node in assignments if node.span[0] < but_not_at.span[0]}

    def behind(self, site: Site, stops: Collection[str]) -> set[str]:
        return {node.name for node in self._slice(site, stops) if isinstance(node, ir.Local)}

    def carries(self, site: Site, source: Site | None, stops: Collection[str]) -> bool:
        """Whether the source reaches the place by a way that passes none of these variables.

        Input that comes from a caller may be in any parameter.
        """
        parameters = self._function.parameters[self._function.kind is ir.Kind.METHOD :]
        entering = {p.name for p in parameters if source is None or _overlap(p.span, source.span)}
        is_read_here = source and any(node.span == source.span for node in self._slice(site, stops))
        return bool(is_read_here or entering & self.behind(site, stops))

    def _slice(self, site: Site, stops: Collection[str]) -> Iterator[ir.Expr]:
        """The expressions that go into the value at a place. The object that a method is called on is not one."""
        start, end = site.span
        within = [node for node in ir.expressions(self._function) if start <= node.span[0] and node.span[1] <= end]
        widest = max(within, key=lambda node: node.span[1] - node.span[0], default=None)
        pending = [a.value for a in widest.arguments] if isinstance(widest, ir.Call) and widest.arguments else within
        seen = set(stops)
        while pending:
            for node in ir.walk(pending.pop()):
                if not isinstance(node, ir.Local):
                    yield node
                elif node.name not in seen:
                    seen.add(node.name)
                    pending += self._made_from[node.name]
                    yield node


def _examined(node: ir.Expr) -> list[ir.Expr]:
    if isinstance(node, ir.Call) and paths.callee_name(node) not in _MEASURES:
        receiver = [node.callee.base] if isinstance(node.callee, ir.Attribute) else []
        return [*receiver, *(argument.value for argument in node.arguments)]
    return list(node.operands[:1]) if isinstance(node, ir.Operation) and node.op is Op.IN else []


def _variable(place: ir.Expr) -> str:
    while isinstance(place, ir.Attribute | ir.Item):
        place = place.base
    return place.name if isinstance(place, ir.Local) else ""


def _overlap(first: tuple[int, int], second: tuple[int, int]) -> bool:
    return first[0] < second[1] and second[0] < first[1]
