"""Lowers calls, conversions and the built-in functions that take a type."""

from __future__ import annotations

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.go import idioms
from vulnagent.languages.go.expressions import Expressions
from vulnagent.languages.go.types import bare, is_bytes

_PRINTS = {"Fprintf": "Sprintf", "Fprint": "Sprint", "Fprintln": "Sprintln"}
_COPIES = ("WriteString", "Copy", "CopyN", "CopyBuffer")


class Calls(Expressions):
    def _call_expression(self, node: Node) -> ir.Expr:
        span, function, given = node.byte_range, field(node, "function"), parts(field(node, "arguments"))
        name = text(function) if function.type == "identifier" and not self.scope.holder(text(function)) else ""
        if name == "make" and given:
            return self._make(span, given)
        if name == "new" and given:
            return self._new(span, given[0])
        arguments = self._arguments(given)
        if name == "append" and given:
            added = (ir.Element(argument.value, spread=argument.spread) for argument in arguments[1:])
            return ir.Collection(span, "list", (ir.Element(arguments[0].value, spread="*"), *added))
        # `f[T](x)` and `table[key](x)` look alike, but only a type can be written as one.
        is_generic = function.type == "index_expression" and text(field(function, "index")).lstrip("*")[:1].isupper()
        callee = self.expression(field(function, "operand") if is_generic else function)
        if (position := _context_key(callee, len(given))) is not None and self._names_a_key(given[position]):
            key = ir.Constant(span, f"the key {text(given[position]).rpartition('.')[2]}")
            arguments = (*arguments[:position], ir.Argument(key), *arguments[position + 1 :])
        return self._written(span, callee, arguments) or _noting_type(ir.Call(span, callee, arguments))

    def _arguments(self, given: list[Node]) -> tuple[ir.Argument, ...]:
        pairs = zip(given, idioms.marking_operands(list(map(self.key, given))), strict=True)
        return tuple(
            ir.Argument(value, spread="*" if node.type == "variadic_argument" else "") for node, value in pairs
        )

    def _names_a_key(self, node: Node) -> bool:
        """A context's keys are told apart by their types, so their values say nothing."""
        name = text(node).partition(".")[0]
        is_named = node.type in ("identifier", "selector_expression", "composite_literal")
        return is_named and self.scope.holder(name) in (None, self.top)

    def _make(self, span: Span, given: list[Node]) -> ir.Expr:
        kind, *sizes = given
        is_empty = kind.type == "slice_type" and not is_bytes(kind) and [text(size) for size in sizes[:1]] == ["0"]
        made = ir.Collection(span, "list") if is_empty else self.new_object(span, kind)
        return building.in_turn(span, [*(self.expression(s) for s in sizes if s.type != "int_literal"), made])

    def _new(self, span: Span, given: Node) -> ir.Expr:
        if given.type in ("identifier", "selector_expression"):
            return self.as_type(building.call(span, self.type_value(given)), given)
        return self.zero(span, given, is_addressed=True)

    def _written(self, span: Span, callee: ir.Expr, arguments: tuple[ir.Argument, ...]) -> ir.Expr | None:
        """Printing to a writer is a call of its `Write`, so the writer decides what that means."""
        if not (isinstance(callee, ir.Attribute) and isinstance(callee.base, ir.Import) and len(arguments) > 1):
            return None
        if callee.base.module == "fmt" and callee.name in _PRINTS:
            content: ir.Expr = ir.Call(span, ir.Attribute(span, callee.base, _PRINTS[callee.name]), arguments[1:])
        elif callee.base.module == "io" and callee.name in _COPIES:
            content = building.call(span, building.builtin(span, "<contents>"), arguments[1].value)
        else:
            return None
        return building.call(span, self.attribute(callee.span, arguments[0].value, "Write"), content)

    def _type_conversion_expression(self, node: Node) -> ir.Expr:
        kind, value = field(node, "type"), self.key(field(node, "operand"))
        if kind.type != "generic_type":
            return value
        # A call with one argument parses as this too, of a generic function or of a table's element.
        callee, index = self.type_value(kind), bare(parts(field(kind, "type_arguments"))[0])
        if index.type == "type_identifier" and self.scope.holder(text(index)) not in (None, self.top):
            callee = ir.Item(kind.byte_range, callee, self.scope.use(text(index), index.byte_range))
        return building.call(node.byte_range, callee, value)


def _context_key(callee: ir.Expr, count: int) -> int | None:
    """Its position among the arguments."""
    match callee, count:
        case ir.Attribute(base=ir.Import(module="context"), name="WithValue"), 3:
            return 1
        case ir.Attribute(base=ir.Local(name=name) | ir.Call(callee=ir.Attribute(name=name)), name="Value"), 1:
            return 0 if name.partition("%")[0] in ("ctx", "Context") else None
    return None


def _noting_type(call: ir.Call) -> ir.Expr:
    """`w.Header().Set("Content-Type", …)` tells the writer what it will be given."""
    match call:
        case ir.Call(
            callee=ir.Attribute(base=ir.Call(callee=ir.Attribute(base=writer, name="Header")), name="Set" | "Add"),
            arguments=(
                ir.Argument(ir.Constant(value=str(name))),
                ir.Argument(ir.Constant() | ir.Local() | ir.Attribute() as kind),
            ),
        ) if name.lower() == "content-type":
            noted = building.call(call.callee.span, ir.Attribute(call.callee.span, writer, "<content type>"), kind)
            return building.in_turn(call.span, [call, noted])
    return call
