"""Reads C++'s types, and lays its classes out."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from vulnagent.analysis.types import Sort
from vulnagent.languages.c.datatypes import AUTO, VOID, CType, pointer_to, type_of
from vulnagent.languages.c.scopes import FileScope
from vulnagent.languages.c.statements import Statements
from vulnagent.languages.c.symbols import Routine, Symbol, TypeName
from vulnagent.languages.c.syntax import child_of_type, parts, text
from vulnagent.languages.cpp import members, templates
from vulnagent.languages.cpp.indexing import MemberIndexer
from vulnagent.languages.cpp.model import Class, ClassScope, Field, Namespace, Template
from vulnagent.languages.cpp.names import resolve
from vulnagent.languages.cpp.spelling import simple_name, without_arguments

_COMPOUND_NAMES = ("qualified_identifier", "template_type", "dependent_type", "template_function")


class Classes(Statements):
    def meanings(self, node: Node) -> Sequence[Symbol]:
        return resolve(self.scope, node)

    def is_value(self, symbol: Symbol) -> bool:
        return symbol.is_function if isinstance(symbol, Template) else not isinstance(symbol, TypeName | Namespace)

    def routine(self, node: Node, declarator: Node) -> Routine:
        outer = self.scope.parent
        return members.routine_of(self.scope, node, declarator, outer.owner if isinstance(outer, ClassScope) else None)

    def specifier(self, node: Node) -> CType:
        if node.type in _COMPOUND_NAMES:
            found = next((each for each in self.meanings(node) if isinstance(each, TypeName)), None)
            return found.type if found else self.tree.unknown_type(without_arguments(text(node)))
        if node.type == "placeholder_type_specifier":
            return AUTO
        if node.type == "decltype" and parts(node):
            return type_of(self.aside(lambda: self.value(parts(node)[0])))
        type = super().specifier(node)
        if type.sort is Sort.UNKNOWN and node.type == "type_identifier":  # a function or a member may hide it
            hidden = (each for scope in self.scope.chain() for each in scope.own(type.name))
            return next((each.type for each in hidden if isinstance(each, TypeName)), type)
        return type

    def signature(self, result: CType, declarator: Node) -> CType:
        trailing = child_of_type(declarator, "trailing_return_type")
        return super().signature(self.specifier(parts(trailing)[0]) if trailing else result, declarator)

    def mentioned_tag(self, node: Node, name: str) -> CType:
        spelled = node.child_by_field_name("name")
        found = next((each for each in self.meanings(spelled) if isinstance(each, TypeName)), None) if spelled else None
        return found.type if found else super().mentioned_tag(node, name)

    def tagged(self, node: Node) -> CType:
        type = super().tagged(node)
        if (name := node.child_by_field_name("name")) and node.child_by_field_name("body"):
            self.scope.bind(simple_name(name), TypeName(type))
        return type

    def tag_name(self, node: Node) -> str:
        name = node.child_by_field_name("name")
        if name is None:
            return super().tag_name(node)
        scope, spelled = self.scope, simple_name(name)
        if isinstance(scope, templates.InstanceScope):
            spelled += f"<{', '.join(map(templates.spelled, scope.arguments))}>"
            scope = scope.template.scope
        return f"{scope.owner.type.name}::{spelled}" if isinstance(scope, ClassScope) else scope.prefix + spelled

    def define_record(self, record: CType, node: Node) -> None:
        scope, name = self.scope, node.child_by_field_name("name")
        owner = record.definition = Class(simple_name(name) if name else record.name, record, node)
        owner.scope = ClassScope(scope, owner)
        if isinstance(scope, templates.InstanceScope):
            owner.template, owner.arguments = scope.template, scope.arguments
        bases = [each for each in parts(child_of_type(node, "base_class_clause")) if each.type != "access_specifier"]
        owner.read_bases = lambda: [scope.reader().specifier(base) for base in bases]
        indexer = MemberIndexer(owner)
        indexer.run()
        owner.definitions = indexer.definitions
        record.pending = lambda: scope.reader().fill_record(record, node)
        self.tree.later.append((self.unit.module, record.complete))
        if self.function and not isinstance(scope, FileScope):
            self.tree.later.append((self.unit.module, lambda: members.define_class(record)))

    def fill_record(self, record: CType, node: Node) -> None:
        owner = record.definition
        assert owner
        layout = self.layout_of(record, node)
        if owner.virtual_names and not any(base.is_polymorphic for base in owner.bases):
            layout.reserve(pointer_to(VOID))
        for base in owner.base_types:
            if base.complete().members or base.size != 1:
                layout.add("", base)
        with self.inside(owner.scope):
            for declarator, entry in owner.parts:
                if entry is None:
                    layout.add("", self.tagged(declarator))
                elif isinstance(member := entry.symbol, Field):
                    layout.add(member.name, member.type, self.width(declarator))
        layout.finish()
        record.size = 1 if record.size == 0 else record.size
        self.add_optional_members(record, node)
