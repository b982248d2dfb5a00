"""Lowers the statements and the local declarations that C++ adds or changes."""

from __future__ import annotations

from collections.abc import Callable

from tree_sitter import Node

from vulnagent.analysis.ir import Branch, Call, Constant, Expr, Jump, Local, Raise, Variable
from vulnagent.analysis.types import Sort
from vulnagent.core.source import Span
from vulnagent.languages.c import arithmetic as build
from vulnagent.languages.c.arithmetic import integer, known, unknown
from vulnagent.languages.c.datatypes import AUTO, BOOL, SIZE, UNKNOWN, VOID, CType, decayed, pointer_to, type_of
from vulnagent.languages.c.declarations import Declared
from vulnagent.languages.c.parsing import parse
from vulnagent.languages.c.scopes import Scope
from vulnagent.languages.c.symbols import Automatic, TypeName
from vulnagent.languages.c.syntax import child_of_type, declared_name, field, parts, text, unwrapped
from vulnagent.languages.c.variables import is_constant
from vulnagent.languages.cpp.indexing import aliased_namespace, open_namespace
from vulnagent.languages.cpp.lambdas import Lambdas
from vulnagent.languages.cpp.overloads import same
from vulnagent.languages.cpp.special import CONSTRUCT, DESTROY, class_of, is_plain
from vulnagent.languages.cpp.spelling import simple_name

_CALL = b"int _=_"


def with_auto_as(pattern: CType, type: CType) -> CType:
    if pattern.reference:
        return pointer_to(type, "&")
    return decayed(type) if type is not VOID else UNKNOWN


def has_auto(type: CType) -> bool:
    return type is AUTO or (type.sort is Sort.POINTER and has_auto(type.inner))


