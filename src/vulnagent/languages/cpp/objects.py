"""Constructs, copies and destroys objects, as explicit calls."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from tree_sitter import Node

from vulnagent.analysis.ir import Branch, Call, Collection, Element, Expr, Function, Item, Jump, Local
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c import arithmetic as build
from vulnagent.languages.c.arithmetic import PLACES, converted, integer, known, unknown
from vulnagent.languages.c.datatypes import BOOL, LONG, SIZE, CType, array_of, pointer_to, type_of
from vulnagent.languages.c.scopes import Scope
from vulnagent.languages.c.symbols import Routine
from vulnagent.languages.c.syntax import parts
from vulnagent.languages.cpp import special
from vulnagent.languages.cpp.classes import Classes
from vulnagent.languages.cpp.model import CONSTRUCTOR, Braces, Class, Field
from vulnagent.languages.cpp.overloads import Chooser, conversions, derives, list_element, same
from vulnagent.languages.cpp.special import CONSTRUCT, COPY, DESTROY, is_plain

_UNROLLED = 4
_Result = TypeVar("_Result")


class Objects(Classes):
    def __init__(self, scope: Scope, function: Function | None = None) -> None:
        super().__init__(scope, function)
        self.temporaries: list[Local] = []
        """Those that are yet to be destroyed."""
        self.expiring: set[Expr] = set()
        """Places that may be moved from."""
        self.unset: set[str] = set()
        """Variables that nothing has assigned so far."""
        self._converting: list[CType] = []
        self.chooser = Chooser(self.is_lvalue)

    @abstractmethod
    def invoke(
        self, span: Span, routine: Routine, receiver: Expr | None, values: Sequence[Expr], exact: bool = False
    ) -> Expr:
        """`exact` rules out an overrider."""

    def store(self, span: Span, place: Expr, value: Expr) -> None:
        if isinstance(place, Local):
            self.unset.discard(place.name)
        super().store(span, place, value)

    def address(self, span: Span, place: Expr) -> Expr:
        if isinstance(place, Local):
            self.unset.discard(place.name)
        return super().address(span, place)

    def aside(self, work: Callable[[], _Result]) -> _Result:
        kept, self.temporaries = self.temporaries, []
        try:
            return super().aside(work)
        finally:
            self.temporaries = kept

    def is_lvalue(self, value: Expr) -> bool:
        is_temporary = isinstance(value, Local) and value.name[1:].isdigit() and value.name[0] == "%"
        return value.type.sort is Sort.ARRAY or (
            isinstance(value, PLACES) and not is_temporary and value not in self.expiring
        )

    @contextmanager
    def full_expression(self) -> Iterator[None]:
        outer, self.temporaries = self.temporaries, []
        yield
        for temporary in reversed(self.temporaries):
            self.destroy(temporary.span, temporary)
        self.temporaries = outer

    def settled(self, expr: Expr) -> Expr:
        value = super().settled(expr)
        return self.held(value) if isinstance(expr, Call) else value

    def drop(self, value: Expr) -> None:
        super().drop(value if is_plain(type_of(value), DESTROY) else self.settled(value))

    def held(self, value: Expr) -> Expr:
        if isinstance(value, Local) and not is_plain(type_of(value), DESTROY):
            self.temporaries.append(value)
        return value

    def adopt(self, value: Expr) -> bool:
        """Takes a temporary's destruction over."""
        if isinstance(value, Local) and value in self.temporaries:
            self.temporaries.remove(value)
            return True
        return False

    def made(self, span: Span, type: CType, values: Sequence[Expr], zeroed: bool = True) -> Local:
        temporary = self.temporary(span, type)
        self.construct(span, temporary, values, zeroed)
        return temporary

    def owned(self, value: Expr, type: CType) -> Expr:
        """The value as the type, such that a plain assignment of it makes a proper object."""
        if type.reference:
            return self.reference_to(value, type.inner)
        if isinstance(value, Braces):
            return self.made(value.span, type, [value])
        if type.definition is None:
            if type.sort is Sort.UNKNOWN:
                self.adopt(value)
            return self.coerced(self.as_scalar(value, type), type)
        if same(type_of(value), type) and (isinstance(value, Call) or self.adopt(value) or is_plain(type, COPY)):
            return value
        if self._converting.count(type) > 1:  # a constructor that takes its own class by value
            return unknown(value.span, type, self.settled(value))
        self._converting.append(type)
        try:
            return self.made(value.span, type, [self.settled(value)])
        finally:
            self._converting.pop()

    def reference_to(self, value: Expr, type: CType) -> Expr:
        value = self.settled(value)
        source = type_of(value)
        fits = (
            derives(source, type) or Sort.UNKNOWN in (source.sort, type.sort) or source.sort is type.sort is Sort.ARRAY
        )
        fits = fits or (source.sort is type.sort is not Sort.RECORD and source.size == type.size)
        if isinstance(value, Braces) or not fits or not (isinstance(value, PLACES) or source.is_aggregate):
            value = self.settled(self.owned(value, type))
            is_fresh = isinstance(value, Local) and not self.is_lvalue(value) and value not in self.temporaries
            value = self.held(value if is_fresh else self.saved(value))
        return self.address(value.span, value)

    def as_scalar(self, value: Expr, type: CType = BOOL) -> Expr:
        """Through a conversion operator, if it is an object."""
        found = conversions(type_of(value)) if type.sort is not Sort.UNKNOWN else []
        if not found:
            return value

        def fit(routine: Routine) -> tuple[bool, bool]:
            return same(routine.type.inner.referent, type), routine.type.inner.referent.sort is type.sort

        return self.settled(self.invoke(value.span, max(found, key=fit), self.settled(value), []))

    def construct(self, span: Span, place: Expr, values: Sequence[Expr], zeroed: bool = False) -> None:
        """`zeroed` is for empty brackets, which clear what has no constructor."""
        type = type_of(place).complete()
        braces = values[0] if len(values) == 1 and isinstance(values[0], Braces) else None
        if braces and self._construct_from_list(span, place, braces):
            return
        if braces:
            values, zeroed = braces.values, True
        if type.sort is Sort.ARRAY:
            self._construct_array(span, place, values, zeroed)
        elif type.definition:
            self._construct_object(span, place, type.definition, values, zeroed)
        elif (
            type.sort is Sort.UNKNOWN and (len(values) != 1 or not same(type_of(values[0]), type)) and "::" in type.name
        ):
            name = f"{type.name}::{type.name.rpartition('::')[2]}"
            self.drop(self.call_outside(span, name, [self.address(span, place), *values]))
        elif type.sort is Sort.RECORD and len(values) != 1:
            self._construct_parts(span, place, values, zeroed)
        elif len(values) == 1:
            self.store(span, place, self.owned(values[0], type))
        elif values or (zeroed and type.sort is Sort.UNKNOWN):
            self.store(span, place, unknown(span, type, *map(self.promoted_argument, values)))
        elif zeroed:
            self.store(span, place, converted(integer(span, 0), type))

    def _construct_from_list(self, span: Span, place: Expr, braces: Braces) -> bool:
        type = type_of(place)
        if element := list_element(type):
            items = self.temporary(span, array_of(element, len(braces.values)))
            values = [self.settled(self.owned(value, element)) for value in braces.values]
            for value in values:
                self.adopt(value)
            elements = tuple(Element(value, integer(span, index, LONG)) for index, value in enumerate(values))
            self.store(span, items, Collection(span, "list", elements, type=items.type))
            self.store(span, build.member_of(span, place, "items"), items)
            self.store(span, build.member_of(span, place, "length"), integer(span, len(values), SIZE))
            return True
        routines = type.definition.routines(CONSTRUCTOR) if type.definition and braces.values else []
        takers = [each for each in routines if each.type.formals and list_element(each.type.formals[0].type)]
        if found := self.chooser.best(takers, [braces]):
            self.drop(self.invoke(span, found[1], place, [braces]))
        return bool(found)

    def _construct_object(self, span: Span, place: Expr, owner: Class, values: Sequence[Expr], zeroed: bool) -> None:
        if len(values) == 1 and same(type_of(values[0]), owner.type) and self.adopt(values[0]):
            self.store(span, place, values[0])
            return
        rivals = special.candidates(owner, CONSTRUCTOR)
        is_aggregate = not owner.declared(CONSTRUCTOR) and not (
            len(values) == 1 and derives(type_of(values[0]), owner.type)
        )
        if is_aggregate and values:
            self._construct_parts(span, place, values, zeroed=True)
        elif len(values) == 1 and values[0].type.sort is Sort.UNKNOWN:
            self.store(span, place, unknown(span, owner.type, self.promoted_argument(values[0])))
        elif routine := self.chooser.choose(rivals, values):
            if zeroed and not values and "implicit" in routine.words:
                self.store(span, place, Collection(span, "map", type=owner.type))
            self.drop(self.invoke(span, routine, place, values))
        else:
            self.store(span, place, unknown(span, owner.type, *map(self.promoted_argument, values)))

    def _construct_parts(self, span: Span, place: Expr, values: Sequence[Expr], zeroed: bool) -> None:
        type = type_of(place)
        if zeroed:
            self.store(span, place, Collection(span, "map", type=type))
        fields = {field.name: field for field in type.definition.fields} if type.definition else {}
        for index, (name, part) in enumerate(type.fields[: 1 if type.overlaps else None]):
            inner = build.member_of(span, place, name) if name else self.viewed(place, part)
            given = values[index : index + 1]
            if part.sort is Sort.ARRAY and len(type.fields) == 1 and not all(each.type.is_aggregate for each in given):
                given = values if not isinstance(values[0], Braces) else given
            if not given and name in fields:
                self.initialise_field(span, place, fields[name])
            elif part.reference and given:
                self.store(span, inner, self.reference_to(given[0], part.inner))
            else:
                self.construct(span, inner, given)

    def initialise_field(self, span: Span, whole: Expr, field: Field) -> None:
        """As the class itself says."""
        place = build.member_of(span, whole, field.name)
        if field.default:
            with self.inside(self.borrowed(field.owner.scope, span)), self.full_expression():
                self.initialise(place, field.default, self.scope.span(field.default))
        elif not is_plain(field.type, CONSTRUCT):
            self.construct(span, place, [])

    def borrowed(self, scope: Scope, span: Span) -> Scope:
        """For code that stands elsewhere and runs here. From another file, it takes the span of its use."""
        inner = scope.child()
        inner.pinned = span if not self.function or scope.unit.module is not self.function.module else None
        return inner

    def _construct_array(self, span: Span, place: Expr, values: Sequence[Expr], zeroed: bool) -> None:
        type = type_of(place)
        if len(values) == 1 and values[0].type.sort is Sort.ARRAY and values[0].type.target is type.inner:
            self.store(span, place, values[0])
            return
        if zeroed or values:
            self.store(span, place, Collection(span, "list", type=type))
        for index, value in enumerate(values):
            self.construct(span, build.item(span, place, integer(span, index, LONG)), [value])
        if type.length and not is_plain(type, CONSTRUCT):
            count = integer(span, type.length, SIZE)
            self.for_each(span, place, count, lambda element: self.construct(span, element, []), len(values))

    def for_each(self, span: Span, array: Expr, count: Expr, work: Callable[[Expr], None], first: int = 0) -> None:
        if (length := known(count)) is not None and length - first <= _UNROLLED:
            for position in range(first, length):
                work(build.item(span, array, integer(span, position, LONG)))
            return
        index = self.saved(integer(span, first, SIZE))
        head, body, done = (self.graph.label() for _ in range(3))
        self.graph.start(head)
        self.graph.close(Branch(build.binary(span, "<", index, count), body, done))
        self.graph.start(body)
        work(build.item(span, array, index))
        self.update(span, "+", index, integer(span, 1))
        self.graph.close(Jump(head))
        self.graph.start(done)

    def viewed(self, place: Expr, type: CType) -> Expr:
        """The same storage, as a base. Members go by name, so no offset is needed."""
        pointer = self.address(place.span, place)
        return Item(place.span, pointer, integer(place.span, 0), type=type.complete())

    def destroy(self, span: Span, place: Expr, exact: bool = True) -> None:
        type = type_of(place)
        if type.sort is Sort.ARRAY and type.length and not is_plain(type, DESTROY):
            self.for_each(span, place, integer(span, type.length, SIZE), lambda each: self.destroy(span, each))
        elif type.definition and (routine := special.destructor(type.definition)):
            self.drop(self.invoke(span, routine, place, [], exact))

    def dereferenced(self, value: Expr) -> Expr:
        """What a reference refers to. Anything else stays as it is."""
        type = type_of(value)
        if not type.reference:
            return value
        value.type = pointer_to(type.inner)
        place = build.pointee(value.span, self.settled(value))
        if type.reference == "&&" and isinstance(value, Call):
            self.expiring.add(place)
        return place

    def initialise(self, place: Expr, node: Node, span: Span) -> None:
        type = type_of(place)
        if node.type == "argument_list" and not type.reference:
            self.construct(span, place, self.arguments(node), zeroed=True)
        elif node.type == "initializer_list" and not self.is_like_c(type, node):
            self.construct(span, place, [self.braces(node)])
        elif type.definition is None or node.type == "initializer_list":
            self.store(span, place, self.initial_value(type, node))
        elif isinstance(value := self.lower(node), Call) and same(type_of(value), type):
            self.store(span, place, value)
        else:
            self.construct(span, place, [self.settled(value)])

    def is_like_c(self, type: CType, node: Node) -> bool:
        """Whether a list in braces fills it with no code running."""
        if any(each.type == "initializer_pair" for each in node.named_children):
            return True
        owner, first = special.class_of(type), next(iter(parts(node)), None)
        if type.sort is Sort.UNKNOWN or (owner and (owner.bases or list_element(type))):
            return False
        if owner and first and node.named_child_count == 1 and first.type != "initializer_list":
            return False  # it may be a copy
        return all(is_plain(type, action) for action in (CONSTRUCT, COPY, DESTROY))

    def arguments(self, node: Node | None) -> list[Expr]:
        return [self.argument(each) for each in parts(node)]

    def argument(self, node: Node) -> Expr:
        return self.braces(node) if node.type == "initializer_list" else self.value(node)

    def braces(self, node: Node) -> Braces:
        return Braces(self.scope.span(node), self.arguments(node))

    def element_value(self, value: Expr, type: CType) -> Expr:
        return self.settled_copy(value, type)

    def settled_copy(self, value: Expr, type: CType) -> Expr:
        """An object that whoever receives it must destroy."""
        value = self.settled(self.owned(value, type))
        if type.definition:
            self.adopt(value)
        return value

    def takes_whole(self, type: CType, value: Expr) -> bool:
        return bool(type.definition and type.definition.declared(CONSTRUCTOR)) or super().takes_whole(type, value)
