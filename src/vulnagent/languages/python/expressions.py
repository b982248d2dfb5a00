"""Lowers Python expressions and assignment targets."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from functools import cache, reduce
from sys import intern
from typing import Literal

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.python.literals import number, unescape
from vulnagent.languages.python.scope import Scope

_KEYWORDS: dict[str, ir.Scalar] = {"true": True, "false": False, "none": None}
_TRANSPARENT = {"parenthesized_expression", "await", "type", "as_pattern_target", "expression_statement"}
_SPREADS: dict[str, ir.Spread] = {
    "list_splat": "*",
    "list_splat_pattern": "*",
    "dictionary_splat": "**",
    "dictionary_splat_pattern": "**",
}
_COLLECTIONS: dict[str, Literal["list", "tuple", "set", "map"]] = {
    "list": "list",
    "tuple": "tuple",
    "expression_list": "tuple",
    "pattern_list": "tuple",
    "set": "set",
    "dictionary": "map",
    "list_comprehension": "list",
    "generator_expression": "list",
    "set_comprehension": "set",
    "dictionary_comprehension": "map",
}
_UNPACKING = {"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"}
_SIMPLE_STRING = re.compile(rb"\"[^\"\\]*\"|'[^'\\]*'")
_LONGEST_KEY = 120
_MIRRORED = {">": Op.LESS, ">=": Op.LESS_OR_EQUAL}
_NEGATED = {"!=": Op.EQUAL, "<>": Op.EQUAL, "not in": Op.IN, "is not": Op.IS}


def spread_of(node: Node) -> ir.Spread:
    return _SPREADS.get(node.type, "")


def builtin_call(span: Span, name: str, *values: ir.Expr) -> ir.Call:
    callee = ir.Attribute(span, ir.Import(span, "builtins"), name)
    return ir.Call(span, callee, tuple(map(ir.Argument, values)))


def arithmetic(symbol: str) -> Op:
    return Op.UNKNOWN if symbol == "@" else Op(symbol)


@cache
def _method_for(kind: str) -> str:
    """Python looks an attribute up quickly only if its name is the same object each time."""
    return intern(f"_{kind}")


class Expressions(ABC):
    """One method per kind of node, named after it."""

    scope: Scope
    data: bytes

    @abstractmethod
    def _lambda(self, node: Node) -> ir.Expr: ...

    def name(self, span: Span) -> str:
        """Much quicker than a node's own text. Equal names are made one object, which saves memory and look-ups."""
        return intern(self.data[span[0] : span[1]].decode("utf-8", "replace"))

    def expression(self, node: Node) -> ir.Expr:
        kind = node.type
        if kind == "identifier":
            span = node.byte_range
            return self.scope.use(self.name(span), span)
        if lower := getattr(self, _method_for(kind), None):
            lowered: ir.Expr = lower(node)
            return lowered
        if kind in _KEYWORDS:
            return ir.Constant(node.byte_range, _KEYWORDS[kind])
        if kind in _COLLECTIONS:
            return self.collection(node, _COLLECTIONS[kind])
        inner = tuple([self.expression(part) for part in parts(node)])
        if kind in _TRANSPARENT and len(inner) == 1:
            return inner[0]
        return ir.Operation(node.byte_range, Op.UNKNOWN, inner)

    def assign(self, target: Node, value: ir.Expr) -> ir.Expr:
        kind, span = target.type, target.byte_range
        whole = (min(span[0], value.span[0]), max(span[1], value.span[1]))
        if kind == "identifier":
            return ir.Assign(whole, self.scope.bind(self.name(span), span), value)
        if kind in _UNPACKING:
            return self.unpack(target, value)
        if kind in _TRANSPARENT and parts(target):
            return self.assign(parts(target)[0], value)
        place = self.expression(target)
        if isinstance(place, ir.Attribute):
            self.scope.stores.add(place.name)
        return ir.Assign(whole, place, value) if isinstance(place, ir.Attribute | ir.Item) else value

    def unpack(self, pattern: Node, value: ir.Expr) -> ir.Expr:
        span, targets = pattern.byte_range, parts(pattern)
        packed = self.scope.temporary(span)
        steps: list[ir.Expr] = [ir.Assign(span, packed, value)]
        offset = 0
        for index, target in enumerate(targets):
            if spread_of(target):
                offset, none = len(targets), ir.Constant(span, None)
                rest = ir.Operation(span, Op.SLICE, (packed, ir.Constant(span, index), none, none))
                steps.append(self.assign(parts(target)[0], rest))
            else:
                steps.append(self.assign(target, ir.Item(span, packed, ir.Constant(span, index - offset))))
        return ir.Operation(span, Op.THEN, tuple(steps))

    def collection(self, node: Node, kind: Literal["list", "tuple", "set", "map"]) -> ir.Expr:
        children = parts(node)
        if len(children) > 1 and children[1].type == "for_in_clause":
            outer = self.scope.renamed
            self.scope.renamed = dict(outer)
            element = self.repeated(children[0], children[1:])
            self.scope.renamed = outer
            return ir.Collection(node.byte_range, kind, (element,), repeats=True)
        return ir.Collection(node.byte_range, kind, tuple(map(self.element, children)))

    def element(self, node: Node) -> ir.Element:
        if node.type == "pair":
            key = self.key(field(node, "key"))
            return ir.Element(self.expression(field(node, "value")), key)
        spread = spread_of(node)
        return ir.Element(self.expression(parts(node)[0] if spread else node), spread=spread)

    def repeated(self, body: Node, clauses: list[Node]) -> ir.Element:
        """A comprehension's one element, with the loops and filters folded into its value."""
        if not clauses:
            element = self.element(body)
            if element.key:  # it is under the filters too
                key = self.scope.temporary(element.key.span)
                element.value = ir.Operation(key.span, Op.THEN, (ir.Assign(key.span, key, element.key), element.value))
                element.key = key
            return element
        clause, span = clauses[0], clauses[0].byte_range
        if clause.type == "for_in_clause":
            each = ir.Operation(span, Op.EACH, (self.expression(field(clause, "right")),))
            pending = [target := field(clause, "left")]
            for name in pending:
                pending += name.named_children
                self.scope.renamed[text(name)] = f"{text(name)}%{len(self.scope.bound)}"
            step = self.assign(target, each)
            element = self.repeated(body, clauses[1:])
            element.value = ir.Operation(span, Op.THEN, (step, element.value))
        else:
            test = self.expression(parts(clause)[0])
            element = self.repeated(body, clauses[1:])
            element.value = ir.Choice(span, test, element.value, None)
        return element

    def key(self, node: Node) -> ir.Expr:
        key = self.expression(node)
        if type(key) is ir.Constant and type(key.value) is str and len(key.value) < _LONGEST_KEY:
            self.scope.mentions.add(key.value)
        return key

    def argument(self, node: Node) -> ir.Argument:
        if node.type == "keyword_argument":
            self.scope.mentions.add(name := self.name(field(node, "name").byte_range))
            return ir.Argument(self.expression(field(node, "value")), name)
        spread = spread_of(node)
        return ir.Argument(self.key(parts(node)[0] if spread else node), spread=spread)

    def _attribute(self, node: Node) -> ir.Expr:
        self.scope.mentions.add(name := self.name(field(node, "attribute").byte_range))
        return ir.Attribute(node.byte_range, self.expression(field(node, "object")), name)

    def _call(self, node: Node) -> ir.Expr:
        callee, listed = self.expression(field(node, "function")), field(node, "arguments")
        arguments = parts(listed) if listed.type == "argument_list" else [listed]
        return ir.Call(node.byte_range, callee, tuple(map(self.argument, arguments)))

    def _subscript(self, node: Node) -> ir.Expr:
        base, *keys = parts(node)
        return self.indexed(node, self.expression(base), keys)

    def _generic_type(self, node: Node) -> ir.Expr:
        base, arguments = parts(node)[:2]
        return self.indexed(node, self.expression(base), parts(arguments))

    def _union_type(self, node: Node) -> ir.Expr:
        return ir.Operation(node.byte_range, Op.BIT_OR, tuple(map(self.expression, parts(node))))

    def indexed(self, node: Node, base: ir.Expr, keys: list[Node]) -> ir.Expr:
        span = node.byte_range
        if len(keys) != 1:
            return ir.Item(span, base, ir.Collection(span, "tuple", tuple(map(self.element, keys))))
        if keys[0].type != "slice":
            return ir.Item(span, base, self.key(keys[0]))
        bounds: list[ir.Expr] = [ir.Constant(span, None)] * 3
        position = 0
        for child in keys[0].children:
            if child.type == ":":
                position += 1
            elif not child.is_extra:
                bounds[position] = self.expression(child)
        return ir.Operation(span, Op.SLICE, (base, *bounds))

    def _integer(self, node: Node) -> ir.Expr:
        value = number(text(node))
        return ir.Operation(node.byte_range, Op.UNKNOWN) if value is None else ir.Constant(node.byte_range, value)

    _float = _integer

    def _string(self, node: Node) -> ir.Expr:
        span = node.byte_range
        if simple := _SIMPLE_STRING.fullmatch(self.data, *span):
            return ir.Constant(span, simple[0][1:-1].decode("utf-8", "replace"))
        pieces: list[ir.Expr] = []
        for string in parts(node) if node.type == "concatenated_string" else [node]:
            pieces += self.pieces(string)
        if any(not isinstance(piece, ir.Constant) for piece in pieces):
            # A template string keeps its values apart from its text.
            if "t" in text(node.named_children[0]).lower().partition('"')[0].partition("'")[0]:
                return ir.Collection(node.byte_range, "tuple", tuple(map(ir.Element, pieces)))
            return ir.Operation(node.byte_range, Op.CONCAT, tuple(pieces))
        constants = (str(piece.value) for piece in pieces if isinstance(piece, ir.Constant))
        return ir.Constant(node.byte_range, "".join(constants))

    _concatenated_string = _string

    def pieces(self, string: Node) -> list[ir.Expr]:
        found: list[ir.Expr] = []
        prefix = ""
        for child in string.named_children:
            kind = child.type
            if kind == "string_start":
                prefix = text(child).lower()
            elif kind == "string_content":
                content = text(child)
                if "f" in prefix:
                    content = content.replace("{{", "{").replace("}}", "}")
                if "\\" in content and "r" not in prefix:
                    content = unescape(content)
                found.append(ir.Constant(child.byte_range, content))
            elif kind == "interpolation":
                value = self.expression(field(child, "expression"))
                style = child.child_by_field_name("format_specifier")
                if style and text(style)[-1] in "dfxXeEgob%":
                    value = builtin_call(child.byte_range, "float", value)
                elif (conversion := child.child_by_field_name("type_conversion")) and text(conversion) == "!r":
                    value = builtin_call(child.byte_range, "repr", value)
                found.append(value)
        return found

    def _binary_operator(self, node: Node) -> ir.Expr:
        operands = self.expression(field(node, "left")), self.expression(field(node, "right"))
        return ir.Operation(node.byte_range, arithmetic(field(node, "operator").type), operands)

    _boolean_operator = _binary_operator

    def _not_operator(self, node: Node) -> ir.Expr:
        return ir.Operation(node.byte_range, Op.NOT, (self.expression(field(node, "argument")),))

    def _unary_operator(self, node: Node) -> ir.Expr:
        span, operand = node.byte_range, self.expression(field(node, "argument"))
        symbol = field(node, "operator").type
        start = ir.Constant(span, -1 if symbol == "~" else 0)
        return operand if symbol == "+" else ir.Operation(span, Op.SUBTRACT, (start, operand))

    def _comparison_operator(self, node: Node) -> ir.Expr:
        span = node.byte_range
        operands = [self.expression(child) for child in parts(node)]
        tests: list[ir.Expr] = []
        for operator, left, right in zip(
            node.children_by_field_name("operators"), operands, operands[1:], strict=False
        ):
            symbol = operator.type
            if symbol in _MIRRORED:
                tests.append(ir.Operation(span, _MIRRORED[symbol], (right, left)))
            elif symbol in _NEGATED:
                tests.append(ir.Operation(span, Op.NOT, (ir.Operation(span, _NEGATED[symbol], (left, right)),)))
            else:
                tests.append(ir.Operation(span, Op(symbol), (left, right)))
        return reduce(lambda first, second: ir.Operation(span, Op.AND, (first, second)), tests)

    def _conditional_expression(self, node: Node) -> ir.Expr:
        then, test, otherwise = map(self.expression, [c for c in parts(node) if not c.is_error][:3])
        return ir.Choice(node.byte_range, test, then, otherwise)

    def _named_expression(self, node: Node) -> ir.Expr:
        return self.assign(field(node, "name"), self.expression(field(node, "value")))

    def _assignment(self, node: Node) -> ir.Expr:
        target, value = field(node, "left"), node.child_by_field_name("right")
        annotation = node.child_by_field_name("type")
        if annotation and target.type == "identifier" and self.scope.function.kind is ir.Kind.CLASS:
            self.scope.function.declared[text(target)] = self.annotation(annotation)
        if value is None:
            return ir.Operation(node.byte_range, Op.UNKNOWN)
        return self.assign(target, self.expression(value))

    def _augmented_assignment(self, node: Node) -> ir.Expr:
        target, operator = field(node, "left"), field(node, "operator").type[:-1]
        operands = self.expression(target), self.expression(field(node, "right"))
        update = self.assign(target, ir.Operation(node.byte_range, arithmetic(operator), operands))
        if isinstance(update, ir.Assign):
            update.updates = True
        return update

    def _yield(self, node: Node) -> ir.Expr:
        values = tuple(map(self.expression, parts(node)[-1:]))  # after a syntax error it may have more
        if any(child.type == "from" for child in node.children):
            values = (ir.Operation(node.byte_range, Op.EACH, values),)
        return ir.Operation(node.byte_range, Op.YIELD, values)

    def annotation(self, node: Node) -> ir.Expr:
        """A quoted name means the same as a bare one."""
        lowered = self.expression(node)
        if isinstance(lowered, ir.Constant) and isinstance(lowered.value, str):
            first, *members = lowered.value.split(".")
            lowered = self.scope.use(first, lowered.span)
            for member in members:
                lowered = ir.Attribute(lowered.span, lowered, member)
        return lowered
