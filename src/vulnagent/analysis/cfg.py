"""Builds a function's control-flow graph, and answers questions about order in it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import accumulate

from vulnagent.analysis.ir import Block, Branch, Exit, Expr, Jump, Return
from vulnagent.core.source import Span

_LONGEST_BLOCK = 200
"""The solver drops the variables that it is done with only between blocks."""
_MOST_BLOCKS = 200_000
"""Each level of nested `finally` clauses doubles their number."""


class GraphBuilder:
    """What a front end writes a function's body through.

    `label` reserves a place to jump to, and `start` begins to write there.
    """

    def __init__(self, end: Span) -> None:
        self.handler: int | None = None
        self.scopes: tuple[Expr, ...] = ()
        self._falls_off = Return(end)
        self._blocks: list[Block] = []
        self._order: list[int] = []
        self._open: Block | None = None
        self.start(self.label())

    def label(self) -> int:
        if len(self._blocks) >= _MOST_BLOCKS:
            raise RecursionError("too many blocks")
        self._blocks.append(Block(self._falls_off))
        return len(self._blocks) - 1

    def start(self, label: int) -> None:
        """Control falls through from the block before, unless that one was closed."""
        self.close(Jump(label))
        self._open = block = self._blocks[label]
        block.handler, block.scopes = self.handler, self.scopes
        self._order.append(label)

    def emit(self, expr: Expr) -> None:
        if self._open is None or len(self._open.body) >= _LONGEST_BLOCK:
            self.start(self.label())
        assert self._open is not None
        self._open.body.append(expr)

    def close(self, how: Exit) -> None:
        if self._open is not None:
            self._open.exit, self._open = how, None

    def finish(self) -> list[Block]:
        """The blocks in the order they were written. A label that was never started leaves the function."""
        self._order += sorted(set(range(len(self._blocks))) - set(self._order))
        number = {label: position for position, label in enumerate(self._order)}
        blocks = [self._blocks[label] for label in self._order]
        for block in blocks:
            if block.handler is not None:
                block.handler = number[block.handler]
            if isinstance(block.exit, Jump):
                block.exit.target = number[block.exit.target]
            elif isinstance(block.exit, Branch):
                block.exit.then, block.exit.otherwise = number[block.exit.then], number[block.exit.otherwise]
        return blocks


def successors(block: Block, *, exceptions: bool = True) -> tuple[int, ...]:
    raised = (block.handler,) if exceptions and block.handler is not None else ()
    if isinstance(block.exit, Jump):
        return (block.exit.target, *raised)
    if isinstance(block.exit, Branch):
        return (block.exit.then, block.exit.otherwise, *raised)
    return raised


def reachable(
    blocks: list[Block], starts: Iterable[int], avoiding: Collection[int] = (), *, exceptions: bool = True
) -> set[int]:
    """The starts and every block after them, on paths that enter no block of `avoiding`."""
    seen: set[int] = set()
    pending = list(starts)
    while pending:
        index = pending.pop()
        if index not in seen and index not in avoiding:
            seen.add(index)
            pending.extend(successors(blocks[index], exceptions=exceptions))
    return seen


def dominates(blocks: list[Block], first: int, second: int) -> bool:
    """Whether every path from the entry to `second` passes through `first`."""
    return first == second or second not in reachable(blocks, [0], {first})


def dominators(blocks: list[Block], target: int) -> set[int]:
    """All the blocks that dominate one, in linear time: those on one path to it that no detour gets round."""
    came_from, pending = {0: 0}, [0]
    for index in pending:
        pending += (fresh := [after for after in dict.fromkeys(successors(blocks[index])) if after not in came_from])
        came_from |= dict.fromkeys(fresh, index)
    if target not in came_from:
        return set(range(len(blocks)))
    path = [target]
    while path[-1]:
        path.append(came_from[path[-1]])
    place = {index: number for number, index in enumerate(reversed(path))}
    found, seen, farthest = set(), set(path), 0
    for index, number in place.items():
        if number >= farthest:
            found.add(index)
        pending = list(successors(blocks[index]))
        while pending:
            farthest = max(farthest, place.get(other := pending.pop(), 0))
            if other not in seen:
                seen.add(other)
                pending += successors(blocks[other])
    return found


def leading_to(blocks: list[Block], target: int) -> set[int]:
    """The blocks from which control gets there with no exception and no jump backwards."""
    found = {target}
    for index in reversed(range(target)):
        if not found.isdisjoint(successors(blocks[index], exceptions=False)):
            found.add(index)
    return found


def before(blocks: list[Block], target: int) -> set[int]:
    """The blocks from which control gets there with no exception."""
    earlier: dict[int, list[int]] = {}
    for index, block in enumerate(blocks):
        for after in successors(block, exceptions=False):
            earlier.setdefault(after, []).append(index)
    found, pending = {target}, [target]
    while pending:
        pending += (fresh := set(earlier.get(pending.pop(), ())) - found)
        found |= fresh
    return found


def loop_ends(blocks: list[Block]) -> list[int]:
    """For each block, the last of the outermost loop around it, or else itself."""
    ends = list(range(len(blocks)))
    for index, block in enumerate(blocks):
        for target in successors(block):
            ends[target] = max(ends[target], index)
    reached = list(accumulate(ends, max))
    for index in reversed(range(len(blocks))):
        reached[index] = reached[reached[index]]
    return reached
