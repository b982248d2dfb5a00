"""How well it is shown that an access leaves its block."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis.hazard import Proof
from vulnagent.analysis.machine import memory
from vulnagent.analysis.machine.blocks import Block, Storage, base_of
from vulnagent.analysis.machine.constraints import Constraints
from vulnagent.analysis.machine.extents import Extent, length_member
from vulnagent.analysis.machine.joining import cell_value
from vulnagent.analysis.machine.linear import LONGEST, ZERO, Freedom, Linear, Sign, Symbol, Test

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

_A_PAGE = 4096
_LARGEST_CHECKED = 1 << 15
"""A limit beyond this is more likely a type's than a buffer's."""


def judge(frame: Frame, block: Block, overrun: Linear, width: int, is_under: bool) -> tuple[Proof, int]:
    """Of an overrun that may be above zero, with how far it goes. `width` is the size of one element."""
    known = frame.state.known
    by = known.reach(overrun)
    if by > 0:
        proof = Proof.CERTAIN if known.lowest(overrun) > 0 else Proof.ATTAINABLE
        return Proof.UNPROVEN if _rests_on_guesses(frame, block, overrun, by) else proof, by
    if is_under:
        return (Proof.UNCHECKED, LONGEST) if can_be_negative(frame, overrun.times(-1)) else (Proof.UNPROVEN, by)
    is_callers = block.storage is Storage.FOREIGN and all(taint.kind == "library" for taint in overrun.taints)
    if block.size is not None and not is_callers and _is_never_compared(frame, block.size, overrun):
        return Proof.UNCHECKED, by
    if _is_let_through(frame, block, overrun, width):
        return Proof.ATTAINABLE, known.highest(overrun)
    return Proof.UNPROVEN, by


def _rests_on_guesses(frame: Frame, block: Block, overrun: Linear, by: int) -> bool:
    """A condition that we could not decide may be just what keeps the access in bounds."""
    state = frame.state
    if block.is_counted:
        return state.has_guessed(0) or state.known.lowest(overrun) <= 0
    if block.storage is Storage.INPUT or by >= LONGEST // 2:
        return state.has_guessed(frame.started) if overrun.taints else state.has_guessed(0)
    # Characters that we do not know may well end the text before the block does.
    tested = (turn.test.value.terms for turn in state.turns(block.root.address.serial) if turn.is_guess and turn.test)
    if block.storage is Storage.HEAP and not overrun.terms and any(s.is_character for each in tested for s, _ in each):
        return True
    unknown = {symbol for symbol, _ in overrun.terms if not symbol.freedom}
    if not unknown or Constraints().lowest(overrun) > 0:
        return False
    # That a loop may end at once is no sign that its callers ever give it nothing to do.
    skips = (turn.test for turn in state.turns() if turn.ends_loop and turn.is_guess and turn.test)
    if any(not unknown.isdisjoint(dict(test.value.terms)) for test in skips):
        return True
    return by > _A_PAGE and not _own_limits(frame, unknown)


def _own_limits(frame: Frame, symbols: set[Symbol]) -> list[Test]:
    """The tests by which this function has kept any of these from rising."""
    turns = (turn for turn in frame.state.turns(frame.started) if turn.site.function is frame.function)
    tests = (turn.test if turn.way else turn.test.negated() for turn in turns if turn.test)
    return [t for t in tests if t.sign is Sign.AT_MOST_ZERO and any(s in symbols and c > 0 for s, c in t.value.terms)]


def _is_let_through(frame: Frame, block: Block, excess: Linear, width: int) -> bool:
    """The function checks a value, and so expects it to be anything, but the check lets too much pass."""
    moving = {symbol for symbol, weight in excess.terms if weight > 0}
    if frame.caller or len(moving) != 1 or not (limits := _own_limits(frame, moving)):
        return False
    most = frame.state.known.highest(excess)
    if moving <= {value.symbol for value in frame.arguments}:
        return most <= width or (len(excess.terms) == 1 and most < _LARGEST_CHECKED)
    is_plain = len(excess.terms) == 1 and all(len(test.value.terms) == 1 for test in limits)
    is_one_value = not any(symbol.is_merged or symbol.parents or symbol.freedom for symbol in moving)
    return is_plain and is_one_value and most <= width and not block.is_counted and not frame.loop_depth


def can_be_negative(frame: Frame, value: Linear) -> bool:
    """A function that no caller in the tree protects checks an argument from above, and forgets its sign."""
    symbol = value.terms[0][0] if len(value.terms) == 1 and value.terms[0][1] > 0 else None
    if symbol is None or frame.caller or symbol.value not in frame.arguments or not frame.run.is_uncalled:
        return False
    if frame.function.parameters[frame.arguments.index(symbol.value)].type.is_enumeration:
        return False
    is_open = frame.state.known.range_of(symbol)[0] == symbol.limits[0] < 0
    return is_open and any(len(test.value.terms) == 1 for test in _own_limits(frame, {symbol}))


def _is_never_compared(frame: Frame, size: Linear, excess: Linear) -> bool:
    """Input moves the access, and has nothing to do with the size that the block was made with."""
    known = frame.state.known
    if not size.terms or any(symbol.parents or symbol.freedom or symbol.wrap for symbol, _ in size.terms):
        return False
    rest = excess.plus(size)
    chosen = [symbol for symbol, weight in rest.terms if symbol.freedom is Freedom.INPUT and weight > 0]
    is_loose = chosen and not any(known.is_related(symbol) or symbol.parents for symbol in chosen)
    return bool(is_loose) and known.reach(rest) > known.lowest(size)


def past_extent(frame: Frame, block: Block, end: Linear, writes: bool) -> tuple[Extent, int] | None:
    """The length that came with the block, and how far past it the function's own tests let an access go."""
    known = frame.state.known
    extent = block.extent or (None if writes else _extent_of_member(frame, block))
    if extent is None or not known.is_kept_up(extent.symbol):
        return None
    excess = end.minus(extent.size)
    if known.highest(excess) <= 0 or (by := known.presumed_reach(excess)) <= extent.may_be_terminated:
        return None
    if extent.may_be_terminated and not writes and _follows_a_character(frame, block, end):
        return None
    compared = {symbol for terms in known.relations if extent.symbol in dict(terms) for symbol, _ in terms}
    # One loop counts what another then writes, and we cannot see that they agree.
    is_counted = writes and frame.loop_depth and not compared <= dict(excess.terms).keys()
    return None if is_counted else (extent, by)


def _follows_a_character(frame: Frame, block: Block, end: Linear) -> bool:
    before = cell_value(memory.contents_of(frame.state, block), block, end.shifted(-2))
    return before is not None and bool(frame.state.known.decides(Test(before, Sign.NONZERO)))


def _extent_of_member(frame: Frame, block: Block) -> Extent | None:
    """As long as the record holds the length that it came with, or a part of that."""
    holder = block.holder
    record = holder and holder.parent
    if not (holder and record and record.layout) or not (found := length_member(record.layout, holder.name)):
        return None
    name, unit, is_text = found
    sibling = record.members.get((ZERO, name))
    if sibling is None or record.members.get((ZERO, holder.name)) is not holder:
        return None
    pointer, length = (cell_value(memory.contents_of(frame.state, each), each, ZERO) for each in (holder, sibling))
    if not (pointer and length) or base_of(pointer) is not block or length.constant > 0:
        return None
    symbol = Linear(0, length.terms).symbol
    return Extent(symbol.value.times(unit), symbol, name, is_text) if symbol and symbol.is_presumed else None
