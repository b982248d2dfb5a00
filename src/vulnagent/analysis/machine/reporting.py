"""Records a hazard at the line that has to change, with what leads up to it."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.hazard import Assumption, Hazard, Proof
from vulnagent.analysis.machine import witness
from vulnagent.analysis.machine.blocks import Block
from vulnagent.analysis.machine.linear import LONGEST, Linear, Test
from vulnagent.analysis.taint import INPUT, Site, Taint

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

Step = tuple[Site, str]

_CALLERS_OF_A_UTILITY = 5
_LONGEST_QUOTE = 40


def report(
    frame: Frame,
    rule: str,
    node: ir.Expr | Site,
    message: str,
    proof: Proof,
    cause: Step | None = None,
    *,
    since: int | None = None,
    value: Linear | None = None,
    goal: Test | None = None,
    flaw: Hashable = None,
    excuse: str = "",
    is_local: bool = False,
    holders: Collection[str] | None = None,
) -> None:
    """`since` is when the cause came about, `value` the number that input may have chosen, and `goal` what goes wrong.

    A local hazard stays at its own line, whoever the caller is. For a resource, `holders` are the functions that it
    was lent to: no other callee has a say in its fate.
    """
    site = node if isinstance(node, Site) else frame.site(node)
    if frame.caller and (proof <= Proof.UNPROVEN or _is_known_without_the_caller(frame, rule, site)):
        return
    taint = next((each for each in value.taints if each.kind in INPUT), None) if value else None
    steps = [*(taint.trace.steps() if taint and taint.trace else ()), *([cause] if cause else ())]
    steps = [step for step in steps if not step[0].function.module.is_model]
    blamed = frame
    while not is_local and blamed.caller and _passes_the_blame(blamed, steps):
        site, blamed = blamed.call, blamed.caller
    if site.function.module.is_model:
        return
    while is_local and blamed.caller and blamed.function is not site.function:
        blamed = blamed.caller
    steps += calls_since(blamed, steps[-1][0] if steps else None)
    assumptions = () if since is None else _assumptions(frame, rule, since, holders)
    hazard = Hazard(rule, site, message, proof, tuple(steps), assumptions, taint, flaw, excuse)
    chosen = witness.choose(frame, goal) if proof > Proof.UNPROVEN else ()
    frame.run.hazards.append(hazard._replace(origin=frame.run.summary.function, witness=chosen))


def _is_known_without_the_caller(frame: Frame, rule: str, site: Site) -> bool:
    own = frame.run.solver.roots.get(site.function)
    if own is None:
        return False
    return any(h.site == site and h.rule == rule and h.proof > Proof.UNPROVEN for h in own.hazards)


def _passes_the_blame(frame: Frame, steps: list[Step]) -> bool:
    """A utility that many callers use well is not at fault for the one that misuses it."""
    if frame.function.module.is_model:
        return True
    is_inside = any(site.function is frame.function for site, _ in steps)
    is_elsewhere = frame.call.function.module is not frame.function.module
    callers = frame.run.solver.usage.callers(frame.function)
    return not is_inside and callers >= _CALLERS_OF_A_UTILITY - 3 * (is_elsewhere and frame.is_leaf)


def calls_since(frame: Frame, origin: Site | None) -> list[Step]:
    """The calls that lead from the function of the origin down to the frame."""
    found: list[Step] = []
    while frame.caller and not (origin and origin.function is frame.function):
        if not frame.function.module.is_model:
            found.append((frame.call, f"passed to `{frame.function.name}`"))
        frame = frame.caller
    return found[::-1]


def traced(frame: Frame, taint: Taint) -> Taint:
    for site, note in calls_since(frame, taint.trace.site if taint.trace else None):
        taint = taint.stepped(site, note)
    return taint


def _assumptions(frame: Frame, rule: str, since: int, holders: Collection[str] | None) -> tuple[Assumption, ...]:
    """What a callee assumed is the caller's own assumption if the caller ignores its failure, or gave it nothing."""
    running = {each.function for each in frame.stack()}
    found = []
    for turn in frame.state.turns(since):
        function = turn.site.function
        if turn.is_guess and not function.module.is_model and turn.site.span != function.span:
            callee = turn.callee or ("" if function in running else function.name)
            is_ignored = rule == "uninitialised-use" and function in frame.run.ignored
            is_own = is_ignored or (holders is not None and callee not in holders)
            is_blind = turn.test is not None and any(symbol.is_merged for symbol, _ in turn.test.value.terms)
            found.append(Assumption(turn.site, turn.way, "" if is_own else callee, is_blind))
    return tuple(found[::-1])


def quoted(frame: Frame, node: ir.Expr | None, otherwise: str = "the value") -> str:
    if node is None or frame.function.module.is_model:
        return otherwise
    text = " ".join(frame.site(node).text().split())
    return f"`{text}`" if 0 < len(text) <= _LONGEST_QUOTE else otherwise


def named(block: Block, otherwise: str = "the buffer") -> str:
    is_ours = block.site is not None and block.site.function.module.is_model
    name = block.name.partition("%")[0]
    return f"`{name}`" if name and not is_ours else otherwise


def line(site: Site, seen_from: Frame) -> str:
    number = site.function.module.source.line_of(site.span[0])
    here = seen_from.user().function.module
    return f"line {number}" if site.function.module is here else f"{site.path.rpartition('/')[2]}:{number}"


def amount(count: int, exact: bool = True) -> str:
    if count >= LONGEST // 2:
        return "any number of bytes"
    return f"{'' if exact else 'up to '}{count:,} {'byte' if count == 1 else 'bytes'}"
