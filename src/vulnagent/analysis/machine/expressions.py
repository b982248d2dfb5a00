"""Evaluates pure expressions, and finds the addresses of places."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from vulnagent.analysis import ir, names
from vulnagent.analysis.hazard import Proof
from vulnagent.analysis.ir import Op
from vulnagent.analysis.machine import access, arithmetic, conditions, memory, statics
from vulnagent.analysis.machine.blocks import UNSET, Backing, Block, Storage, base_of, foreign, split
from vulnagent.analysis.machine.linear import Linear, Symbol
from vulnagent.analysis.machine.reporting import quoted, report
from vulnagent.analysis.taint import Site, Taint, Trace
from vulnagent.analysis.types import Sort

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame


def address(frame: Frame, place: ir.Expr) -> Linear:
    if type(place) is ir.Item:
        base = frame.evaluate(place.base)
        key = frame.evaluate(place.key)
        if split(base)[0] and base_of(key):  # a number of unknown type, which was once taken for an address
            key = _unknown(frame, place.key)
        return base.plus(key, place.type.size or 1)
    if type(place) is ir.Attribute:
        return memory.member(address(frame, place.base), place.base.type, place.name)
    if type(place) is ir.Local:
        if place.name in frame.layout.resident:
            return frame.state.variables.get(place.name) or stack_block(frame, place).pointer
        return frame.once(place.name, lambda: foreign(Symbol(1))).pointer  # a record of unknown type
    if type(place) is ir.Global:
        return statics.global_block(frame, place.variable).pointer
    return frame.evaluate(place)


def stack_block(frame: Frame, variable: ir.Local) -> Block:
    if variable.name not in frame.stack_blocks:
        size = Linear(variable.type.size) if variable.type.size else None
        # Without its type we cannot tell what a declaration does.
        backing = Backing() if variable.type.sort is Sort.UNKNOWN else UNSET
        block = frame.run.once(
            (frame.identity, variable.name),
            lambda: Block(Storage.STACK, backing, variable.name, frame.site(variable), size),
        )
        block.depth = frame.depth
        frame.stack_blocks[variable.name] = block
    return frame.stack_blocks[variable.name]


def pointer_in(place: ir.Expr) -> ir.Expr:
    """The pointer or array through which a place is reached."""
    while type(place) is ir.Attribute:
        place = place.base
    return place.base if type(place) is ir.Item else place


def _constant(frame: Frame, node: ir.Constant) -> Linear:
    value = node.value
    if isinstance(value, str):
        return statics.literal(frame, node, value).pointer
    if not isinstance(value, float):
        return Linear(int(value or 0))
    if not math.isfinite(value):
        return _unknown(frame, node)
    # Rounding away from zero keeps what matters of a fraction: its sign, and that it is not zero.
    return Linear(math.ceil(value) if value > 0 else math.floor(value))


def _local(frame: Frame, node: ir.Local) -> Linear:
    if node.name in frame.layout.resident:
        return _read(frame, node)
    value = frame.state.variables.get(node.name)
    if value is None:
        value = frame.state.variables[node.name] = _unknown(frame, node)
    for symbol, _ in value.terms:
        if symbol.unset:
            _report_unset(frame, node, symbol.unset, symbol.serial)
            value = frame.state.variables[node.name] = _unknown(frame, node)
        elif symbol.wrap:
            return frame.state.known.unwrapped(value)
        elif symbol.block:
            _name(frame, symbol.block, node, node.name)
    return value


def _read(frame: Frame, node: ir.Expr) -> Linear:
    pointer = address(frame, node)
    if node.type.is_aggregate or node.type.sort is Sort.FUNCTION:
        value = pointer
    else:
        reading = access.Access(node, pointer_in(node), False, Linear(node.type.size or 1))
        block, offset = access.check(frame, pointer, reading)
        is_volatile = type(node) is ir.Global and node.variable.volatile
        found = memory.load(frame, block, offset, node.type) if block and not is_volatile else _unknown(frame, node)
        if found is None and block:
            if access.is_inside(frame, block, offset, node.type.size or 1):
                _report_unset(frame, node, block.site, block.root.address.serial)
            memory.store(frame, block, offset, found := _unknown(frame, node), node.type)
        value = frame.state.known.unwrapped(found or _unknown(frame, node))
    if (target := base_of(value)) and type(node) is not ir.Item:
        _name(frame, target, node, node.variable.name if type(node) is ir.Global else getattr(node, "name", ""))
    return value


def _name(frame: Frame, block: Block, node: ir.Expr, name: str) -> None:
    """A block takes the first name that it is read under. Text under the name of a secret is one."""
    if not block.name and block.storage in (Storage.HEAP, Storage.STACK, Storage.HANDLE):
        block.name = "" if frame.function.module.is_model else name.partition("%")[0]
    if (kind := names.secret_kind(name)) and not block.secret and block.storage not in (Storage.CONSTANT, Storage.NULL):
        shown = name.partition("%")[0]
        block.secret = (Taint(kind, shown, trace=Trace(frame.site(node), f"`{shown}` is a {kind}")),)


def _report_unset(frame: Frame, node: ir.Expr, declared: Site | None, since: int) -> None:
    is_implicit = node.span[0] == frame.function.span[0] or getattr(node, "name", "").startswith("%")
    if not frame.function.module.is_model and not is_implicit:
        message = f"{quoted(frame, node, 'This')} is read before it is given a value."
        cause = declared and (declared, "it starts with no value")
        report(frame, "uninitialised-use", node, message, Proof.CERTAIN, cause, since=since, flaw=declared)


def _unknown(frame: Frame, node: ir.Expr) -> Linear:
    return frame.once(node, lambda: memory.any_value(node.type)).value


def _operation(frame: Frame, node: ir.Operation) -> Linear:
    op, operands = node.op, node.operands
    if op is Op.ADDRESS:
        return address(frame, operands[0])
    if op is Op.CONVERT or op is Op.CAST:
        if node.type.sort is Sort.VOID:
            return Linear(0)
        return arithmetic.convert(frame, node, frame.evaluate(operands[0]))
    if op in conditions.COMPARISONS:
        return conditions.as_value(frame, conditions.test_of(frame, node))
    if op is Op.UNKNOWN or len(operands) != 2:
        for operand in operands:
            if not (type(operand) is ir.Local and operand.name not in frame.layout.resident):
                memory.escape(frame.run, frame.state, frame.evaluate(operand))
            elif value := frame.state.variables.pop(operand.name, None):
                memory.escape(frame.run, frame.state, value)
        return _unknown(frame, node)
    return arithmetic.operate(frame, node, frame.evaluate(operands[0]), frame.evaluate(operands[1]))


def _function(frame: Frame, node: ir.Define | ir.Import) -> Linear:
    return statics.code_block(frame, node).pointer


EVALUATORS: dict[type[ir.Expr], Callable[[Frame, Any], Linear]] = {
    ir.Constant: _constant,
    ir.Local: _local,
    ir.Global: _read,
    ir.Attribute: _read,
    ir.Item: _read,
    ir.Operation: _operation,
    ir.Define: _function,
    ir.Import: _function,
    ir.Collection: _unknown,
}
