"""Classes, whether they are written with `class` or with a prototype."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.javascript.functions import Functions
from vulnagent.languages.javascript.prototypes import Prototype
from vulnagent.languages.javascript.syntax import FUNCTIONS, bare, key_name, parameters_of, signatures

CONSTRUCTOR = "constructor"

_OWN_MODULES = (".", "@/", "~/", "src/")
_FIELDS = ("field_definition", "public_field_definition")


class Classes(Functions):
    def _class(self, node: Node) -> ir.Expr:
        own, span = node.child_by_field_name("name"), node.byte_range
        name, self.next_name = text(own) if own else self.next_name or "<class>", ""
        exported = parts(node.parent) if node.parent and node.parent.type == "export_statement" else []
        decorators = [self.expression(part) for part in (*exported, *parts(node)) if part.type == "decorator"]
        bases = (*map(self.expression, _bases(node)), *self.own_types(node, "implements_clause"))
        with self.defining(span, name, Kind.CLASS) as cls:
            cls.bases, cls.private = bases, True
            self.members(parts(field(node, "body")))
        return building.decorated(ir.Define(span, cls), decorators)

    def own_types(self, cls: Node, clause: str) -> Iterator[ir.Expr]:
        """A library's interface says nothing of what a class does, so only the project's count."""
        listed = child(child(cls, "class_heritage") or cls, clause)
        for base in filter(None, map(self.annotation, parts(listed) if listed else ())):
            name = getattr(base, "name", "")
            origin = getattr(getattr(self.module.imports.get(name), "base", None), "module", "")
            if self.scope.holder(name) or origin.startswith(_OWN_MODULES):
                yield base

    def interface(self, node: Node) -> ir.Expr:
        """A class of abstract methods, so that a call through it reaches the classes that implement it."""
        bases = tuple(self.own_types(node, "extends_type_clause"))
        with self.defining(node.byte_range, text(field(node, "name")), Kind.CLASS) as cls:
            cls.bases, cls.private = bases, True
            for signature in signatures(node):
                with self.defining(signature.byte_range, _name_of(signature), Kind.METHOD) as method:
                    method.abstract = method.private = True
                    self.parameter(ir.Parameter(signature.byte_range, "this"))
                self.add(method.name, signature.byte_range, ir.Define(signature.byte_range, method))
        return ir.Define(node.byte_range, cls)

    def members(self, members: list[Node]) -> None:
        initialised = [member for member in members if _is_instance_data(member) and _name_of(member)]
        decorators: list[ir.Expr] = []
        for member in members:
            own = parts(member) if member.type != "decorator" else [member]
            decorators += (self.expression(part) for part in own if part.type == "decorator")
            if member.type == "class_static_block":
                self.statement(field(member, "body"))
            elif member.type in ("method_definition", *_FIELDS) and (name := _name_of(member)):
                self.member(member, name, decorators, initialised)
            if member.type != "decorator":
                decorators = []
        if initialised and not any(_name_of(member) == CONSTRUCTOR for member in members):
            self.implied_constructor(initialised)

    def member(self, node: Node, name: str, decorators: list[ir.Expr], initialised: list[Node]) -> None:
        if declared := node.child_by_field_name("type"):  # a decorator may validate the field
            types = filter(None, [self.annotation(declared), *decorators])
            self.scope.function.declared[name] = building.tuple_of(declared.byte_range, types)
        value = node if node.type == "method_definition" else node.child_by_field_name("value")
        if value is None or node in initialised:
            return
        if name == CONSTRUCTOR:
            kept = self.kept_parameters(node)
            lowered: ir.Expr = self.function(node, name, Kind.METHOD, partial(self.initialise, kept, initialised))
        elif value == node or bare(value).type in FUNCTIONS:
            kind = Kind.PROPERTY if child(node, "get") else Kind.METHOD
            if child(node, "static"):
                kind = Kind.CLASS_METHOD if b"this" in (value.text or b"") else Kind.FUNCTION
            name += "=" if child(node, "set") else ""
            lowered = method = self.function(bare(value), name, kind)
            method.definition.private = _is_private(node, name)
        else:
            lowered = self.expression(value)
        self.add(name, node.byte_range, building.decorated(lowered, decorators))

    def add(self, name: str, span: Span, value: ir.Expr) -> None:
        self.emit(ir.Assign(span, self.scope.declare(name, span), value))

    def kept_parameters(self, constructor: Node) -> list[Node]:
        """TypeScript makes a field of each that has a modifier."""
        kept = [each for each in parameters_of(constructor) if child(each, "accessibility_modifier", "readonly")]
        for parameter in kept:
            if annotation := self.annotation(parameter.child_by_field_name("type")):
                self.scope.function.declared[text(field(parameter, "pattern"))] = annotation
        return [field(parameter, "pattern") for parameter in kept]

    def initialise(self, kept: list[Node], fields: list[Node]) -> None:
        values = [(text(name), name, name) for name in kept]
        for name, node, value in (*values, *((_name_of(node), node, field(node, "value")) for node in fields)):
            place = self.attribute(node.byte_range, self.scope.use("this", node.byte_range), name)
            self.emit(self.store(node.byte_range, place, self.expression(value)))

    def implied_constructor(self, fields: list[Node]) -> None:
        span, has_base = (fields[0].start_byte, fields[-1].end_byte), bool(self.scope.function.bases)
        with self.defining(span, CONSTRUCTOR, Kind.METHOD) as constructor:
            constructor.private = True
            self.parameter(ir.Parameter(span, "this"))
            given = ir.Argument(self.parameter(ir.Parameter(span, "arguments", "*")), spread="*")
            if has_base:
                above = building.call(span, building.builtin(span, "super"))
                self.emit(ir.Call(span, ir.Attribute(span, above, CONSTRUCTOR), (given,)))
            self.initialise([], fields)
        self.add(CONSTRUCTOR, span, ir.Define(span, constructor))

    def prototype(self, found: Prototype) -> ir.Expr:
        span, bases = found.constructor.byte_range, tuple(map(self.expression, found.bases))
        with self.defining(span, found.name, Kind.CLASS) as cls:
            cls.bases, cls.private = bases, True
            self.add(CONSTRUCTOR, span, self.function(found.constructor, CONSTRUCTOR, Kind.METHOD))
            for name, value in found.members:
                if value.type in ("method_definition", *FUNCTIONS):
                    method = self.function(value, name, Kind.PROPERTY if child(value, "get") else Kind.METHOD)
                    method.definition.private = _is_private(value, name)
                    self.add(name, value.byte_range, method)
                else:
                    self.add(name, value.byte_range, self.expression(value))
        return ir.Define(span, cls)


def _bases(cls: Node) -> Iterator[Node]:
    for clause in parts(heritage) if (heritage := child(cls, "class_heritage")) else ():
        if clause.type != "implements_clause":
            yield clause.child_by_field_name("value") or clause if clause.type == "extends_clause" else clause


def _name_of(member: Node) -> str:
    name = member.child_by_field_name("name") or member.child_by_field_name("property")
    return (name and key_name(name)) or ""


def _is_instance_data(member: Node) -> bool:
    value = member.child_by_field_name("value") if member.type in _FIELDS and not child(member, "static") else None
    return value is not None and bare(value).type not in FUNCTIONS


def _is_private(member: Node, name: str) -> bool:
    """Within its class. The class itself may yet be private."""
    modifier = child(member, "accessibility_modifier")
    return name.startswith("_") or (modifier is not None and text(modifier) != "public")
