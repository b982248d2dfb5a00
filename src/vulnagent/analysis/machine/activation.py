"""One run of a typed function, for whatever its callers may pass."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.hazard import Hazard
from vulnagent.analysis.machine import contracts, extents, inputs, locks, memory
from vulnagent.analysis.machine.blocks import Backing, Fill, input_text
from vulnagent.analysis.machine.frame import Frame
from vulnagent.analysis.machine.layout import bare
from vulnagent.analysis.machine.linear import LONGEST, Freedom, Linear
from vulnagent.analysis.machine.run import OutOfSteps, Run
from vulnagent.analysis.machine.state import State
from vulnagent.analysis.runtime import tidy
from vulnagent.analysis.summary import StoreRecord, Summary
from vulnagent.analysis.taint import Site, Taint, Trace
from vulnagent.analysis.types import Sort, Type
from vulnagent.analysis.values import constant

if TYPE_CHECKING:
    from vulnagent.analysis.solver import Solver


def run(solver: Solver, summary: Summary, context: inputs.Context = ()) -> None:
    if summary.function.kind is ir.Kind.MODULE:
        _note_texts(summary)
    elif summary.function.blocks:
        _run(Run(solver, summary), context)
        tidy()


def _run(run: Run, context: inputs.Context) -> None:
    summary, function = run.summary, run.summary.function
    frame = Frame(run, function, State(), None, Site(function, function.span))
    arguments = [_argument(frame, index, context) for index in range(len(function.parameters))]
    extents.pair_arguments(frame.state, function.parameters, arguments)
    try:
        outcomes = frame.enter(arguments)
        locks.check_exits(frame, outcomes)
        summary.contract = contracts.conclude(frame, outcomes)
    except OutOfSteps:
        run.solver.warn(function, "a limit on work stopped the analysis")
    summary.hazards = _distinct(run.hazards)
    run.solver.counts["machine_steps"] += run.steps
    run.memo.clear()


def _distinct(hazards: list[Hazard]) -> list[Hazard]:
    """A hazard that shows on both sides of a branch does not rest on it."""
    overflowed = {each.flaw for each in hazards if each.rule.endswith(("-overflow", "-underwrite")) and each.flaw}
    found: dict[Hashable, Hazard] = {}
    for hazard in hazards:
        # Reading back what an overflow has written is no flaw of its own.
        if (
            hazard.rule not in ("buffer-overread", "buffer-underread", "missing-terminator")
            or hazard.flaw not in overflowed
        ):
            first = found.get(key := (hazard.rule, hazard.site, hazard.proof), hazard)
            shared = tuple(each for each in first.assumptions if each in hazard.assumptions)
            found[key] = first._replace(assumptions=shared)
    return list(found.values())


def _argument(frame: Frame, index: int, context: inputs.Context) -> Linear:
    function, run = frame.function, frame.run
    parameter = function.parameters[index]
    symbol = memory.any_value(parameter.type)
    is_main = function.name == frame.linker.main and "local" in run.inputs
    if index < len(context) and (given := context[index]):
        inputs.take(symbol, given)
    elif not context and (is_main or (run.solver.threats.exposes(function) and not _is_in_a_program(frame))):
        site, kind = Site(function, parameter.span), "local" if is_main else "library"
        origin = "the local user" if is_main else "the library's caller"
        taints = (Taint(kind, site, trace=Trace(site, f"`{parameter.name}` comes from {origin}")),)
        following = function.parameters[index + 1].type if index + 1 < len(function.parameters) else None
        is_bounded = any(extents.is_end(function.parameters, each) for each in (index, index + 1))
        if parameter.type.sort is Sort.INTEGER:
            symbol.freedom, symbol.taints = Freedom.MEASURE if is_main else Freedom.INPUT, taints
            symbol.limits = (1, LONGEST) if is_main else symbol.limits
        elif not is_main and not is_bounded and _is_text(parameter.type, following):
            input_text(taints, site, address=symbol)
        elif symbol.block:
            symbol.block.backing = Backing(Fill.ARGUMENTS if is_main else Fill.CALLERS, taints)
    if symbol.block:
        symbol.block.argument = index
    else:
        run.numbers[symbol] = index
    return symbol.value


def _is_in_a_program(frame: Frame) -> bool:
    """What stands beside a `main`, and is called there, is its helper and no library's interface."""
    has_main = any(each.name == frame.linker.main for each in frame.function.module.functions)
    return has_main and not frame.run.is_uncalled


def _is_text(of: Type, following: Type | None) -> bool:
    """Characters with no length after them must end in a terminator."""
    points_to_characters = of.sort is Sort.POINTER and of.target is not None and of.target.size == 1
    is_counted = following is not None and following.sort is Sort.INTEGER
    return points_to_characters and of.target is not None and of.target.signed and not is_counted


def _note_texts(summary: Summary) -> None:
    """For the agent that looks for credentials."""
    function = summary.function
    for variable in function.module.globals:
        value = variable.initial and bare(variable.initial)
        if isinstance(value, ir.Constant) and isinstance(value.value, str):
            span = (min(variable.span[0], value.span[0]), max(variable.span[1], value.span[1]))
            node = ir.Assign(span, ir.Local(variable.span, variable.name), value)
            summary.stores[node] = StoreRecord(0, None, constant(value.value, Site(function, value.span)))
