"""Lowers types to annotations, and makes their zero values. A pointer is the same as what it points to."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.dialect import SLASH_COMMENTS, Dialect
from vulnagent.analysis.ir import Kind, Op
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.lowering import Lowering
from vulnagent.languages.common.syntax import field, parts, text

SEQUENCES = ("slice_type", "array_type", "implicit_length_array_type")

_NUMBER = re.compile(r"u?int(8|16|32|64|ptr)?|float(32|64)|complex(64|128)")
_WRAPPERS = ("pointer_type", "parenthesized_type", "generic_type", "type_elem")
_LIMITING_TAG = re.compile(
    r'\b(?:binding|validate):"(?:[^"]*,)?(?:oneof=|(?:alpha|alphanum|numeric|number|hexadecimal|uuid\d?|ip|ipv[46])[,"])'
)
"""A validator's rule that leaves no free text in the field."""


def bare(node: Node) -> Node:
    """Without pointers, brackets and type arguments."""
    while node.type in _WRAPPERS and parts(node):
        node = parts(node)[0]
    return node


def is_bytes(node: Node) -> bool:
    return node.type in SEQUENCES and text(field(node, "element")) in ("byte", "rune", "uint8")


def is_number(node: Node) -> bool:
    return _NUMBER.fullmatch(text(node)) is not None


class Types(Lowering):
    language = "go"
    dialect = Dialect(
        SLASH_COMMENTS,
        callbacks=True,
        static_types=True,
        declares_visibility=True,
        embeds=True,
        struct_literals=True,
        patches_libraries=False,
        packages=True,
    )
    blocks = frozenset({"block", "statement_list"})

    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        self.top = self.scope
        self.local_types: dict[str, ir.Expr] = {}
        """Those of the present function. An annotation sees only a module's names, so they stand in it whole."""
        self._structs: dict[Span, ir.Expr] = {}

    def annotation(self, node: Node) -> ir.Expr:
        node = bare(node)
        span, kind = node.byte_range, node.type
        if kind == "struct_type":
            return self._structs.get(span) or self.local_struct(node, "<struct>")
        if kind in ("qualified_type", "selector_expression"):
            package, name = text(parts(node)[0]), text(parts(node)[-1])
            self.scope.mentions.add(package)
            return self.attribute(span, self.module.imports.get(package) or building.unknown(span), name)
        if is_bytes(node):
            return building.builtin(span, "str")
        if kind in (*SEQUENCES, "map_type", "channel_type"):
            holder = "dict" if kind == "map_type" else "chan" if kind == "channel_type" else "list"
            return ir.Item(span, building.builtin(span, holder), self.annotation(parts(node)[-1]))
        return self._named(text(node), span) if kind in ("type_identifier", "identifier") else building.unknown(span)

    def _named(self, name: str, span: Span) -> ir.Expr:
        if name in ("any", "error", "byte", "rune"):
            return building.unknown(span)
        if name in ("string", "bool") or _NUMBER.fullmatch(name):
            return building.builtin(span, "str" if name == "string" else "int")
        self.scope.mentions.add(name)
        return self.local_types.get(name) or ir.Local(span, name)

    def is_global(self, name: str) -> bool:
        """Whether this file declares it for the whole package."""
        return self.scope.holder(name) is self.top

    def as_type(self, value: ir.Expr, node: Node) -> ir.Expr:
        annotation = self.annotation(node)
        says_nothing = isinstance(annotation, ir.Operation) or isinstance(value, ir.Constant)
        return value if says_nothing else ir.Operation(value.span, Op.AS, (value, annotation))

    def any_value(self, span: Span, node: Node) -> ir.Expr:
        return self.as_type(building.unknown(span), node)

    def new_object(self, span: Span, node: Node) -> ir.Expr:
        return building.call(span, building.builtin(span, "<new>"), self.any_value(span, node))

    def type_value(self, node: Node) -> ir.Expr:
        """What is called to make a value of the type."""
        annotation = self.annotation(node)
        return self.scope.use(annotation.name, annotation.span) if isinstance(annotation, ir.Local) else annotation

    def zero(self, span: Span, node: Node, is_addressed: bool) -> ir.Expr:
        """What has its address taken can change behind our back, so it is no constant."""
        scalars: dict[str, ir.Scalar] = {"string": "", "bool": False, "error": None, "any": None, "byte": 0, "rune": 0}
        if text(node) in scalars or is_number(node):
            return self.any_value(span, node) if is_addressed else ir.Constant(span, scalars.get(text(node), 0))
        if node.type == "slice_type" and not is_addressed and not is_bytes(node):
            return ir.Collection(span, "list")
        if node.type in ("type_identifier", "qualified_type", "generic_type", "struct_type"):
            return self.as_type(building.call(span, self.type_value(node)), node)
        return self.new_object(span, node)

    def local_struct(self, node: Node, name: str) -> ir.Expr:
        with self.defining(node.byte_range, name, Kind.CLASS) as cls:
            self._structs[node.byte_range] = self.local_types[name] = made = ir.Define(node.byte_range, cls)
            self.declare_fields(cls, node)
        return made

    def declare_fields(self, cls: ir.Function, struct: Node) -> None:
        """An embedded type is both a field and a base."""
        for declaration in (each for each in parts(parts(struct)[0]) if each.type == "field_declaration"):
            kind, tag = field(declaration, "type"), declaration.child_by_field_name("tag")
            annotation = self.annotation(kind)
            if tag and _LIMITING_TAG.search(text(tag)):
                annotation = building.builtin(tag.byte_range, "<token>")
            names = [text(name) for name in names_in(declaration)]
            if not names:
                names = [text(bare(kind)).rpartition(".")[2]]
                cls.bases += (annotation,)
            cls.declared |= dict.fromkeys(names, annotation)
            if tag and 'json:"-"' in text(tag):
                cls.hidden |= set(names)


def names_in(declaration: Node) -> Iterator[Node]:
    return (name for name in declaration.children_by_field_name("name") if name.is_named)
