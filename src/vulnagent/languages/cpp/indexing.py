"""Records the names that a C++ file or class declares."""

from __future__ import annotations

from functools import partial

from tree_sitter import Node

from vulnagent.languages.c import functions
from vulnagent.languages.c.indexing import Indexer, Read, static_of
from vulnagent.languages.c.recovery import ANONYMOUS
from vulnagent.languages.c.scopes import Scope, Unit
from vulnagent.languages.c.symbols import Entry, Routine, Static, Symbol, TypeName
from vulnagent.languages.c.syntax import (
    RECORDS,
    child_of_type,
    declared_name,
    field,
    function_declarator,
    parts,
    qualifiers,
    text,
)
from vulnagent.languages.cpp import members, templates
from vulnagent.languages.cpp.model import (
    CONSTRUCTOR,
    Class,
    ClassScope,
    Field,
    Namespace,
    NamespaceScope,
    Template,
    Used,
    namespace_named,
)
from vulnagent.languages.cpp.names import resolve
from vulnagent.languages.cpp.spelling import simple_name, split, template_arguments


class CppIndexer(Indexer):
    def scope_for(self, unit: Unit, namespaces: tuple[str, ...], shift: int) -> Scope:
        scope = NamespaceScope(None, unit, shift)
        for name in namespaces:
            if name != ANONYMOUS:
                scope = NamespaceScope(scope, unit, shift, f"{scope.prefix}{name}::")
                unit.tree.namespaces.add(scope.prefix)
        return scope

    def piece(self, scope: Scope, node: Node) -> None:
        if node.type == "template_declaration":
            self.template(scope, node)
        elif node.type == "alias_declaration":
            self.enter(scope, text(field(node, "name")), lambda: TypeName(scope.reader().base_type(node)))
        elif node.type == "namespace_alias_definition":
            self.enter(scope, text(field(node, "name")), partial(aliased_namespace, scope, node))
        elif node.type == "using_declaration" and parts(node):
            self.using(scope, parts(node)[-1], bool(child_of_type(node, "namespace")))
        else:
            super().piece(scope, node)

    def using(self, scope: Scope, name: Node, is_directive: bool) -> None:
        if is_directive:
            open_namespace(scope, scope.prefix, name)
        else:
            self.enter(scope, simple_name(name), lambda: Used(resolve(scope, name)))

    def tags(self, scope: Scope, node: Node) -> None:
        name = node.child_by_field_name("name") if node.type in RECORDS else None
        if name and name.type == "qualified_identifier" and node.child_by_field_name("body"):
            self.nested_types.append(partial(members.attach_class, scope, node, name, self.definitions))
            return
        super().tags(scope, node)

    def members(self, scope: Scope, node: Node, body: Node) -> None:
        self.definitions.append(lambda: members.define_class(scope.reader().tagged(node)))

    def spelled(self, name: Node) -> str:
        return simple_name(name)

    def routine(self, scope: Scope, node: Node, declarator: Node) -> Routine:
        return members.routine_of(scope, node, declarator)

    def function(self, scope: Scope, node: Node, declarator: Node, name: Node) -> None:
        if name.type != "qualified_identifier":
            super().function(scope, node, declarator, name)
        elif node.type == "function_definition":
            self.attachments.append(partial(members.attach_function, scope, node, name, self.definitions))

    def variable(self, scope: Scope, node: Node, declarator: Node, name: Node) -> None:
        if name.type == "qualified_identifier":
            self.attachments.append(partial(members.attach_variable, scope, node, declarator, name))
        else:
            super().variable(scope, node, declarator, name)

    def template(self, scope: Scope, node: Node) -> None:
        inner, parameters = parts(node)[-1], parts(node.child_by_field_name("parameters"))
        is_type = inner.type in RECORDS or inner.type == "alias_declaration"
        declarator = inner.child_by_field_name("declarator")
        name = inner.child_by_field_name("name") if is_type else declared_name(declarator)
        if name is None or (inner.type in RECORDS and not inner.child_by_field_name("body")):
            return
        if not is_type and not function_declarator(declarator):
            return
        spelled = self.member_name(scope, name)
        template = Template(spelled, inner, parameters, scope, template_arguments(name), is_function=not is_type)
        path = split(name)[0]
        if path and path[-1] and not is_type:
            scope.unit.tree.outside.setdefault((simple_name(path[-1]), spelled), []).append(template)
            self.definitions.append(partial(members.define_outside_template, template, name))
            return
        self.enter(scope, spelled, lambda: template)
        if not scope.unit.module.is_model:
            self.definitions.append(lambda: members.define(templates.generic(template)))

    def member_name(self, scope: Scope, name: Node) -> str:
        path, spelled = split(name)[0], simple_name(name)
        owner = simple_name(path[-1]) if path and path[-1] else ""
        return CONSTRUCTOR if spelled == (scope.owner.name if isinstance(scope, ClassScope) else owner) else spelled


