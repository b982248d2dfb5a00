"""What every row can say, and which effect carries out the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir, names
from vulnagent.analysis.hazard import Proof
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.machine import access, arithmetic, lifetimes, memory
from vulnagent.analysis.machine.blocks import Storage, base_of
from vulnagent.analysis.machine.library import buffers, formats, numbers, resources, sinks, texts
from vulnagent.analysis.machine.library.operands import Call, Effect
from vulnagent.analysis.machine.linear import ZERO, Linear
from vulnagent.analysis.machine.reporting import line, quoted, report
from vulnagent.analysis.machine.state import Outcome
from vulnagent.analysis.summary import Arguments, CallRecord, Misuse
from vulnagent.knowledge.api import Api
from vulnagent.knowledge.schema import Memory

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

_NOTHING = Memory()
EFFECTS: dict[str, Effect] = {
    **buffers.EFFECTS,
    **formats.EFFECTS,
    **numbers.EFFECTS,
    **resources.EFFECTS,
    **texts.EFFECTS,
}


def call(frame: Frame, api: Api, node: ir.Call, arguments: list[Linear]) -> list[Outcome]:
    """A function that has a row does nothing to memory but what its rows say."""
    name = api.name.rpartition(".")[2]
    if not frame.caller:
        frame.run.summary.calls[node] = CallRecord(0, Arguments(), [api], list(api.calls))
    acting = Call(frame, node, name, arguments, api.calls[0], _NOTHING)
    for row in api.calls:
        this = Call(frame, node, name, arguments, row, row.memory or _NOTHING)
        _check_operands(this)
        sinks.observe(this)
        if row.misuse and not frame.caller:
            frame.run.summary.misuses[row.misuse, this.site] = Misuse(row.misuse, this.site, api.name, row.note)
        if row.roles:
            _check_race(this)
        if row.effect == "never-returns":
            raise Unreachable
        acting = this if this.how.does else acting
    if acting.how.does not in ("allocate", "resize", "copy", "fill", "copy-text", "append-text", "receive"):
        for value in arguments:
            arithmetic.check_wrapped(frame, value, node)
    result = EFFECTS[acting.how.does](acting) if acting.how.does else acting.result().value
    return [(frame.state, result)] if isinstance(result, Linear) else result


def _check_operands(call: Call) -> None:
    frame = call.frame
    for index in call.how.texts:
        call.text(index)
    for index in call.how.uses:
        if (block := base_of(call.argument(index))) is None:
            continue
        if block.address.limits[0] >= 0:
            access.check_pointer(frame, block.root, access.Access(call.node, call.written(index), False, ZERO))
        elif block.root in frame.state.released:
            lifetimes.report_use(frame, block.root, call.node, quoted(frame, call.written(index), "The handle"))
    for index in call.how.changes:
        if block := base_of(call.argument(index)):
            memory.forget(frame, block)
    for index in call.how.keeps:
        memory.escape(frame.run, frame.state, call.argument(index))


def _check_race(call: Call) -> None:
    frame, path = call.frame, call.argument(0)
    block = base_of(path)
    if block is None or block.storage is Storage.NULL:
        return
    contents = memory.contents_of(frame.state, block)
    key = tuple(contents.text.constants or ()) or (path, contents.backing)
    if "probes" in call.row.roles:
        frame.run.probes[key] = (call.site, call.name, call.result())
    elif "opens" in call.row.roles and key in frame.run.probes:
        site, probe, answer = frame.run.probes[key]
        mentioned = set(names.words(frame.site(call.node).text()))
        only_reads = probe != "access" and (
            bool(mentioned & {"rdonly", "readtext"}) or "r" in mentioned or "rb" in mentioned
        )
        if answer in frame.run.tested and not mentioned & {"excl", "nofollow"} and not only_reads:
            message = f"The file can be swapped between `{probe}` ({line(site, frame)}) and `{call.name}`."
            report(
                frame, "check-then-use", call.node, message, Proof.UNCHECKED, (site, "the name is tested"), flaw=site
            )
