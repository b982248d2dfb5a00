"""The blocks that are there before the program starts: globals, literal texts and code."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.machine import statements
from vulnagent.analysis.machine.blocks import ZEROED, Backing, Block, Cell, Contents, Fill, Storage, terminated
from vulnagent.analysis.machine.layout import bare
from vulnagent.analysis.machine.linear import Linear
from vulnagent.analysis.machine.state import State
from vulnagent.analysis.taint import Site, Taint, Trace
from vulnagent.analysis.types import Sort
from vulnagent.analysis.values import constant

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

_LARGEST_INITIALISER = 100
_LONGEST_SPELLED = 8
"""A longer text is known by its length and as a whole, and not character by character."""


def literal(frame: Frame, node: ir.Constant, text: str) -> Block:
    def make() -> Block:
        unit = (node.type.target and node.type.target.size) or 1
        size = node.type.size or (len(text) + 1) * unit
        block = Block(Storage.CONSTANT, Backing(), site=frame.site(node), size=Linear(size))
        length = text.index("\0") * unit if "\0" in text else size - unit
        contents = terminated(block.backing, Linear(length), constant(text.partition("\0")[0], block.site), unit)
        spelled = text if len(text) <= _LONGEST_SPELLED and text.isascii() else ""
        cells = {Linear(index * unit): Cell(Linear(ord(each)), unit) for index, each in enumerate(spelled)}
        block.preset = contents._replace(cells=cells, end=Linear(size - unit))
        return block

    return frame.run.once(node, make)


def code_block(frame: Frame, node: ir.Define | ir.Import) -> Block:
    key = node.definition if isinstance(node, ir.Define) else node.module
    block = frame.run.once(("code", key), lambda: Block(Storage.CONSTANT, Backing()))
    block.code = node
    return block


def global_block(frame: Frame, variable: ir.Variable) -> Block:
    """One that nothing writes keeps its first value. So, as far as we can tell, does a pointer to a function."""
    run = frame.run
    if variable in run.memo:
        known: Block = run.memo[variable]
        return known
    site = Site(variable.module.body, variable.span) if variable.module else None
    size = Linear(variable.type.size) if variable.type.size else None
    initial = variable.initial and bare(variable.initial)
    # Without a first value, or with a null one, it is waiting for code that may lie outside the tree.
    is_waiting = initial is None or (variable.type.sort is Sort.POINTER and getattr(initial, "value", None) == 0)
    is_fixed = variable.constant or (not is_waiting and not run.is_written(variable))
    is_fixed |= variable.module is None and variable.name.isupper()
    storage = Storage.CONSTANT if is_fixed else Storage.GLOBAL
    block = run.memo[variable] = Block(storage, Backing(), variable.name, site, size)
    block.variable = variable
    if variable.module is None:
        rows = run.solver.knowledge.api(frame.linker.prelude).known_members([variable.name])
        if kind := next((row.source for api in rows for row in api.reads if row.source in run.inputs), None):
            here = frame.user_site(frame.node or ir.Expr(frame.function.span))
            taint = Taint(kind, here, trace=Trace(here, f"`{variable.name}` comes from the command line"))
            block.storage, block.backing = Storage.INPUT, Backing(Fill.ARGUMENTS, (taint,))
    is_starting = run.summary.function.name == frame.linker.main and variable.module is not None
    if variable.initial and (is_fixed or is_starting or isinstance(initial, ir.Define | ir.Import)):
        _preset(frame, block, variable, variable.initial)
    elif is_starting and variable.type.sort is Sort.INTEGER:
        block.preset = Contents(ZEROED)
    return block


def _preset(frame: Frame, block: Block, variable: ir.Variable, initial: ir.Expr) -> None:
    if variable.module is None or any(count > _LARGEST_INITIALISER for count, _ in enumerate(ir.walk(initial))):
        return
    scratch = frame.outside(variable.module, State())
    written, backing, block.backing = frame.run.written, block.backing, ZEROED
    with suppress(Unreachable):
        statements.initialise(scratch, block.pointer, variable.type, initial)
    frame.run.written, block.backing = written, backing
    for part, contents in scratch.state.memory.items():
        part.preset = contents
