"""Members, calls and `new`."""

from __future__ import annotations

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.php.operators import Operators
from vulnagent.languages.php.parsing import NAMES, plain_text

RECEIVER, OWN_CLASS = "$this", "static"


class Calls(Operators):
    def arguments(self, call: Node) -> tuple[ir.Argument, ...]:
        found, listed = [], child(call, "arguments")
        for argument in (each for each in (parts(listed) if listed else ()) if parts(each)):
            name, value = argument.child_by_field_name("name"), parts(argument)[-1]
            if value.type == "variadic_unpacking":
                found.append(ir.Argument(self.expression(parts(value)[0]), spread="*"))
            elif name is None:
                found.append(ir.Argument(self.key(value)))
            else:
                self.scope.mentions.add(text(name))
                found.append(ir.Argument(self.key(value), text(name)))
        return tuple(found)

    def call(self, node: Node, callee: ir.Expr) -> ir.Expr:
        listed = child(node, "arguments")
        if listed and child(listed, "variadic_placeholder"):  # `f(...)` is the function itself
            return callee
        return ir.Call(self.span(node), callee, self.arguments(node))

    def member(self, span: Span, base: ir.Expr, name: Node, sigil: str) -> ir.Expr:
        if written := text(name) if name.type == "name" else plain_text(name):
            return self.attribute(span, base, sigil + written)
        computed = building.concatenation(span, [ir.Constant(span, sigil), self.expression(name)])
        return self.construct(span, "<member>", base, computed)

    def class_in(self, node: Node) -> ir.Expr:
        span, written = self.span(node), text(node)
        if written.lower() == "static" and self.scope.holder(OWN_CLASS):
            return self.scope.use(OWN_CLASS, span)
        if node.type in (*NAMES, "relative_scope"):
            return self.class_named(span, "self" if written.lower() == "parent" else written)
        return self.expression(node)

    def _member_access_expression(self, node: Node) -> ir.Expr:
        return self.member(self.span(node), self.expression(field(node, "object")), field(node, "name"), "$")

    def _member_call_expression(self, node: Node) -> ir.Expr:
        receiver = self.expression(field(node, "object"))
        return self.call(node, self.member(self.span(node), receiver, field(node, "name"), ""))

    _nullsafe_member_access_expression = _member_access_expression
    _nullsafe_member_call_expression = _member_call_expression

    def _scoped_property_access_expression(self, node: Node) -> ir.Expr:
        scope = field(node, "scope")
        owner = self.class_named(self.span(scope), "self") if scope.type == "relative_scope" else self.class_in(scope)
        return self.attribute(self.span(node), owner, text(field(node, "name")))

    def _class_constant_access_expression(self, node: Node) -> ir.Expr:
        """`C::class` is a text, but it is nearly always handed on to be called or made."""
        owner, name = self.class_in(parts(node)[0]), text(node.children[-1])
        if name.lower() == "class":
            return owner
        if self.scope.function.kind is ir.Kind.CLASS and self.scope.holder(name) is self.scope:
            return self.scope.use(name, self.span(node))
        return self.attribute(self.span(node), owner, name)

    def _scoped_call_expression(self, node: Node) -> ir.Expr:
        span, scope = self.span(node), field(node, "scope")
        own = next(filter(self.scope.holder, (RECEIVER, OWN_CLASS)), None) if self.classes else None
        if text(scope).lower() == "parent" and own:
            owner: ir.Expr = self.construct(span, "<parent>")
        elif scope.type == "relative_scope" and own:
            owner = self.scope.use(own, span)
        else:
            owner = self.class_in(scope)
        return self.call(node, self.member(span, owner, field(node, "name"), ""))

    def _object_creation_expression(self, node: Node) -> ir.Expr:
        named = parts(node)[0]
        cls = self.class_in(named)
        if named.type == "anonymous_class":
            return ir.Call(self.span(node), cls, self.arguments(named))
        return self.call(node, cls if named.type in NAMES else self.construct(cls.span, "<class>", cls))
