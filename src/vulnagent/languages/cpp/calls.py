"""Lowers C++'s calls: overloads, methods, operators and the forms that only look like calls."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from vulnagent.analysis.ir import Argument, Attribute, Call, Define, Expr, Import, Local
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c import arithmetic as build
from vulnagent.languages.c import functions
from vulnagent.languages.c.arithmetic import integer, unknown
from vulnagent.languages.c.datatypes import AUTO, BASIC, BOOL, UNKNOWN, VOID, CType, pointer_to, type_of
from vulnagent.languages.c.symbols import Entry, Routine, Symbol, TypeName
from vulnagent.languages.c.syntax import field, parts, text, unwrapped
from vulnagent.languages.cpp import members, special
from vulnagent.languages.cpp.model import (
    ASSIGNMENT,
    DESTRUCTOR,
    THIS,
    Braces,
    Class,
    Template,
    class_around,
    in_namespace,
    is_function_template,
)
from vulnagent.languages.cpp.names import read_arguments
from vulnagent.languages.cpp.objects import Objects
from vulnagent.languages.cpp.overloads import derives
from vulnagent.languages.cpp.special import CONSTRUCT, COPY, DESTROY, is_plain
from vulnagent.languages.cpp.spelling import simple_name, split, template_arguments, without_arguments

_CASTS = ("static_cast", "reinterpret_cast", "const_cast", "dynamic_cast")
_NAMES = ("identifier", "qualified_identifier", "template_function", "primitive_type", "dependent_name")
_OPERATOR = re.compile(r"operator\s*(\(\)|\[\]|[^\s(\w]+)")
_MAX_ARROWS = 4


def is_callable(symbol: Symbol) -> bool:
    return isinstance(symbol, Routine) or is_function_template(symbol)


class Calls(Objects):
    routine_owner: Class | None = None
    this_type: CType | None = None

    def this(self, span: Span, owner: Class | None = None) -> Expr:
        """The object whose members are named. In a lambda, that is the captured one, unless `owner` is the lambda."""
        if self.this_type is None:
            return unknown(span, pointer_to(owner.type) if owner else UNKNOWN)
        pointer: Expr = Local(span, THIS, type=self.this_type)
        if self.routine_owner and self.routine_owner.is_closure and owner is not self.routine_owner:
            pointer = build.member_of(span, build.pointee(span, pointer), THIS)
        return pointer

    def linked(self, routine: Routine) -> Routine | None:
        if routine.has_body:
            return routine
        if routine.owner:
            return members.outside_definition(routine)
        name = routine.scope.prefix + routine.name

        def fits(entry: Entry) -> bool:
            other = entry.symbol
            if not isinstance(other, Routine):
                return False
            return not (entry.unit.cplusplus and routine.scope.unit.cplusplus) or _alike(routine, other)

        entry = self.tree.definition(self.unit, name, fits)
        return entry.symbol if entry and isinstance(entry.symbol, Routine) else None

    def designator(self, span: Span, routine: Routine) -> Expr:
        if defined := self.linked(routine):
            function = functions.function_for(defined)
            if defined.type.inner.referent is AUTO:
                functions.lower(defined)
            return Define(span, function, type=defined.type)
        return Import(span, members.title(routine, routine.scope.prefix), type=routine.type)

    def invoke(
        self, span: Span, routine: Routine, receiver: Expr | None, values: Sequence[Expr], exact: bool = False
    ) -> Expr:
        dispatched = bool(receiver and not exact and special.is_virtual(routine))
        if receiver and dispatched:
            owner = type_of(receiver).definition or routine.owner
            rivals = (
                [each for each in (routine, *special.overriders(owner, routine)) if self.linked(each)] if owner else []
            )
            is_whole = isinstance(receiver, Local | Attribute)
            if is_whole or len(rivals) <= 1:
                routine, dispatched = routine if is_whole or not rivals else rivals[0], False
        if receiver and not dispatched and (done := self._without_call(span, routine, receiver, values)):
            return done
        if receiver and dispatched:
            callee: Expr = Attribute(span, receiver, special.slot(routine), type=pointer_to(routine.type))
        else:
            callee = self.designator(span, routine)
        passed = []
        if "method" in routine.words:
            passed.append(self.address(span, receiver) if receiver else self.this(span, routine.owner))
        for index, formal in enumerate(routine.type.formals):
            if index < len(values):
                value = values[index]
            else:
                scope = routine.scope.child()
                scope.pinned = span
                with self.inside(scope):
                    value = self.argument(formal.default) if formal.default else unknown(span, formal.type)
            is_borrowed = isinstance(callee, Import) and derives(type_of(value), formal.type)
            passed.append(value if is_borrowed else self.passed(value, formal.type))
        passed += map(self.promoted_argument, values[len(routine.type.formals) :])
        result = (type_of(callee) if isinstance(callee, Define) else routine.type).inner
        call = Call(span, callee, tuple(map(Argument, passed)), type=UNKNOWN if result is AUTO else result.complete())
        return self.finished(self.dereferenced(call), "noreturn" in routine.words)

    def _without_call(self, span: Span, routine: Routine, receiver: Expr, values: Sequence[Expr]) -> Expr | None:
        """A member that the compiler supplies often has nothing to do, or only bytes to copy."""
        if "implicit" not in routine.words or routine.owner is None:
            return None
        type = routine.owner.type
        if not values:
            action = DESTROY if routine.name == DESTRUCTOR else CONSTRUCT
            return unknown(span, VOID) if is_plain(type, action) else None
        if not is_plain(type, COPY):
            return None
        source = build.pointee(span, self.reference_to(values[0], type))
        if isinstance(receiver, build.PLACES):
            self.store(span, receiver, source if source.type is type else self.viewed(source, type))
        return receiver

    def passed(self, value: Expr, type: CType) -> Expr:
        """The callee destroys an object that is passed by value."""
        return self.settled_copy(value, type)

    def promoted_argument(self, value: Expr) -> Expr:
        if isinstance(value, Braces):
            return unknown(value.span, UNKNOWN, *map(self.promoted_argument, value.values))
        return super().promoted_argument(value)

    def call_outside(self, span: Span, name: str, values: Sequence[Expr]) -> Expr:
        """With no declaration, an object or a variable that has no value yet is taken to go by reference."""

        def by_reference(value: Expr) -> bool:
            is_unset = isinstance(value, Local) and value.name in self.unset and not value.type.is_aggregate
            return is_unset or bool(type_of(value).definition)

        return super().call_outside(span, name, [self.address(v.span, v) if by_reference(v) else v for v in values])

    def call_value(self, span: Span, callee: Expr, values: Sequence[Expr]) -> Expr:
        if type_of(callee).definition:
            return self.call_member(span, callee, "operator()", values)
        return self.dereferenced(super().call_value(span, callee, values))

    def on_call_expression(self, node: Node, span: Span) -> Expr:
        function, given = field(node, "function"), field(node, "arguments")
        target = unwrapped(function)
        if target.type == "field_expression" and field(target, "operator").type != ".*":
            return self._method_call(span, target, given)
        if target.type not in _NAMES:
            return self.call_value(span, self.value(function), self.arguments(given))
        name = without_arguments(text(target))
        if form := self._library_form(span, name, target, parts(given)) or self.special_form(span, name, parts(given)):
            return form
        name = name.removeprefix("__builtin_")
        found = self.scope.lookup(name) if target.type == "identifier" else self.meanings(target)
        if name in BASIC or target.type == "primitive_type" or (found and isinstance(found[0], TypeName)):
            return self.converted_to(span, self.specifier(target), self.arguments(given))
        if found and not any(map(is_callable, found)) and self.is_value(found[0]):
            return self.call_value(span, self.value(target), self.arguments(given))
        values = self.arguments(given)
        is_member = any(isinstance(each, Routine) and each.owner for each in found)
        if not split(target)[0] and not is_member:
            found = [*found, *self.associated(simple_name(target), values)]
        if not found and (entry := self.tree.definition(self.unit, name)) and entry.symbol:
            found = [entry.symbol]
        routine = self.chooser.choose(found, values, read_arguments(self.scope, template_arguments(target)))
        if routine is None:
            if function != target and len(values) == 1 and not found:
                return self.cast(span, values[0], self.specifier(target))
            is_libc = any(isinstance(each, Routine) and not each.scope.prefix for each in found)
            return self.call_outside(span, name.removeprefix("std::") if is_libc else name, values)
        receiver = build.pointee(span, self.this(span, routine.owner)) if "method" in routine.words else None
        stops = any(isinstance(each, Routine) and "noreturn" in each.words and _alike(each, routine) for each in found)
        return self.finished(self.invoke(span, routine, receiver, values, exact=bool(split(target)[0])), stops)

    def associated(self, name: str, values: Sequence[Expr]) -> list[Symbol]:
        """The functions of that name beside the arguments' classes."""
        found: list[Symbol] = []
        owners = [each for value in values if (owner := type_of(value).definition) for each in owner.lineage()]
        for prefix in dict.fromkeys(owner.scope.prefix for owner in owners):
            found += filter(is_callable, in_namespace(self.unit, prefix, name))
        return found + [each for owner in owners for each in owner.declared(f"friend {name}")]

    def _library_form(self, span: Span, name: str, target: Node, given: list[Node]) -> Expr | None:
        if self.unit.module.is_model and (form := self._intrinsic(span, name, given)):
            return form
        if len(given) != 1:
            return None
        stated = template_arguments(target)
        if name in _CASTS and stated and parts(stated):
            type = self.specifier(parts(stated)[0])
            value = self.cast(span, self.value(given[0]), type)
            return unknown(span, type, value) if name == "dynamic_cast" and not type.reference else value
        if name not in ("std::move", "std::forward") and (name not in ("move", "forward") or self.scope.lookup(name)):
            return None
        value = self.value(given[0])
        if not (stated and parts(stated) and self.specifier(parts(stated)[0]).reference == "&"):
            self.expiring.add(value)
        return value

    def _intrinsic(self, span: Span, name: str, given: list[Node]) -> Expr | None:
        """What the library's models cannot say in C++. A type is passed as `sizeof(T)`."""
        if name == "__swap":
            first, second = map(self.value, given)
            kept = self.saved(first)
            self.store(span, first, second)
            self.store(span, second, kept)
            return unknown(span, VOID)
        if name not in ("__is_plain", "__is_number", "__highest", "__lowest"):
            return None
        type = self.measured(given[0])
        if name.startswith("__is_"):
            return integer(span, int(is_plain(type, DESTROY) if name == "__is_plain" else type.is_number), BOOL)
        if type.sort is not Sort.INTEGER:
            return unknown(span, type)
        highest = (1 << (8 * (type.size or 0) - type.signed)) - 1
        return integer(span, highest if name == "__highest" else -highest - 1 if type.signed else 0, type)

    def converted_to(self, span: Span, type: CType, values: Sequence[Expr]) -> Expr:
        if type.definition is None and len(values) == 1 and not isinstance(values[0], Braces):
            return self.cast(span, values[0], type)
        return unknown(span, VOID) if type is VOID else self.held(self.made(span, type, values))

    def cast(self, span: Span, value: Expr, type: CType) -> Expr:
        value = self.settled(value)
        if type.reference:
            pointer = build.cast_to(span, self.reference_to(value, UNKNOWN), pointer_to(type.inner))
            place = build.pointee(span, pointer)
            if type.reference == "&&":
                self.expiring.add(place)
            return place
        if type.definition:
            return self.held(self.made(span, type, [value]))
        return super().cast(span, self.as_scalar(value, type), type)

    def receiver(self, node: Node, span: Span) -> Expr:
        """The object on the left of `.` or `->`."""
        value = self.value(field(node, "argument"))
        if field(node, "operator").type != "->":
            return value
        for _ in range(_MAX_ARROWS):
            if type_of(value).definition:
                value = self.settled(self.call_member(span, value, "operator->", []))
        return build.pointee(span, value)

    def _method_call(self, span: Span, target: Node, given: Node) -> Expr:
        receiver, member = self.receiver(target, span), field(target, "field")
        name = simple_name(member)
        if name == "operator_" and (written := _OPERATOR.match(self.scope.written(member.start_byte, given.end_byte))):
            name = "operator" + written[1]  # `prepare` hid it from the grammar
        if name == DESTRUCTOR:
            self.destroy(span, receiver, exact=False)
            return unknown(span, VOID)
        type, is_qualified = type_of(receiver).complete(), bool(split(member)[0])
        found = self.meanings(member) if is_qualified else type.definition.member(name) if type.definition else []
        if not any(map(is_callable, found)) and (found or name in type.members):
            return self.call_value(span, self.member(span, receiver, member), self.arguments(given))
        stated = read_arguments(self.scope, template_arguments(member))
        return self.call_member(span, receiver, name, self.arguments(given), found if is_qualified else None, stated)

    def member(self, span: Span, receiver: Expr, name: Node) -> Expr:
        return build.member_of(span, receiver, text(name))

    def call_member(
        self,
        span: Span,
        receiver: Expr,
        name: str,
        values: Sequence[Expr],
        exactly: Sequence[Symbol] | None = None,
        stated: Sequence[Symbol] = (),
    ) -> Expr:
        type = type_of(receiver)
        if routine := self.chooser.choose(exactly or self.methods(type, name), values, stated):
            return self.invoke(span, routine, receiver, values, exact=bool(exactly))
        return self.call_outside(
            span, f"{without_arguments(type.name)}::{name}", [self.address(span, receiver), *values]
        )

    def methods(self, type: CType, name: str) -> Sequence[Symbol]:
        if type.definition is None:
            return ()
        return special.candidates(type.definition, name) if name == ASSIGNMENT else type.definition.member(name)

    def operator(self, span: Span, sign: str, values: Sequence[Expr]) -> Expr | None:
        """The call of an overloaded operator, if one fits."""
        name = f"operator{sign}"
        as_member = self.chooser.best(self.methods(type_of(values[0]), name), values[1:])
        around = (each for scope in self.scope.chain() for each in scope.own(name))
        free = [each for each in around if not getattr(each, "owner", None) and not _is_member_template(each)]
        as_function = self.chooser.best([*free, *self.associated(name, values)], values) if sign != "=" else None
        if as_member and not (as_function and as_function[0] < as_member[0]):
            return self.invoke(span, as_member[1], values[0], values[1:])
        return self.invoke(span, as_function[1], None, values) if as_function else None


def _is_member_template(symbol: Symbol) -> bool:
    return isinstance(symbol, Template) and class_around(symbol.scope) is not None


def _alike(first: Routine, second: Routine) -> bool:
    mine, theirs = first.type.formals, second.type.formals
    return len(mine) == len(theirs) and all(
        one.type.name.removeprefix("struct ") == other.type.name.removeprefix("struct ")
        or Sort.UNKNOWN in (one.type.sort, other.type.sort)
        for one, other in zip(mine, theirs, strict=True)
    )
