"""Calls that read or write terminated text."""

from __future__ import annotations

from vulnagent.analysis import ir, names
from vulnagent.analysis import text as abstract_text
from vulnagent.analysis.machine import memory, strings
from vulnagent.analysis.machine.blocks import (
    UNSET,
    Backing,
    Block,
    Contents,
    Storage,
    base_of,
    input_text,
    nullable,
    split,
    terminated,
)
from vulnagent.analysis.machine.conditions import TEXT_RULES
from vulnagent.analysis.machine.layout import bare
from vulnagent.analysis.machine.library import resources, sinks
from vulnagent.analysis.machine.library.operands import Call, Effect, Place, Text, constant_text
from vulnagent.analysis.machine.linear import LONGEST, ZERO, Freedom, Linear, Sign, Test, at_most
from vulnagent.analysis.machine.state import Outcome
from vulnagent.analysis.summary import StoreRecord
from vulnagent.analysis.taint import ALL, INPUT, Fact, Facts, Label, Taint, Trace, both
from vulnagent.analysis.types import UNKNOWN_TYPE, Sort, Type
from vulnagent.analysis.values import unknown

_COUNT = Type(Sort.INTEGER, "long", 8, signed=True)
_ASCII = frozenset(map(chr, range(1, 128)))


def _copy_text(call: Call) -> Linear | list[Outcome]:
    frame, how, unit = call.frame, call.how, call.how.unit
    if not how.count:
        text = call.text(how.source)
        call.put_text(call.touch(how.to, text.length.shifted(unit), True), text.length, text.value)
        _note_store(call, text)
        return call.argument(how.to)
    count = call.count()
    if how.terminates:
        whole, text = call.text(how.source), call.text(how.source, count.shifted(-unit))
        call.put_text(call.touch(how.to, text.length.shifted(unit), True), text.length, text.value)
        return whole.length
    # It pads with zeros, so it always writes the whole count, and ends with no terminator if the text is as long.
    text = call.text(how.source, count)
    block, offset = place = call.touch(how.to, count, True)
    known = frame.state.known
    if known.proves(text.length, count, 1):
        call.put_text(place, text.length, text.value)
    elif block:
        before = memory.contents_of(frame.state, block)
        after = strings.with_bytes(frame, block, before, offset, count, text.length)
        can_fill = text.length == count or known.reach(text.length.minus(count)) >= 0
        can_fill |= frame.run.is_uncalled and _is_any_text(call, text)
        if after.end is not None and before.padded and offset == ZERO:
            after = after._replace(filled=text.length, stop=text.length)
        is_open = can_fill and after.end is None and (before.backing is UNSET or before.end is not None)
        after = after._replace(text=unknown(text.value.taints), unterminated=call.site if is_open else None, unit=unit)
        call.replace(block, after, text.value.taints)
    _note_store(call, text)
    return call.argument(how.to)


def _is_any_text(call: Call, text: Text) -> bool:
    """It is an argument whose length nothing has tested."""
    if text.block is None or text.block.argument is None or text.block.parent or text.block.size is not None:
        return False
    whole = strings.measured(call.frame, text.block, memory.contents_of(call.frame.state, text.block))
    return whole is not None and call.frame.run.tested.isdisjoint(dict(whole.terms))


def _note_store(call: Call, text: Text) -> None:
    """To the agent that looks for credentials, copying a literal is assigning it."""
    target, source = call.written(call.how.to), call.written(call.how.source)
    is_named = target and isinstance(bare(target), ir.Local | ir.Attribute)
    if target and source and is_named and text.value.strings and not call.frame.caller:
        node = call.frame.run.once((call.node, "store"), lambda: ir.Assign(call.node.span, bare(target), source))
        call.frame.run.summary.stores[node] = StoreRecord(0, None, text.value)


def _append_text(call: Call) -> Linear:
    how, unit = call.how, call.how.unit
    start, most = call.text(how.to), None
    if how.count:
        most = call.count().minus(start.length).shifted(-unit) if how.terminates else call.count()
    text = call.text(how.source, most)
    length = start.length.plus(text.length)
    # A limit that leaves too little room is the flaw, unless the text is known to be short.
    longest = start.length.plus(most) if most is not None and _is_any_text(call, text) else length
    place = call.touch(how.to, longest.shifted(unit), True)
    call.put_text(place, length, abstract_text.concat([start.value, text.value], call.site))
    return call.result().value if how.terminates else call.argument(how.to)


def receive_text(call: Call, index: int | None, most: Linear | None, least: int, key: object = None) -> None:
    """Input of at most so many bytes, and a terminator."""
    taints, unit = call.source(), call.how.unit
    length = call.number(least, LONGEST, Freedom.MEASURE, taints, key).value.times(unit)
    if most is not None:
        call.frame.state.known.assume(at_most(length, most))
        call.frame.state.known.vet((symbol, False) for symbol, _ in most.terms)
    block, offset = call.touch(index, length.shifted(unit), True)
    if (
        block
        and offset != ZERO
        and (exact := strings.measured(call.frame, block, memory.contents_of(call.frame.state, block))) == offset
    ):
        start = sinks.text_at(call, block.pointer)
        call.put_text(Place(block, ZERO), length.plus(exact), abstract_text.concat([start, unknown(taints)], call.site))
    else:
        call.put_text(Place(block, offset), length, unknown(taints))


