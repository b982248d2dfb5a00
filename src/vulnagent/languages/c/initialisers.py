"""Lowers initialisers, with their designators and the braces that may be left out."""

from __future__ import annotations

from dataclasses import dataclass, field

from tree_sitter import Node

from vulnagent.analysis.ir import Collection, Constant, Element, Expr
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c import syntax
from vulnagent.languages.c.arithmetic import converted, integer, unknown
from vulnagent.languages.c.calls import Calls
from vulnagent.languages.c.datatypes import CHAR, LONG, UNKNOWN, CType, array_of, type_of
from vulnagent.languages.c.emitter import uses_locals
from vulnagent.languages.c.syntax import parts, text

_LONGEST_RANGE = 1024


@dataclass(slots=True)
class _Aggregate:
    """An array or a record that is being filled."""

    type: CType
    values: dict[int, Expr | _Aggregate] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)
    """Designated members that its type does not list."""
    position: int = 0

    @property
    def is_full(self) -> bool:
        if self.type.sort is not Sort.RECORD or not self.type.fields:
            return self.type.length is not None and self.position >= self.type.length
        return self.position >= len(self.type.fields) or (
            self.type.overlaps and bool(self.values) and self.position > 0
        )

    @property
    def wanted(self) -> CType:
        if self.type.sort is Sort.ARRAY:
            return self.type.inner
        return self.type.fields[self.position][1] if 0 <= self.position < len(self.type.fields) else UNKNOWN

    def enter(self) -> _Aggregate:
        inner = self.values.get(self.position)
        if not isinstance(inner, _Aggregate):
            inner = self.values[self.position] = _Aggregate(self.wanted.complete())
        self.position += 1
        inner.position = 0
        return inner

    def seek(self, name: str) -> bool:
        """Whether the member is its own, and not an anonymous part's."""
        for index, (own, type) in enumerate(self.type.fields):
            if own == name or (not own and name in type.members):
                self.position = index
                return own == name
        self.names.append(name)
        self.position = -len(self.names)
        return True


class Initialisers(Calls):
    def initialise(self, place: Expr, node: Node, span: Span) -> None:
        self.store(span, place, self.initial_value(type_of(place), node))

    def initial_value(self, type: CType, node: Node) -> Expr:
        """It may be a call that has yet to be emitted."""
        if node.type != "initializer_list":
            return self.coerced(self.lower(node), type)
        span, items = self.scope.span(node), parts(node)
        type.complete()
        if not type.is_aggregate and type.sort is not Sort.UNKNOWN:
            return self.initial_value(type, items[0]) if items else converted(integer(span, 0), type)
        if len(items) == 1 and type.inner.sort is Sort.INTEGER and "string" in items[0].type:
            return self.value(items[0])
        whole = _Aggregate(type)
        self._fill(whole, items)
        return self._collected(span, whole)

    def static_value(self, type: CType, node: Node) -> Expr:
        """Whatever would have to run is unknown."""
        function, self.function = self.function, None
        try:
            return _purified(self.aside(lambda: self.settled(self.initial_value(type, node))))
        finally:
            self.function = function

    def element_value(self, value: Expr, type: CType) -> Expr:
        return converted(value, type)

    def takes_whole(self, type: CType, value: Expr) -> bool:
        """Whether the value is for the aggregate itself, and not for its first element."""
        if type.sort is Sort.ARRAY:
            return isinstance(value, Constant) and isinstance(value.value, str) and type.inner.sort is Sort.INTEGER
        return not type.complete().fields or (value.type.sort is Sort.RECORD and value.type.name == type.name)

    def _fill(self, whole: _Aggregate, items: list[Node]) -> None:
        path = [whole]
        for item in items:
            repeats = 1
            if item.type == "initializer_pair":
                path = [whole]
                repeats = self._designate(path, item.children_by_field_name("designator"))
                item = syntax.field(item, "value")
            else:
                while len(path) > 1 and path[-1].is_full:
                    path.pop()
            if item.type == "initializer_list":
                value = self.settled(self.initial_value(path[-1].wanted, item))
            else:
                value = self.value(item)
                while path[-1].wanted.is_aggregate and not self.takes_whole(path[-1].wanted, value):
                    path.append(path[-1].enter())
                value = self.element_value(value, path[-1].wanted)
            for _ in range(repeats):
                path[-1].values[path[-1].position] = value
                path[-1].position += 1

    def _designate(self, path: list[_Aggregate], designators: list[Node]) -> int:
        """Moves to the element that they name, and says how many elements that is."""
        repeats = 1
        for index, designator in enumerate(designators):
            if index:
                path.append(path[-1].enter())
            if designator.type.startswith("subscript"):
                bounds = [self.constant(bound) for bound in parts(designator)] or [None]
                if bounds[0] is not None:
                    path[-1].position = bounds[0]
                    repeats = min((bounds[-1] or 0) - bounds[0] + 1, _LONGEST_RANGE)
            else:
                while not path[-1].seek(text(designator).lstrip(". ")):
                    path.append(path[-1].enter())
        return repeats

    def _collected(self, span: Span, aggregate: _Aggregate) -> Collection:
        type, elements = aggregate.type, list[Element]()
        for position, held in aggregate.values.items():
            value = self._collected(span, held) if isinstance(held, _Aggregate) else held
            if position < 0 and aggregate.names:
                name = aggregate.names[-position - 1]
            elif type.sort is not Sort.RECORD or not type.fields:
                elements.append(Element(value, integer(value.span, position, LONG)))
                continue
            elif position < len(type.fields):
                name = type.fields[position][0]
            else:
                continue
            if name:
                elements.append(Element(value, Constant(value.span, name, type=array_of(CHAR, len(name) + 1))))
            elif isinstance(value, Collection):
                elements += value.elements
        if type.sort is Sort.ARRAY and type.length is None:
            type = array_of(type.inner, max(aggregate.values, default=-1) + 1)
        return Collection(span, "list" if type.sort is Sort.ARRAY else "map", tuple(elements), type=type)

    def on_initializer_list(self, node: Node, span: Span) -> Expr:
        return self.initial_value(UNKNOWN, node)


def sized_by(type: CType, value: Expr) -> CType:
    """An array of no stated length takes its initialiser's."""
    if type.sort is Sort.ARRAY and type.length is None and value.type.sort is Sort.ARRAY:
        return array_of(type.inner, type_of(value).length)
    return type


def _purified(value: Expr) -> Expr:
    if isinstance(value, Collection):
        for element in value.elements:
            element.value = _purified(element.value)
        return value
    return unknown(value.span, type_of(value)) if uses_locals(value) else value
