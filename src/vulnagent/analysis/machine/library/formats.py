"""The `printf` and `scanf` families."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.analysis import text as abstract_text
from vulnagent.analysis.machine import memory, strings
from vulnagent.analysis.machine.blocks import Backing, Block, base_of, terminated
from vulnagent.analysis.machine.layout import bare
from vulnagent.analysis.machine.library import numbers, resources, sinks, texts
from vulnagent.analysis.machine.library.operands import Call, Effect, Place, Text, constant_text
from vulnagent.analysis.machine.linear import LONGEST, ZERO, Freedom, Linear, at_most
from vulnagent.analysis.taint import merge
from vulnagent.analysis.types import UNKNOWN_TYPE
from vulnagent.analysis.values import UNKNOWN, Value, constant, unknown

_PRINTED = re.compile(r"%[-+ #0']*(?P<width>\d+|\*)?(?:\.(?P<precision>\d*|\*))?(?P<size>[hlLqjzt]*)(?P<kind>.)")
_SCANNED = re.compile(r"%(?P<skipped>\*)?(?P<width>\d*)(?P<size>[hlLqjztm]*)(?P<kind>\[\^?\]?[^\]]*\]|.)")
_BASES = {"d": 10, "i": 10, "u": 10, "x": 16, "X": 16, "o": 8}
_WIDE = 4


def _format(call: Call) -> Linear:
    frame, how, unit = call.frame, call.how, call.how.unit
    template = call.text(how.format)
    sinks.reach(call, "format-string", template.value.taints)
    length, value = _printed(call, template)
    if how.family:
        return _allocate(call, length, value)
    if how.to is None:
        sinks.reach(call, "log", value.taints if how.logs else ())
    elif not how.count:
        call.put_text(call.touch(how.to, length.shifted(unit), True), length, value)
    elif (room := call.count()) != ZERO:
        kept = strings.least(frame, length, room.shifted(-unit))
        # A limit that is larger than the buffer is the flaw, unless the text is known to be short.
        reaches = kept.shifted(unit) if frame.state.known.interval(length)[1] < LONGEST or length.freedom else room
        call.put_text(
            call.touch(how.to, reaches, True), kept, value if kept == length or not value.constants else UNKNOWN
        )
    return length.divided(unit) or call.result().value


def _allocate(call: Call, length: Linear, value: Value) -> Linear:
    """Gives the new text or, if it is stored through an argument, its length."""
    written = call.written(call.how.to)
    made = resources.new_block(call, length.shifted(1), call.frame.once("made", Backing), may_fail=call.how.fails)
    call.frame.state.memory[made] = terminated(made.backing, length, value)
    if written is None:
        return made.pointer
    block, offset = call.touch(call.how.to, Linear(8), True)
    if block:
        memory.store(call.frame, block, offset, made.pointer, bare(written).type.target or UNKNOWN_TYPE)
    return length


def _operands(call: Call) -> Iterator[tuple[int | None, Linear]]:
    """Each with its position in the call, if it has one."""
    first = (call.how.format or 0) + 1
    if call.how.listed:
        yield from ((None, value) for value in sinks.elements(call, call.argument(first)))
    else:
        yield from list(enumerate(call.arguments))[first:]
    while True:
        yield None, call.number(1, 1 << 64, Freedom.NONE, key="operand").value


def _printed(call: Call, template: Text) -> tuple[Linear, Value]:
    known, unit, operands = constant_text(call, call.how.format), call.how.unit, _operands(call)
    if known is None:
        given = [] if call.how.listed else call.arguments[(call.how.format or 0) + 1 :]
        taints = merge(template.value.taints, (t for each in given for t in sinks.text_at(call, each).taints))
        return call.number(0, LONGEST, Freedom.NONE, key="length").value.times(unit), unknown(taints)
    length, parts, end = ZERO, list[Value](), 0
    for number, match in enumerate(_PRINTED.finditer(known)):
        parts.append(constant(known[end : match.start()]))
        length, end = length.shifted((match.start() - end) * unit), match.end()
        size, value = (Linear(unit), constant("%")) if match["kind"] == "%" else _field(call, match, operands, number)
        length = length.plus(size)
        parts.append(value)
    parts.append(constant(known[end:]))
    return length.shifted((len(known) - end) * unit), abstract_text.concat(parts, call.site)


def _field(
    call: Call, match: re.Match[str], operands: Iterator[tuple[int | None, Linear]], number: int
) -> tuple[Linear, Value]:
    known, unit, kind = call.frame.state.known, call.how.unit, match["kind"]
    width = next(operands)[1] if match["width"] == "*" else Linear(int(match["width"] or 0))
    precision = next(operands)[1] if match["precision"] == "*" else None
    precision = Linear(int(match["precision"] or 0)) if match["precision"] not in (None, "*") else precision
    index, operand = (None, ZERO) if kind == "m" else next(operands)
    if kind in "sS":
        block = base_of(operand)
        is_wide = kind == "S" or "l" in match["size"] or (unit > 1 and not (block and _is_narrow(call, block)))
        own = _WIDE if is_wide else 1
        reader = Call(
            call.frame, call.node, call.name, call.arguments, call.row, call.how.model_copy(update={"unit": own})
        )
        text = reader.text(index, precision and precision.times(own), operand) if operand != ZERO else None
        size = (text and text.length.divided(own)) or call.number(0, LONGEST, Freedom.NONE, key=number).value
        value = text.value if text else UNKNOWN
    elif kind in _BASES:
        size, value = _digits(call, operand, _BASES[kind], number), UNKNOWN
    else:
        size = Linear(1) if kind == "c" else call.number(1, 320, Freedom.NONE, key=number).value
        value = UNKNOWN
    if known.proves(size, width):
        size = width
    elif not known.proves(width, size):
        padded = call.number(0, LONGEST, size.freedom and Freedom.MEASURE, size.taints, (number, "padded"))
        known.narrow(
            padded,
            max(0, known.lowest(width)),
            max(known.reach(size), known.highest(width)) if size.freedom else LONGEST,
        )
        size = padded.value
    return size.times(unit), value


def _is_narrow(call: Call, block: Block) -> bool:
    contents = memory.contents_of(call.frame.state, block)
    return contents.stop is not None and contents.unit == 1


def _digits(call: Call, value: Linear, base: int, number: int) -> Linear:
    def count(each: int) -> int:
        return len(format(each, {8: "o", 10: "d", 16: "x"}[base]))

    known = call.frame.state.known
    low, high = known.bounds(value)
    if low == high:
        return Linear(count(low))
    if value.freedom:
        longest = max(count(known.reach(value)) * (known.reach(value) > 0), 1)
        if (negative := known.reach(value.times(-1))) > 0:
            longest = max(longest, count(-negative))
        if longest == max(count(low), count(high)):
            return call.number(1, longest, Freedom.MEASURE, value.taints, number).value
    return call.number(1, max(count(low), count(high)), Freedom.NONE, key=number).value


def _scan(call: Call) -> Linear:
    """Every field is taken to be filled: whether a failure is noticed is another matter."""
    frame, how = call.frame, call.how
    source = call.text(how.source) if how.source is not None else None
    taints = source.value.taints if source else call.source()
    sinks.reach(call, "format-string", call.text(how.format).value.taints)
    fields = [
        m for m in _SCANNED.finditer(constant_text(call, how.format) or "") if not m["skipped"] and m["kind"] != "%"
    ]
    for number, index in enumerate(range((how.format or 0) + 1, len(call.arguments))):
        field, written = fields[number] if number < len(fields) else None, call.written(index)
        of = (bare(written).type.target if written else None) or UNKNOWN_TYPE
        if field and field["kind"][0] in "s[" and "m" not in field["size"]:
            most = Linear(int(field["width"]) * how.unit) if field["width"] else None
            if source:
                _scan_word(call, index, source, most)
            else:
                texts.receive_text(call, index, most, 1, index)
        elif field and numbers.is_number(of) and field["kind"] != "n" and not (field["kind"] == "c" and field["width"]):
            block, offset = call.touch(index, Linear(of.size or 1), True)
            value = numbers.parsed(call, of, taints, index)
            if field["width"] and value.symbol and field["kind"] in _BASES:
                limit = _BASES[field["kind"]] ** int(field["width"])
                frame.state.known.narrow(value.symbol, -limit // 10, limit - 1)
            if block:
                memory.store(frame, block, offset, value, of)
        elif block := base_of(call.argument(index)):
            memory.forget(frame, block)
    result = call.number(-1, len(fields) or len(call.arguments), Freedom.MEASURE if taints else Freedom.NONE)
    return result.value


def _scan_word(call: Call, index: int, source: Text, most: Linear | None) -> None:
    known, unit, taints = call.frame.state.known, call.how.unit, source.value.taints
    freedom = Freedom.MEASURE if source.length.freedom else Freedom.NONE
    length = call.number(0, LONGEST, freedom, taints, index).value.times(unit)
    for limit in filter(None, (source.length, most)):
        known.assume(at_most(length, limit))
    place: Place = call.touch(index, length.shifted(unit), True)
    call.put_text(place, length, unknown(tuple(taint.derived(index) for taint in taints)))


EFFECTS: dict[str, Effect] = {"format": _format, "scan": _scan}