def _receive_line(call: Call) -> list[Outcome]:
    def succeeds() -> Linear:
        most = call.count().shifted(-call.how.unit) if call.how.count else None
        receive_text(call, call.how.to, most, 0 if most is None else 1)
        return call.argument(call.how.to)

    def fails() -> Linear:
        # Whether a failed read is noticed is not the buffer's fault.
        block = base_of(call.argument(call.how.to))
        if block and memory.contents_of(call.frame.state, block).backing is UNSET:
            memory.forget(call.frame, block)
        return call.null(is_doubtful=True)

    return call.either([succeeds, fails])


def _receive_allocated(call: Call) -> Linear:
    """Reads a line into a buffer that it grows, and gives the length."""
    frame, taints = call.frame, call.source()
    block, offset = call.touch(call.how.to, Linear(8), True)
    received = call.number(-1, LONGEST, Freedom.MEASURE, taints)
    received.at_end = -1
    frame.state.known.assume(Test(received.value, Sign.NONZERO))
    if block:
        line = frame.once("line", lambda: Block(Storage.FOREIGN, Backing(taints=taints)))
        line.preset = terminated(line.backing, received.value, unknown(taints))
        memory.forget(frame, block)
        memory.store(frame, block, offset, line.pointer, _pointee(call, call.how.to))
    return received.value


def _pointee(call: Call, index: int | None) -> Type:
    written = call.written(index)
    return (written and written.type.target) or UNKNOWN_TYPE


def _input(call: Call) -> Linear:
    """Gives a text that the program is handed. Asking again for the same name gives the same text."""
    taints, name = call.source(), constant_text(call, 0) if call.arguments else None

    def make() -> Block:
        block = input_text(taints, call.site, call.how.unit, nullable() if call.how.fails else None)
        block.may_fail, block.maker = call.how.fails, call.name
        if kind := names.secret_kind(name or ""):
            block.secret = (Taint(kind, name, trace=Trace(call.site, f"`{name}` is a {kind}")),)
        return block

    return (call.frame.run.once((call.name, name), make) if name else call.frame.once("input", make)).pointer


def _length(call: Call) -> Linear:
    text = call.text(call.how.source, call.count() if call.how.count else None)
    return text.length.divided(call.how.unit) or call.result().value


def _facts(text: Text, label: Label) -> Facts:
    return tuple(Fact(taint.source, taint.path, label) for taint in text.value.taints if taint.kind in INPUT)


def _sought(call: Call) -> frozenset[str]:
    """What is not in the text if the search fails."""
    value = call.argument(call.how.pattern)
    if not value.terms and 0 < value.constant < 128:
        return frozenset(chr(value.constant))
    pattern = constant_text(call, call.how.pattern) or ""
    return frozenset(pattern if call.how.any_of else [pattern]) - {""}


def _find(call: Call) -> Linear | list[Outcome]:
    frame, pointer, unit = call.frame, call.argument(call.how.source), call.how.unit
    text, sought = call.text(call.how.source), _sought(call)
    if call.argument(call.how.pattern) == ZERO:
        return pointer.plus(text.length)
    is_input = any(taint.kind in INPUT and not taint.guesses for taint in text.value.taints)
    key = (call.name, pointer, text.length, sought or call.argument(call.how.pattern))
    # Asking twice gives the same answer.
    answer = frame.run.once(key, lambda: call.number(0, 1, Freedom.NONE, key=key))
    character = call.argument(call.how.pattern).symbol
    if character and character.is_character and text.value.strings:
        label = Label("its characters are tested", call.site, doubts=TEXT_RULES)
        frame.run.inspections = both(
            frame.run.inspections, tuple(Fact(t.source, t.path, label) for t in character.taints)
        )

    def finds() -> Linear:
        frame.state.known.assume(Test(answer.value, Sign.NONZERO))
        freedom = Freedom.MEASURE if is_input else Freedom.NONE
        place = frame.run.once((key, "place"), lambda: call.number(0, LONGEST, freedom, text.value.taints, key))
        shortest = min(map(len, sought), default=1)
        frame.state.known.assume(at_most(place.value.shifted(shortest).times(unit), text.length))
        return pointer.plus(place.value, unit)

    def fails() -> Linear:
        frame.state.known.assume(Test(answer.value, Sign.ZERO))
        label = Label(f"`{call.name}` looks for some characters", call.site, absent=sought)
        frame.state.facts = both(frame.state.facts, _facts(text, label) if sought else ())
        return call.null(is_doubtful=not is_input)

    return call.either([finds, fails], is_guess=not is_input)


