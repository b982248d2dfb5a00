"""Functions, closures, classes, interfaces, traits and enumerations."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.php import routes
from vulnagent.languages.php.calls import OWN_CLASS, RECEIVER
from vulnagent.languages.php.parsing import NAMES, given
from vulnagent.languages.php.statements import Statements
from vulnagent.languages.templates.markup import Position

_NUMBER = re.compile(r"(?i)\??(int|float|bool|null|false)(\|(int|float|bool|null|false))*")
_DOCUMENTED_TYPE = re.compile(r"@var\s+\??(\\?[A-Z][\w\\]*|\\?mysqli)(?![\w\\\[<])")
_DOCUMENTED_ROUTE = re.compile(r"""@Route\(\s*(?:path\s*=\s*)?"([^"]*)""")
_SCOPE = re.compile(r"scope[A-Z]")
"""Eloquent offers such a method without the prefix, and supplies its first argument."""
_DECLARING = ("_declaration", "_definition", "declare_statement", "php_tag", "php_end_tag", "text")


class Definitions(Statements):
    def file(self, root: Node) -> None:
        self.statements(root)
        self.finish_body()
        self.link_own_names()
        if not self.rewrite and not all(each.type.endswith(_DECLARING) for each in parts(root)):
            self.scope.mentions.add("<page>")

    @contextmanager
    def _inside(self, node: Node, name: str, kind: Kind) -> Iterator[ir.Function]:
        """Its span starts below its attributes."""
        heading = next(each for each in node.children if each.type not in ("attribute_list", "comment"))
        self.read_markup_before(node)
        around, self.position, self.nesting = (self.position, self.nesting), Position(), 0
        try:
            with self.defining((self.span(heading)[0], self.span(node)[1]), name, kind) as function:
                yield function
                self.finish_body()
        finally:
            self.read_markup_before(node.children[-1])
            self.position, self.nesting = around

    def _routine(self, node: Node, name: str, kind: Kind) -> ir.Function:
        with self._inside(node, name, kind) as function:
            span, body, result = (
                function.span,
                node.child_by_field_name("body"),
                node.child_by_field_name("return_type"),
            )
            if kind is not Kind.FUNCTION:
                self.parameter(ir.Parameter((span[0], span[0]), RECEIVER if kind is Kind.METHOD else OWN_CLASS))
            if node.type in ("anonymous_function", "arrow_function"):
                taken = child(node, "anonymous_function_use_clause")
                self.body.uses = {
                    text(each).lstrip("& "): each.type == "by_ref" for each in (parts(taken) if taken else ())
                }
                self.body.uses[RECEIVER], self.body.is_arrow = False, node.type == "arrow_function"
            for each in parts(field(node, "parameters")):
                self._take(each)
            if b"func_get_args" in (node.text or b"") and not any(each.spread for each in function.parameters):
                self.parameter(ir.Parameter((span[0], span[0]), "%rest", "*"))
            function.returns = next(self._classes_in(result), None)
            function.abstract = body is None
            self.body.returns_number = bool(result and _NUMBER.fullmatch(text(result)))
            if body and self.body.is_arrow:
                self.give_back(body, body)
            elif body:
                self.statement(body)
        return function

    def _take(self, node: Node) -> None:
        name, declared = field(node, "name"), node.child_by_field_name("type")
        span, word, default = self.span(name), text(name).lstrip("& "), node.child_by_field_name("default_value")
        classes = list(self._classes_in(declared))
        # A framework supplies an object, and takes anything else from the request.
        types = [*classes, ir.Import(span, "php.<object>")] if classes else []
        types += self._attributes(node, called=False)
        annotation = building.tuple_of(span, types) if types else None
        parameter = ir.Parameter(span, word, "*" if node.type == "variadic_parameter" else "", annotation=annotation)
        parameter.default = self.expression(default) if default else None
        parameter.by_reference = child(node, "reference_modifier", "by_ref") is not None
        variable = self.parameter(parameter)
        self.body.seen.add(word)
        if declared and _NUMBER.fullmatch(text(declared)):
            self.emit(ir.Assign(span, variable, self.construct(span, "<number>", variable)))
        if node.type == "property_promotion_parameter" and (cls := self.scope.function.parent):
            self.emit(self.put(span, self.attribute(span, self.variable(span, RECEIVER), word), variable))
            if classes:
                cls.declared[word] = building.tuple_of(span, classes)

    def _classes_in(self, declared: Node | None) -> Iterator[ir.Expr]:
        if declared and declared.type in NAMES:
            yield self.class_named(self.span(declared), text(declared))
        for each in parts(declared) if declared and declared.type not in NAMES else ():
            yield from self._classes_in(each)

    def _attributes(self, node: Node, called: bool = True) -> list[ir.Expr]:
        found: list[ir.Expr] = []
        listed = child(node, "attribute_list")
        for each in (each for group in (parts(listed) if listed else ()) for each in parts(group)):
            cls = self.class_named(self.span(each), text(parts(each)[0]))
            arguments = self.arguments(each) if called else ()
            for path in arguments[:1]:
                path.value = routes.constrained(
                    path.value, (n for part in given(each) for n in routes.numeric_in(part))
                )
            found.append(ir.Call(self.span(each), cls, arguments) if called else cls)
        for path in _DOCUMENTED_ROUTE.findall(_documentation(node)) if called else ():
            span = self.span(node)
            found.append(building.call(span, self.class_named(span, "Route"), ir.Constant(span, path)))
        return found

    def _on_function_definition(self, node: Node) -> None:
        self.offer(self._routine(node, text(field(node, "name")), Kind.FUNCTION))

    def _anonymous_function(self, node: Node) -> ir.Expr:
        closure = self._routine(node, "<closure>", Kind.FUNCTION)
        closure.private = True
        return ir.Define(closure.span, closure)

    _arrow_function = _anonymous_function

    def _on_class_declaration(self, node: Node) -> None:
        name = field(node, "name")
        cls = self._class(node, text(name), self.class_named(self.span(name), f"namespace\\{text(name)}"))
        self.offer(cls)
        if attributes := self._attributes(node):
            self.emit(self.define(cls.span, cls.name, building.decorated(ir.Define(cls.span, cls), attributes)))

    _on_interface_declaration = _on_trait_declaration = _on_enum_declaration = _on_class_declaration

    def _anonymous_class(self, node: Node) -> ir.Expr:
        own_name = ir.Local(self.span(node), f"class%{node.start_byte}")
        cls = self._class(node, "<class>", own_name)
        self.module.imports[own_name.name] = ir.Define(cls.span, cls)
        return own_name

    def _class(self, node: Node, name: str, own_name: ir.Expr) -> ir.Function:
        body = field(node, "body")
        self.classes.append(own_name)
        try:
            with self._inside(node, name, Kind.CLASS) as cls:
                # A trait's methods come before those of the parent.
                clauses = [each for each in parts(body) if each.type == "use_declaration"]
                clauses += [each for each in parts(node) if each.type in ("base_clause", "class_interface_clause")]
                named = [self.class_in(each) for clause in clauses for each in parts(clause) if each.type in NAMES]
                first, last = routes.implied_bases(cls.span, body)
                last += [ir.Import(cls.span, "php.<enum>")] if node.type == "enum_declaration" else []
                cls.bases = (*first, *named, *last)
                self.statements(body)
        finally:
            self.classes.pop()
        return cls

    def _on_use_declaration(self, node: Node) -> None:
        """Traits are among the bases."""

    def _on_method_declaration(self, node: Node) -> None:
        name, visibility = text(field(node, "name")), child(node, "visibility_modifier")
        attributes = self._attributes(node)
        method = self._routine(node, name, Kind.CLASS_METHOD if child(node, "static_modifier") else Kind.METHOD)
        method.private = visibility is not None and text(visibility).lower() != "public"
        self._bind(method.span, name, building.decorated(ir.Define(method.span, method), attributes))
        if _SCOPE.match(name) and len(method.parameters) > 2:
            span, builder = method.span, ir.Import(method.span, "Illuminate.Database.Query.Builder")
            self._bind(span, name[5].lower() + name[6:], self.construct(span, "<scope>", ir.Local(span, name), builder))
        is_old_constructor = name.lower() == self.scope.function.name.lower() and not self.namespace
        if (is_old_constructor or name.lower() == "__construct") and not self.scope.holder("__construct"):
            self._bind(method.span, "__construct", ir.Local(method.span, name))

    def _on_property_declaration(self, node: Node) -> None:
        span, documented = self.span(node), _DOCUMENTED_TYPE.search(_documentation(node))
        types = list(self._classes_in(node.child_by_field_name("type")))
        types = types or ([self.class_named(span, documented[1])] if documented else [])
        for element in (each for each in parts(node) if each.type == "property_element"):
            name, default = text(field(element, "name")), element.child_by_field_name("default_value")
            if types:
                self.scope.function.declared[name] = building.tuple_of(span, types)
            if default and default.type != "null":
                self._bind(self.span(element), name, self.expression(default))

    def _on_enum_case(self, node: Node) -> None:
        self._bind(self.span(node), text(field(node, "name")), building.unknown(self.span(node)))

    def _bind(self, span: Span, name: str, value: ir.Expr) -> None:
        self.emit(ir.Assign(span, self.scope.declare(name, span, whole_function=True), value))


def _documentation(node: Node) -> str:
    comment = node.prev_sibling
    return text(comment) if comment and comment.type == "comment" else ""
