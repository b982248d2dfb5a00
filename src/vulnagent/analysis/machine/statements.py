"""Carries out the roots of a block."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.ir import Op
from vulnagent.analysis.machine import access, arithmetic, calls, expressions, lifetimes, memory
from vulnagent.analysis.machine.blocks import UNSET, ZEROED, Backing, Block, Contents, Storage, base_of, null, split
from vulnagent.analysis.machine.layout import bare
from vulnagent.analysis.machine.library import resources
from vulnagent.analysis.machine.linear import ZERO, Linear, Symbol
from vulnagent.analysis.machine.state import State
from vulnagent.analysis.summary import StoreRecord
from vulnagent.analysis.types import UNKNOWN_TYPE, Sort, Type
from vulnagent.analysis.values import constant

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame


def execute(frame: Frame, root: ir.Expr) -> list[State]:
    """The states after it. Only a call can leave more than one."""
    if type(root) is ir.Call:
        return [state for state, _ in calls.call(frame, root)]
    if type(root) is ir.Assign and type(root.value) is ir.Call:
        after = []
        for state, value in calls.call(frame, root.value):
            frame.state = state
            with suppress(Unreachable):
                _assign(frame, root, value)
                after.append(frame.state)
        return after
    if type(root) is ir.Assign:
        if root.target.type.is_aggregate and isinstance(root.value, ir.Collection | ir.Constant):
            initialise(frame, expressions.address(frame, root.target), root.target.type, root.value)
        else:
            _assign(frame, root, frame.evaluate(root.value))
        _record(frame, root)
    elif type(root) is ir.Operation and root.op is Op.DECLARE:
        _declare(frame, root)
    elif type(root) is ir.Operation and root.op is Op.EXPIRE:
        if block := frame.stack_blocks.get(getattr(root.operands[0], "name", "")):
            lifetimes.expire(frame, block, root)
    elif not isinstance(bare(root), ir.Local):
        frame.evaluate(root)
    return [frame.state]


def _record(frame: Frame, node: ir.Assign) -> None:
    """For the agent that looks for credentials."""
    value = bare(node.value)
    if not frame.caller and type(value) is ir.Constant and isinstance(value.value, str):
        frame.run.summary.stores[node] = StoreRecord(0, None, constant(value.value, frame.site(value)))


def _declare(frame: Frame, node: ir.Operation) -> None:
    variable, state = node.operands[0], frame.state
    assert isinstance(variable, ir.Local)
    if variable.name not in frame.layout.resident:
        state.variables.pop(variable.name, None)
        if variable.type.sort is not Sort.UNKNOWN:
            state.variables[variable.name] = (unset := frame.once(node, Symbol)).value
            unset.unset = frame.site(variable)
    elif len(node.operands) > 1:
        size = resources.check_size(frame, frame.evaluate(node.operands[1]), node)
        block = frame.once((node, size), lambda: Block(Storage.STACK, UNSET, variable.name, frame.site(variable), size))
        block.depth = frame.depth
        state.variables[variable.name] = block.pointer
    else:
        block = expressions.stack_block(frame, variable)
        for part in block.parts():
            state.memory.pop(part, None)
        if block in state.released:
            state.released = {other: event for other, event in state.released.items() if other is not block}


def _assign(frame: Frame, node: ir.Assign, value: Linear) -> None:
    target = node.target
    if value == ZERO and target.type.sort is Sort.POINTER:
        made = frame.once(node, lambda: null(frame.user_site(node.value)))
        models = [each for each in frame.stack() if each.function.module.is_model]
        made.is_doubtful |= bool(models) and frame.state.has_guessed(models[-1].started)
        value = made.pointer
    if type(target) is ir.Local and target.name not in frame.layout.resident:
        frame.state.variables[target.name] = value
        return
    pointer = expressions.address(frame, target)
    writing = access.Access(target, expressions.pointer_in(target), True, Linear(target.type.size or 1))
    block, offset = access.check(frame, pointer, writing)
    if block is None:
        memory.escape(frame.run, frame.state, value)
    elif target.type.is_aggregate:
        source = bare(node.value)
        if isinstance(source, ir.Item | ir.Attribute):
            reading = access.Access(source, expressions.pointer_in(source), False, writing.size)
            access.check(frame, value, reading)
        memory.copy_record(frame, pointer, value, target.type)
    else:
        if frame.state.released and block.parent:
            lifetimes.check_replaced(frame, block, value)
        memory.store(frame, block, offset, value, target.type)
        if block.storage is not Storage.STACK and not node.updates:
            arithmetic.check_wrapped(frame, value, node)
        if (held := base_of(value)) and held.storage is Storage.STACK:
            frame.stored_addresses[block] = frame.site(node)


def initialise(frame: Frame, pointer: Linear, of: Type, value: ir.Expr) -> None:
    block, offset = split(pointer)
    if block is None:
        return
    if isinstance(value, ir.Collection):
        if offset == ZERO:
            memory.overwrite(frame, block, Contents(ZEROED, stop=ZERO, end=ZERO, padded=True))
        _fill_in(frame, block, pointer, of, value)
    elif not of.is_aggregate:
        memory.store(frame, block, offset, frame.evaluate(value), of)
    elif isinstance(value, ir.Constant) and offset == ZERO and (source := base_of(frame.evaluate(value))):
        contents = memory.contents_of(frame.state, source)
        if of.size and contents.filled.constant >= of.size:
            contents = contents._replace(filled=Linear(of.size), stop=None, end=None, unterminated=frame.site(value))
        backing = ZEROED if contents.filled == ZERO else contents.backing
        memory.overwrite(frame, block, contents._replace(backing=backing, padded=contents.end is not None))
    else:
        memory.copy_record(frame, pointer, frame.evaluate(value), of)


def _fill_in(frame: Frame, block: Block, pointer: Linear, of: Type, value: ir.Collection) -> None:
    if len(value.elements) > memory.MOST_CELLS or not (of.members or of.sort is Sort.ARRAY):
        memory.overwrite(frame, block, Contents(Backing()))
        for element in value.elements:
            if not isinstance(element.value, ir.Constant | ir.Collection):
                memory.escape(frame.run, frame.state, frame.evaluate(element.value))
        return
    for index, element in enumerate(value.elements):
        key = element.key.value if isinstance(element.key, ir.Constant) else index
        if isinstance(key, str):
            part = of.members[key].type if key in of.members else element.value.type
            initialise(frame, memory.member(pointer, of, key), part, element.value)
        elif isinstance(key, int):
            part = of.target or UNKNOWN_TYPE
            initialise(frame, pointer.shifted(key * (part.size or 1)), part, element.value)
