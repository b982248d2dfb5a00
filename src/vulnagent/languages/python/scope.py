"""Python's scoping rules: which function a name belongs to."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from vulnagent.analysis.cfg import GraphBuilder
from vulnagent.analysis.ir import Function, Kind, Local
from vulnagent.core.source import Span


class Cleanup(NamedTuple):
    """A `finally` clause, and the surroundings of its `try`."""

    clause: Node
    handler: int | None
    loops: int


@dataclass(eq=False)
class Scope:
    """A function, class or module body while it is being lowered."""

    function: Function
    parent: Scope | None = None
    renamed: dict[str, str] = field(default_factory=dict)
    """A comprehension's variables get names of their own, since they do not leak."""
    bound: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)
    declared_global: set[str] = field(default_factory=set)
    declared_nonlocal: set[str] = field(default_factory=set)
    mentions: set[str] = field(default_factory=set)
    stores: set[str] = field(default_factory=set)
    children: list[Scope] = field(default_factory=list)
    loops: list[tuple[int, int]] = field(default_factory=list)
    """Where `continue` and `break` go, innermost last."""
    cleanups: tuple[Cleanup, ...] = ()
    """What must run before control jumps out of the present statement, innermost last."""

    def __post_init__(self) -> None:
        end = self.function.span[1]
        self.graph = GraphBuilder((end, end))
        if self.parent:
            self.parent.children.append(self)

    def use(self, name: str, span: Span) -> Local:
        name = self.renamed.get(name, name)
        self.used.add(name)
        return Local(span, name)

    def bind(self, name: str, span: Span) -> Local:
        name = self.renamed.get(name, name)
        self.bound.add(name)
        return Local(span, name)

    def temporary(self, span: Span) -> Local:
        return self.bind(f"%{len(self.bound)}", span)

    def resolve(self, visible: frozenset[str] = frozenset()) -> set[str]:
        """Completes this function and those inside it, and returns the outer variables that they need."""
        function = self.function
        own = self.bound - self.declared_global - self.declared_nonlocal
        visible -= self.declared_global
        # A module's names are globals, and a class's are hidden from its methods.
        shared = set() if function.kind in (Kind.MODULE, Kind.CLASS) else own
        needed = ((self.used | self.bound) - own) & visible
        rebinds = self.bound - own
        for child in self.children:
            passed_on = child.resolve(visible | shared) - shared
            needed |= passed_on
            rebinds |= passed_on & child.function.rebinds
        function.graph = self.graph.finish()
        function.captures = tuple(sorted(needed))
        function.variables = frozenset(own | needed)
        function.mentions = function.mentions or frozenset(self.mentions | (self.used - function.variables))
        function.stores = function.stores or frozenset(self.stores)
        function.rebinds = frozenset(rebinds)
        return needed
