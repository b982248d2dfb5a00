"""Merges paths when there are too many. A merge only forgets, so it can cost a finding but should not make one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import reduce as fold
from typing import TYPE_CHECKING, TypeVar

from vulnagent.analysis import values
from vulnagent.analysis.machine import constraints, lifetimes, memory
from vulnagent.analysis.machine.blocks import ZEROED, Backing, Block, Cell, Contents, Storage, base_of, foreign
from vulnagent.analysis.machine.linear import ZERO, Freedom, Linear, Sign, Symbol, Test
from vulnagent.analysis.machine.state import Epoch, State, Turn
from vulnagent.analysis.taint import Site, common, merge

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

_K = TypeVar("_K")
_V = TypeVar("_V")


def reduce(frame: Frame, states: list[State], most: int) -> list[State]:
    """Paths that are most alike go together first."""
    if len(states) <= most:
        return states
    for state in states:
        lifetimes.collect(frame, state, state.variables.values())
    for likeness in (_values, _flags, _resources):
        groups: dict[Hashable, list[State]] = {}
        for state in states:
            groups.setdefault(likeness(state), []).append(state)
        excess, states = len(states) - most, []
        for group in groups.values():
            is_needed = excess > 0 or likeness is _values
            states += [join(frame, group)] if is_needed else group
            excess -= len(group) - 1
        if len(states) <= most:
            return states
    return [*states[: most - 1], join(frame, states[most - 1 :])]


def _resources(state: State) -> Hashable:
    locks = frozenset((lock, held) for lock, (held, _) in state.locks.items())
    # A number that input picks would become merely unknown if it were merged with another.
    chosen = any(value.freedom is Freedom.INPUT for value in state.variables.values())
    return frozenset(state.owned), frozenset(state.released), locks, chosen


def _flags(state: State) -> Hashable:
    """Whether each variable is zero, as far as that is known: an error code, a flag or a null pointer."""
    interval = state.known.interval
    signs = [(name, interval(value)) for name, value in state.variables.items()]
    return _resources(state), frozenset((name, low == high == 0, low > 0 or high < 0) for name, (low, high) in signs)


def _values(state: State) -> Hashable:
    return _resources(state), frozenset(state.variables.items())


def join(frame: Frame, states: Sequence[State]) -> State:
    if len(states) == 1:
        return states[0]
    frame.run.spend(len(states))
    return _Join(frame, states).result()


class _Join:
    def __init__(self, frame: Frame, states: Sequence[State]) -> None:
        self._frame = frame
        self._states = states
        self._joined = State()
        self._made: dict[tuple[Linear, ...], Linear] = {}
        self._blurred: list[Linear] = []
        """Pointers that some path had, and the joined one has not."""

    def result(self) -> State:
        states, joined, first = self._states, self._joined, self._states[0]
        is_exact = all(state.variables == first.variables and state.memory == first.memory for state in states[1:])
        joined.known = constraints.hull([state.known for state in states], is_exact)
        joined.epoch = fold(_later_epoch, [state.epoch for state in states])
        joined.escaped = frozenset().union(*[state.escaped for state in states])
        joined.spoilt = frozenset().union(*[state.spoilt for state in states])
        joined.owned = _shared([state.owned for state in states])
        joined.released = _shared([state.released for state in states])
        joined.locks = _shared([state.locks for state in states], lambda lock: lock[0])
        joined.lost = {block: event for state in states for block, event in state.lost.items()}
        joined.facts = fold(common, [state.facts for state in states])
        joined.turn = fold(_common_turn, [state.turn for state in states])
        if not is_exact and any(state.has_guessed(joined.turn.when if joined.turn else 0) for state in states):
            function = self._frame.function
            joined.turn = Turn(joined.turn, Site(function, function.span), 0, is_guess=True)
        for name in {name: None for state in states for name in state.variables}:
            if (value := self._value([state.variables.get(name) for state in states])) is not None:
                joined.variables[name] = value
        for block in {block: None for state in states for block in state.memory}:
            joined.memory[block] = self._contents(block)
        for value in self._blurred:
            memory.escape(self._frame.run, joined, value)
        for value in self._blurred:
            if target := base_of(value):
                blur(joined, target)
        return joined

    def _value(self, found: Sequence[Linear | None]) -> Linear | None:
        first = found[0]
        if all(value == first for value in found):
            return first
        each = tuple(value for value in found if value is not None)
        if len(each) < len(found):
            self._blurred += each
            return None
        if each not in self._made:
            self._made[each] = self._merged(each)
        return self._made[each]

    def _merged(self, each: tuple[Linear, ...]) -> Linear:
        bases = [base_of(value) for value in each]
        base = bases[0].pointer if bases[0] and all(block is bases[0] for block in bases) else ZERO
        ranges = [state.known.bounds(value.minus(base)) for state, value in zip(self._states, each, strict=True)]
        symbol = Symbol(min(low for low, _ in ranges), max(high for _, high in ranges))
        symbol.is_merged = True
        if base == ZERO and any(bases):
            self._blurred += each
            point_to_any(symbol, [(state, block) for state, block in zip(self._states, bases, strict=True) if block])
        tests = (state.known.decides(Test(v, Sign.NONZERO)) for state, v in zip(self._states, each, strict=True))
        if base == ZERO and symbol.limits[0] < 0 < symbol.limits[1] and all(tests):
            self._joined.known.nonzero[symbol.value] = None
        return base.plus(symbol.value)

    def _contents(self, block: Block) -> Contents:
        each = [memory.contents_of(state, block) for state in self._states]
        first = each[0]
        if all(contents is first or contents == first for contents in each):
            return first
        cells: dict[Linear, Cell] = {}
        is_whole = all(contents.backing is first.backing for contents in each)
        for offset, size in {at: cell.size for contents in each for at, cell in contents.cells.items()}.items():
            value = self._value([cell_value(contents, block, offset) for contents in each])
            is_whole &= value is not None
            if value is not None:
                cells[offset] = Cell(value, size)
        text = values.union(contents.text for contents in each)
        inputs = merge((), [taint for contents in each for taint in contents.backing.taints])

        def agreed(limits: list[Linear | None]) -> Linear | None:
            return limits[0] if all(limit == limits[0] for limit in limits) else None

        end = agreed([contents.end for contents in each])
        return Contents(
            first.backing if is_whole else Backing(taints=inputs),
            cells,
            text if len(text.atoms) == 1 else values.unknown(text.taints),
            agreed([contents.filled for contents in each]) or ZERO,
            agreed([contents.stop for contents in each]),
            end,
            end is not None and all(contents.padded for contents in each),
            first.unit,
            first.unterminated if all(contents.unterminated for contents in each) else None,
        )


def point_to_any(symbol: Symbol, targets: list[tuple[State, Block]]) -> None:
    """Makes it a pointer that keeps the input in each of the blocks that it stands for."""
    taints = merge((), (taint for state, block in targets for taint in memory.contents_of(state, block).text.taints))
    block = symbol.block or foreign(symbol)
    block.preset = Contents(block.backing, text=values.unknown(taints)) if taints else None


def blur(state: State, block: Block) -> None:
    """A write through a pointer that stands for several blocks would not reach this one."""
    if block.storage in (Storage.STACK, Storage.HEAP):
        taints = memory.contents_of(state, block).text.taints
        for part in block.parts():
            state.memory.pop(part, None)
        state.memory[block] = Contents(Backing(), text=values.unknown(taints))


def cell_value(contents: Contents, block: Block, offset: Linear) -> Linear | None:
    """Without making a symbol for it."""
    cell = contents.cells.get(offset) or contents.backing.reads.get((block, offset))
    return cell.value if cell else ZERO if contents.backing is ZEROED else None


def _shared(tables: Sequence[dict[_K, _V]], part: Callable[[_V], object] = bool) -> dict[_K, _V]:
    first = tables[0]
    if all(table is first for table in tables):
        return first
    return {key: v for key, v in first.items() if all(key in t and part(t[key]) == part(v) for t in tables)}


def _common_turn(first: Turn | None, second: Turn | None) -> Turn | None:
    while first is not second and first and second:
        first, second = (first.previous, second) if first.when > second.when else (first, second.previous)
    return first if first is second else None


def _later_epoch(first: Epoch | None, second: Epoch | None) -> Epoch | None:
    """One that covers the writes of both."""
    if first is second:
        return first
    names: frozenset[str] | None = frozenset()
    while first is not second:
        if first is None or (second is not None and second.backing.serial > first.backing.serial):
            first, second = second, first
        assert first
        names = None if names is None or first.names is None else names | first.names
        first = first.previous
    return Epoch(names, Backing(), first)