def _span(call: Call) -> Linear:
    """How far the text holds only, or none of, some characters."""
    text, listed = call.text(call.how.source), frozenset(constant_text(call, call.how.pattern) or "")
    freedom = Freedom.MEASURE if text.length.freedom else Freedom.NONE
    length = call.number(0, LONGEST, freedom, text.value.taints, text.length)
    call.frame.state.known.assume(at_most(length.value.times(call.how.unit), text.length))

    if listed - set("\r\n"):
        absent = listed if call.how.any_of else _ASCII - listed
        label = Label(f"`{call.name}` tests its characters", call.site, absent=absent)
        call.frame.run.inspections = both(call.frame.run.inspections, _facts(text, label))
    return length.value


def _compare(call: Call) -> Linear:
    most = call.count() if call.how.count else None
    first, second = (call.text(index, most, is_cut=False) for index in (call.how.source, call.how.pattern))
    sinks.note_comparison(call)
    if first.value.constants and second.value.constants and first.value.constants == second.value.constants:
        return ZERO
    freedom = Freedom.MEASURE if first.value.taints or second.value.taints else Freedom.NONE
    key: tuple[object, ...] = (call.name, *call.arguments[:3], first.length, second.length)
    if constant_text(call, call.how.pattern):
        key = (call.name, call.argument(call.how.source), first.length, constant_text(call, call.how.pattern), most)
    result = call.frame.run.once(key, lambda: call.number(-255, 255, freedom, key=key))
    if most is None:
        result.if_zero = (Test(first.length.minus(second.length), Sign.ZERO),)
    else:  # each is as long as the part of the other that was compared
        sides = ((first, second), (second, first))
        proves = call.frame.state.known.proves
        result.if_zero = tuple(at_most(most, one.length) for one, other in sides if proves(most, other.length))
        call.frame.state.known.vet(
            (s, False) for s, _ in (*first.length.terms, *second.length.terms) if not result.if_zero
        )
    for tested, other in ((first, second), (second, first)):
        if most is None and tested.value.taints and not other.value.taints:
            result.shows = (_facts(tested, Label("it is compared with a fixed text", call.site, ALL)), ())
    return result.value


def _token(call: Call) -> Linear | list[Outcome]:
    """Gives the next part of a text, which it remembers from an earlier call."""
    frame, pointer = call.frame, call.argument(call.how.source)
    progress = frame.run.once("progress", lambda: Block(Storage.STACK, Backing(), size=Linear(_COUNT.size or 0)))
    if not frame.state.known.decides(Test(pointer, Sign.ZERO)):
        frame.run.memo["tokens"] = call.text(call.how.source)
        memory.store(frame, progress, ZERO, ZERO, _COUNT)
        if block := split(pointer)[0]:
            contents = memory.contents_of(frame.state, block)
            call.replace(block, contents._replace(filled=ZERO), contents.text.taints)
    whole: Text | None = frame.run.memo.get("tokens")
    taints = whole.value.taints if whole else ()
    if not (whole and taints and whole.length.freedom):
        return call.unknown_text(taints)

    # Each earlier part took a character and a separator at least.
    used = memory.load(frame, progress, ZERO, _COUNT) or ZERO
    frame.state.known.assume(at_most(used, whole.length.shifted(1)))
    memory.store(frame, progress, ZERO, used.shifted(2), _COUNT)

    def finds() -> Linear:
        part = frame.once("token", lambda: input_text(tuple(taint.derived(call.node.span) for taint in taints), None))
        assert part.preset and part.size
        frame.state.known.assume(at_most(Linear(1), part.preset.filled))
        frame.state.known.assume(at_most(used.plus(part.preset.filled), whole.length))
        frame.state.known.assume(at_most(used.shifted(1), whole.length))
        return part.pointer

    return call.either([finds, call.null])


def _derive(call: Call) -> Linear:
    """Gives, or writes to `to`, a text that is made from another."""
    text = call.text(call.how.source)
    label = Label(call.row.note or f"it passes through `{call.name}`", call.site, frozenset(call.row.sanitises))
    marks = frozenset(call.row.marks)
    taints = tuple(t._replace(marks=t.marks | marks) for t in text.value.taints)
    taints = tuple(taint.labelled(label) for taint in taints) if call.row.sanitises else taints
    target = base_of(call.argument(call.how.to)) if call.how.to is not None else None
    if target and not call.frame.state.known.decides(Test(target.pointer, Sign.ZERO)):
        call.replace(target, Contents(target.backing, text=unknown(taints)), taints)
        return call.unknown_text(taints) if call.node.type.sort is Sort.POINTER else call.result().value
    if call.how.family:
        block = resources.new_block(call, None, call.frame.once("derived", Backing), may_fail=True)
        call.frame.state.memory[block] = Contents(block.backing, text=unknown(taints))
        return block.pointer
    return call.unknown_text(taints)


EFFECTS: dict[str, Effect] = {
    "copy-text": _copy_text,
    "append-text": _append_text,
    "receive-line": _receive_line,
    "receive-allocated": _receive_allocated,
    "input": _input,
    "length": _length,
    "find": _find,
    "span": _span,
    "compare": _compare,
    "token": _token,
    "derive": _derive,
}
