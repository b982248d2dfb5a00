"""Takes the paths of one call through its function's graph."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from typing import TypeVar

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.ir import Function
from vulnagent.analysis.machine import (
    arithmetic,
    conditions,
    expressions,
    joining,
    lifetimes,
    loops,
    memory,
    statements,
)
from vulnagent.analysis.machine.blocks import Backing, Block, Storage, base_of, null
from vulnagent.analysis.machine.linear import ZERO, Linear, tick
from vulnagent.analysis.machine.run import Run
from vulnagent.analysis.machine.state import Outcome, State, Turn
from vulnagent.analysis.taint import Site
from vulnagent.analysis.types import Sort

_T = TypeVar("_T")

Inbox = dict[int, list[State]]
"""The paths that wait at each block."""
RETURNED = -1
"""The place in an inbox of those that have returned. Their one variable is `RESULT`."""
RESULT = "%result"


class Frame:
    def __init__(self, run: Run, function: Function, state: State, caller: Frame | None, call: Site) -> None:
        self.run = run
        self.function = function
        self.layout = run.solver.usage.layout(function)
        self.linker = run.solver.program.linkers[function.module.language]
        self.state = state
        self.caller = caller
        self.call = call
        self.depth: int = caller.depth + 1 if caller else 0
        self.identity: int = run.once((caller.round, caller.node, function), tick) if caller else tick()
        self.round: int = self.identity
        """Tells apart the times that a statement is run along one path."""
        self.started = tick()
        self.node: ir.Expr | None = None
        """The statement that is being run."""
        self.arguments: list[Linear] = []
        self.stack_blocks: dict[str, Block] = {}
        self.stored_addresses: dict[Block, Site] = {}
        self.has_looked_ahead = False
        """The last round of the loop may have tested what this round reads."""
        self.loop_depth: int = caller.loop_depth if caller else 0

    @property
    def is_leaf(self) -> bool:
        """Whether it calls none of the program's own functions."""
        own = self.run.solver.roots.get(self.function)
        return own is not None and not own.callees

    def site(self, node: ir.Expr | ir.Return) -> Site:
        return Site(self.function, node.span)

    def stack(self) -> Iterator[Frame]:
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.caller

    def user(self) -> Frame:
        """The nearest frame that runs the program's own code, and not our model of a library."""
        return next((frame for frame in self.stack() if not frame.function.module.is_model), self)

    def user_site(self, node: ir.Expr | Site) -> Site:
        if self.function.module.is_model and self.caller:
            return self.caller.user_site(self.call)
        return node if isinstance(node, Site) else self.site(node)

    def outside(self, module: ir.Module, state: State) -> Frame:
        """A frame for what a file does outside its functions."""
        return Frame(self.run, module.body, state, None, Site(module.body, (0, 0)))

    def evaluate(self, expr: ir.Expr) -> Linear:
        return expressions.EVALUATORS[type(expr)](self, expr)

    def once(self, key: Hashable, make: Callable[[], _T]) -> _T:
        return self.run.once((self.round, self.node, key), make)

    def enter(self, arguments: list[Linear]) -> list[Outcome]:
        self.arguments = arguments
        for parameter, value in zip(self.function.parameters, arguments, strict=False):
            variable = ir.Local(parameter.span, parameter.name, type=parameter.type)
            if parameter.name not in self.layout.resident:
                self.state.variables[parameter.name] = value
            elif parameter.type.is_aggregate:
                memory.copy_record(self, expressions.stack_block(self, variable).pointer, value, parameter.type)
            else:
                memory.store(self, expressions.stack_block(self, variable), ZERO, value, parameter.type)
        inbox: Inbox = {0: [self.state]}
        self.sweep(0, len(self.layout.blocks) - 1, inbox)
        return [(state, state.variables[RESULT]) for state in inbox.get(RETURNED, ())]

    def sweep(self, first: int, last: int, inbox: Inbox, is_loop: bool = False) -> None:
        """Runs a stretch of blocks in order. Paths that leave it, or jump back to its start, stay in the inbox."""
        index = first
        while index <= last:
            if (end := self.layout.loops.get(index)) is not None and not (is_loop and index == first):
                loops.run(self, index, end, inbox)
                index = end
            elif states := inbox.pop(index, None):
                self._run_block(index, joining.reduce(self, states, self.run.most_paths), inbox)
            index += 1

    def _send(self, state: State, target: int, inbox: Inbox) -> None:
        live, resident = self.layout.live[target], self.layout.resident
        state.variables = {name: value for name, value in state.variables.items() if name in live or name in resident}
        inbox.setdefault(target, []).append(state)

    def _run_block(self, index: int, states: list[State], inbox: Inbox) -> None:
        block = self.layout.blocks[index]
        if block.handler is not None and block.handler > index and block.handler not in inbox:
            self._enter_handler(states[0].copy(), block.handler, inbox)
        for self.node in block.body:
            self.run.spend(len(states))
            after: list[State] = []
            for self.state in states:
                try:
                    after += statements.execute(self, self.node)
                except Unreachable:
                    continue
            states = joining.reduce(self, after, 2 * self.run.most_paths)
        how = block.exit
        self.run.spend(len(states))
        for self.state in states:
            with suppress(Unreachable):
                self._leave_block(how, block.handler, inbox)

    def _enter_handler(self, state: State, handler: int, inbox: Inbox) -> None:
        """Any call may throw, so the handler cannot count on what the protected code has done or left undone."""
        state.owned, state.locks = {}, {}
        state.variables = {name: v for name, v in state.variables.items() if not (v.symbol and v.symbol.unset)}
        state.turn = Turn(state.turn, Site(self.function, self.function.span), 0, is_guess=True)
        self._send(state, handler, inbox)

    def _leave_block(self, how: ir.Exit, handler: int | None, inbox: Inbox) -> None:
        if isinstance(how, ir.Jump):
            self._send(self.state, how.target, inbox)
        elif isinstance(how, ir.Branch):
            self.node = how.test
            sides = conditions.fork(self, conditions.test_of(self, how.test), self.site(how.test))
            for state, target in zip(sides, (how.then, how.otherwise), strict=True):
                if state:
                    self._send(state, target, inbox)
        elif isinstance(how, ir.Return):
            self.node = how.value
            result = self._result(how, how.value) if how.value else ZERO
            lifetimes.leave(self, result, self.site(how))
            self.state.variables = {RESULT: result}
            inbox.setdefault(RETURNED, []).append(self.state)
        elif how.value and handler is not None:
            self._send(self.state, handler, inbox)
        elif how.value and not self.caller:
            lifetimes.leave(self, self.evaluate(how.value), Site(self.function, how.span))

    def _has_searched(self, how: ir.Return) -> bool:
        blocks = self.layout.blocks
        return any(
            any(isinstance(block.exit, ir.Return) for block in blocks[head:last])
            and any(block.exit is how for block in blocks[last:])
            for head, last in self.layout.loops.items()
        )

    def _result(self, how: ir.Return, expr: ir.Expr) -> Linear:
        value = self.evaluate(expr)
        declared = self.function.returns.type if self.function.returns else expr.type
        if declared.sort is Sort.UNKNOWN and expr.type.sort is Sort.RECORD:
            declared = expr.type
        if declared.sort is Sort.RECORD:  # it is copied out before the variables end
            copy = self.run.once((self.identity, RESULT), lambda: Block(Storage.STACK, Backing()))
            copy.depth = self.depth - 1
            memory.copy_record(self, copy.pointer, value, declared)
            return copy.pointer
        if value == ZERO and declared.sort is Sort.POINTER:
            value = self.once(how, lambda: null(self.user_site(self.site(how)))).pointer
            if len(self.layout.blocks) == 1 and self.layout.blocks[0].body and (stub := base_of(value)):
                stub.is_doubtful = True  # it stands in for a feature that this configuration leaves out
        if (block := base_of(value)) and block.storage is Storage.NULL and block.address.serial > self.identity:
            # A search may well come to nothing. Other failures are often ruled out by how the function is called.
            block.ends_search = value == block.pointer and not block.maker and self._has_searched(how)
            block.is_doubtful |= self.state.has_guessed(self.started) and not self._has_searched(how)
        elif block and block.root in self.state.released and block.storage is not Storage.STACK:
            lifetimes.report_use(self, block.root, expr, "The result")
        arithmetic.check_wrapped(self, value, expr)
        return value
