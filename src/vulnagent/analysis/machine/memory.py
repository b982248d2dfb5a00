"""Reads and writes blocks. Whether an access is allowed is `access.py`'s question."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis.machine import extents, strings
from vulnagent.analysis.machine.blocks import (
    UNSET,
    ZEROED,
    Backing,
    Block,
    Cell,
    Contents,
    Fill,
    Storage,
    base_of,
    foreign,
    input_text,
    split,
)
from vulnagent.analysis.machine.linear import ZERO, Freedom, Linear, Sign, Symbol, Test, limits_of
from vulnagent.analysis.machine.state import Epoch, Names, State
from vulnagent.analysis.taint import Taints, merge
from vulnagent.analysis.types import Sort, Type
from vulnagent.analysis.values import unknown

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame
    from vulnagent.analysis.machine.run import Run

MOST_CELLS = 32
_SHARED = (Storage.FOREIGN, Storage.GLOBAL)


def any_value(of: Type) -> Symbol:
    symbol = Symbol(*limits_of(of))
    if of.sort is Sort.POINTER:
        foreign(symbol)
    return symbol


def member(pointer: Linear, record: Type, name: str) -> Linear:
    known = record.members.get(name)
    block, offset = split(pointer)
    if block is None:
        return pointer.shifted(known.offset or 0 if known else 0)
    if record.overlaps or offset.terms or (block.layout is not None and block.layout is not record):
        block.is_punned = True
    block.layout = record
    if record.overlaps:
        return pointer
    if (offset, name) not in block.members:
        part = block.members[offset, name] = Block(block.storage, block.backing, name, block.site)
        part.parent, part.root = block, block.root
        part.offset = offset.shifted(known.offset) if known and known.offset is not None else None
        if known and known.type.sort is Sort.ARRAY and known.type.size and not _may_run_on(record, name):
            part.size = Linear(known.type.size)
    return block.members[offset, name].pointer


def _may_run_on(record: Type, name: str) -> bool:
    """An array of one element stands for as many as were allocated."""
    array = record.members[name].type
    return array.target is not None and array.size == array.target.size


def is_shared(state: State, block: Block) -> bool:
    return block.storage in _SHARED or block.root in state.escaped


def contents_of(state: State, block: Block) -> Contents:
    if (found := state.memory.get(block)) is not None:
        return found
    backing = None
    outer = block.parent
    while outer and not backing:
        backing = state.memory[outer].backing if outer in state.memory else None
        outer = outer.parent
    if not backing and block.storage in _SHARED:
        backing = _rewritten(state.epoch, block)
    if not backing and block.preset:
        return block.preset
    backing = backing or next((each.preset.backing for each in block.lineage() if each.preset), block.backing)
    if backing is ZEROED:
        return Contents(ZEROED, stop=ZERO, end=ZERO, padded=True)
    is_input = backing.taints and backing.fill is Fill.UNKNOWN
    return Contents(backing, text=unknown(backing.taints)) if is_input else Contents(backing)


def _rewritten(epoch: Epoch | None, block: Block) -> Backing | None:
    born = 0 if block.storage is Storage.GLOBAL else block.root.address.serial
    while epoch and epoch.backing.serial > born:
        if _is_named(block, epoch.names):
            return epoch.backing
        epoch = epoch.previous
    return None


def _is_named(block: Block, names: Names) -> bool:
    if names is None or _name(block) in names:
        return True
    return block.parent is not None and bool(_name(block.parent)) and _is_named(block.parent, names)


def _name(block: Block) -> str:
    return block.name if block.parent or block.storage is Storage.GLOBAL else ""


def taints_of(state: State, block: Block) -> Taints:
    return merge(contents_of(state, block).text.taints, block.secret)


def load(frame: Frame, block: Block, offset: Linear, of: Type) -> Linear | None:
    """None if nothing was ever put there."""
    state, size = frame.state, of.size or 1
    contents = contents_of(state, block)
    backing, cell = contents.backing, contents.cells.get(offset)
    if cell and (cell.size == size or not of.size):
        return cell.value
    if contents.stop == offset and contents.filled == offset and of.size == contents.unit:
        return ZERO
    near = [each.value for at, each in contents.cells.items() if _may_overlap(at, each.size, offset, size)]
    if near or (backing in (UNSET, ZEROED) and (of.sort is Sort.UNKNOWN or _is_overlaid(state, block))):
        taints = merge(contents.text.taints, [taint for value in near for taint in value.taints])
        backing = frame.once((block, "overlaid", taints), lambda: Backing(taints=taints))
    elif backing is UNSET or backing is ZEROED:
        return ZERO if backing is ZEROED else None
    cell = backing.reads.get((block, offset))
    if cell and cell.size == size and _has_other_sign(cell.value, of):
        first = cell.value
        return frame.run.once((first, of.signed), lambda: _read_again(first, backing, block, of)).value
    if cell is None or cell.size != size:
        cell = backing.reads[block, offset] = Cell(_first_read(backing, block, of).value, size)
    if of.sort is Sort.INTEGER and size == contents.unit and (symbol := cell.value.symbol):
        strings.tie_character(frame, block, contents, offset, symbol)
    if frame.has_looked_ahead and offset.terms:
        state.known.vet((symbol, rises) for symbol, _ in cell.value.terms for rises in (False, True))
    if near and of.sort is not Sort.INTEGER:
        for value in near:  # it may be any of these
            escape(frame.run, state, value)
    return cell.value


def _has_other_sign(value: Linear, of: Type) -> bool:
    symbol = value.symbol
    return of.sort is Sort.INTEGER and symbol is not None and not symbol.block and (symbol.limits[0] < 0) != of.signed


def _read_again(first: Linear, backing: Backing, block: Block, of: Type) -> Symbol:
    """The same bytes as another number, which is zero only if the first is."""
    symbol = _first_read(backing, block, of)
    symbol.if_zero, symbol.if_nonzero = (Test(first, Sign.ZERO),), (Test(first, Sign.NONZERO),)
    symbol.is_character = first.terms[0][0].is_character
    symbol.depends_on(first)
    return symbol


def _is_overlaid(state: State, block: Block) -> bool:
    written_inside = block.members and any(part in state.memory for part in block.parts()[1:])
    return bool(written_inside) or any(
        each.is_punned or (each is not block and each in state.memory and state.memory[each].cells)
        for each in block.lineage()
    )


def _may_overlap(first: Linear, first_size: int, second: Linear, second_size: int) -> bool:
    return first.terms != second.terms or -first_size < first.constant - second.constant < second_size


def _first_read(backing: Backing, block: Block, of: Type) -> Symbol:
    if backing.fill is Fill.ARGUMENTS and of.sort in (Sort.POINTER, Sort.UNKNOWN):
        site = backing.taints[0].trace.site if backing.taints and backing.taints[0].trace else None
        taints = tuple(taint.derived(len(backing.reads)) for taint in backing.taints)
        return input_text(taints, site, (of.target and of.target.size) or 1).address
    symbol = any_value(of)
    if of.sort is Sort.INTEGER and block.storage is Storage.FOREIGN:
        symbol.is_presumed = block.root.extent is not None or (
            block.parent is not None and extents.is_length(block.name)
        )
    if symbol.block:
        symbol.block.argument, symbol.block.holder = block.root.argument, block if block.parent else None
        if backing.fill is Fill.CALLERS:
            symbol.block.backing = backing
    elif backing.taints and of.sort in (Sort.INTEGER, Sort.REAL):
        inputs = tuple(taint for taint in backing.taints if taint.kind not in ("password", "secret"))
        if inputs and (backing.fill is not Fill.CALLERS or (of.size == 1 and not block.parent)):
            symbol.freedom, symbol.taints = Freedom.INPUT, inputs
    return symbol


def store(frame: Frame, block: Block, offset: Linear, value: Linear, of: Type) -> None:
    state, size = frame.state, of.size or 1
    before = contents_of(state, block)
    cells = {at: cell for at, cell in before.cells.items() if not _may_overlap(at, cell.size, offset, size)}
    dropped = [cell.value for at, cell in before.cells.items() if at != offset and at not in cells]
    if len(cells) >= MOST_CELLS:
        dropped, cells = [*dropped, *(cell.value for cell in cells.values())], {}
    cells[offset] = Cell(value, size)
    after = before._replace(cells=cells)
    if of.sort is Sort.INTEGER and (offset != ZERO or block.size != Linear(size)) and (block.size or not block.parent):
        after = strings.with_character(frame, block, after, before, offset, value, size)
    if dropped or offset.terms:
        taints = merge(after.text.taints, [taint for each in (value, *dropped) for taint in each.taints])
        after = after._replace(backing=frame.once((block, "stored", taints), lambda: Backing(taints=taints)))
    for other in dropped:
        escape(frame.run, state, other)
    if block.parent and block.parent.is_punned:
        _drop_namesakes(frame, block, block.parent)
    write(frame, block, after)
    if target := base_of(value):
        if is_shared(state, block) or offset.terms or (block.offset and block.offset.terms):
            escape(frame.run, state, value)
        elif target.root.argument is not None and block.storage is not Storage.STACK:
            frame.run.kept.add(target.root.argument)
    elif value.symbol in frame.run.numbers and value.symbol and block.storage is not Storage.STACK:
        frame.run.kept.add(frame.run.numbers[value.symbol])


def _drop_namesakes(frame: Frame, block: Block, parent: Block) -> None:
    """`a[i].x` may be `a[0].x`."""
    for other in parent.members.values():
        is_apart = other.offset and block.offset and other.offset.terms == block.offset.terms
        if other.name == block.name and other is not block and not is_apart and other in frame.state.memory:
            _let_go(frame.run, frame.state, frame.state.memory.pop(other))


def write(frame: Frame, block: Block, contents: Contents) -> None:
    frame.state.memory[block] = contents
    if block.storage in _SHARED:
        frame.run.note_write(frozenset([_name(block)]))
    if block.root.argument is not None:
        frame.run.touched.add(block.root.argument)


def overwrite(frame: Frame, block: Block, contents: Contents) -> None:
    """Pointers that it held may live on in the part that was not written."""
    for part in block.parts():
        if old := frame.state.memory.pop(part, None):
            _let_go(frame.run, frame.state, old)
    write(frame, block, contents)


def copy_record(frame: Frame, target: Linear, source: Linear, of: Type) -> None:
    """Member by member, so that pointers and sizes survive."""
    state, (block, offset), (origin, start) = frame.state, split(target), split(source)
    if block is None or target == source:
        return
    if origin is None:
        forget(frame, block)
    elif of.sort is Sort.RECORD and of.members and not of.overlaps and len(of.members) <= MOST_CELLS:
        for name, (part, _) in of.members.items():
            copy_record(frame, member(target, of, name), member(source, of, name), part)
    elif not of.is_aggregate:
        if (value := load(frame, origin, start, of)) is not None:
            store(frame, block, offset, value, of)
    elif offset == ZERO and start == ZERO and not origin.members:
        overwrite(frame, block, contents_of(state, origin))
    else:
        taints = taints_of(state, origin)
        for inner in origin.parts():
            _let_go(frame.run, state, contents_of(state, inner))
        backing = frame.once((block, "copied", taints), lambda: Backing(taints=taints))
        overwrite(frame, block, Contents(backing, text=unknown(taints)))


def escape(run: Run, state: State, value: Linear) -> None:
    """Code that we cannot see may now keep, change or release what the value points to."""
    for symbol, _ in value.terms:
        if symbol in run.numbers:
            run.kept.add(run.numbers[symbol])
        if not symbol.block or (root := symbol.block.root) in state.escaped:
            continue
        if root.argument is not None:
            run.kept.add(root.argument)
            run.touched.add(root.argument)
        if root.storage in (Storage.STACK, Storage.HEAP, Storage.HANDLE):
            state.escaped |= {root}
            state.disown(root)
            for part in root.parts():
                if part in state.memory:
                    _let_go(run, state, state.memory[part])


def _let_go(run: Run, state: State, contents: Contents) -> None:
    for cell in contents.cells.values():
        escape(run, state, cell.value)


def forget(frame: Frame, block: Block, seen: set[Block] | None = None) -> None:
    """Of the block and of our own blocks that it points to. Input in them stays input, as a guess."""
    state, seen = frame.state, set() if seen is None else seen
    if block in seen or block.storage in (Storage.CONSTANT, Storage.NULL, Storage.HANDLE):
        return
    seen.add(block)
    for part in block.parts():
        for cell in state.memory[part].cells.values() if part in state.memory else ():
            if (inner := base_of(cell.value)) and inner.storage not in _SHARED:
                forget(frame, inner.root, seen)
    taints = tuple(taint.guessed(1) if not taint.guesses else taint for taint in contents_of(state, block).text.taints)
    overwrite(frame, block, Contents(frame.once((block, "forgotten"), Backing), text=unknown(taints)))


def new_epoch(frame: Frame, names: Names) -> None:
    """Forgets what a call that we do not follow may have written."""
    state = frame.state
    if names is not None and not names:
        return
    frame.run.note_write(names)
    state.epoch = frame.once((names, id(state.epoch)), lambda: Epoch(names, Backing(), state.epoch))
    fresh = Contents(state.epoch.backing)
    for block in [block for block in state.memory if block.storage in _SHARED]:
        if _is_named(block, names):
            del state.memory[block]
        elif block.members:
            state.memory[block] = fresh
    for root in state.escaped:
        for part in root.parts():
            state.memory.pop(part, None)
        state.memory[root] = fresh
    if state.locks and (names is None or LOCKS in names):
        state.locks = {}


LOCKS = "%locks"
"""The name under which a change to any lock is noted."""
