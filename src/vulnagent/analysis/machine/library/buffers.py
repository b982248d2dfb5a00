"""Calls that move a counted number of bytes."""

from __future__ import annotations

from vulnagent.analysis.machine import memory, strings
from vulnagent.analysis.machine.blocks import UNSET, ZEROED, Block, Contents, base_of, split
from vulnagent.analysis.machine.layout import bare
from vulnagent.analysis.machine.library import sinks
from vulnagent.analysis.machine.library.operands import Call, Effect, Place
from vulnagent.analysis.machine.linear import LONGEST, ZERO, Freedom, Linear, Sign, Test, at_most
from vulnagent.analysis.taint import Taints, merge
from vulnagent.analysis.types import Sort
from vulnagent.analysis.values import unknown


def _put_bytes(call: Call, place: Place, count: Linear, solid: Linear, taints: Taints, is_open: bool) -> None:
    """`is_open` says that they may well hold no zero."""
    block, offset = place
    if block is None:
        return
    before = memory.contents_of(call.frame.state, block)
    after = strings.with_bytes(call.frame, block, before, offset, count, solid)
    taints = merge(before.text.taints, taints) if offset != ZERO else taints
    covers_end = before.end is not None and call.frame.state.known.reach(offset.plus(count).minus(before.end)) > 0
    had_none = (before.backing is UNSET and before.end is None) or covers_end or before.unterminated is not None
    unterminated = call.site if is_open and after.end is None and after.stop is None and had_none else None
    call.replace(block, after._replace(text=unknown(taints), unterminated=unterminated), taints)


def _copy(call: Call) -> Linear:
    frame, how, count = call.frame, call.how, call.count()
    target = call.touch(how.to, count, True)
    origin, start = call.touch(how.source, count, False)
    if target.block is None or origin is None:
        _put_bytes(call, target, count, ZERO, (), False)
        return call.argument(how.to)
    written = call.written(how.source)
    of = bare(written).type.target if written else None
    if of and count == Linear(of.size or 0) and of.sort in (Sort.RECORD, Sort.POINTER) and not of.overlaps:
        memory.copy_record(frame, call.argument(how.to), call.argument(how.source), of)
        return call.argument(how.to)
    contents, known = memory.contents_of(frame.state, origin), frame.state.known
    for part in origin.parts():
        for cell in frame.state.memory[part].cells.values() if part in frame.state.memory else ():
            memory.escape(frame.run, frame.state, cell.value)
    measured = strings.measured(frame, origin, contents)
    length = measured.minus(start) if measured is not None and known.proves(start, measured) else None
    if length is not None and known.proves(length, count, 1) and contents.unit <= how.unit * 4:
        how = call.how = how.model_copy(update={"unit": contents.unit})
        call.put_text(target, length, contents.text if start == ZERO else unknown(contents.text.taints))
    else:
        filled = (measured or contents.filled).minus(start)
        is_solid = known.proves(count, filled)
        taints = merge(contents.text.taints, (t for cell in contents.cells.values() for t in cell.value.taints))
        taints = tuple(taint.stepped(call.site, f"copied by `{call.name}`") for taint in taints)
        _put_bytes(call, target, count, count if is_solid else ZERO, taints, is_solid)
    return call.argument(how.to)


def _fill(call: Call) -> Linear:
    frame, how, count = call.frame, call.how, call.count()
    block, offset = place = call.touch(how.to, count, True)
    is_nonzero = how.source is not None and frame.state.known.decides(Test(call.argument(how.source), Sign.NONZERO))
    if block and is_nonzero is False:
        _clear(call, block, offset, count)
    elif block:
        fits = block.size is None or frame.state.known.reach(offset.plus(count).minus(block.size)) <= 0
        _put_bytes(call, place, count, count if is_nonzero and fits else ZERO, (), bool(is_nonzero) and fits)
        frame.state.memory[block] = frame.state.memory[block]._replace(unit=how.unit)
    return call.argument(how.to)


def _clear(call: Call, block: Block, offset: Linear, count: Linear) -> None:
    frame = call.frame
    written = call.written(call.how.to)
    of = bare(written).type.target if written else None
    size = block.size or (Linear(of.size) if of and of.size and of.sort is Sort.RECORD else None)
    if offset == ZERO and size is not None and frame.state.known.proves(size, count):
        is_exact = block.size is not None or not block.is_punned
        contents = Contents(ZEROED, stop=ZERO, end=ZERO, padded=True)
        memory.overwrite(frame, block, contents) if is_exact else memory.forget(frame, block)
        return
    before = memory.contents_of(frame.state, block)
    after = strings.with_terminator(frame, before, offset, before.unit)
    if offset == ZERO and frame.state.known.proves(Linear(before.unit), count):
        after = after._replace(end=count.shifted(-before.unit), padded=False)
    call.replace(block, after, after.text.taints)


def _read(call: Call) -> Linear:
    count = call.count()
    call.touch(call.how.source, count, False)
    if call.how.pattern is not None:
        call.touch(call.how.pattern, count, False)
        sinks.note_comparison(call)
    return call.result().value


def _write(call: Call) -> Linear:
    count = call.count()
    _put_bytes(call, call.touch(call.how.to, count, True), count, ZERO, (), False)
    return call.result().value


def _receive(call: Call) -> Linear:
    """Gives how many bytes, or items, it has read."""
    how, known, count, taints = call.how, call.frame.state.known, call.count(), call.source()
    place = call.touch(how.to, count, True)
    block = base_of(call.argument(how.to))
    is_number = (
        block is not None and block.size is not None and block.size.constant in range(2, 9) and not block.size.terms
    )
    _put_bytes(call, place, count, ZERO, taints, not is_number)
    received = call.number(-1 if how.fails else 0, LONGEST, Freedom.MEASURE, taints)
    received.at_end = 0
    known.assume(at_most(received.value, call.argument(how.count[-1])))
    known.vet((symbol, False) for symbol, _ in call.argument(how.count[-1]).terms)
    if (
        block
        and block.size
        and len(how.count) == 1
        and known.decides(fits := at_most(received.value, block.size)) is None
    ):
        known.assume(fits)  # an overflow has been reported, and its consequences need not be
    return received.value


def _search(call: Call) -> Linear:
    """Gives a pointer into the bytes, or null."""
    block = base_of(call.argument(call.how.source))
    taints = memory.taints_of(call.frame.state, block) if block else ()
    return call.unknown_text(taints)


def _index(call: Call) -> Linear:
    """A container that we did not see made still knows its size. `to` is the element, and `pattern` its size."""
    block, start = split(call.argument(call.how.source))
    if block and block.size is None and not block.parent and start == ZERO:
        block.size = call.count()
        try:
            call.touch(call.how.to, call.argument(call.how.pattern), False)
        finally:
            block.size = None
    return call.argument(call.how.to)


EFFECTS: dict[str, Effect] = {
    "copy": _copy,
    "fill": _fill,
    "read": _read,
    "write": _write,
    "receive": _receive,
    "search": _search,
    "index": _index,
}
