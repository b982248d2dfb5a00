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

_MEASURES = {"len", "strlen", "bool", "isinstance", "str", "get"}
"""To pass a value to these says nothing of whether it is safe."""


def protects(guard: Site, claim: Claim, analysis: Analysis) -> bool:
    """A finding stands for every flow to its sink, so the guard must stand in the way of all that are unchecked."""
    if claim.hazard:
        return _stops(guard, [site for site, _ in claim.steps], claim.site, analysis, needs_content=False)
    if not (claim.taint and claim.sink):
        return False
    flows = analysis.flows[claim.site.function]
    rivals = (t for sink, t, _ in flows if sink[:2] == claim.sink[:2] and t.kind == claim.taint.kind)
    taints = [claim.taint, *(t for t in rivals if not any(label.clears & {"all", claim.rule} for label in t.labels))]
    return all(
        taint.trace
        and not _is_known_to_fail(guard, taint)
        and _stops(
            guard, [site for site, _ in taint.trace.steps()], claim.site, analysis, needs_content=claim.rule != "idor"
        )
        for taint in taints
    )


def _is_known_to_fail(guard: Site, taint: Taint) -> bool:
    """Analysis saw through this check, and still made its claim."""
    return any(line_of(label.site) == line_of(guard) and not label.doubts for label in taint.labels)


def _stops(guard: Site, steps: list[Site], sink: Site, analysis: Analysis, *, needs_content: bool) -> bool:
    function = guard.function
    inside = [site for site in (*steps, sink) if site.function is function]
    if not inside:
        return False
    onward = inside[-1]  # the sink, or the call that leads to it
    source = steps[0] if steps and steps[0].function is function else None
    block, values = paths.block_at(onward), _Values(function)
    for index, conditions in _guards_on(guard, block, analysis):
        after = cfg.reachable(function.blocks, cfg.successors(function.blocks[index]), {index})
        between = {other for other in after if block in cfg.reachable(function.blocks, [other], {index})}
        flowing = values.behind(onward, ())
        tested = {name for condition in conditions for name in values.tested(condition, flowing, needs_content)}
        tested -= values.assigned_in(between, but_not_at=onward)
        if not needs_content:
            return bool(tested & flowing)
        if values.carries(onward, source, ()) and not values.carries(onward, source, tested):
            return True
    return False


def _guards_on(guard: Site, sink: int, analysis: Analysis) -> Iterator[tuple[int, list[ir.Expr]]]:
    """Each branch on the cited line that all paths to the sink pass and that turns some away, with what it decides."""
    blocks, dead_ends = guard.function.blocks, set(_dead_ends(guard.function, analysis))

    def leads_to_sink(side: int, branch: int) -> bool:
        seen = cfg.reachable(blocks, [side], {branch} | dead_ends)
        refusals = {side, *(after for index in seen for after in cfg.successors(blocks[index]))} & dead_ends
        catchers = [handler for index in refusals if (handler := blocks[index].handler) is not None]
        return sink in seen | refusals | cfg.reachable(blocks, catchers, {branch})

    for index, block in enumerate(blocks):
        if isinstance(branch := block.exit, ir.Branch) and _overlap(branch.test.span, guard.span):
            passes, fails = leads_to_sink(branch.then, index), leads_to_sink(branch.otherwise, index)
            if passes != fails and index != sink and cfg.dominates(blocks, index, sink):
                yield index, list(_decided(branch.test, passes))


def _dead_ends(function: Function, analysis: Analysis) -> Iterator[int]:
    """The blocks with a statement that never returns, such as `abort(403)`."""
    for node, call in analysis.calls(function):
        ends = any(row.effect == "never-returns" for row in call.rows)
        if ends and any(node is root for root in ir.roots(function.blocks[call.block])):
            yield call.block


def _decided(test: ir.Expr, outcome: bool) -> Iterator[ir.Expr]:
    """The parts of a test whose own outcome follows from the whole's."""
    if not isinstance(test, ir.Operation) or test.op not in (Op.NOT, Op.AND, Op.OR):
        yield test
    elif test.op is Op.NOT:
        yield from _decided(test.operands[0], not outcome)
    elif outcome == (test.op is Op.AND):
        for operand in test.operands:
            yield from _decided(operand, outcome)


class _Values:
    """Which variables of a function are made from which, whatever the order."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._made_from: dict[str, list[ir.Expr]] = defaultdict(list)
        for node in ir.expressions(function):
            if isinstance(node, ir.Assign) and (name := _variable(node.target)):
                self._made_from[name].append(node.value)

    def tested(self, condition: ir.Expr, flowing: Collection[str], needs_content: bool) -> set[str]:
        """With `needs_content`, only those that are tested whole, and for more than their presence or length."""
        outermost = list(_outermost(condition))
        kept = (self._made_from[e.name] for e in outermost if isinstance(e, ir.Local) and e.name not in flowing)
        outermost += [values[0] for values in kept if len(values) == 1]  # as in `ok = check(x)`, then `if ok`
        operands = (operand for e in outermost for operand in (_examined(e) if needs_content else ir.walk(e)))
        return {operand.name for operand in operands if isinstance(operand, ir.Local)}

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


def _outermost(condition: ir.Expr) -> Iterator[ir.Expr]:
    if isinstance(condition, ir.Operation) and condition.op in (Op.EQUAL, Op.IS, Op.CONVERT, Op.NOT):
        for operand in condition.operands:
            yield from _outermost(operand)
    else:
        yield condition


def _examined(node: ir.Expr) -> list[ir.Expr]:
    if isinstance(node, ir.Call) and (name := paths.callee_name(node)) not in _MEASURES:
        asks_receiver = isinstance(node.callee, ir.Attribute) and name.startswith(("is", "startswith", "endswith"))
        return [*(ir.children(node.callee) if asks_receiver else ()), *(argument.value for argument in node.arguments)]
    return list(node.operands[:1]) if isinstance(node, ir.Operation) and node.op is Op.IN else []


def _variable(place: ir.Expr) -> str:
    while isinstance(place, ir.Attribute | ir.Item):
        place = place.base
    return place.name if isinstance(place, ir.Local) else ""


def _overlap(first: tuple[int, int], second: tuple[int, int]) -> bool:
    return first[0] < second[1] and second[0] < first[1]
