"""Variables, and the patterns that assign to them."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.dialect import SLASH_COMMENTS, Dialect
from vulnagent.analysis.ir import Op
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.lowering import Lowering
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.javascript.closures import Closures
from vulnagent.languages.javascript.syntax import TRANSPARENT, bare, dotted, key_name, literal

EXPORTS = "module.exports"
"""The variable of a CommonJS module that exports something other than a plain list of names."""

_GLOBAL_OBJECTS = ("window", "globalThis", "global")


def alias_of(export: str) -> str:
    """The name under which importers are led to the variable that was exported, and so see what is added to it."""
    return f"{export}="


class Names(Lowering):
    language = "javascript"
    dialect = Dialect(
        SLASH_COMMENTS,
        implicit_receiver=True,
        callbacks=True,
        fields_are_items=True,
        declares_visibility=True,
        one_thread=True,
    )
    blocks = frozenset({"statement_block", "class_body", "switch_case", "switch_default"})
    transparent = TRANSPARENT
    keywords = {"true": True, "false": False, "null": None, "undefined": None}  # noqa: RUF012

    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        self.closures = Closures()
        self.only_exported: set[str] = set()
        """The module's variables that stand for an export, and that its own code cannot name."""
        self.exports_value = False
        self.next_name = ""
        """For the function or class that is lowered next, if it has no name of its own."""

    def variable(self, name: str, span: Span) -> ir.Expr:
        holder = self.scope.holder(name)
        if holder is None and name not in self.module.imports:
            if name == "exports":
                return self.exports(span)
            if name in _GLOBAL_OBJECTS:
                self.scope.mentions.add(name)
                return ir.Import(span, "builtins")
        elif holder and (function := self.closures.named(self.scope, holder, name, span)):
            return function
        local = self.scope.use(name, span)
        is_hidden = local.name in self.only_exported and holder and holder.parent is None
        return building.builtin(span, name) if is_hidden else local

    def exports(self, span: Span) -> ir.Expr:
        return self.scope.use(EXPORTS, span) if self.exports_value else self.own_file(span)

    def own_file(self, span: Span) -> ir.Expr:
        return ir.Import(span, "./" + self.module.path.rpartition("/")[2])

    def named(self, node: Node, name: str) -> ir.Expr:
        """An expression that gives its name to the function or class that it may be."""
        kind = bare(node).type
        self.next_name = name if "function" in kind or kind == "class" else ""
        return self.expression(node)

    def _identifier(self, node: Node) -> ir.Expr:
        return self.variable(text(node), node.byte_range)

    _shorthand_property_identifier = _identifier

    def _this(self, node: Node) -> ir.Expr:
        span = node.byte_range
        return self.scope.use("this", span) if self.scope.holder("this") else building.unknown(span)

    def _super(self, node: Node) -> ir.Expr:
        span = node.byte_range
        return building.in_turn(span, [self._this(node), building.call(span, building.builtin(span, "super"))])

    def _member_expression(self, node: Node) -> ir.Expr:
        span, name = node.byte_range, text(field(node, "property"))
        if name == "length":
            return building.call(span, building.builtin(span, "<length>"), self.expression(field(node, "object")))
        if name == "prototype":  # a class and its prototype have the same members here
            return self.expression(field(node, "object"))
        return self.place(node)

    def place(self, node: Node) -> ir.Expr:
        """What an assignment writes to."""
        node = bare(node)
        span, kind = node.byte_range, node.type
        if kind == "member_expression":
            name = key_name(field(node, "property")) or ""
            if name == "exports" and dotted(node) == EXPORTS:
                return self.exports(span)
            if name == "name" and dotted(node) == "window.name":  # a bare `name` is more often a slip
                self.scope.mentions.add("window")
                return self.attribute(span, building.builtin(span, "window"), name)
            return self.attribute(span, self.expression(field(node, "object")), name)
        if kind == "subscript_expression":
            base, index = self.expression(field(node, "object")), field(node, "index")
            if (key := literal(index)) and key.isidentifier():
                return self.attribute(span, base, key)
            return ir.Item(span, base, self.key(index))
        if kind not in ("identifier", "type_identifier", "shorthand_property_identifier_pattern"):
            return self.expression(node)
        name = text(node)
        if self.scope.holder(name) or name in self.module.imports:
            return self.scope.rebind(name, span)
        if name == "location":
            return self.attribute(span, ir.Import(span, "builtins"), name)
        return self.scope.declare(name, span, whole_function=True)  # a missing `var` is seldom meant to share it

    _subscript_expression = place

    def assign(self, span: Span, pattern: Node, value: ir.Expr) -> ir.Expr:
        if pattern.type in ("assignment_pattern", "object_assignment_pattern"):
            default = self.expression(field(pattern, "right"))
            return self.assign(span, field(pattern, "left"), building.binary(span, "??", value, default))
        if pattern.type not in ("object_pattern", "array_pattern"):
            return self.store(span, self.place(pattern), value)
        held = self.scope.temporary(value.span)
        taking = self.take_fields if pattern.type == "object_pattern" else self.take_elements
        return building.in_turn(span, [ir.Assign(span, held, value), *taking(pattern, held), held])

    def take_fields(self, pattern: Node, held: ir.Expr) -> Iterator[ir.Expr]:
        for part in parts(pattern):
            span = part.byte_range
            if part.type == "rest_pattern":
                yield self.assign(span, parts(part)[0], held)
                continue
            key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
            name = key_name(key)
            value = ir.Item(span, held, self.key(key)) if name is None else self.attribute(key.byte_range, held, name)
            yield self.assign(span, part.child_by_field_name("value") or part, value)

    def take_elements(self, pattern: Node, held: ir.Expr) -> Iterator[ir.Expr]:
        position = 0
        for part in pattern.children:
            span, index = part.byte_range, ir.Constant(part.byte_range, position)
            if part.type == ",":
                position += 1
            elif part.type == "rest_pattern":
                nothing = ir.Constant(span, None)
                yield self.assign(span, parts(part)[0], ir.Operation(span, Op.SLICE, (held, index, nothing, nothing)))
            elif part.is_named and not part.is_extra:
                yield self.assign(span, part, ir.Item(span, held, index))
