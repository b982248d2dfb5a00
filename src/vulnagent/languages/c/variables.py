"""Lowers the declarations inside a function, and makes the variables that outlive one."""

from __future__ import annotations

import re

from tree_sitter import Node

from vulnagent.analysis.ir import Expr, Local, Variable
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c.arithmetic import binary, converted, integer, known, unknown
from vulnagent.languages.c.datatypes import AUTO, SIZE, CType, decayed, type_of
from vulnagent.languages.c.declarations import Declared
from vulnagent.languages.c.initialisers import Initialisers, sized_by
from vulnagent.languages.c.symbols import Automatic, External, Static, TypeName
from vulnagent.languages.c.syntax import text

_CLEANUP = re.compile(r"cleanup_*\s*\(\s*(\w+)")


def is_constant(found: Declared) -> bool:
    return bool(found.words & {"const", "constexpr"}) and "volatile" not in found.words


class Variables(Initialisers):
    def do_type_definition(self, node: Node) -> None:
        base = self.base_type(node)
        for declarator in node.children_by_field_name("declarator"):
            found = self.declared(node, declarator, base)
            self.scope.bind(text(found.name), TypeName(found.type))

    def do_struct_specifier(self, node: Node) -> None:
        self.specifier(node)

    do_union_specifier = do_enum_specifier = do_class_specifier = do_struct_specifier

    def do_declaration(self, node: Node) -> None:
        base = self.base_type(node)
        declarators = node.children_by_field_name("declarator")
        for declarator in declarators:
            with self.full_expression():
                self.declarator(node, declarator, base, self.scope.span(declarator if declarators[1:] else node))

    def declarator(self, node: Node, declarator: Node, base: CType, span: Span) -> None:
        found = self.declared(node, declarator, base)
        found.value = found.value or node.child_by_field_name("value")
        name = text(found.name)
        if found.type.sort is Sort.FUNCTION:
            if not self.scope.lookup(name):
                self.scope.bind(name, self.routine(node, declarator))
        elif "extern" in found.words:
            self.scope.bind(name, External(self.scope.prefix + name, found.type))
        elif "static" in found.words:
            self.bind_static(found)
        elif name:
            symbol = self.automatic(found, span)
            first = node.children_by_field_name("declarator")[0]
            attributes = self.scope.attributes(node.start_byte, first.start_byte)
            if cleanup := _CLEANUP.search(attributes + self.scope.attributes(*declarator.byte_range)):
                self._clean_up_with(cleanup[1], symbol)

    def bind_static(self, found: Declared) -> None:
        variable = self.static_variable(found, text(found.name))
        self.scope.bind(variable.name, Static(variable))
        self.initialise_static(variable, found)

    def static_variable(self, found: Declared, name: str) -> Variable:
        module = self.unit.module
        span = self.scope.span(found.name) if found.name else (0, 0)
        variable = Variable(
            name, found.type.complete(), module, span, None, is_constant(found), "volatile" in found.words
        )
        module.globals.append(variable)
        return variable

    def initialise_static(self, variable: Variable, found: Declared) -> None:
        if found.value:
            variable.initial = self.static_value(found.type, found.value)
            variable.type = found.type if found.lengths else sized_by(found.type, variable.initial)

    def automatic(self, found: Declared, span: Span) -> Automatic:
        type, value = found.type, None
        if found.value and (type is AUTO or (type.sort is Sort.ARRAY and type.length is None and not found.lengths)):
            value = self.initial_value(type, found.value)
            type = decayed(type_of(value)) if type is AUTO else sized_by(type, value)
        size = self._size_in_bytes(found, span)
        symbol = self.new_variable(text(found.name), type)
        local = Local(self.scope.span(found.name) if found.name else span, symbol.name, type=type)
        self.declare(local, span, *([size] if size else []))
        symbol.size = size.name if size else None
        if found.value:
            value = value or self.initial_value(type, found.value)
            self.store(span, local, value)
            if is_constant(found) and type.sort is Sort.INTEGER:
                symbol.value = known(value)
        return symbol

    def _size_in_bytes(self, found: Declared, span: Span) -> Local | None:
        """Of an array of variable length."""
        if not found.lengths:
            return None
        type, lengths = found.type, list(found.lengths)
        factors: list[Expr] = []
        while type.sort is Sort.ARRAY and type.size is None:
            if type.length is not None:
                factors.append(integer(span, type.length, SIZE))
            else:
                factors.append(converted(self.value(lengths.pop()), SIZE) if lengths else unknown(span, SIZE))
            type = type.inner
        size = factors[0] if factors else unknown(span, SIZE)
        for factor in [*factors[1:], self.size_of(span, type)]:
            size = size if known(factor) == 1 else binary(span, "*", size, factor)
        return self.saved(size)

    def _clean_up_with(self, function: str, symbol: Automatic) -> None:
        found = self.scope.lookup(function)

        def clean_up(span: Span) -> None:
            arguments = [self.address(span, Local(span, symbol.name, type=symbol.type))]
            if found:
                self.drop(self.call_value(span, self.named(span, found[0], function), arguments))
            else:
                self.drop(self.call_outside(span, function, arguments))

        self.extents[-1].cleanups.append((symbol.name, clean_up))
