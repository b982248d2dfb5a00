"""Functions, their parameters and their declared types."""

from __future__ import annotations

from collections.abc import Callable

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.javascript.names import Names
from vulnagent.languages.javascript.syntax import FUNCTIONS, bound_names, parameters_of, uses

_ERRORS = ("err", "error")
_RESPONSES = ("res", "response")
_SAME_AS_ARGUMENT = ("Promise", "Readonly", "Partial", "Required", "Awaited")


class Functions(Names):
    def body(self, block: Node) -> None:
        """The statements of a function or a file."""
        raise NotImplementedError

    def _arrow_function(self, node: Node) -> ir.Expr:
        name, self.next_name = self.next_name, ""
        own = node.child_by_field_name("name")
        return self.function(node, text(own) if own else name or "<lambda>")

    _function_expression = _generator_function = _arrow_function

    def function(
        self, node: Node, name: str, kind: Kind | None = None, prelude: Callable[[], None] | None = None
    ) -> ir.Define:
        """Outside a class, only a function that uses `this` is given its receiver."""
        is_arrow = node.type == "arrow_function"
        kind = kind or (Kind.METHOD if not is_arrow and uses(node, "this", b"this") else Kind.FUNCTION)
        span, body = node.byte_range, field(node, "body")
        with self.defining(span, name, kind) as function:
            function.private = True
            if kind is not Kind.FUNCTION:
                self.parameter(ir.Parameter((span[0], span[0]), "this"))
            self.parameters(node, keeps_arguments=not is_arrow and uses(node, "identifier", b"arguments"))
            if node.type in FUNCTIONS and (own := node.child_by_field_name("name")) and kind is Kind.FUNCTION:
                self.name_itself(text(own), body)
            function.returns = self.annotation(node.child_by_field_name("return_type"))
            if prelude:
                prelude()
            if body.type == "statement_block":
                self.body(body)
            else:
                self.write_return(body.byte_range, self.expression(body))
        return ir.Define(span, function)

    def name_itself(self, name: str, body: Node) -> None:
        """A function expression's own name is visible only inside it."""
        function, span = self.scope.function, (body.start_byte, body.start_byte)
        if name.encode() in (body.text or b"") and self.scope.holder(name) is not self.scope:
            self.emit(ir.Assign(span, self.scope.declare(name, span), ir.Define(span, function)))

    def parameters(self, node: Node, keeps_arguments: bool) -> None:
        listed = [each for each in parameters_of(node) if _pattern(each).type != "this"]
        for name in (name for each in listed if _pattern(each).type != "identifier" for name in bound_names(each)):
            self.scope.declare(name, node.byte_range, whole_function=True)
        follows = text(_pattern(listed[1])) if len(listed) > 1 else ""
        given = [self.receive(each, "req" if each == listed[0] and follows in _RESPONSES else "") for each in listed]
        if listed and text(_pattern(listed[0])) in _ERRORS and node.parent and node.parent.type == "arguments":
            span = listed[0].byte_range
            self.emit(ir.Assign(span, given[0], self.caught(span)))
        if keeps_arguments:
            span = (node.start_byte, node.start_byte)
            rest = ir.Element(self.parameter(ir.Parameter(span, "arguments", "*")), spread="*")
            if given:
                self.emit(ir.Assign(span, rest.value, ir.Collection(span, "list", (*map(ir.Element, given), rest))))

    def receive(self, node: Node, name_of_pattern: str) -> ir.Local:
        pattern, default = _pattern(node), node.child_by_field_name("value") or node.child_by_field_name("right")
        spread: ir.Spread = "*" if pattern.type == "rest_pattern" else ""
        pattern = parts(pattern)[0] if spread else pattern
        span, is_plain = pattern.byte_range, pattern.type == "identifier"
        name = text(pattern) if is_plain else name_of_pattern or "{" + ", ".join(bound_names(pattern)) + "}"
        parameter = ir.Parameter(span, name, spread, annotation=self.annotation(node.child_by_field_name("type")))
        if marks := [self.expression(part) for part in parts(node) if part.type == "decorator"]:
            parameter.annotation = building.tuple_of(span, filter(None, [parameter.annotation, *marks]))
        variable = self.parameter(parameter)
        value = self.expression(default) if default else None
        if isinstance(value, ir.Constant):
            parameter.default = value
        elif value and not (isinstance(value, ir.Collection) and not value.elements):
            self.emit(ir.Assign(span, variable, building.binary(span, "??", variable, value)))
        if not is_plain:
            self.emit(self.assign(span, pattern, variable))
        return variable

    def annotation(self, node: Node | None) -> ir.Expr | None:
        """Only classes and libraries' types say anything: nothing checks that a `number` is one."""
        if node is None:
            return None
        span, kind, inner = node.byte_range, node.type, parts(node)
        if kind in ("type_identifier", "identifier"):
            self.scope.mentions.add(text(node))
            return ir.Local(span, text(node))
        if kind in ("nested_type_identifier", "nested_identifier") and (owner := self.annotation(inner[0])):
            return self.attribute(span, owner, text(inner[-1]))
        if kind == "generic_type":
            return self.annotation(parts(inner[1])[0] if text(inner[0]) in _SAME_AS_ARGUMENT else inner[0])
        if kind == "array_type" and (element := self.annotation(inner[0])):
            return ir.Item(span, building.builtin(span, "list"), element)
        if kind in ("type_annotation", "union_type", "intersection_type", "parenthesized_type"):
            options = list(filter(None, map(self.annotation, inner)))
            return building.either(span, options) if options else None
        return None

    def setter(self, name: str, span: Span, target: str) -> None:
        """Makes the name a function that adds its argument to what a variable may hold."""
        scope, variable = self.scope, self.scope.use(name, span)
        with self.defining((span[1], span[1]), name, Kind.FUNCTION) as function:
            function.private = True
            value, held = self.parameter(ir.Parameter(span, "%value")), self.scope.rebind(target, span)
            self.emit(ir.Assign(span, held, building.either(span, [held, value])))
        self.closures.declare(scope, variable.name)
        self.closures.define(scope, variable.name, function)
        self.emit(ir.Assign(span, variable, ir.Define(span, function)))


def _pattern(parameter: Node) -> Node:
    return parameter.child_by_field_name("pattern") or parameter.child_by_field_name("left") or parameter
