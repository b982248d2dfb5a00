"""Runs a loop: its first round exactly, and then one round that stands for all the others.

In that round a value that grows by a fixed step is a multiple of one counter, and any other that changes is a new
symbol. The limits that hold whenever the loop goes round again are assumed of those.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.machine import joining, lifetimes, memory, termination
from vulnagent.analysis.machine.blocks import Block, Cell, Storage, base_of
from vulnagent.analysis.machine.linear import (
    HUGE,
    LONGEST,
    ONE,
    Freedom,
    Linear,
    Range,
    Sign,
    Symbol,
    Test,
    free,
    limits_of,
    tick,
)
from vulnagent.analysis.machine.state import State
from vulnagent.analysis.types import Sort

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame, Inbox

_SHORT = 12
"""In blocks."""
_MOST_EXACT_ROUNDS = 8
_MOST_WIDENINGS = 3

Place = str | tuple[Block, Linear | None]
"""A variable, a cell or, with no offset, how far a block is filled."""


def run(frame: Frame, head: int, last: int, inbox: Inbox) -> None:
    if any(head < index <= last for index in inbox):  # a jump into its middle
        waiting = inbox.pop(head, [])
        frame.sweep(head, last, inbox, is_loop=True)
        inbox.setdefault(head, []).extend(waiting)
    most = 1 if frame.run.strain or frame.loop_depth > 1 else 4 if last - head < _SHORT and not frame.loop_depth else 2
    outer = frame.round
    frame.loop_depth += 1
    for state in joining.reduce(frame, inbox.pop(head, []), most):
        for exits in _Loop(frame, head, last, state).exits():
            for target, states in exits.items():
                inbox.setdefault(target, []).extend(states)
    frame.loop_depth -= 1
    frame.round = outer


class _Loop:
    def __init__(self, frame: Frame, head: int, last: int, entry: State, blank: Sequence[str] = ()) -> None:
        self._frame, self._head, self._last, self._entry = frame, head, last, entry
        self._blank = blank
        """To follow a search that never finds, only the rounds that leave these variables alone are taken."""
        self._started = tick()
        self._steps: dict[Place, Range | None] = {}
        """By how much a round changes each place. None if it is replaced."""
        self._symbols: dict[Place, Symbol] = {}
        self._counter = free(1, LONGEST, Freedom.MEASURE)

    def exits(self) -> Iterator[Inbox]:
        frame = self._frame
        first, exits = self._round([self._entry.copy()])
        for state in (state for states in exits.values() for state in states):
            if state.turn and state.turn.when > self._started:
                state.turn.ends_loop = True
        yield exits
        if not first:
            return
        termination.check_loop(frame, self._head, self._last, self._entry, first, self._started)
        rounds, has_ended = self._exact_rounds(first)
        if has_ended:
            yield from rounds
            return
        for exits in rounds[:1]:  # the general round forgets which pointer an earlier one has left dangling
            yield {to: kept for to, states in exits.items() if (kept := list(filter(self._dangles, states)))}
        yield self._widened_exits(first)
        blank = [name for name, value in self._entry.variables.items() if _is_blank(value) and name in self._steps]
        misses = [state for state in first if _leaves(self._entry, state, blank)]
        if blank and misses and not frame.run.strain and frame.loop_depth == 1:
            search = _Loop(frame, self._head, self._last, self._entry, blank)
            found = search._widened_exits(misses).items()
            yield {to: [state for state in states if _leaves(self._entry, state, blank)] for to, states in found}

    def _dangles(self, state: State) -> bool:
        held = (state.released.get(block) for block in map(base_of, state.variables.values()) if block and block.maker)
        return any(event and event.when > self._started for event in held)

    def _widened_exits(self, first: list[State]) -> Inbox:
        frame = self._frame
        self._counter = free(1, LONGEST, Freedom.MEASURE)  # younger than all that the first round read
        self._observe(self._entry, first)
        later, exits, mark = list[State](), dict[int, list[State]](), len(frame.run.hazards)
        try:
            for _ in range(_MOST_WIDENINGS):
                general = self._general(first, later)
                later, exits = self._round([general.copy()])
                if not self._observe(general, later) or frame.run.strain > 1:
                    break
            del frame.run.hazards[mark:]  # those rounds knew too little
            general = self._general(first, later)
            self._assume_invariants(general, first, later)
        except Unreachable:
            return {}
        if frame.run.strain > 1:  # no steps are left to run it again, so its counters may not be trusted
            for state in (state for states in exits.values() for state in states):
                state.known.vet((s, rises) for s in (self._counter, *self._symbols.values()) for rises in (False, True))
            return exits
        outer = frame.has_looked_ahead
        frame.has_looked_ahead |= _tests_at_its_end(frame.layout.blocks[self._head : self._last + 1], self._last)
        again, exits = self._round([general])
        for state in (state for states in exits.values() for state in states):
            state.spoilt = state.spoilt.union(*(each.spoilt for each in again))
        frame.has_looked_ahead = outer
        return exits

    def _round(self, states: list[State]) -> tuple[list[State], Inbox]:
        """The paths that go round again, and those that leave."""
        inbox = {self._head: states}
        self._frame.round = tick()
        self._frame.sweep(self._head, self._last, inbox, is_loop=True)
        again = [state for state in inbox.pop(self._head, []) if _leaves(self._entry, state, self._blank)]
        for state in again:
            lifetimes.collect(self._frame, state, state.variables.values())
            # One that is fetched from shared memory again may well have been replaced there, under another name.
            held = {base_of(value) for value in state.variables.values()}
            gone = (b for b, e in state.released.items() if e.when > self._started and b.storage is Storage.FOREIGN)
            if stale := set(gone) - held:
                state.released = {block: event for block, event in state.released.items() if block not in stale}
        return again, inbox

    def _exact_rounds(self, first: list[State]) -> tuple[list[Inbox], bool]:
        """The exits of a few more rounds, and whether those end the loop. A second shows what the first has spoilt."""
        frame, found = self._frame, []
        is_cheap = self._last - self._head < _SHORT and frame.loop_depth < 3 and not frame.run.strain
        is_counted = all(state.turn is self._entry.turn for state in first)
        states = [state.copy() for state in first]
        for _ in range(0 if frame.run.strain else _MOST_EXACT_ROUNDS if is_counted and is_cheap else 1):
            states, exits = self._round(states)
            found.append(exits)
            if not states:
                return found, True
            if exits:
                break
        return found, False

    def _observe(self, before: State, afters: Sequence[State]) -> bool:
        """Says whether a round did something new."""
        known = dict(self._steps)
        for after in afters:
            for place in [*self._steps, *_changed(before, after)]:
                self._steps[place] = self._widened(place, _step(before, after, place), known)
        for place, step in self._steps.items():  # some rounds leave it alone
            if step and place not in known and (known or any(_step(before, a, place) == (0, 0) for a in afters)):
                self._steps[place] = (min(0, step[0]), max(0, step[1]))
        return self._steps != known

    def _widened(self, place: Place, step: Range | None, known: dict[Place, Range | None]) -> Range | None:
        old = self._steps.get(place, step)
        if old is None or step is None:
            return None
        low, high = min(old[0], step[0]), max(old[1], step[1])
        if place in known and max(-low, high) > _SHORT:
            return (low if low == old[0] else -HUGE), (high if high == old[1] else HUGE)
        return low, high

    def _general(self, first: list[State], later: list[State]) -> State:
        frame, counter = self._frame, self._counter.value
        state = joining.join(frame, [each.copy() for each in first])
        known, turn, spoilt = state.known, state.turn, state.spoilt
        if later:
            state = joining.join(frame, [state.copy(), *later])
            # The limits of the later rounds are about symbols that this round starts afresh.
            state.known, state.turn, state.spoilt = known, turn, spoilt
        is_steered = not any(each.has_guessed(self._started) for each in (*first, *later) if each.turn is not turn)
        is_steered &= not any(each.has_guessed(self._started) for each in first)
        for place, step in self._steps.items():
            start = _get(self._entry, place)
            if step and start is not None and step[0] == step[1]:
                self._symbols.pop(place, None)
                _put(state, place, start.plus(counter, step[0]))
                continue
            symbol = self._symbols.setdefault(place, Symbol())
            if step and start is not None:
                symbol.freedom = Freedom.MEASURE if is_steered and max(-step[0], step[1]) <= _SHORT else Freedom.NONE
                known.assume(Test(symbol.value.plus(counter, -step[1])))
                known.assume(Test(counter.times(step[0]).minus(symbol.value)))
                _put(state, place, start.plus(symbol.value))
            else:
                self._replace(state, place, symbol, [*first, *later])
        return state

    def _replace(self, state: State, place: Place, symbol: Symbol, rounds: list[State]) -> None:
        symbol.freedom, symbol.is_merged = Freedom.NONE, True
        seen = [(each, block) for each in rounds if (value := _get(each, place)) and (block := base_of(value))]
        if seen:
            symbol.limits = (0, 1 << 64)
            joining.point_to_any(symbol, seen)
            if symbol.block and all(block.storage is Storage.INPUT or block.maker for _, block in seen):
                symbol.block.maker = "the library"  # so input, and no guess of ours, decides whether it is null
        elif isinstance(place, str) and (of := self._frame.layout.types.get(place)) and of.sort is Sort.INTEGER:
            symbol.limits = limits_of(of)
        for _, block in seen:
            memory.escape(self._frame.run, state, block.pointer)
            joining.blur(state, block)
        is_extent = isinstance(place, tuple) and place[1] is None
        _put(state, place, Linear(0) if is_extent else symbol.value)

    def _assume_invariants(self, general: State, first: list[State], later: list[State]) -> None:
        counter, known = self._counter, general.known
        own = {counter, *self._symbols.values()}

        def is_about_the_loop(form: Linear) -> bool:
            symbols = [symbol for symbol, _ in form.terms]
            return not own.isdisjoint(symbols) and all(s in own or s.serial < counter.serial for s in symbols)

        forms = [symbol.value.times(sign) for symbol in (counter, *self._symbols.values()) for sign in (1, -1)]
        forms += filter(is_about_the_loop, (Linear(0, terms) for state in later for terms in state.known.relations))
        rounds = [(state, self._next(state, ONE)) for state in first]
        rounds += [(state, self._next(state, counter.value.shifted(1))) for state in later]
        limits = []
        for form in dict.fromkeys(forms):
            # A round that leaves the form as it is keeps any limit on it.
            nexts = [(state, form.replacing(values)) for state, values in rounds]
            bound = max((state.known.highest(value) for state, value in nexts if value != form), default=HUGE)
            if bound < known.highest(form):
                limits.append(form.shifted(-bound))
        for form in later[0].known.nonzero if later else ():  # a loop that counts towards a value does not pass it
            weight = dict(form.terms).get(counter)
            if weight and is_about_the_loop(form) and all(form in state.known.nonzero for state in later):
                limits.append(form.times(1 if weight > 0 else -1))
        for limit in limits:
            if known.decides(Test(limit)) is None:
                known.assume(Test(limit))
        # What the rounds have shown of older symbols is gone, except for these limits.
        older = (term for form in forms for term in form.terms if term[0] not in own)
        known.vet((symbol, weight > 0) for symbol, weight in older)
        is_bounded = known.highest(counter.value) < LONGEST // 16 or any(
            dict(limit.terms).get(counter, 0) > 0 and not own.issuperset(dict(limit.terms)) for limit in limits
        )
        if not is_bounded and any(map(self._may_have_ended, (*first, *later))):
            known.vet((symbol, rises) for symbol in own for rises in (False, True))

    def _may_have_ended(self, state: State) -> bool:
        """On a condition that we cannot decide, or at a terminator whose place we do not know."""
        tested = (*state.known.ranges, *(value.terms[0][0] for value in state.known.nonzero))
        characters = (symbol for symbol in tested if symbol.serial > self._started)
        return state.has_guessed(self._started) or any(
            each.is_character and each.at_end is None and state.known.decides(Test(each.value, Sign.NONZERO))
            for each in characters
        )

    def _next(self, state: State, counter: Linear) -> dict[Symbol, Linear]:
        """What each of the loop's symbols is in the round after this state."""
        values = {self._counter: counter}
        for place, symbol in self._symbols.items():
            value, start = _get(state, place), _get(self._entry, place)
            if value is None:
                value = Symbol().value
            values[symbol] = value.minus(start) if self._steps[place] and start is not None else value
        return values


