"""Calls that acquire or release memory, handles and locks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.hazard import Proof
from vulnagent.analysis.machine import arithmetic, lifetimes, locks, memory
from vulnagent.analysis.machine.blocks import UNSET, ZEROED, Backing, Block, Storage, base_of, nullable, terminated
from vulnagent.analysis.machine.library.operands import Call, Effect
from vulnagent.analysis.machine.linear import LONGEST, ZERO, Freedom, Linear, Sign, Symbol, Test
from vulnagent.analysis.machine.reporting import report
from vulnagent.analysis.machine.state import Outcome
from vulnagent.analysis.types import Sort

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame


def check_size(frame: Frame, size: Linear, node: ir.Expr) -> Linear:
    """Gives the size to go on with."""
    known = frame.state.known
    if arithmetic.check_wrapped(frame, size, node, "the size of an allocation"):
        return arithmetic.as_meant(frame, size)
    chosen = [s for s, _ in size.terms if s.freedom is Freedom.INPUT and any(t.kind != "library" for t in s.taints)]
    if chosen and known.reach(size) >= LONGEST:
        message = "Input chooses how much is allocated, and nothing limits it."
        report(
            frame,
            "uncontrolled-allocation",
            node,
            message,
            Proof.ATTAINABLE,
            value=size,
            goal=Test(Linear(LONGEST).minus(size)),
        )
    return size


def new_block(call: Call, size: Linear | None, backing: Backing, may_fail: bool) -> Block:
    frame, family = call.frame, call.how.family

    def make() -> Block:
        storage = Storage.STACK if family == "stack" else Storage.HEAP
        block = Block(storage, backing, site=call.site, size=size, address=nullable() if may_fail else None)
        block.family, block.maker, block.may_fail, block.depth = family, call.name, may_fail, frame.depth
        block.manager = frame.function.module if frame.function.module.is_model else None
        return block

    block = frame.once(("block", size, may_fail), make)
    block.is_counted = any(
        isinstance(node, ir.Local) and node.name in each.layout.accumulators
        for each in frame.stack()
        if each.node
        for node in ir.walk(each.node.value if isinstance(each.node, ir.Assign) else each.node)
    )
    if block.storage is Storage.HEAP:
        lifetimes.own(frame, block, call.node)
    return block


def _allocate(call: Call) -> Linear:
    size = check_size(call.frame, call.count(), call.node) if call.how.count else None
    backing = ZEROED if call.how.zeroed else UNSET if size is not None else call.frame.once("new", Backing)
    return new_block(call, size, backing, call.how.fails).pointer


def _duplicate(call: Call) -> Linear:
    text = call.text(call.how.source, call.count() if call.how.count else None)
    block = new_block(call, text.length.shifted(call.how.unit), UNSET, call.how.fails)
    backing = call.frame.once((block, text.value.taints), lambda: Backing(taints=text.value.taints))
    call.frame.state.memory[block] = terminated(backing, text.length, text.value, call.how.unit)
    return block.pointer


def _resize(call: Call) -> Linear | list[Outcome]:
    frame, pointer = call.frame, call.argument(call.how.source)
    size, old = check_size(frame, call.count(), call.node), base_of(pointer)
    if frame.state.known.decides(Test(pointer, Sign.ZERO)):
        return new_block(call, size, UNSET, call.how.fails).pointer

    def moves() -> Linear:
        block = new_block(call, size, frame.once("moved", Backing), may_fail=False)
        if old:
            _move(frame, old, block)
        lifetimes.release(frame, pointer, call.how.family, call.name, call.node, call.written(call.how.source))
        return block.pointer

    def fails() -> Linear:
        return call.null(family=call.how.family)

    def empties() -> Linear:
        """For no bytes it releases the block and gives null, which looks just like a failure."""
        frame.state.known.assume(Test(size, Sign.ZERO))
        lifetimes.release(frame, pointer, call.how.family, call.name, call.node, call.written(call.how.source))
        return fails()

    may_be_emptied = size.freedom is Freedom.INPUT and frame.state.known.can_be_zero(size)
    return call.either([moves, fails, *[empties] * may_be_emptied]) if call.how.fails else moves()


def _move(frame: Frame, old: Block, new: Block) -> None:
    state = frame.state
    contents = memory.contents_of(state, old)
    if contents.backing in (UNSET, ZEROED):
        contents = contents._replace(backing=new.backing, padded=False)
    state.memory[new] = contents
    for part in old.parts()[1:]:
        for cell in state.memory[part].cells.values() if part in state.memory else ():
            memory.escape(frame.run, state, cell.value)


def _release(call: Call) -> Linear:
    pointer = call.argument(call.how.source)
    if (symbol := pointer.symbol) and not symbol.block and not symbol.freedom:
        Block(Storage.FOREIGN, Backing(), address=symbol)
    lifetimes.release(call.frame, pointer, call.how.family, call.name, call.node, call.written(call.how.source))
    return call.result().value


def _open(call: Call) -> Linear:
    """A pointer that is null if it fails, or a number that is negative."""

    def make() -> Block:
        is_number = call.node.type.sort is Sort.INTEGER
        block = Block(
            Storage.HANDLE, Backing(), site=call.site, address=Symbol(-1, LONGEST) if is_number else nullable()
        )
        block.family, block.maker, block.may_fail = call.how.family, call.name, not is_number
        return block

    block = call.frame.once("handle", make)
    lifetimes.own(call.frame, block, call.node)
    return block.pointer


def _change_lock(call: Call) -> Linear | list[Outcome]:
    lock, written = call.argument(call.how.source), call.written(call.how.source)

    def ends(is_held: bool) -> Linear:
        if call.how.fails:  # trying is allowed in either state
            _reset_lock(call)
        locks.change(call.frame, lock, is_held, call.name, call.node, written)
        return call.number(1, LONGEST, Freedom.NONE).value if call.how.fails and not is_held else ZERO

    if call.how.fails:
        return call.either([lambda: ends(True), lambda: ends(False)])
    return ends(call.how.does == "lock")


def _reset_lock(call: Call) -> Linear:
    """After it, the lock may be in either state."""
    state, lock = call.frame.state, call.argument(call.how.source)
    state.locks = {other: held for other, held in state.locks.items() if other != lock}
    call.frame.run.note_write(frozenset([memory.LOCKS]))
    return call.result().value


EFFECTS: dict[str, Effect] = {
    "allocate": _allocate,
    "duplicate": _duplicate,
    "resize": _resize,
    "release": _release,
    "open": _open,
    "lock": _change_lock,
    "unlock": _change_lock,
    "reset-lock": _reset_lock,
}
