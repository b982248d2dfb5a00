"""The lengths of terminated texts, in bytes."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from vulnagent.analysis.machine.blocks import Block, Contents
from vulnagent.analysis.machine.linear import LONGEST, ZERO, Freedom, Linear, Sign, Symbol, Test, at_most, free
from vulnagent.analysis.taint import INPUT, merge
from vulnagent.analysis.values import UNKNOWN, unknown

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame


def least(frame: Frame, first: Linear, second: Linear) -> Linear:
    known = frame.state.known
    if known.proves(first, second):
        return first
    if known.proves(second, first):
        return second
    taints = merge((), first.taints + second.taints)
    symbol = frame.run.once(("least", first, second), lambda: free(-LONGEST, 1 << 64, Freedom.MEASURE, taints))
    known.narrow(symbol, min(known.lowest(first), known.lowest(second)), 1 << 64)
    known.assume(at_most(symbol.value, first))
    known.assume(at_most(symbol.value, second))
    known.vet([(symbol, False), *((other, weight < 0) for each in (first, second) for other, weight in each.terms)])
    return symbol.value


def length(frame: Frame, block: Block, contents: Contents, offset: Linear, unit: int) -> Linear:
    known = frame.state.known
    starts_inside = offset == ZERO or known.proves(offset, contents.filled)
    if unit < contents.unit and known.proves(offset, contents.filled, 1):
        return Linear(1)  # the second byte of a wide character is zero
    if starts_inside and contents.filled == contents.stop and unit == contents.unit:
        return contents.filled.minus(offset)
    is_untouched = contents.end is None and not offset.terms and offset.constant > 0
    if offset != ZERO and (is_untouched or (contents.stop is not None and known.proves(offset, contents.stop))):
        whole = length(frame, block, contents, ZERO, unit)
        if known.decides(inside := at_most(offset, whole)) is not False:
            known.assume(inside)
            return whole.minus(offset)
    limit = contents.stop if starts_inside else contents.end
    inputs = tuple(taint for taint in contents.text.taints if taint.kind in INPUT and not taint.guesses)
    # A write elsewhere in the block may have left this part of it as long as it was.
    is_first = frame.run.memo.setdefault((block, offset), key := _key(block, contents, offset)) == key
    is_free = bool(inputs) and limit is not None and (starts_inside or is_first)
    symbol = frame.run.once(key, lambda: free(0, LONGEST, Freedom.MEASURE if is_free else Freedom.NONE, inputs))
    found = symbol.value.times(unit)
    if limit is not None and known.decides(at_most(offset, limit)) is not False:
        known.assume(at_most(found.plus(offset), limit))
    else:
        known.vet([(symbol, True)])
        if block.size and known.decides(room := at_most(found.plus(offset).shifted(unit), block.size)) is None:
            known.assume(room)
    if starts_inside and known.decides(filled := at_most(contents.filled, found.plus(offset))) is None:
        known.assume(filled)
    return found


def _key(block: Block, contents: Contents, offset: Linear) -> Hashable:
    return "length", block, offset, contents.backing, contents.filled, contents.stop, *contents.cells.items()


def measured(frame: Frame, block: Block, contents: Contents) -> Linear | None:
    """Its exact length, if that is known or has been asked for."""
    if contents.filled == contents.stop:
        return contents.stop
    if _key(block, contents, ZERO) in frame.run.memo:
        return length(frame, block, contents, ZERO, contents.unit)
    return None


def tie_character(frame: Frame, block: Block, contents: Contents, offset: Linear, character: Symbol) -> None:
    """A test of a character against zero says where the text ends."""
    character.is_character = contents.unit == 1 or contents.stop is not None
    known, end = frame.state.known, measured(frame, block, contents)
    character.if_zero = character.if_nonzero = ()
    if end is None and contents.stop is not None:
        end = length(frame, block, contents, ZERO, contents.unit)
    if end is not None and not known.proves(end, offset, 1):
        character.if_zero = (at_most(end, offset),)
        character.if_nonzero = (at_most(offset.shifted(contents.unit), end),)
    elif contents.end is not None and not known.proves(contents.end, offset, 1):
        character.if_nonzero = (at_most(offset.shifted(contents.unit), contents.end),)
    is_inside = contents.filled != ZERO and known.proves(offset, contents.filled, 1)
    if is_inside and known.decides(test := Test(character.value, Sign.NONZERO)) is None:
        known.assume(test)


def with_character(
    frame: Frame, block: Block, contents: Contents, before: Contents, offset: Linear, value: Linear, unit: int
) -> Contents:
    is_nonzero = frame.state.known.decides(Test(value, Sign.NONZERO))
    if (exact := measured(frame, block, before)) is not None:
        contents = contents._replace(filled=exact, stop=exact, end=contents.end or exact)
    if is_nonzero is False:
        return with_terminator(frame, contents, offset, unit)
    taints = merge(contents.text.taints, value.taints)
    changed = with_bytes(frame, block, contents, offset, Linear(unit), Linear(unit) if is_nonzero else ZERO)
    unterminated = contents.unterminated if is_nonzero else None
    return changed._replace(text=unknown(taints), unit=unit, unterminated=unterminated)


def with_terminator(frame: Frame, contents: Contents, offset: Linear, unit: int) -> Contents:
    known, (filled, stop, end) = frame.state.known, (contents.filled, contents.stop, contents.end)
    if offset == ZERO or known.proves(offset, filled):
        filled = stop = offset
    else:
        filled = filled if known.proves(filled, offset) else ZERO
        stop = offset if stop is None else least(frame, stop, offset)
    if end is None or (not contents.padded and known.proves(end, offset)):
        end = offset
    is_emptied = stop == ZERO and end == ZERO
    text = UNKNOWN if is_emptied else contents.text if stop == contents.stop else unknown(contents.text.taints)
    return contents._replace(filled=filled, stop=stop, end=end, text=text, unit=unit, unterminated=None)


def with_bytes(
    frame: Frame, block: Block, contents: Contents, offset: Linear, count: Linear, solid: Linear
) -> Contents:
    """After a write of some bytes, of which the first `solid` are known not to be zero."""
    known, (filled, stop, end) = frame.state.known, (contents.filled, contents.stop, contents.end)
    after, padded = offset.plus(count), contents.padded
    if offset == ZERO or known.proves(offset, filled):
        filled = filled if solid == count and known.proves(after, filled) else offset.plus(solid)
    elif not known.proves(filled, offset):
        filled = filled if solid == count else ZERO
    if end is not None and not known.proves(after, end):
        has_room = padded and block.size is not None and known.reach(after.minus(block.size)) < 0
        if has_room and known.proves(end, after):
            end = after
        elif padded or not known.proves(end, offset, 1):
            end, padded = None, False
    if stop is not None and not (known.proves(after, stop) or known.proves(stop, offset, 1)):
        stop = end
    return contents._replace(filled=filled, stop=stop, end=end, padded=padded)
