"""Decides how a call is taken: by its summary, by running it again with the caller's values, or as unknown."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, names
from vulnagent.analysis.hazard import Proof
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.ir import Function
from vulnagent.analysis.machine import (
    access,
    arithmetic,
    contracts,
    inputs,
    joining,
    library,
    lifetimes,
    memory,
    termination,
)
from vulnagent.analysis.machine.blocks import UNSET, Backing, Block, Cell, Contents, Storage, base_of
from vulnagent.analysis.machine.conditions import TEXT_RULES
from vulnagent.analysis.machine.layout import bare, stored_functions
from vulnagent.analysis.machine.linear import ZERO, Freedom, Linear, Symbol
from vulnagent.analysis.machine.reporting import quoted
from vulnagent.analysis.machine.state import Outcome, Turn
from vulnagent.analysis.summary import Arguments, CallRecord
from vulnagent.analysis.taint import INPUT, Fact, Label, Site, Taints, merge
from vulnagent.analysis.types import Sort
from vulnagent.analysis.values import unknown

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame

_CHEAP = 24
"""In steps. A function this cheap is run in place whatever it is given."""
_DEEPEST = 12
_MOST_OUTCOMES = 4
_MOST_CANDIDATES = 6
_MOST_DEFAULTS = 2
_POINTER_SIZE = 8
_MACRO = re.compile(r"^[A-Z_0-9]+$|(?i:for_?each)|^_*get_user$")

_ENDINGS = frozenset({"abort", "die", "error", "exit", "fail", "fatal", "longjmp", "panic", "raise", "throw"})

Code = ir.Define | ir.Import


def call(frame: Frame, node: ir.Call) -> list[Outcome]:
    targets = _targets(frame, node)
    if isinstance(node.callee, ir.Import) and _MACRO.search(node.callee.module):
        _unsettle(frame, node)
    arguments = [frame.evaluate(argument.value) for argument in node.arguments]
    if not targets:
        return _unknown(frame, node, arguments, is_external=False)
    if len(targets) == 1:
        return _call(frame, targets[0], node, arguments)
    before, outcomes = frame.state, list[Outcome]()
    for way, target in enumerate(targets):
        frame.state = before.copy()
        frame.state.turn = Turn(before.turn, frame.site(node), way, is_guess=True)
        with suppress(Unreachable):
            outcomes += _call(frame, target, node, arguments)
    return outcomes


def _unsettle(frame: Frame, node: ir.Call) -> None:
    """What looks like a call may be a macro that we do not know, and assign to its arguments."""
    for variable in (bare(argument.value) for argument in node.arguments):
        value = frame.state.variables.get(variable.name) if isinstance(variable, ir.Local) else None
        if isinstance(variable, ir.Local) and value and variable.name not in frame.layout.resident:
            is_blank = not value.terms or (value.symbol and (value.symbol.unset or value.symbol.limits == (0, 0)))
            if is_blank:
                del frame.state.variables[variable.name]


def _targets(frame: Frame, node: ir.Call) -> list[Code]:
    callee = bare(node.callee)
    if isinstance(callee, Code):
        return [callee]
    pointer = frame.evaluate(callee)
    if (block := base_of(pointer)) and block.code:
        return [block.code]
    if not isinstance(callee, ir.Attribute) or not callee.name.startswith("%"):
        access.check(frame, pointer, access.Access(node, callee, False, ZERO))
    member, table = callee.name if isinstance(callee, ir.Attribute) else "", callee
    while isinstance(table, ir.Attribute | ir.Item):
        table = table.base
    found: list[Code] = []
    if isinstance(table, ir.Global) and table.variable.initial:
        found = [
            code for part in ir.walk(table.variable.initial) for key, code in stored_functions(part) if key == member
        ]
    elif member and (allocator := _usual_allocator(frame, member)):
        return [allocator]
    elif member and any(_carries_input(frame, frame.evaluate(each.value)) for each in node.arguments):
        found = frame.run.solver.usage.implementations(member)
    return found if len(found) <= _MOST_CANDIDATES and not frame.run.strain else []


def _usual_allocator(frame: Frame, member: str) -> Code | None:
    """A hook that holds `malloc` or `free` by default is only ever replaced by something like it."""
    found = frame.run.solver.usage.implementations(member)
    prelude = frame.run.solver.knowledge.api(frame.linker.prelude)
    for code in found if len(found) <= _MOST_DEFAULTS else ():
        rows = prelude.member(code.module).calls if isinstance(code, ir.Import) else ()
        if any(row.memory and row.memory.does in ("allocate", "resize", "release") for row in rows):
            return code
    return None


def _call(frame: Frame, target: Code, node: ir.Call, arguments: list[Linear]) -> list[Outcome]:
    run = frame.run
    if isinstance(target, ir.Import):
        api = run.solver.knowledge.api(frame.linker.prelude).member(target.module)
        if api.calls:
            return library.call(frame, api, node, arguments)
        return _unknown(frame, node, arguments, is_external=True)
    callee = target.definition
    for block in filter(None, map(base_of, arguments)):
        block.root.lent_to |= {callee.name}
    if sum(each.function is callee for each in frame.stack()) > callee.module.is_model:
        termination.check_recursion(frame, callee, arguments, node)
        return _unknown(frame, node, arguments, is_external=False)
    if callee.module.is_model:
        return _in_place(frame, callee, node, arguments)
    summary = run.solver.summary_of(callee)
    if summary and not frame.caller:
        run.summary.callees[summary] = None
        record = run.summary.calls.setdefault(node, CallRecord(0, Arguments()))
        record.callees += [summary] if summary not in record.callees else []
    contract = summary.contract if summary else None
    if contract is None:
        if summary is None and frame.depth < 2 and not run.strain and _is_informative(frame, arguments) > 1:
            return _in_place(frame, callee, node, arguments)
        return _unknown(frame, node, arguments, is_external=False)
    if _is_worth_running(frame, contract, arguments):
        outcomes = _in_place(frame, callee, node, arguments)
    else:
        context = inputs.describe(frame, callee, arguments, node)
        if any(context) and (followed := run.solver.follow_input(callee, context)):
            run.summary.callees[followed] = None
        _check_arguments(frame, node, arguments)
        outcomes = contracts.apply(frame, contract, callee, arguments, node)
    return [] if callee.never_returns else outcomes


def _is_worth_running(frame: Frame, contract: contracts.Contract, arguments: list[Linear]) -> bool:
    run = frame.run
    if frame.depth >= _DEEPEST or run.strain > 1 or contract.steps > 2 * run.share:
        return False
    if contract.steps <= _CHEAP:
        return True
    worth = _is_informative(frame, arguments)
    return worth > 1 or (worth == 1 and contract.steps <= run.share // 4 and not run.strain)


def _is_informative(frame: Frame, arguments: list[Linear]) -> int:
    """2 if it is given input, 1 if it is given a buffer or a resource whose history we know, else 0."""
    state, worth = frame.state, 0
    shared = (block for block in state.memory if block.storage is Storage.GLOBAL and not block.parent)
    for value in (*arguments, *(block.pointer for block in shared)):
        if _carries_input(frame, value):
            return 2
        block = base_of(value)
        if (block and block.storage in (Storage.STACK, Storage.HEAP, Storage.HANDLE, Storage.NULL, Storage.GLOBAL)) or (
            block and (block.size or block in state.released) and block.storage is not Storage.CONSTANT
        ):
            worth = 1
    return worth


def _carries_input(frame: Frame, value: Linear, depth: int = 2) -> bool:
    block = base_of(value)
    if block is None:
        return value.freedom is Freedom.INPUT
    memory_now = frame.state.memory
    for part in block.parts() if len(block.members) < memory.MOST_CELLS else [block]:
        if part is block or part in memory_now:
            contents = memory.contents_of(frame.state, part)
            if _input_in(contents.text.taints) or _input_in(contents.backing.taints):
                return True
            if depth and any(_carries_input(frame, cell.value, depth - 1) for cell in contents.cells.values()):
                return True
    return False


def _input_in(taints: Taints) -> Taints:
    return tuple(taint for taint in taints if taint.kind in INPUT and not taint.guesses)


def _in_place(frame: Frame, callee: Function, node: ir.Call, arguments: list[Linear]) -> list[Outcome]:
    variables, frame.state.variables = frame.state.variables, {}
    if frame.node is node and node.type.sort is Sort.INTEGER:
        frame.run.ignored.add(callee)
    inner = type(frame)(frame.run, callee, frame.state, frame, frame.site(node))
    try:
        outcomes = inner.enter(_bound(frame, callee, arguments))
    except Unreachable:
        return []
    states = joining.reduce(inner, [state for state, _ in outcomes], min(_MOST_OUTCOMES, frame.run.most_paths + 1))
    outcomes = []
    for way, state in enumerate(states):
        if len(states) > 1 and state.has_guessed(inner.started):  # a merge may have dropped the branch that decides
            state.turn = Turn(state.turn, Site(callee, (callee.span[0], callee.span[0] + 1)), way, is_guess=True)
        result = next(iter(state.variables.values()), None) or frame.once("result", Symbol).value
        state.variables = variables.copy()
        outcomes.append((state, result))
    return outcomes


def _bound(frame: Frame, callee: Function, arguments: list[Linear]) -> list[Linear]:
    """The arguments past the named ones go into a list of their own."""
    count = len(callee.parameters) - 1
    if count < 0 or not callee.parameters[-1].spread or len(arguments) < count:
        return arguments
    rest = frame.once("rest", lambda: Block(Storage.STACK, Backing()))
    rest.depth = frame.depth
    cells = {Linear(index * _POINTER_SIZE): Cell(value, _POINTER_SIZE) for index, value in enumerate(arguments[count:])}
    frame.state.memory[rest] = Contents(rest.backing, cells)
    for value in arguments[count:]:  # we cannot tell which of them it takes from the list, and writes through
        if (block := base_of(value)) and memory.contents_of(frame.state, block).backing is UNSET:
            memory.forget(frame, block)
    return [*arguments[:count], rest.pointer]


def _check_arguments(frame: Frame, node: ir.Call, arguments: list[Linear]) -> None:
    for argument, value in zip(node.arguments, arguments, strict=True):
        arithmetic.check_wrapped(frame, value, node)
        if (block := base_of(value)) and block.root in frame.state.released:
            subject = quoted(frame, argument.value, "The pointer")
            lifetimes.report_use(frame, block.root, node, subject, Proof.UNCHECKED)


def _unknown(frame: Frame, node: ir.Call, arguments: list[Linear], is_external: bool) -> list[Outcome]:
    """It may keep or change whatever it is given. One of the program's own may change anything shared as well."""
    state = frame.state
    _check_arguments(frame, node, arguments)
    blocks = [block for block in map(base_of, arguments) if block]
    carried = merge((), (taint for block in blocks for taint in memory.taints_of(state, block) if taint.kind in INPUT))
    for block in blocks:
        if block.storage is not Storage.INPUT:
            memory.forget(frame, block)
        memory.escape(frame.run, state, block.pointer)
    memory.new_epoch(frame, frozenset(["%callback"]) if is_external else None)
    if state.locks and any(lock in arguments for lock in state.locks):
        state.locks = {}
    name = getattr(bare(node.callee), "module", "")
    if not _ENDINGS.isdisjoint(names.words(name)) and frame.node is node:
        state.turn = Turn(state.turn, frame.site(node), 0, is_guess=True, callee=name)  # it may never return

    def make() -> Symbol:
        symbol = memory.any_value(node.type)
        symbol.depends_on(*arguments)
        if carried and node.type.sort is Sort.POINTER and symbol.block:
            guess = 1 if not names.cleans(name) else 4
            text = unknown(tuple(taint.guessed(guess) for taint in carried))
            symbol.block.preset = Contents(symbol.block.backing, text=text)
        elif carried and names.validates(name):
            label = Label(f"it is checked by `{name}`, which we cannot see into", frame.site(node), doubts=TEXT_RULES)
            facts = tuple(Fact(taint.source, taint.path, label) for taint in carried)
            symbol.shows = (facts, facts)
        return symbol

    if node.type.sort is Sort.VOID:
        return [(state, ZERO)]
    if name.isupper() and arguments and not blocks:  # a macro gives the same for the same numbers
        return [(state, frame.run.once((name, *arguments), make).value)]
    return [(state, frame.once(("unknown", carried), make).value)]
