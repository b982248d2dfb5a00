"""Records which names a file declares. What they mean is read later, on demand."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tree_sitter import Node

from vulnagent.analysis.ir import Variable
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c import functions
from vulnagent.languages.c.recovery import Piece
from vulnagent.languages.c.scopes import TAG, FileScope, Scope, Unit
from vulnagent.languages.c.symbols import Entry, External, Routine, Static, Symbol, TypeName
from vulnagent.languages.c.syntax import (
    RECORDS,
    child_of_type,
    declared_name,
    function_declarator,
    parts,
    qualifiers,
    text,
)

Read = Callable[[], Symbol | None]


class Indexer:
    """Takes the configurations of one file in turn. A declaration that several of them share is read once."""

    def __init__(self) -> None:
        self.definitions: list[Callable[[], object]] = []
        """Makes the file's functions and variables, once every file is indexed."""
        self.nested_types: list[Callable[[], object]] = []
        """Gives classes the types that are defined outside them."""
        self.attachments: list[Callable[[], object]] = []
        """Joins definitions to declarations elsewhere, before any of those are used."""
        self._shared: dict[tuple[Span, int], list[tuple[str, Entry]]] = {}
        self._current: list[tuple[str, Entry]] = []
        self._initialised: set[tuple[Unit, str]] = set()
        self._hidden = False

    def add(self, unit: Unit, pieces: list[Piece]) -> None:
        scopes: dict[tuple[tuple[str, ...], int], Scope] = {}
        for namespaces, node, shift in pieces:
            if (namespaces, shift) not in scopes:
                scopes[namespaces, shift] = self.scope_for(unit, namespaces, shift)
            scope = scopes[namespaces, shift]
            key = scope.span(node), hash(b" ".join((node.text or b"").split()))
            if key in self._shared:
                for name, entry in self._shared[key]:
                    unit.tree.declare(unit, name, entry)
            else:
                self._current = self._shared[key] = []
                self._hidden = any(not name.isidentifier() for name in namespaces)
                self.piece(scope, node)

    def scope_for(self, unit: Unit, namespaces: tuple[str, ...], shift: int) -> Scope:
        return FileScope(None, unit, shift)

    def enter(self, scope: Scope, name: str, read: Read, *, defines: bool = False, private: bool = False) -> Entry:
        entry = Entry(scope.unit, read, defines=defines, private=private or self._hidden)
        scope.unit.tree.declare(scope.unit, scope.prefix + name, entry)
        self._current.append((scope.prefix + name, entry))
        return entry

    def piece(self, scope: Scope, node: Node) -> None:
        self.tags(scope, node.child_by_field_name("type") or node)
        if node.type not in ("function_definition", "declaration", "type_definition"):
            return
        for declarator in node.children_by_field_name("declarator"):
            name = declared_name(declarator)
            if name is None:
                continue
            if node.type == "type_definition":
                self.enter(scope, text(name), partial(_type_name, scope, node, declarator))
            elif node.type == "function_definition" or function_declarator(declarator):
                self.function(scope, node, declarator, name)
            else:
                self.variable(scope, node, declarator, name)

    def tags(self, scope: Scope, node: Node) -> None:
        body = node.child_by_field_name("body") if node.type in RECORDS or node.type == "enum_specifier" else None
        if body is None:
            return
        if name := node.child_by_field_name("name"):
            self.enter(scope, TAG + text(name), lambda: TypeName(scope.reader().tagged(node)))
        if node.type != "enum_specifier":
            self.members(scope, node, body)
        elif not child_of_type(node, "class", "struct"):
            for each in parts(body):
                spelled = text(each.child_by_field_name("name"))
                self.enter(scope, spelled, partial(_enumerator, scope, node, spelled))

    def members(self, scope: Scope, node: Node, body: Node) -> None:
        """In C, a type that is defined inside a record belongs to the file."""
        for member in parts(body):
            self.tags(scope, member.child_by_field_name("type") or member)

    def function(self, scope: Scope, node: Node, declarator: Node, name: Node) -> None:
        defines = functions.body_of(node) is not None
        read = partial(self.routine, scope, node, declarator)
        private = "static" in qualifiers(node) or any(
            e.private for e in scope.unit.names.get(scope.prefix + text(name), ())
        )
        entry = self.enter(scope, self.spelled(name), read, defines=defines, private=private)
        if defines:
            self.definitions.append(partial(_define, entry))

    def spelled(self, name: Node) -> str:
        return text(name)

    def routine(self, scope: Scope, node: Node, declarator: Node) -> Routine:
        return functions.routine_of(scope, node, declarator)

    def variable(self, scope: Scope, node: Node, declarator: Node, name: Node) -> None:
        words, spelled = qualifiers(node), text(name)
        has_value = declarator.type == "init_declarator"
        if has_value:
            self._initialised.add((scope.unit, spelled))
        elif "extern" in words:
            self.enter(scope, spelled, partial(_external, scope, node, declarator))
            return
        repeated = any(entry.defines for entry in scope.unit.names.get(scope.prefix + spelled, ()))

        def read() -> Symbol | None:
            # `int n;` is only a declaration if the file defines `n` elsewhere.
            if not has_value and (repeated or (scope.unit, spelled) in self._initialised):
                return None
            return static_of(scope, node, declarator, spelled)

        entry = self.enter(scope, spelled, read, defines=True, private="static" in words)
        self.definitions.append(lambda: entry.symbol)


def static_of(scope: Scope, node: Node, declarator: Node, name: str) -> Symbol:
    reader = scope.reader()
    found = reader.declared(node, declarator)
    found.value = found.value or node.child_by_field_name("default_value")
    if found.type.sort is Sort.FUNCTION and not found.value:  # declared through a typedef
        return Routine(name, found.type, scope, node)
    variable = reader.static_variable(found, name)
    if found.value:
        module = scope.unit.module
        functions.skim(module.body, found.value)
    initialise = partial(reader.initialise_static, variable, found)
    if _shapes_its_use(variable):
        initialise()
    else:  # it may hold its own address
        scope.unit.tree.later.append((scope.unit.module, initialise))
    return Static(variable)


def _shapes_its_use(variable: Variable) -> bool:
    type = variable.type
    return type.sort in (Sort.INTEGER, Sort.UNKNOWN) or (type.sort is Sort.ARRAY and type.size is None)


def _define(entry: Entry) -> None:
    if isinstance(routine := entry.symbol, Routine):
        functions.function_for(routine).private = entry.private


def _type_name(scope: Scope, node: Node, declarator: Node) -> Symbol:
    return TypeName(scope.reader().declared(node, declarator).type)


def _enumerator(scope: Scope, node: Node, name: str) -> Symbol | None:
    return scope.reader().tagged(node).enumerators.get(name)


def _external(scope: Scope, node: Node, declarator: Node) -> Symbol:
    found = scope.reader().declared(node, declarator)
    if found.type.sort is Sort.FUNCTION:
        return Routine(text(found.name), found.type, scope, node)
    return External(scope.prefix + text(found.name), found.type)
