"""Reads types from specifiers and declarators."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tree_sitter import Node

from vulnagent.analysis.types import Member, Sort
from vulnagent.languages.c import syntax
from vulnagent.languages.c.datatypes import (
    BASIC,
    INT,
    LONG,
    UNKNOWN,
    UNSIGNED,
    VOID,
    CType,
    Formal,
    Layout,
    array_of,
    decayed,
    from_keywords,
    function_of,
    pointer_to,
    type_of,
    wrapped,
)
from vulnagent.languages.c.emitter import Emitter
from vulnagent.languages.c.functions import routine_of
from vulnagent.languages.c.parsing import TYPEOF, parse
from vulnagent.languages.c.scopes import TAG, FileScope
from vulnagent.languages.c.symbols import Enumerator, Routine, Symbol, TypeName
from vulnagent.languages.c.syntax import NAMES, RECORDS, inner_declarator, parts, qualifiers, text, unwrapped

_IDENTIFIER = re.compile(r"\w+")
_LONGEST_NAME = 200


@dataclass(slots=True)
class Declared:
    """What one declarator says."""

    type: CType
    name: Node | None = None
    value: Node | None = None
    words: set[str] = field(default_factory=set)
    """The qualifiers of the variable itself, and its storage class."""
    lengths: list[Node] = field(default_factory=list)
    """The dimensions of the array itself that are not constant, the innermost first."""


class Declarations(Emitter):
    def base_type(self, declaration: Node) -> CType:
        node = declaration.child_by_field_name("type")
        return self.specifier(node) if node else INT

    def specifier(self, node: Node) -> CType:
        kind = node.type
        if kind == "primitive_type" or kind == "type_identifier" or kind == "identifier":
            name = text(node)
            if name == TYPEOF:
                return self._typeof(node)
            if name == "int":  # perhaps in place of another name, see `with_types_marked`
                start = node.start_byte
                written = _IDENTIFIER.match(self.scope.written(start, start + _LONGEST_NAME))
                if written and written[0] != name and not _is_implicit(node):
                    name = written[0]
            return self.named_type(name) or self.tree.unknown_type(name)
        if kind == "sized_type_specifier":
            return from_keywords(text(node).split())
        if kind in RECORDS or kind == "enum_specifier":
            return self.tagged(node)
        if kind == "type_descriptor":
            return self.declared(node, node.child_by_field_name("declarator")).type
        if kind == "macro_type_specifier" and text(node).startswith("_Atomic"):
            return self.specifier(syntax.field(node, "type"))
        return self.tree.unknown_type(" ".join(text(node).split()))

    def named_type(self, name: str) -> CType | None:
        if name in BASIC:
            return BASIC[name]
        found = self.scope.lookup(name)
        if found and isinstance(found[0], TypeName):
            # One branch of an `#if` may rest on a system header, and another be plain.
            types = [symbol.type for symbol in found if isinstance(symbol, TypeName)]
            return next((type for type in types if type.sort is not Sort.UNKNOWN), types[0])
        return None

    def _typeof(self, node: Node) -> CType:
        operand = self.unit.prepared.typeofs.get(node.start_byte + self.scope.shift)
        if operand is None:
            return UNKNOWN
        root = parse(b"int _ = sizeof" + operand + b";", self.unit.cplusplus)
        sizeof = root.descendant_for_byte_range(8, 14 + len(operand))
        scope = self.scope.child()
        scope.shift = len(self.unit.expansion.text)  # its offsets mean nothing in the file
        with self.inside(scope):
            return self.measured(sizeof) if sizeof and sizeof.type == "sizeof_expression" else UNKNOWN

    def measured(self, sizeof: Node) -> CType:
        """The type of the operand of `sizeof`, where the grammar cannot tell a type from a value."""
        if descriptor := sizeof.child_by_field_name("type"):
            name = syntax.field(descriptor, "type")
            found = self.scope.lookup(text(name)) if name.type == "type_identifier" else ()
            if not found or not self.is_value(found[0]):
                return self.specifier(descriptor).referent.complete()
            type = type_of(self.aside(lambda: self.value(name)))
            for _ in range(text(descriptor).count("[")):
                type = type.inner
            return type.complete()
        operand = unwrapped(syntax.field(sizeof, "value"))
        found = self.meanings(operand) if operand.type.endswith(("identifier", "template_function")) else ()
        if text(operand) in BASIC or (found and not self.is_value(found[0])):
            return self.specifier(operand).referent.complete()
        return type_of(self.aside(lambda: self.value(operand))).complete()

    def meanings(self, node: Node) -> Sequence[Symbol]:
        return self.scope.lookup(text(node))

    def routine(self, node: Node, declarator: Node) -> Routine:
        return routine_of(self.scope, node, declarator)

    def is_value(self, symbol: Symbol) -> bool:
        return not isinstance(symbol, TypeName)

    def declared(self, declaration: Node, node: Node | None, base: CType | None = None) -> Declared:
        found = Declared(base or self.base_type(declaration), words=qualifiers(declaration))
        while node and node.type not in NAMES:
            kind = node.type.removeprefix("abstract_")
            if kind == "init_declarator":
                found.value = node.child_by_field_name("value")
            elif kind == "pointer_declarator":
                found.type, found.lengths = pointer_to(found.type), []
                found.words = found.words - {"const", "volatile"} | qualifiers(node)
            elif kind == "reference_declarator":
                mark = "&" if found.type.reference == "&" else node.children[0].type
                found.type, found.lengths = pointer_to(found.type, mark), []
            elif kind == "array_declarator":
                size = node.child_by_field_name("size")
                length = self.constant(size)
                found.type = array_of(found.type, length if length is None or length >= 0 else None)
                if size and length is None:
                    found.lengths.append(size)
            elif kind == "function_declarator":
                found.type = self.signature(found.type, node)
            node = inner_declarator(node)
        found.name = node
        return found

    def signature(self, result: CType, declarator: Node) -> CType:
        formals: list[Formal] = []
        variadic = False
        listed = declarator.child_by_field_name("parameters")
        for node in listed.children if listed else ():
            if node.type in ("variadic_parameter", "...", "variadic_parameter_declaration"):
                variadic = True
            elif node.type == "identifier":
                formals.append(Formal(text(node), INT, node))
            elif node.type.endswith("parameter_declaration"):
                found = self.declared(node, node.child_by_field_name("declarator"))
                if found.type is not VOID:
                    default = node.child_by_field_name("default_value")
                    formals.append(Formal(text(found.name), decayed(found.type), node, default))
        return function_of(result, tuple(formals), variadic)

    def tagged(self, node: Node) -> CType:
        """A struct, union, class or enum: defined here, or named."""
        name = node.child_by_field_name("name")
        if node.child_by_field_name("body") is None:
            return self.mentioned_tag(node, text(name))
        key = node.start_byte + self.scope.shift
        if key not in self.scope.types:
            is_enum = node.type == "enum_specifier"
            type = self.scope.types[key] = CType(Sort.INTEGER if is_enum else Sort.RECORD, self.tag_name(node))
            if name:
                self.scope.bind(TAG + text(name), TypeName(type))
            if is_enum:
                self.define_enum(type, node)
            else:
                type.overlaps = node.type == "union_specifier"
                self.define_record(type, node)
        return self.scope.types[key]

    def mentioned_tag(self, node: Node, name: str) -> CType:
        for symbol in self.scope.lookup(TAG + name):
            if isinstance(symbol, TypeName):
                return symbol.type
        return INT if node.type == "enum_specifier" else self.tree.unknown_type(self.tag_name(node), Sort.RECORD)

    def tag_name(self, node: Node) -> str:
        keyword = node.type.removesuffix("_specifier")
        if name := node.child_by_field_name("name"):
            return f"{keyword} {text(name)}"
        alias = node.parent and node.parent.type == "type_definition" and node.parent.child_by_field_name("declarator")
        return text(alias) if alias and alias.type == "type_identifier" else f"{keyword} (anonymous)"

    def define_record(self, record: CType, node: Node) -> None:
        scope = self.scope
        record.pending = lambda: scope.reader().fill_record(record, node)
        if isinstance(scope, FileScope):
            self.tree.later.append((self.unit.module, record.complete))
        else:
            record.complete()

    def layout_of(self, record: CType, node: Node) -> Layout:
        body = syntax.field(node, "body")
        around = self.scope.attributes(node.start_byte, body.start_byte)
        layout = Layout(record, "packed" in around + self.scope.attributes(body.end_byte - 1, body.end_byte))
        if any(syntax.errors(body)):
            layout.lose_track()
        return layout

    def fill_record(self, record: CType, node: Node) -> None:
        layout = self.layout_of(record, node)
        for member in parts(syntax.field(node, "body")):
            if member.type != "field_declaration":
                continue
            base = self.base_type(member)
            declarators = member.children_by_field_name("declarator")
            if not declarators and base.sort is Sort.RECORD and base.name.endswith("(anonymous)"):
                layout.add("", base)
            for declarator in declarators:
                found = self.declared(member, declarator, base)
                layout.add(text(found.name), found.type, self.width(declarator))
                if found.lengths:
                    layout.lose_track()
        layout.finish()
        self.add_optional_members(record, node)

    def width(self, declarator: Node) -> int | None:
        after = declarator.next_named_sibling
        return self.constant(after.children[-1]) if after and after.type == "bitfield_clause" else None

    def add_optional_members(self, record: CType, node: Node) -> None:
        """Code under another `#if` uses members that this configuration lacks."""
        if isinstance(self.scope, FileScope):
            name = text(node.child_by_field_name("name"))
            for entry in self.tree.variants(self.unit, self.scope.prefix + (TAG + name if name else record.name)):
                if isinstance(symbol := entry.symbol, TypeName):
                    for key, member in list(symbol.type.complete().members.items()):
                        record.members.setdefault(key, Member(member.type, None))

    def define_enum(self, type: CType, node: Node) -> None:
        underlying = node.child_by_field_name("base") or node.child_by_field_name("underlying_type")
        base = self.specifier(underlying) if underlying else INT
        base = base if base.sort is Sort.INTEGER else INT
        type.size, type.signed, type.alignment = base.size, base.signed, base.alignment
        found: dict[str, Enumerator] = {}
        following: int | None = 0
        with self.inside(self.scope.child()):
            for each in parts(syntax.field(node, "body")):
                given = each.child_by_field_name("value")
                value = self.constant(given) if given else following
                fitting = next((t for t in (type, UNSIGNED) if value is None or wrapped(value, t) == value), LONG)
                name = text(each.child_by_field_name("name"))
                found[name] = Enumerator(value, fitting)
                self.scope.bind(name, found[name])
                following = None if value is None else value + 1
        if wide := next((each.type for each in found.values() if each.type is not type), None):
            type.size, type.signed, type.alignment = wide.size, wide.signed, wide.alignment
        type.enumerators, type.is_enumeration = found, True
        if not syntax.child_of_type(node, "class", "struct"):
            for name, enumerator in found.items():
                self.scope.bind(name, enumerator)


def _is_implicit(node: Node) -> bool:
    """Whether recovery put this `int` before a function that has no type."""
    return node.start_byte == 0
