"""Block scoping: which variable a name means, and which function that variable belongs to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from vulnagent.analysis.cfg import GraphBuilder
from vulnagent.analysis.ir import Function, Kind, Local
from vulnagent.core.source import Span


class Target(NamedTuple):
    """Where `continue` and `break` go."""

    again: int | None
    """None for a `switch`, or a block with a label."""
    done: int
    labels: tuple[str, ...] = ()
    needs_label: bool = False


class Cleanup(NamedTuple):
    """A `finally` clause, and the surroundings of its `try`."""

    write: Callable[[], None]
    handler: int | None
    targets: int


class Scope:
    """A function, class or module body while it is being lowered. A class's names are hidden from its methods."""

    def __init__(self, function: Function, parent: Scope | None = None) -> None:
        self.function = function
        self.parent = parent
        self.graph = GraphBuilder((function.span[1], function.span[1]))
        self.mentions: set[str] = set()
        self.stores: set[str] = set()
        self.targets: tuple[Target, ...] = ()
        self.cleanups: tuple[Cleanup, ...] = ()
        """What must run before control jumps out of the present statement, innermost last."""
        self._blocks: list[dict[str, str]] = [{}]
        self._own: set[str] = set()
        self._used: set[str] = set()
        self._assigned: set[str] = set()
        self._children: list[Scope] = []
        self._depth: int = parent._depth + 1 if parent else 0
        if parent:
            parent._children.append(self)

    @contextmanager
    def block(self) -> Iterator[None]:
        self._blocks.append({})
        try:
            yield
        finally:
            self._blocks.pop()

    def declare(self, name: str, span: Span, whole_function: bool = False) -> Local:
        """A variable of the innermost block, or the one that this block has under the name already.

        One that hides another gets a name of its own, which goes on with `%`.
        """
        block = self._blocks[0 if whole_function else -1]
        if name not in block:
            hides = block is not self._blocks[0] or (self.function.kind in _RUN and name in self._used)
            block[name] = f"{name}%{self._depth}.{len(self._own)}" if hides else name
            self._own.add(block[name])
        return Local(span, block[name])

    def temporary(self, span: Span) -> Local:
        self._own.add(name := f"%{len(self._own)}")
        return Local(span, name)

    def holder(self, name: str) -> Scope | None:
        """The body whose variable the name means here. None if nothing has declared it so far."""
        return self._find(name)[0]

    def use(self, name: str, span: Span) -> Local:
        holder, variable = self._find(name)
        scope: Scope | None = self
        while scope and scope is not holder:  # a later declaration on the way must not take the name
            scope._used.add(variable)
            scope = scope.parent
        if holder is None or holder.function.kind is Kind.MODULE:
            self.mentions.add(name)
        return Local(span, variable)

    def rebind(self, name: str, span: Span) -> Local:
        """For an assignment that declares nothing."""
        target = self.use(name, span)
        self._assigned.add(target.name)
        return target

    def _find(self, name: str) -> tuple[Scope | None, str]:
        scope: Scope | None = self
        while scope:
            if scope is self or scope.function.kind is not Kind.CLASS:
                for block in reversed(scope._blocks):
                    if name in block:
                        return scope, block[name]
            scope = scope.parent
        return None, name

    def resolve(self, visible: frozenset[str] = frozenset()) -> set[str]:
        """Completes this function and those inside it, and returns the outer variables that they need."""
        function = self.function
        own = self._own | self._assigned if function.kind is Kind.MODULE else self._own
        shared = own if function.kind in _RUN else set()
        needed, rebinds = (self._used - shared) & visible, self._assigned - own
        for child in self._children:
            passed_on = child.resolve(visible | shared) - shared
            needed |= passed_on
            rebinds |= passed_on & child.function.rebinds
        function.graph = self.graph.finish()
        function.captures = tuple(sorted(needed))
        function.variables = frozenset(own | needed)
        function.mentions = frozenset(self.mentions)
        function.stores = frozenset(self.stores)
        function.rebinds = frozenset(rebinds)
        return needed


_RUN = frozenset(Kind) - {Kind.MODULE, Kind.CLASS}
"""The bodies whose variables a closure captures."""