class Statements(Lambdas):
    def do_alias_declaration(self, node: Node) -> None:
        self.scope.bind(text(field(node, "name")), TypeName(self.base_type(node)))

    def do_namespace_alias_definition(self, node: Node) -> None:
        self.scope.bind(text(field(node, "name")), aliased_namespace(self.scope, node))

    def do_using_declaration(self, node: Node) -> None:
        name = parts(node)[-1]
        if child_of_type(node, "namespace"):
            open_namespace(self.scope, self.scope.prefix, name)
        elif found := self.meanings(name):
            self.scope.names[simple_name(name)] = list(found)

    def do_throw_statement(self, node: Node) -> None:
        self.lower(node)

    def substatement(self, node: Node) -> None:
        with self.block(node):
            (self.statements_of if node.type == "compound_statement" else self.statement)(node)

    def declarator(self, node: Node, declarator: Node, base: CType, span: Span) -> None:
        """The grammar takes `T x(a)` for a function, since it cannot know that `a` is no type."""
        inner = declarator
        while inner.type in ("pointer_declarator", "reference_declarator") and parts(inner):
            inner = parts(inner)[-1]
        listed = inner.child_by_field_name("parameters") if inner.type == "function_declarator" else None
        name = inner.child_by_field_name("declarator")
        if not (listed and name and name.type == "identifier" and any(map(self._is_argument, parts(listed)))):
            super().declarator(node, declarator, base, span)
            return
        found = self.declared(node, declarator, base)
        root = parse(_CALL + (listed.text or b"") + b";", cplusplus=True)
        found.type = found.type.inner
        found.value = root.descendant_for_byte_range(len(_CALL), len(_CALL) + len(listed.text or b""))
        scope = Scope(self.scope, self.unit, self.scope.shift + listed.start_byte - len(_CALL))
        scope.names = self.scope.names
        if "static" in found.words:
            found.value = None
            self.bind_static(found)
            return
        local = self._local(found, found.type, span)
        with self.inside(scope):
            self.initialise(local, found.value or listed, span)
        self.destroy_later(local)

    def _is_argument(self, parameter: Node) -> bool:
        type = parameter.child_by_field_name("type")
        if type is None or type.type not in ("type_identifier", "qualified_identifier", "template_type"):
            return False
        found, declarator = self.meanings(type), parameter.child_by_field_name("declarator")
        if found and not self.is_value(found[0]):
            return bool(declarator and declarator.type.endswith(("parenthesized_declarator", "function_declarator")))
        return bool(found) or declared_name(declarator) is None

    def _local(self, found: Declared, type: CType, span: Span) -> Local:
        symbol = self.new_variable(text(found.name), type)
        local = Local(self.scope.span(found.name) if found.name else span, symbol.name, type=type)
        self.declare(local, span)
        return local

    def destroy_later(self, local: Local) -> None:
        if not is_plain(type_of(local), DESTROY):
            self.extents[-1].cleanups.append(
                (local.name, lambda span: self.destroy(span, Local(span, local.name, type=local.type)))
            )

    def automatic(self, found: Declared, span: Span) -> Automatic:
        type, node = found.type, found.value
        if node and has_auto(type):
            given = parts(node) if node.type in ("argument_list", "initializer_list") else [node]
            self.bind(found, self.lower(given[0]) if len(given) == 1 else unknown(span), span)
        elif type.reference and node:
            pointer = self.initial_value(type, node)
            self.store(span, self._local(found, type, span), pointer)
            self._extend_life(pointer)
        elif class_of(type) is None and type.sort is not Sort.UNKNOWN:
            symbol = super().automatic(found, span)
            if node is None:
                self.unset.add(symbol.name)
        elif type.sort is Sort.ARRAY and type.length is None:
            symbol = super().automatic(found, span)
            self.destroy_later(Local(span, symbol.name, type=symbol.type))
        else:
            local = self._local(found, type, span)
            if node:
                self.initialise(local, node, span)
            else:
                self.construct(span, local, [], zeroed=type.sort is Sort.UNKNOWN)
            self.destroy_later(local)
        return self.extents[-1].locals[-1]

    def bind(self, found: Declared, value: Expr, span: Span) -> None:
        """Declares a variable, or the names of a structured binding, for a value that is already lowered."""
        type = with_auto_as(found.type, type_of(value)) if has_auto(found.type) else found.type
        if found.name and found.name.type == "structured_binding_declarator":
            whole = self.settled(value if type.reference else self.owned(value, type))
            whole = whole if type.reference or whole in self.temporaries else self.held(self.saved(whole))
            self._extend_life(self.address(span, whole))
            names = [name for name, _ in type_of(whole).complete().fields]
            for index, name in enumerate(parts(found.name)):
                part = build.member_of(span, whole, names[index] if index < len(names) else text(name))
                self.bind(Declared(pointer_to(AUTO, "&"), name), self.dereferenced(part), span)
            return
        if type.definition and not (isinstance(value, Call) and same(type_of(value), type)):
            value = self.settled(value)
            self.construct(span, local := self._local(found, type, span), [value])
        else:
            value = self.owned(value, type)
            self.store(span, local := self._local(found, type, span), value)
        if type.reference:
            self._extend_life(value)
        elif is_constant(found) and type.sort is Sort.INTEGER:
            self.extents[-1].locals[-1].value = known(value)
        self.destroy_later(local)

    def _extend_life(self, pointer: Expr) -> None:
        """A temporary that is bound to a reference lives as long as the reference."""
        target = build.pointee(pointer.span, pointer)
        if isinstance(target, Local) and self.adopt(target):
            self.destroy_later(target)

    def initialise_static(self, variable: Variable, found: Declared) -> None:
        if is_plain(found.type, CONSTRUCT) and not found.type.reference and found.type.sort is not Sort.UNKNOWN:
            super().initialise_static(variable, found)
        elif found.value and has_auto(found.type):
            variable.initial = self.static_value(UNKNOWN, found.value)
            variable.type = with_auto_as(found.type, type_of(variable.initial))
        else:  # a constructor would have to run
            variable.initial = unknown(variable.span, found.type)

    def heading(self, node: Node) -> Node:
        clause = field(node, "condition")
        if clause.type == "condition_clause":
            if first := clause.child_by_field_name("initializer"):
                self.statement(first)
            clause = field(clause, "value")
        if clause.type != "declaration":
            return clause
        self.statement(clause)
        return declared_name(field(clause, "declarator")) or clause

    def do_if_statement(self, node: Node) -> None:
        is_static = child_of_type(node, "constexpr") or self.unit.module.is_model
        outcome = self.constant(field(field(node, "condition"), "value")) if is_static else None
        if outcome is None:
            super().do_if_statement(node)
        elif taken := node.child_by_field_name("consequence" if outcome else "alternative"):
            self.substatement(taken)

    def do_for_range_loop(self, node: Node) -> None:
        head, body, step, done = (self.graph.label() for _ in range(4))
        source = field(node, "right")
        span = self.scope.span(source)
        with self.block(node):
            if first := node.child_by_field_name("initializer"):
                self.statement(first)
            with self.full_expression():
                whole = self.promoted_argument(self.argument(source))
                for temporary in list(self.temporaries):
                    self._extend_life(self.address(span, temporary))
                more, element, advance = self._traversal(span, whole)
            self.graph.start(head)
            self.graph.close(Branch(more(), body, done))
            self.graph.start(body)
            with self.loop(done, step), self.block(node):
                with self.full_expression():
                    self.bind(self.declared(node, field(node, "declarator")), element(), span)
                self.substatement(field(node, "body"))
            self.graph.start(step)
            advance()
            self.graph.close(Jump(head))
            self.graph.start(done)

    def _traversal(self, span: Span, whole: Expr) -> tuple[Callable[[], Expr], Callable[[], Expr], Callable[[], None]]:
        """How to test for another element, to get it, and to move on."""
        type = type_of(whole)
        if type.sort is Sort.ARRAY and type.length is not None:
            index, count = self.saved(integer(span, 0, SIZE)), integer(span, type.length, SIZE)
            return (
                lambda: build.binary(span, "<", index, count),
                lambda: build.item(span, whole, index),
                lambda: self.update(span, "+", index, integer(span, 1)),
            )
        if not self.methods(type, "begin"):
            return lambda: unknown(span, BOOL), lambda: self.saved(unknown(span, UNKNOWN, whole)), lambda: None
        at, end = (self.saved(self.call_member(span, whole, name, [])) for name in ("begin", "end"))

        def advance() -> None:
            if type_of(at).definition:
                self.drop(self.call_member(span, at, "operator++", []))
            else:
                self.update(span, "+", at, integer(span, 1))

        sign = "<" if type_of(at).points else "!="  # the same, and it bounds the pointer
        return lambda: self.settled(self.binary(span, sign, at, end)), lambda: self.unary(span, "*", at), advance

    def do_try_statement(self, node: Node) -> None:
        graph, span = self.graph, self.scope.span(node)
        handler, done, outer = graph.label(), graph.label(), graph.handler
        graph.handler, self.tries = handler, (*self.tries, len(self.extents))
        graph.start(graph.label())
        self.statement(field(node, "body"))
        graph.close(Jump(done))
        graph.handler, self.tries = outer, self.tries[:-1]
        graph.start(handler)
        clauses = [each for each in parts(node) if each.type == "catch_clause"]
        for clause in clauses:
            caught, following = graph.label(), graph.label()
            if clause != clauses[-1]:
                graph.close(Branch(unknown(self.scope.span(field(clause, "parameters")), BOOL), caught, following))
            graph.start(caught)
            with self.block(clause):
                for parameter in parts(clause.child_by_field_name("parameters")):
                    found = self.declared(parameter, parameter.child_by_field_name("declarator"))
                    if found.name:
                        at = self.scope.span(parameter)
                        self.store(at, self._local(found, found.type, at), unknown(at, found.type))
                self.statements_of(field(clause, "body"))
            graph.close(Jump(done))
            if clause != clauses[-1]:
                graph.start(following)
        graph.close(Raise(span, unknown(span)))
        graph.start(done)

    def do_return_statement(self, node: Node) -> None:
        span, given = self.scope.span(node), parts(node)
        value, sparing = None, ""
        with self.full_expression():
            if given and has_auto(self.result):
                value = (
                    self.promoted_argument(self.argument(given[0]))
                    if given[0].type == "initializer_list"
                    else self.value(given[0])
                )
                self.result = VOID if value.type is VOID else with_auto_as(self.result, type_of(value))
            if given and self.result.definition and unwrapped(given[0]).type == "identifier":
                value = value or self.value(given[0])
                # The variable itself is the result, so it is neither copied nor destroyed.
                sparing = value.name if isinstance(value, Local) and same(type_of(value), self.result) else ""
                if isinstance(value, Local):
                    self.expiring.add(value)
            if given and not sparing:
                value = self.owned(value, self.result) if value else self.initial_value(self.result, given[0])
                value = self.settled(value)
                self.adopt(value)
                if self.temporaries and not isinstance(value, Constant | Local) and value.type is not VOID:
                    value = self.saved(value)
        self.leave(span, None if value is None or value.type is VOID else value, sparing)