def _tests_at_its_end(blocks: Sequence[ir.Block], last: int) -> bool:
    """Whether the test that ends it comes just before the jump back."""
    closing = blocks[-1].exit if blocks[-1].body or isinstance(blocks[-1].exit, ir.Branch) else blocks[-2:][0].exit
    return isinstance(closing, ir.Branch) and max(closing.then, closing.otherwise) > last


def _is_blank(value: Linear) -> bool:
    return value.symbol is not None and (value.symbol.unset is not None or value.symbol.limits == (0, 0))


def _leaves(before: State, after: State, names: Sequence[str]) -> bool:
    return all(after.variables.get(name) == before.variables[name] for name in names)


def _changed(before: State, after: State) -> Iterator[Place]:
    yield from (name for name, value in after.variables.items() if before.variables.get(name) != value)
    for block, contents in after.memory.items():
        if contents is not before.memory.get(block) and block.root not in after.released:
            old = memory.contents_of(before, block)
            if contents.filled != old.filled:
                yield block, None
            for offset, cell in contents.cells.items():
                if not offset.terms and joining.cell_value(old, block, offset) != cell.value:
                    yield block, offset


def _step(before: State, after: State, place: Place) -> Range | None:
    old, new = _get(before, place), _get(after, place)
    if old is None or new is None or base_of(old) is not base_of(new):
        return None
    low, high = after.known.bounds(new.minus(old))
    is_replaced = not set(old.terms) <= set(new.terms) or (low < 0 < high and not base_of(old))
    return None if is_replaced and not base_of(old) else (max(low, -HUGE), min(high, HUGE))


def _get(state: State, place: Place) -> Linear | None:
    if isinstance(place, str):
        value = state.variables.get(place)
        return value and state.known.unwrapped(value)
    block, offset = place
    contents = memory.contents_of(state, block)
    return contents.filled if offset is None else joining.cell_value(contents, block, offset)


def _put(state: State, place: Place, value: Linear) -> None:
    if isinstance(place, str):
        state.variables[place] = value
        return
    block, offset = place
    contents = memory.contents_of(state, block)
    if offset is None:
        state.memory[block] = contents._replace(filled=value)
    elif offset in contents.cells:
        state.memory[block] = contents._replace(
            cells={**contents.cells, offset: Cell(value, contents.cells[offset].size)}
        )
