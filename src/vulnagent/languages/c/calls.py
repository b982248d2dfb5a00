"""Lowers calls, and binds the names of functions and of undeclared things."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from vulnagent.analysis.ir import Argument, Call, Define, Expr, Global, Import, Item, Local, Raise
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c import functions
from vulnagent.languages.c.arithmetic import PLACES, converted, integer, unknown
from vulnagent.languages.c.datatypes import DOUBLE, FLOAT, INT, UNKNOWN, VOID, CType, function_of, promoted, type_of
from vulnagent.languages.c.expressions import Expressions
from vulnagent.languages.c.functions import REST
from vulnagent.languages.c.symbols import Routine, Static
from vulnagent.languages.c.syntax import field, parts, text, unwrapped

_BUILTIN = "__builtin_"
_UNDECLARED = function_of(UNKNOWN, variadic=True)


class Calls(Expressions):
    def designator(self, span: Span, routine: Routine) -> Expr:
        defined = self.linked(routine)
        if defined is None:
            return Import(span, routine.name, type=routine.type)
        return Define(span, functions.function_for(defined), type=defined.type)

    def linked(self, routine: Routine) -> Routine | None:
        entry = None if routine.has_body else self.tree.definition(self.unit, routine.scope.prefix + routine.name)
        found = entry.symbol if entry else routine
        return found if isinstance(found, Routine) and found.has_body else None

    def undeclared(self, span: Span, name: str) -> Expr:
        entry = self.tree.definition(self.unit, name)
        if entry and isinstance(entry.symbol, Routine | Static):
            return self.named(span, entry.symbol, name)
        variable = self.tree.outside_variable(name)
        return Global(span, variable, type=variable.type)

    def on_call_expression(self, node: Node, span: Span) -> Expr:
        function, arguments = field(node, "function"), parts(field(node, "arguments"))
        target = unwrapped(function)
        if target.type != "identifier":
            return self.call_value(span, self.value(function), [self.value(each) for each in arguments])
        name = text(target)
        if special := self.special_form(span, name, arguments):
            return special
        name = name.removeprefix(_BUILTIN)
        found = self.scope.lookup(name)
        if not found and (entry := self.tree.definition(self.unit, name)) and entry.symbol:
            found = [entry.symbol]
        if function != target and len(arguments) == 1 and not (found and self.is_value(found[0])):
            return self.cast(span, self.value(arguments[0]), self.specifier(target))
        values = [self.value(each) for each in arguments]
        if not found or not self.is_value(found[0]):
            return self.call_outside(span, name, values)
        callee = self.named(self.scope.span(target), found[0], name)
        stops = any(isinstance(symbol, Routine) and "noreturn" in symbol.words for symbol in found)
        return self.finished(self.call_value(span, callee, values), stops)

    def finished(self, call: Expr, stops: bool) -> Expr:
        if stops and isinstance(call, Call):
            if isinstance(call.callee, Define):
                call.callee.definition.never_returns = True
            self.graph.emit(call)
            self.graph.close(Raise(call.span))
            return unknown(call.span, VOID)
        return call

    def call_outside(self, span: Span, name: str, values: Sequence[Expr]) -> Expr:
        return self.call_value(span, Import(span, name, type=_UNDECLARED), values)

    def call_value(self, span: Span, callee: Expr, values: Sequence[Expr]) -> Expr:
        type = type_of(callee)
        type = type.inner if type.sort is Sort.POINTER else type
        type = type if type.sort is Sort.FUNCTION else _UNDECLARED
        passed = [self.passed(value, formal.type) for value, formal in zip(values, type.formals, strict=False)]
        passed += [self.promoted_argument(value) for value in values[len(passed) :]]
        return Call(span, callee, tuple(map(Argument, passed)), type=type.inner.complete())

    def passed(self, value: Expr, type: CType) -> Expr:
        return converted(value, type)

    def promoted_argument(self, value: Expr) -> Expr:
        return converted(value, DOUBLE if value.type is FLOAT else promoted(type_of(value)))

    def special_form(self, span: Span, name: str, arguments: list[Node]) -> Expr | None:
        """What looks like a call and is none."""
        match name.removeprefix(_BUILTIN), arguments:
            case "expect" | "assume_aligned", [first, *_] if name.startswith(_BUILTIN):
                return self.lower(first)
            case "constant_p", [first] if name.startswith(_BUILTIN):
                return integer(span, int(self.constant(first) is not None), INT)
            case "choose_expr", [test, first, second]:
                return self.lower(first if self.constant(test) else second)
            case "unreachable" | "trap", [] if name.startswith(_BUILTIN):
                self.graph.close(Raise(span))
            case "va_start", [first, *_]:
                place = self.place(first)
                if isinstance(place, PLACES):
                    rest = Local(span, REST, type=place.type) if REST in self.variables else unknown(span)
                    self.store(span, place, rest)
            case "va_copy" | "__va_copy", [first, second]:
                self.assign(span, "=", self.place(first), second)
            case "va_next", [first, sizeof]:  # the prelude's `va_arg`
                return Item(span, self.value(first), unknown(span, INT), type=self.measured(sizeof))
            case ("va_end", [_]) | ("_Static_assert" | "static_assert", _):
                pass
            case _:
                return None
        return unknown(span, VOID)
