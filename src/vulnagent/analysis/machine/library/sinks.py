"""Hands the input that reaches a sink to the agents, in the form that every language shares."""

from __future__ import annotations

import re

from vulnagent.analysis import names, text
from vulnagent.analysis.machine import memory
from vulnagent.analysis.machine.blocks import Storage, base_of
from vulnagent.analysis.machine.library.operands import Call
from vulnagent.analysis.machine.linear import Linear
from vulnagent.analysis.machine.reporting import traced
from vulnagent.analysis.summary import Misuse, Sink
from vulnagent.analysis.taint import INPUT, SECRETS, Taints, merge
from vulnagent.analysis.values import UNKNOWN, Value, unknown

_LOGS = frozenset({"stdout", "stderr", "log", "logfile", "logger", "trace", "debug", "journal"})
_OPERAND = re.compile(r"(\d+)(\+)?(\[\d+\+\])?")


def observe(call: Call) -> None:
    for name, operands in call.row.sink.items():
        values = [text_at(call, pointer) for operand in operands for pointer in _pointers(call, operand)]
        if name != "hardcoded-credential":
            about = "\t".join(text.patterns(value)[0] for value in values)
            reach(call, name, merge((), (taint for value in values for taint in value.taints)), about)
        elif literal := next((value for value in values if value.strings), None):
            note_credential(call, literal)


def note_credential(call: Call, literal: Value) -> None:
    if not call.frame.caller:
        misuse = Misuse("hardcoded-credential", call.site, call.name, call.row.note, literal)
        call.frame.run.summary.misuses[misuse.rule, call.site] = misuse


def _pointers(call: Call, operand: str) -> list[Linear]:
    match = _OPERAND.fullmatch(operand)
    if match is None:
        return []
    first = int(match[1])
    found = call.arguments[first:] if match[2] else call.arguments[first : first + 1]
    return elements(call, found[0]) if match[3] and found else found


def elements(call: Call, array: Linear) -> list[Linear]:
    block = base_of(array)
    cells = memory.contents_of(call.frame.state, block).cells if block else {}
    return [cells[offset].value for offset in sorted(cells, key=lambda offset: offset.constant)]


def text_at(call: Call, pointer: Linear) -> Value:
    block, state = base_of(pointer), call.frame.state
    if block is None or block.storage is Storage.NULL:
        return UNKNOWN
    contents = memory.contents_of(state, block)
    if contents.stop is not None and state.known.highest(contents.stop) == 0:
        return UNKNOWN
    value = contents.text if pointer == block.pointer else unknown(contents.text.taints)
    return value.with_taints(merge(value.taints, block.secret)) if block.secret else value


def reach(call: Call, name: str, taints: Taints, about: str = "") -> None:
    frame, run = call.frame, call.frame.run
    if name == "log" and not all(_is_a_log(call, index) for index in call.how.uses):
        return
    kinds = run.solver.threats.at[name]
    facts = frame.state.facts + run.inspections
    if relevant := [t for t in taints if t.kind in kinds or (t.kind in INPUT and "remote" in kinds)]:
        sink = Sink(name, call.site, call.name, (about,), None, call.row.needs, call.row.without, call.row.note)
        found = (traced(frame.user(), taint.under(facts)) for taint in relevant)
        run.summary.sinks[sink] = merge(run.summary.sinks.get(sink, ()), found)


def note_comparison(call: Call) -> None:
    """A literal that a password is compared with is one."""
    sides = [text_at(call, call.argument(index)) for index in (call.how.source, call.how.pattern)]
    for secret, literal in (sides, sides[::-1]):
        if literal.strings and any(taint.kind in SECRETS for taint in secret.taints):
            note_credential(call, literal)


def _is_a_log(call: Call, stream: int) -> bool:
    written = call.written(stream)
    return written is None or not _LOGS.isdisjoint(names.words(call.frame.site(written).text()))
