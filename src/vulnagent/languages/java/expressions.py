"""Lowers member accesses, calls, arrays and lambdas."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.java.names import dotted
from vulnagent.languages.java.operators import Operators
from vulnagent.languages.java.outline import Modifiers, name_of

_COMPARE = ("equals", "contentEquals", "equalsIgnoreCase")
_FIND_A_FIELD = ("getField", "getDeclaredField")
_LAST_SEPARATOR = re.compile(r"""([\w.()]+)\.lastIndexOf\((?:["']([./])["']|File\.separator(?:Char)?)\)""")
_LONGEST_SPELLED_OUT = 10
"""A longer array, or one of unknown length, has one element that stands for all."""


class Expressions(Operators):
    def _identifier(self, node: Node) -> ir.Expr:
        return self.value_named(text(node), node.byte_range) if node.text else building.unknown(node.byte_range)

    def _this(self, node: Node) -> ir.Expr:
        return self.object_of(self.outline, node.byte_range) if self.outline else building.unknown(node.byte_range)

    def _super(self, node: Node) -> ir.Expr:
        return self.above(node.byte_range)

    def above(self, span: Span) -> ir.Expr:
        receiver = [self.object_of(self.outline, span)] if self.outline else []
        return building.call(span, building.builtin(span, "<super>"), *receiver)

    def qualifier(self, node: Node) -> ir.Expr:
        """What stands before a dot."""
        if node.type == "identifier":
            return self.value_named(text(node), node.byte_range, is_qualifier=True)
        return self.type_of(node) if node.type.endswith(("_type", "type_identifier")) else self.expression(node)

    def _field_access(self, node: Node) -> ir.Expr:
        span, owner, name = node.byte_range, field(node, "object"), text(field(node, "field"))
        if name == "this":
            outline = self.class_named(text(owner))
            return self.object_of(outline, span) if outline else building.unknown(span)
        if name[:1].isupper() and self._is_package(dotted(owner), name):
            return self.type_named(dotted(node), span)
        if owner.type in ("this", "super"):
            is_own = self.outline and name in self.outline.fields and self.outline.fields[name].is_static
            if self.outline and is_own:
                return self.attribute(span, self.class_of(self.outline, span), self.stored_as(name))
            return self.attribute(span, self._this(owner), self.stored_as(name))
        if name == "length":
            return building.call(span, building.builtin(span, "<length>"), self.qualifier(owner))
        return self.attribute(span, self.qualifier(owner), self.stored_as(name))

    def _is_package(self, words: list[str], next_word: str) -> bool:
        if not words or not all(word[:1].islower() for word in words) or self.is_declared(words[0]):
            return False
        return len(words) > 1 or not next_word.isupper()

    def _class_literal(self, node: Node) -> ir.Expr:
        span = node.byte_range
        return building.call(span, building.builtin(span, "<class>"), self.type_of(parts(node)[0]))

    def _array_access(self, node: Node) -> ir.Expr:
        return ir.Item(node.byte_range, self.expression(field(node, "array")), self.key(field(node, "index")))

    def _array_initializer(self, node: Node) -> ir.Expr:
        return ir.Collection(node.byte_range, "list", tuple(ir.Element(self.key(each)) for each in parts(node)))

    _element_value_array_initializer = _array_initializer

    def _array_creation_expression(self, node: Node) -> ir.Expr:
        if listed := node.child_by_field_name("value"):
            return self.expression(listed)
        sizes = [self.expression(parts(each)[-1]) for each in parts(node) if each.type == "dimensions_expr"]
        return _array(node.byte_range, sizes, _LONGEST_SPELLED_OUT**2)

    def arguments(self, node: Node) -> list[ir.Expr]:
        listed = node.child_by_field_name("arguments")
        return [self.key(each) for each in parts(listed)] if listed else []

    def _method_invocation(self, node: Node) -> ir.Expr:
        span, name, owner = node.byte_range, field(node, "name"), node.child_by_field_name("object")
        if owner is None:
            return building.call(span, self.method_named(text(name), name.byte_range), *self.arguments(node))
        if text(name) == "substring" and (tail := self._tail(node, owner)):
            return tail
        receiver = self.above(span) if child(node, "super") else self.qualifier(owner)
        arguments = self.arguments(node)
        if text(name) in _COMPARE and len(arguments) in (1, 2):
            compared = [receiver, *arguments][-2:]
            if text(name) == "equalsIgnoreCase":
                compared = list(map(_in_lower_case, compared))
            return ir.Operation(span, Op.EQUAL, tuple(compared))
        if text(name) == "noneMatch":
            return building.negation(span, building.call(span, self.attribute(span, receiver, "anyMatch"), *arguments))
        if text(name) in _FIND_A_FIELD:  # which may then be assigned
            self.scope.stores.update(str(each.value) for each in arguments if isinstance(each, ir.Constant))
        return building.call(span, self.attribute((span[0], name.end_byte), receiver, text(name)), *arguments)

    def _tail(self, call: Node, subject: Node) -> ir.Expr | None:
        """`name.substring(name.lastIndexOf('/') + 1)` is the last piece of a split, which lacks the separator."""
        span, arguments = call.byte_range, parts(field(call, "arguments"))
        if len(arguments) != 1:
            return None
        start = "".join(text(arguments[0]).split())
        found = _LAST_SEPARATOR.fullmatch(self.spelled_out(start.removesuffix("+1")))
        if not found or found[1] != text(subject):
            return None
        separator = ir.Constant(span, found[2] or "/")
        pieces = building.call(span, building.builtin(span, "<split>"), self.expression(subject), separator)
        last = ir.Item(span, pieces, ir.Constant(span, -1))
        return building.concatenation(span, [last] if start.endswith("+1") else [separator, last])

    def marker(self, node: Node) -> ir.Expr:
        """An annotation, as a call of its type. Its `value` is the first argument."""
        arguments = []
        for given in parts(listed) if (listed := node.child_by_field_name("arguments")) else ():
            key = text(field(given, "key")) if given.type == "element_value_pair" else "value"
            value = self.key(field(given, "value") if given.type == "element_value_pair" else given)
            self.scope.mentions.add(key)
            if key == "regexp":  # Bean Validation matches the whole text
                value = building.concatenation(
                    value.span, [ir.Constant(value.span, "^(?:"), value, ir.Constant(value.span, ")$")]
                )
            arguments.append(ir.Argument(value, None if key == "value" else key))
        return ir.Call(node.byte_range, self.type_of(field(node, "name")), tuple(arguments))

    _annotation = _marker_annotation = marker

    def marked(self, declared: ir.Expr | None, annotations: Sequence[Node]) -> ir.Expr | None:
        """A declared type, with the annotations that stand beside it."""
        if not annotations:
            return declared
        span = annotations[0].byte_range
        return building.tuple_of(span, (declared or building.unknown(span), *map(self.marker, annotations)))

    def _instanceof_expression(self, node: Node) -> ir.Expr:
        span, subject = node.byte_range, self.expression(field(node, "left"))
        if name := node.child_by_field_name("name"):
            declared = field(node, "right")
            subject = ir.Assign(span, self.declare(name, declared), self.typed(subject, declared))
        elif pattern := node.child_by_field_name("pattern"):
            return building.in_turn(span, [*self.bindings(pattern, subject), building.unknown(span)])
        return building.in_turn(span, [subject, building.unknown(span)])

    def bindings(self, pattern: Node, subject: ir.Expr) -> Iterator[ir.Expr]:
        span, inner = pattern.byte_range, parts(pattern)
        if pattern.type in ("type_pattern", "record_pattern_component") and len(inner) > 1:
            yield ir.Assign(span, self.declare(inner[-1], inner[-2]), self.typed(subject, inner[-2]))
        elif pattern.type == "record_pattern":
            for component in parts(inner[-1]):
                yield from self.bindings(component, building.unknown(span, subject))
        elif pattern.type == "pattern":
            yield from self.bindings(inner[0], subject)

    def parameters(self, listed: Node) -> None:
        for node in parts(listed) if listed.type != "identifier" else [listed]:
            if node.type == "identifier":
                self.variable_types[self.parameter(ir.Parameter(node.byte_range, text(node))).name] = None
            elif node.type == "formal_parameter":
                declared, name = field(node, "type"), field(node, "name")
                annotation = None if child(node, "dimensions") else self.annotation(declared)
                annotation = self.marked(annotation, Modifiers.of(node).annotations)
                parameter = ir.Parameter(name.byte_range, text(name), annotation=annotation)
                self.variable_types[self.parameter(parameter).name] = None if child(node, "dimensions") else declared
            elif node.type == "spread_parameter":
                name = parts(node)[-1]
                parameter = ir.Parameter(name.byte_range, name_of(name), "*")
                parameter.annotation = building.builtin(name.byte_range, "list")
                self.variable_types[self.parameter(parameter).name] = None

    def _lambda_expression(self, node: Node) -> ir.Expr:
        with self.defining(node.byte_range, "<lambda>", ir.Kind.FUNCTION) as function:
            function.private = True
            self.parameters(field(node, "parameters"))
            if (body := field(node, "body")).type == "block":
                self.statements(body)
            else:
                self.write_return(body.byte_range, self.expression(body))
        return ir.Define(node.byte_range, function)

    def _method_reference(self, node: Node) -> ir.Expr:
        span, owner, name = node.byte_range, parts(node)[0], text(node.children[-1])

        def call(given: ir.Argument) -> ir.Expr:
            receiver = self.qualifier(owner)
            if name == "new":
                return ir.Call(span, receiver, (given,))
            last = dotted(owner)[-1:]
            if last and last[0][:1].isupper() and not last[0].isupper():  # the receiver may be the first argument
                self.scope.mentions.add(name)
                leading = map(ir.Argument, (receiver, ir.Constant(span, name)))
                return ir.Call(span, building.builtin(span, "<refer>"), (*leading, given))
            return ir.Call(span, self.attribute(span, receiver, name), (given,))

        return self._forwarding(span, call)

    def _forwarding(self, span: Span, call: Callable[[ir.Argument], ir.Expr]) -> ir.Expr:
        with self.defining(span, "<lambda>", ir.Kind.FUNCTION) as function:
            function.private = True
            self.write_return(span, call(self.all_arguments(span)))
        return ir.Define(span, function)

    def all_arguments(self, span: Span) -> ir.Argument:
        """Gives the function that is being defined a parameter for them, to be passed on."""
        return ir.Argument(self.parameter(ir.Parameter(span, "%arguments", "*")), spread="*")


def _in_lower_case(value: ir.Expr) -> ir.Expr:
    if isinstance(value, ir.Constant):
        return ir.Constant(value.span, str(value.value).lower())
    return building.call(value.span, ir.Attribute(value.span, value, "toLowerCase"))


def _array(span: Span, sizes: list[ir.Expr], room: int) -> ir.Expr:
    if not sizes:
        return building.unknown(span)
    size = sizes[0].value if isinstance(sizes[0], ir.Constant) else None
    if not isinstance(size, int) or not 0 < size <= min(room, _LONGEST_SPELLED_OUT):
        return ir.Collection(span, "list", (ir.Element(_array(span, sizes[1:], room)),), repeats=size != 0)
    return ir.Collection(span, "list", tuple(ir.Element(_array(span, sizes[1:], room // size)) for _ in range(size)))
