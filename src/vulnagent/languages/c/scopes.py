"""Where names are looked up: blocks, then the file, then what it includes."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import TYPE_CHECKING

from tree_sitter import Node

from vulnagent.analysis.ir import Module
from vulnagent.core.source import Span
from vulnagent.languages.c.datatypes import CType
from vulnagent.languages.c.parsing import Prepared
from vulnagent.languages.c.preprocessor.expansion import Expansion
from vulnagent.languages.c.symbols import Entry, Symbol

if TYPE_CHECKING:
    from vulnagent.languages.c.statements import Statements
    from vulnagent.languages.c.tree import Tree

_START = itemgetter(0)

TAG = "struct "
"""Sets the names of structs, unions, classes and enums apart."""


@dataclass(slots=True, eq=False)
class Unit:
    """One file under one choice of its `#if` branches."""

    tree: Tree = field(repr=False)
    module: Module
    expansion: Expansion = field(repr=False)
    prepared: Prepared = field(repr=False)
    lowering: type[Statements] = field(repr=False)
    includes: dict[str, int] = field(repr=False)
    """With the place of each in their order."""
    names: dict[str, list[Entry]] = field(default_factory=dict, repr=False)
    """Its own, with their namespaces."""
    found: dict[str, Sequence[Entry]] = field(default_factory=dict, repr=False)
    opened: dict[str, list[str]] = field(default_factory=dict, repr=False)
    """For each namespace, those whose names it shows."""
    _copied: tuple[int, int, int] = (0, 0, 0)
    """The stretch of the file's own text that was last asked for, and how far it has moved."""

    def origin(self, start: int, end: int) -> Span:
        """Every node asks, and most lie in the same stretch as the one before."""
        first, last, moved = self._copied
        if first <= start and end <= last:
            return start + moved, end + moved
        pieces = self.expansion.pieces
        index = bisect_right(pieces, start, key=_START)
        if index and (piece := pieces[index - 1]).copied:
            last = pieces[index].start if index < len(pieces) else len(self.expansion.text)
            if end <= last:
                moved = piece.origin[0] - piece.start
                self._copied = piece.start, last, moved
                return start + moved, end + moved
        elif 0 < index < len(pieces) and end <= pieces[index].start:
            return pieces[index - 1].origin
        return self.expansion.origin(start, end)

    @property
    def path(self) -> str:
        return self.module.source.path

    @property
    def cplusplus(self) -> bool:
        return self.module.language == "cpp"


class Scope:
    """A block. It also says which text the nodes that are read in it come from."""

    def __init__(self, parent: Scope | None, unit: Unit, shift: int) -> None:
        self.parent = parent
        self.unit = unit
        self.shift = shift
        self.names: dict[str, list[Symbol]] = {}
        self.types: dict[int, CType] = {}
        """Those that were defined here, by their offset. Several declarators may share one."""
        self.pinned: Span | None = parent.pinned if parent else None
        """The span of all its code, if that is lowered into another place than where it stands."""
        self.prefix: str = parent.prefix if parent else ""
        """Its namespace, as in `a::b::`."""

    def child(self) -> Scope:
        return Scope(self, self.unit, self.shift)

    def chain(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def own(self, name: str) -> Sequence[Symbol]:
        return self.names.get(name, ())

    def lookup(self, name: str) -> Sequence[Symbol]:
        scope: Scope | None = self
        while scope:
            if found := scope.own(name):
                return found
            scope = scope.parent
        return ()

    def bind(self, name: str, symbol: Symbol) -> None:
        self.names[name] = [symbol]

    def reader(self) -> Statements:
        """For types and constants that stand outside a function."""
        return self.unit.lowering(self)

    def span(self, node: Node) -> Span:
        if self.pinned:
            return self.pinned
        start, end = node.byte_range
        return self.unit.origin(max(0, start + self.shift), end + self.shift)

    def attributes(self, start: int, end: int) -> str:
        return self.unit.prepared.attributes_in(start + self.shift, end + self.shift)

    def written(self, start: int, end: int) -> str:
        """The text before any repair."""
        return self.unit.expansion.text[max(0, start + self.shift) : end + self.shift].decode(errors="replace")


class FileScope(Scope):
    """The top of a file, or a namespace as that file sees it."""

    def __init__(self, parent: Scope | None, unit: Unit, shift: int, prefix: str = "") -> None:
        super().__init__(parent, unit, shift)
        self.prefix = prefix

    def own(self, name: str) -> Sequence[Symbol]:
        return self.unit.tree.symbols(self.unit, self.prefix + name)

    def bind(self, name: str, symbol: Symbol) -> None:
        """The tree's index has these names already."""