class MemberIndexer(CppIndexer):
    def __init__(self, owner: Class) -> None:
        super().__init__()
        self._owner = owner

    def run(self) -> None:
        owner = self._owner
        is_private = owner.node.type == "class_specifier"
        for node in parts(owner.node.child_by_field_name("body")):
            if node.type == "access_specifier":
                is_private = text(node).startswith("private")
            elif is_private:
                owner.private.add(node.start_byte)
            self.piece(owner.scope, node)

    def enter(self, scope: Scope, name: str, read: Read, *, defines: bool = False, private: bool = False) -> Entry:
        entry = Entry(scope.unit, read, defines=defines)
        self._owner.entries.setdefault(name, []).append(entry)
        return entry

    def piece(self, scope: Scope, node: Node) -> None:
        if node.type == "friend_declaration":
            if definition := child_of_type(node, "function_definition"):
                self._friend(scope, definition)
        elif node.type != "field_declaration":
            super().piece(scope, node)
        else:
            type, declarators = field(node, "type"), node.children_by_field_name("declarator")
            self.tags(scope, type)
            if not declarators and type.type in RECORDS and not type.child_by_field_name("name"):
                self._anonymous(scope, type)
            for declarator in declarators:
                name = declared_name(declarator) or declarator
                (self.function if function_declarator(declarator) else self.variable)(scope, node, declarator, name)

    def using(self, scope: Scope, name: Node, is_directive: bool) -> None:
        key = self.member_name(self._owner.scope.parent or scope, name)
        self.enter(scope, key, lambda: Used(resolve(scope, name, key)))

    def function(self, scope: Scope, node: Node, declarator: Node, name: Node) -> None:
        key = self.member_name(scope, name)
        entry = self.enter(scope, key, partial(members.routine_of, scope, node, declarator, self._owner))
        signature = function_declarator(declarator)
        if "virtual" in qualifiers(node) or (signature and child_of_type(signature, "virtual_specifier")):
            self._owner.virtual_names.append(key)
        if functions.body_of(node):
            self.definitions.append(lambda: members.define(entry.symbol))

    def variable(self, scope: Scope, node: Node, declarator: Node, name: Node) -> None:
        if "static" in qualifiers(node):
            self.enter(scope, text(name), partial(self._static, node, declarator, text(name)))
        else:
            self._owner.parts.append(
                (declarator, self.enter(scope, text(name), partial(self._field, node, declarator)))
            )

    def _static(self, node: Node, declarator: Node, name: str) -> Symbol:
        scope, qualified = self._owner.scope, f"{self._owner.type.name}::{name}"
        symbol = static_of(scope, node, declarator, qualified)
        if isinstance(symbol, Static) and not node.child_by_field_name("default_value"):
            scope.unit.module.globals.remove(symbol.variable)
            symbol.variable.module = None  # until its definition is found
        return symbol

    def _field(self, node: Node, declarator: Node) -> Field:
        owner = self._owner
        found = owner.scope.reader().declared(node, declarator)
        name = text(found.name)
        if any(name in base.entries for base in owner.lineage() if base is not owner):
            name = f"{owner.type.name}::{name}"
        after = declarator.next_named_sibling
        default = after if after in node.children_by_field_name("default_value") else None
        return Field(name, found.type, owner, default)

    def _anonymous(self, scope: Scope, node: Node) -> None:
        def read(name: str) -> Symbol | None:
            inner = scope.reader().tagged(node).definition
            found = inner.member(name) if inner else []
            return Field(name, found[0].type, self._owner) if found and isinstance(found[0], Field) else None

        self._owner.parts.append((node, None))
        pending = parts(node.child_by_field_name("body"))
        for member in pending:
            declarators = member.children_by_field_name("declarator")
            pending += [] if declarators else parts(field(member, "type").child_by_field_name("body"))
            for name in (text(declared_name(declarator)) for declarator in declarators):
                self.enter(scope, name, partial(read, name))

    def _friend(self, scope: Scope, node: Node) -> None:
        declarator = field(node, "declarator")
        if name := declared_name(declarator):
            entry = self.enter(
                scope, f"friend {simple_name(name)}", partial(members.routine_of, scope, node, declarator)
            )
            self.definitions.append(lambda: members.define(entry.symbol))


def open_namespace(scope: Scope, prefix: str, name: Node) -> None:
    directives = scope.unit.tree.directives.setdefault(prefix, {})
    directives.setdefault(scope.unit.path, []).append("".join(text(name).split()))
    scope.unit.opened.clear()


def aliased_namespace(scope: Scope, node: Node) -> Symbol:
    name = "".join(text(parts(node)[-1]).split())
    return Namespace(namespace_named(scope.unit, scope.prefix, name) or f"{name}::")
