"""The state of a function while it is lowered: its graph, its variables and the scopes that are open."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from tree_sitter import Node

from vulnagent.analysis.cfg import GraphBuilder
from vulnagent.analysis.ir import Assign, Attribute, Call, Expr, Function, Item, Local, Op, Operation, walk
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c.arithmetic import address_of, converted, known, unknown
from vulnagent.languages.c.datatypes import UNKNOWN, VOID, CType, decayed, type_of
from vulnagent.languages.c.scopes import Scope
from vulnagent.languages.c.symbols import Automatic

_Result = TypeVar("_Result")


@dataclass(slots=True, eq=False)
class Extent:
    """An open scope, and what must happen when it is left."""

    node: Node
    locals: list[Automatic] = field(default_factory=list)
    cleanups: list[tuple[str, Callable[[Span], None]]] = field(default_factory=list)
    """Each with the name of its variable."""


class Graph(GraphBuilder):
    @property
    def is_open(self) -> bool:
        """Whether control can fall through to what is written next."""
        return self._open is not None


class Emitter(ABC):
    def __init__(self, scope: Scope, function: Function | None = None) -> None:
        self.scope = scope
        self.unit = scope.unit
        self.tree = scope.unit.tree
        self.function = function
        end = function.span[1] if function else 1
        self.graph = Graph((end - 1, end))
        self.result: CType = UNKNOWN
        self.variables: set[str] = set()
        self.pointed_to: set[str] = set()
        self.extents: list[Extent] = []
        self.labels: dict[str, int] = {}
        self.cases: dict[int, int] = {}
        """The label of each `case`, by its node."""
        self.breaks: list[tuple[int, int]] = []
        self.continues: list[tuple[int, int]] = []
        """Each is a label, and the number of scopes that are open there."""

    @abstractmethod
    def lower(self, node: Node) -> Expr:
        """A pure expression, or a call that the caller has yet to emit."""

    @abstractmethod
    def statement(self, node: Node) -> None: ...

    @abstractmethod
    def initialise(self, place: Expr, node: Node, span: Span) -> None: ...

    @abstractmethod
    def initial_value(self, type: CType, node: Node) -> Expr: ...

    def value(self, node: Node) -> Expr:
        expr = self.lower(node)
        return self.settled(expr) if type(expr) is Call else expr

    def settled(self, expr: Expr) -> Expr:
        if not isinstance(expr, Call):
            return expr
        if expr.type.sort is Sort.VOID:
            self.graph.emit(expr)
            return unknown(expr.span, VOID)
        return self.saved(expr)

    def saved(self, expr: Expr) -> Local:
        temporary = self.temporary(expr.span, decayed(type_of(expr)))
        self.graph.emit(Assign(expr.span, temporary, expr, type=temporary.type))
        return temporary

    def temporary(self, span: Span, type: CType) -> Local:
        local = Local(span, f"%{len(self.variables)}", type=type.complete())
        self.variables.add(local.name)
        if type.is_aggregate:
            self.declare(local, span)
        return local

    def new_variable(self, name: str, type: CType) -> Automatic:
        unique, count = name, 1
        while unique in self.variables:
            count += 1
            unique = f"{name}%{count}"
        self.variables.add(unique)
        symbol = Automatic(unique, type.complete())
        self.scope.bind(name, symbol)
        if self.extents:
            self.extents[-1].locals.append(symbol)
        return symbol

    def declare(self, local: Local, span: Span, *size: Expr) -> None:
        self.graph.emit(Operation(span, Op.DECLARE, (local, *size), type=VOID))

    def coerced(self, value: Expr, type: CType) -> Expr:
        """As an assignment converts it. A call that needs no conversion stays a call."""
        changed = converted(value, type)
        return converted(self.settled(value), type) if changed is not value and isinstance(value, Call) else changed

    def store(self, span: Span, place: Expr, value: Expr) -> None:
        self.graph.emit(Assign(span, place, value, type=place.type))

    def address(self, span: Span, place: Expr) -> Expr:
        whole = place
        while isinstance(whole, Attribute) or (isinstance(whole, Item) and whole.base.type.sort is Sort.ARRAY):
            whole = whole.base
        if isinstance(whole, Local):
            self.pointed_to.add(whole.name)
        return address_of(span, place)

    def aside(self, work: Callable[[], _Result]) -> _Result:
        """Lowers something that does not run here."""
        kept = self.graph, self.variables
        self.graph, self.variables = Graph((0, 0)), set(self.variables)
        try:
            return work()
        finally:
            self.graph, self.variables = kept

    def constant(self, node: Node | None) -> int | None:
        return known(self.aside(lambda: self.value(node))) if node else None

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outer, self.scope, self.unit = self.scope, scope, scope.unit
        try:
            yield
        finally:
            self.scope, self.unit = outer, outer.unit

    @contextmanager
    def block(self, node: Node) -> Iterator[None]:
        extent = Extent(node)
        self.extents.append(extent)
        with self.inside(self.scope.child()):
            yield
        if (extent.locals or extent.cleanups) and self.graph.is_open:
            end = self.scope.span(node)[1]
            span = (end - 1, end)
            self.unwind(len(self.extents) - 1, span)
            for local in extent.locals if len(self.extents) > 1 else ():
                if local.type.is_aggregate or local.name in self.pointed_to:
                    self.graph.emit(Operation(span, Op.EXPIRE, (Local(span, local.name, type=local.type),), type=VOID))
        self.extents.pop()

    def unwind(self, depth: int, span: Span, sparing: str = "") -> None:
        """Runs the cleanups of all scopes but the outer `depth`."""
        for extent in reversed(self.extents[depth:]):
            for name, cleanup in reversed(extent.cleanups):
                if name != sparing:
                    cleanup(span)

    @contextmanager
    def full_expression(self) -> Iterator[None]:
        """The life of temporary objects, which C does not have."""
        yield


def uses_locals(expr: Expr) -> bool:
    return any(isinstance(node, Local) for node in walk(expr))
