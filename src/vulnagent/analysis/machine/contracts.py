"""A function's summary in typed code: the few ways that it can return, and what it may do to its arguments."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.machine import access, lifetimes, memory
from vulnagent.analysis.machine.blocks import Backing, Block, Contents, Storage, base_of, foreign, null
from vulnagent.analysis.machine.linear import Freedom, Linear, Range, Symbol, Test, free, limits_of
from vulnagent.analysis.machine.state import Names, Outcome, State, Turn
from vulnagent.analysis.taint import INPUT, Taints, merge
from vulnagent.analysis.types import Sort
from vulnagent.analysis.values import unknown

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame


class Fresh(NamedTuple):
    """A resource that the caller is left to release."""

    storage: Storage
    family: str
    maker: str
    size: Linear | None
    """In terms of the parameters."""


class Case(NamedTuple):
    result: Range
    arguments: tuple[Range, ...]
    """It returns so only if the arguments lie within these."""
    releases: dict[int, str]
    """The arguments that it has released, each with its family."""
    fresh: Fresh | None
    freedom: Freedom
    taints: Taints
    finds_nothing: bool
    """It is the null with which a search ends."""


class Contract(NamedTuple):
    cases: tuple[Case, ...]
    """None at all if it never returns."""
    parameters: tuple[Linear, ...]
    needs: frozenset[int]
    """The arguments that it always uses, so that they must not be null."""
    touches: frozenset[int]
    keeps: frozenset[int]
    fills: dict[int, Taints]
    """The input that it reads into what an argument points to."""
    written: Names
    steps: int
    """What it costs to run again."""


def conclude(frame: Frame, outcomes: Sequence[Outcome]) -> Contract:
    run, given = frame.run, frame.arguments
    groups: dict[Hashable, list[Outcome]] = {}
    fills: dict[int, Taints] = {}
    for state, result in outcomes:
        low, high = state.known.interval(result)
        block = base_of(result)
        groups.setdefault((low == high == 0, high < 0, block in state.owned), []).append((state, result))
        if block and block.root.argument is not None:
            run.kept.add(block.root.argument)
        for index, target in enumerate(map(base_of, given)):
            if target in state.memory and target and (taints := _own_input(state, target)):
                fills[index] = taints
    # The contract outlives the run, and must not keep the run's symbols alive.
    parameters = tuple(Symbol().value for _ in given)
    renamed = {value.terms[0][0]: parameter for value, parameter in zip(given, parameters, strict=True)}
    cases = tuple(_case(given, renamed, group) for group in groups.values())
    needs = frozenset(
        index
        for index, value in enumerate(given)
        if base_of(value) and outcomes and all(_is_used(state, value) for state, _ in outcomes)
    )
    return Contract(
        cases, parameters, needs, frozenset(run.touched), frozenset(run.kept), fills, run.written, run.steps
    )


def _is_used(state: State, pointer: Linear) -> bool:
    """It is known not to be null, and no test has shown that."""
    tests = (turn.test.value for turn in state.turns() if turn.test)
    return state.known.interval(pointer)[0] > 0 and not any(test.terms == pointer.terms for test in tests)


def _own_input(state: State, block: Block) -> Taints:
    return tuple(taint for taint in memory.taints_of(state, block) if taint.kind in INPUT - {"library"})


def _case(given: list[Linear], renamed: dict[Symbol, Linear], group: list[Outcome]) -> Case:
    def hull(values: list[Linear]) -> Range:
        ranges = [state.known.interval(value) for (state, _), value in zip(group, values, strict=True)]
        return min(low for low, _ in ranges), max(high for _, high in ranges)

    state, result = group[0]
    releases = {
        index: block.family
        for index, block in enumerate(map(base_of, given))
        if block and all(block in each.released or lifetimes.has_failed(each, block) for each, _ in group)
        if any(block in each.released for each, _ in group)
    }
    block, fresh = base_of(result), None
    if block and block in state.owned:
        sizes = {other.size if (other := base_of(value)) else None for _, value in group}
        is_sized = block.size is not None and len(sizes) == 1 and all(s in renamed for s, _ in block.size.terms)
        size = block.size.replacing(renamed) if is_sized and block.size is not None else None
        fresh = Fresh(block.storage, block.family, block.maker, size)
    taints = _own_input(state, block) if block else tuple(t for t in result.taints if t.kind != "library")
    is_free = len(group) == 1 and bool(taints) and not block and not state.has_guessed(0)
    is_free &= state.known.reach(result) == state.known.interval(result)[1] and not (result.symbol or Symbol()).wrap
    arguments = tuple(hull([value] * len(group)) for value in given)
    freedom = result.freedom if is_free else Freedom.NONE
    results = [value for _, value in group]
    finds_nothing = any((each := base_of(value)) and each.ends_search for value in results)
    return Case(hull(results), arguments, releases, fresh, freedom, merge((), taints), finds_nothing)


def apply(
    frame: Frame, contract: Contract, callee: ir.Function, arguments: list[Linear], node: ir.Call
) -> list[Outcome]:
    for index in contract.needs:
        if index < min(len(arguments), len(node.arguments)) and (block := base_of(arguments[index])):
            access.check_pointer(frame, block.root, access.Access(node, node.arguments[index].value, False, Linear(0)))
    _disturb(frame, contract, arguments, node)
    if node.type.sort is not Sort.VOID:  # it may compare a length with something, and say how that went
        lengths = (symbol for value in arguments for symbol, _ in value.terms if symbol.is_presumed)
        frame.state.known.vet((symbol, rises) for symbol in lengths if not symbol.freedom for rises in (False, True))
    before, outcomes = frame.state, list[Outcome]()
    for number in range(len(contract.cases)):
        frame.state = before if number == len(contract.cases) - 1 else before.copy()
        with suppress(Unreachable):
            outcomes.append((frame.state, _take(frame, contract, number, callee, arguments, node)))
    for way, (state, _) in enumerate(outcomes) if len(outcomes) > 1 else ():
        is_guess = not any(case.fresh or case.finds_nothing for case in contract.cases)
        state.turn = Turn(state.turn, frame.site(node), way, is_guess, callee=callee.name)
    return outcomes


def _disturb(frame: Frame, contract: Contract, arguments: list[Linear], node: ir.Call) -> None:
    """What it may do, whichever way it returns."""
    run, state = frame.run, frame.state
    for position, value in enumerate(arguments):
        block, index = base_of(value), min(position, len(contract.parameters) - 1)
        if block and (index in contract.touches or index in contract.keeps):
            if block.root.argument is not None:
                run.touched.add(block.root.argument)
            writes_bytes = contract.written is None or "" in contract.written
            if not memory.is_shared(state, block) or (writes_bytes and (block.parent or not block.members)):
                memory.forget(frame, block)
        is_handed_over = position < len(node.arguments) and node.arguments[position].value.type.sort is Sort.RECORD
        if is_handed_over or (index in contract.keeps and index == position):
            memory.escape(run, state, value)
    memory.new_epoch(frame, contract.written)
    for index, taints in contract.fills.items():
        if index < len(arguments) and (block := base_of(arguments[index])) and block.storage is not Storage.CONSTANT:
            backing = frame.once((block, "filled"), Backing)
            memory.overwrite(frame, block, Contents(backing, text=unknown(taints)))


def _take(
    frame: Frame, contract: Contract, number: int, callee: ir.Function, arguments: list[Linear], node: ir.Call
) -> Linear:
    case, known = contract.cases[number], frame.state.known
    for value, (low, high), parameter in zip(arguments, case.arguments, callee.parameters, strict=False):
        least, most = limits_of(parameter.type)
        if low > least and not parameter.spread:
            known.assume(Test(Linear(low).minus(value)))
        if high < most and not parameter.spread:
            known.assume(Test(value.shifted(-high)))
    for index, family in case.releases.items():
        if index < min(len(arguments), len(node.arguments)):
            lifetimes.release(frame, arguments[index], family, callee.name, node, node.arguments[index].value)
    if case.finds_nothing:
        nothing = frame.once("nothing", lambda: null(frame.user_site(node)))
        nothing.may_fail, nothing.maker = True, callee.name
        return nothing.pointer
    if case.result[0] == case.result[1]:
        return Linear(case.result[0]) if node.type.sort is not Sort.POINTER else _new_result(frame, case, number, node)
    if case.fresh is None:
        return _new_result(frame, case, number, node)
    fresh = case.fresh
    actual = {formal.terms[0][0]: value for formal, value in zip(contract.parameters, arguments, strict=False)}
    size = fresh.size and fresh.size.replacing(actual)

    def make() -> Block:
        block = Block(fresh.storage, Backing(), site=frame.user_site(node), size=size, address=Symbol(*case.result))
        block.family, block.maker, block.may_fail = fresh.family, callee.name, case.result[0] == 0
        block.preset = Contents(block.backing, text=unknown(case.taints))
        return block

    block = frame.once((number, size), make)
    lifetimes.own(frame, block, node)
    return block.pointer


def _new_result(frame: Frame, case: Case, number: int, node: ir.Call) -> Linear:
    def make() -> Symbol:
        symbol = free(*case.result, case.freedom, case.taints)
        if node.type.sort in (Sort.POINTER, Sort.RECORD):
            block = foreign(symbol)
            block.preset = Contents(block.backing, text=unknown(case.taints)) if case.taints else None
            symbol.taints = ()
        return symbol

    return frame.once(number, make).value
