"""Lowers names, literals and operators."""

from __future__ import annotations

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.scope import Scope
from vulnagent.languages.common.syntax import field, number, parts, text, unescape
from vulnagent.languages.go import idioms
from vulnagent.languages.go.types import SEQUENCES, Types, bare


class Expressions(Types):
    transparent = frozenset(
        {"parenthesized_expression", "literal_element", "variadic_argument", "expression_statement"}
    )
    keywords = {"true": True, "false": False, "nil": None}  # noqa: RUF012
    iota = 0

    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        self.elements: dict[tuple[Scope, str], ir.Local] = {}
        """For `s[i]` in a loop that counts through `s`: the element of the present round."""

    def _identifier(self, node: Node) -> ir.Expr:
        name = text(node)
        if self.scope.holder(name) is None:
            if isinstance(imported := self.module.imports.get(name), ir.Import):
                self.scope.mentions.add(name)
                return ir.Import(node.byte_range, imported.module)
            if name in self.local_types:
                return self.local_types[name]
        return self.scope.use(name, node.byte_range)

    def _iota(self, node: Node) -> ir.Expr:
        return ir.Constant(node.byte_range, self.iota)

    def _int_literal(self, node: Node) -> ir.Expr:
        value = number(text(node))
        return building.unknown(node.byte_range) if value is None else ir.Constant(node.byte_range, value)

    _float_literal = _int_literal

    def _interpreted_string_literal(self, node: Node) -> ir.Expr:
        return ir.Constant(node.byte_range, unescape(text(node)[1:-1]))

    # A character is a text of one, as the elements of a text are.
    _rune_literal = _interpreted_string_literal

    def _raw_string_literal(self, node: Node) -> ir.Expr:
        return ir.Constant(node.byte_range, text(node)[1:-1])

    def _selector_expression(self, node: Node) -> ir.Expr:
        return self.attribute(node.byte_range, self.expression(field(node, "operand")), text(field(node, "field")))

    def _index_expression(self, node: Node) -> ir.Expr:
        span, whole, index = node.byte_range, field(node, "operand"), field(node, "index")
        if element := self.elements.get((self.scope, text(node))):
            return ir.Local(span, element.name)
        key = ir.Constant(span, -1) if idioms.is_last_index(text(whole), text(index)) else self.key(index)
        return ir.Item(span, self.expression(whole), key)

    def _slice_expression(self, node: Node) -> ir.Expr:
        span, whole = node.byte_range, self.expression(field(node, "operand"))
        bounds = [node.child_by_field_name(name) for name in ("start", "end", "step")]
        lowered = [self.expression(bound) if bound else ir.Constant(span, None) for bound in bounds]
        if not bounds[1] and (last := idioms.last_piece(span, lowered[0])):
            return last
        return ir.Operation(span, Op.SLICE, (whole, *lowered)) if any(bounds) else whole

    def _type_assertion_expression(self, node: Node) -> ir.Expr:
        return self.asserted(node.byte_range, self.expression(field(node, "operand")), field(node, "type"))

    def asserted(self, span: Span, value: ir.Expr, kind: Node) -> ir.Expr:
        return ir.Operation(span, Op.CONCAT, (value,)) if text(kind) == "string" else self.as_type(value, kind)

    def _type_instantiation_expression(self, node: Node) -> ir.Expr:
        return self.type_value(field(node, "type"))

    def _unary_expression(self, node: Node) -> ir.Expr:
        span, symbol, operand = node.byte_range, text(field(node, "operator")), field(node, "operand")
        if symbol == "!":
            return building.negation(span, self.condition(operand))
        value = self.expression(operand)
        if symbol == "<-":
            return ir.Operation(span, Op.EACH, (value,))
        if symbol == "-" and isinstance(value, ir.Constant) and isinstance(value.value, int):
            return ir.Constant(span, -value.value)
        return value if symbol in ("&", "*") else building.unary(span, symbol, value)

    def _binary_expression(self, node: Node) -> ir.Expr:
        left, symbol, right = field(node, "left"), text(field(node, "operator")), field(node, "right")
        if symbol == "&&" and left.type == "binary_expression" and idioms.only_allows_indexing(text(left), text(right)):
            return self.condition(right)
        side = self.condition if symbol in ("&&", "||") else self.key
        return self.binary(node.byte_range, symbol, side(left), side(right))

    def binary(self, span: Span, symbol: str, left: ir.Expr, right: ir.Expr) -> ir.Expr:
        if symbol == "/":
            return ir.Operation(span, Op.FLOOR_DIVIDE, (left, right))
        return idioms.comparison(span, symbol, left, right) or building.binary(span, symbol, left, right)

    def condition(self, node: Node) -> ir.Expr:
        """A map to booleans is Go's set."""
        test = self.expression(node)
        return self.has(test) if isinstance(test, ir.Item) and not isinstance(test.key, ir.Constant) else test

    def has(self, item: ir.Item) -> ir.Expr:
        return building.call(item.span, building.builtin(item.span, "<has>"), item.base, item.key)

    def _composite_literal(self, node: Node) -> ir.Expr:
        return self._composite(node.byte_range, field(node, "type"), field(node, "body"))

    def _composite(self, span: Span, declared: Node | None, body: Node) -> ir.Expr:
        """An inner literal may leave out its type, which we know only if the outer one spells it out."""
        kind = declared and bare(declared)
        is_collection = kind is not None and kind.type in (*SEQUENCES, "map_type")
        inner = parts(kind)[-1] if kind and is_collection else None
        entries = [parts(each) if each.type == "keyed_element" else [each] for each in parts(body)]
        values = [self._element(entry[-1], inner) for entry in entries]
        keys = [parts(entry[0])[0] for entry in entries if len(entry) == 2]
        is_record = not is_collection and all(key.type == "identifier" for key in keys)
        if len(keys) < len(entries) or (kind and kind.type in SEQUENCES):
            if kind and not is_collection:
                return building.call(span, self.type_value(kind), *values)
            return ir.Collection(span, "list", tuple(map(ir.Element, idioms.marking_operands(values))))
        if is_record:
            self.scope.mentions.update(map(text, keys))
        if is_record and kind:
            return ir.Call(span, self.type_value(kind), tuple(map(ir.Argument, values, map(text, keys))))
        named = [ir.Constant(key.byte_range, text(key)) if is_record else self.key(key) for key in keys]
        table = ir.Collection(span, "map", tuple(map(ir.Element, values, named)))
        if kind is None or is_collection:
            return table
        return building.call(span, ir.Attribute(span, self.type_value(kind), "<literal>"), table)

    def _element(self, element: Node, declared: Node | None) -> ir.Expr:
        value = parts(element)[0]
        return self._composite(value.byte_range, declared, value) if value.type == "literal_value" else self.key(value)
