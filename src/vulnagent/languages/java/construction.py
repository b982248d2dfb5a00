"""Lowers `new`, constructors and the initialisers of fields."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import child, field, parts
from vulnagent.languages.java.names import dotted
from vulnagent.languages.java.outline import CONSTRUCTOR, OUTER, Field, Modifiers, Outline, name_of
from vulnagent.languages.java.statements import Statements

_INITIALISERS = "<fields>"
_SUPPLY_A_VALUE = (
    "Value", "ConfigProperty", "QueryParam", "PathParam", "FormParam", "HeaderParam", "CookieParam", "MatrixParam",
)  # fmt: skip
"""Annotations of fields. Their rows say what the container puts there."""
_HAVE_FUNCTIONAL_INTERFACES = ("java", "javax", "jakarta", "org.springframework")


class Construction(Statements, ABC):
    @abstractmethod
    def define_class(self, outline: Outline) -> ir.Expr: ...

    @contextmanager
    def tolerating(self, *nodes: Node) -> Iterator[None]:
        """Error recovery can leave a member without its parts. The file's warning covers the loss."""
        try:
            yield
        except (SyntaxError, IndexError, ValueError):
            if not any(node.has_error for node in nodes):
                raise

    @contextmanager
    def method(self, span: Span, name: str, is_static: bool = False) -> Iterator[ir.Function]:
        assert self.outline
        with self.defining(span, name, Kind.FUNCTION if is_static else Kind.METHOD) as function:
            function.private = True
            if not is_static:
                self.parameter(ir.Parameter((span[0], span[0]), self.outline.receiver))
            yield function

    def is_exported(self, modifiers: Modifiers) -> bool:
        around = self.enclosing()
        if any(outline.is_local or "private" in outline.modifiers.words for outline in around):
            return False
        return bool(modifiers.words & {"public", "protected"}) or around[0].is_interface

    def _object_creation_expression(self, node: Node) -> ir.Expr:
        span, written = node.byte_range, field(node, "type")
        made = self.construct(node, None if child(node, "class_body") else self.type_of(written))
        inner = self.class_named(dotted(written)[-1]) if dotted(written) else None
        if inner and inner.is_inner and inner.parent and (inner.parent.fields or inner.parent.inherits):
            maker = parts(node)[0] if node.children[0].type != "new" else None
            outer = self.expression(maker) if maker else self.object_of(inner.parent, span)
            held = self.scope.temporary(span)
            kept = ir.Assign(span, ir.Attribute(span, held, OUTER), outer)
            return building.in_turn(span, [ir.Assign(span, held, made), kept, held])
        callback = self._only_method(node)
        return ir.Attribute(span, made, callback) if callback else made

    def _only_method(self, node: Node) -> str | None:
        """An anonymous class that is handed to a library in place of a lambda stands for its one method."""
        body, words = child(node, "class_body"), dotted(field(node, "type"))
        if not (body and words and node.parent and node.parent.type == "argument_list"):
            return None
        imported = self.module.imports.get(words[0])
        origin = imported.base.module if isinstance(imported, ir.Attribute) and type(imported.base) is ir.Import else ""
        is_standard = words == ["Runnable"] or origin.startswith(_HAVE_FUNCTIONAL_INTERFACES)
        is_bare = [each.type for each in parts(body)] == ["method_declaration"] and not parts(field(node, "arguments"))
        return name_of(parts(body)[0]) if is_standard and is_bare else None

    def construct(self, node: Node, cls: ir.Expr | None) -> ir.Expr:
        """For `new` and for an enum's constant, either of which may bring a class of its own."""
        arguments = self.arguments(node)
        if cls is None or child(node, "class_body"):
            cls = self.define_class(Outline(name_of(node) or "<anonymous>", node, self.outline, is_local=True))
        return building.call(node.byte_range, cls, *arguments)

    def first_value(self, own: Field) -> ir.Expr | None:
        if supplier := own.modifiers.named(*_SUPPLY_A_VALUE):
            marker = self.marker(supplier)
            assert isinstance(marker, ir.Call)
            marker.callee = ir.Attribute(marker.span, marker.callee, "<value>")
            return self.typed(marker, own.type)
        declared = None if child(own.declarator, "dimensions") else own.type
        return self.converted(self.expression(own.value), own.value, declared) if own.value else None

    def in_order(self, fields: Sequence[Field], blocks: Sequence[Node]) -> list[Field | Node]:
        found: list[Field | Node] = [*fields, *blocks]
        return sorted(found, key=lambda part: (part.declarator if isinstance(part, Field) else part).start_byte)

    @abstractmethod
    def implied_fields(self, outline: Outline) -> list[list[Field]]:
        """For each constructor that is not written, the fields that it takes."""

    def constructors(self, outline: Outline) -> Iterator[tuple[str, ir.Expr]]:
        """Each also goes under a name that is this class's alone, for `this(…)`."""
        span = (outline.node.child_by_field_name("name") or next(iter(outline.node.children), outline.node)).byte_range
        valued = [f for f in outline.fields.values() if f.value or f.modifiers.named(*_SUPPLY_A_VALUE)]
        initialisers = self.in_order([own for own in valued if not own.is_static], outline.of_kind("block"))
        written, implied = outline.of_kind("constructor_declaration"), self.implied_fields(outline)
        if not written and not implied:
            if initialisers:
                with self.method(span, CONSTRUCTOR) as function:
                    self._call_above(outline, span, self.all_arguments(span))
                    self._run(outline, initialisers)
                yield CONSTRUCTOR, ir.Define(span, function)
            return
        if initialisers:
            with self.method(span, _INITIALISERS) as function:
                self._run(outline, initialisers)
            yield f"{_INITIALISERS} {outline.name}", ir.Define(span, function)
        definitions = [self._implied(outline, span, fields, bool(initialisers)) for fields in implied]
        for node in written:
            with self.tolerating(node):
                definitions.append(self._written(outline, node, bool(initialisers)))
        for definition in definitions:
            yield from ((name, definition) for name in (CONSTRUCTOR, f"{CONSTRUCTOR} {outline.name}"))

    def _written(self, outline: Outline, node: Node, has_initialisers: bool) -> ir.Expr:
        span, body = field(node, "name").byte_range, parts(field(node, "body"))
        with self.method(node.byte_range, CONSTRUCTOR) as function:
            function.private = not self.is_exported(Modifiers.of(node))
            self.parameters(field(node, "parameters"))
            first = body.pop(0) if body and body[0].type == "explicit_constructor_invocation" else None
            self.statement(first) if first else self._call_above(outline, span)
            if has_initialisers and not (first and child(first, "this")):
                self.emit(building.call(span, self.own_part(_INITIALISERS, span)))
            for statement in body:
                self.statement(statement)
        return ir.Define(node.byte_range, function)

    def _implied(self, outline: Outline, span: Span, fields: list[Field], has_initialisers: bool) -> ir.Expr:
        compact = outline.of_kind("compact_constructor_declaration")
        with self.method(compact[0].byte_range if compact else span, CONSTRUCTOR) as function:
            function.private = not self.is_exported(outline.modifiers)
            for own in fields:
                self.parameter(ir.Parameter(own.declarator.byte_range, own.name, annotation=self.annotation(own.type)))
                self.variable_types[own.name] = own.type
            if has_initialisers:
                self.emit(building.call(span, self.own_part(_INITIALISERS, span)))
            for node in compact:
                self.statement(parts(node)[-1])
            for own in fields:
                self.set_field(outline, own, self.scope.use(own.name, own.declarator.byte_range))
        return ir.Define(span, function)

    def _call_above(self, outline: Outline, span: Span, *arguments: ir.Argument) -> None:
        if outline.superclass:
            self.emit(ir.Call(span, ir.Attribute(span, self.above(span), CONSTRUCTOR), arguments))

    def _run(self, outline: Outline, initialisers: list[Field | Node]) -> None:
        for part in initialisers:
            with self.tolerating(part.declarator if isinstance(part, Field) else part):
                if not isinstance(part, Field):
                    self.statement(part)
                elif value := self.first_value(part):
                    self.set_field(outline, part, value)

    def set_field(self, outline: Outline, own: Field, value: ir.Expr) -> None:
        span = own.declarator.byte_range
        self.emit(
            self.store(span, self.attribute(span, self.object_of(outline, span), self.stored_as(own.name)), value)
        )
