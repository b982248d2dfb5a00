"""Calls of methods to which a framework or an extension gives a meaning that rows cannot state."""

from __future__ import annotations

import re

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.php import routes
from vulnagent.languages.php.calls import Calls
from vulnagent.languages.php.parsing import called, chain, entries, given, plain_text

_LEAVES_NO_TEXT = re.compile(
    r"""[|'"](integer|int|numeric|boolean|uuid|ulid|ip|ipv4|ipv6|alpha|alpha_num|alpha_dash|date)[|'"]"""
    r"""|[|'"](in|digits|digits_between|date_format|decimal):|Rule::(in|enum)\("""
)
"""Laravel's rules of validation."""
_DISPATCHES = frozenset({"dispatch", "dispatchSync", "dispatchNow", "dispatchAfterResponse"})
_PARSE_XML = frozenset({"loadXML", "XML", "simplexml_load_string", "SimpleXMLElement"})
_LOADER_OFF = re.compile(rb"libxml_(disable_entity_loader\(\s*(true|TRUE|1)?\s*\)|set_external_entity_loader\()")


class Frameworks(Calls):
    def call(self, node: Node, callee: ir.Expr) -> ir.Expr:
        span, name = self.span(node), getattr(callee, "name", "")
        if routes.registers_route(node):
            return ir.Call(span, callee, routes.arguments_of(self, node))
        call = super().call(node, callee)
        if not (isinstance(call, ir.Call) and call is not callee and call.arguments):
            return call
        if name in _PARSE_XML and _LOADER_OFF.search(self.module.source.data, self.scope.function.span[0], span[0]):
            call.arguments[0].value = self.construct(span, "<no entities>", call.arguments[0].value)
        return self._method(node, call, callee) if isinstance(callee, ir.Attribute) else call

    def _method(self, node: Node, call: ir.Call, callee: ir.Attribute) -> ir.Expr:
        span, name, operands = call.span, callee.name, given(node)
        if name == "bind_result":
            return building.in_turn(span, [self.assign(span, each, call) for each in operands])
        if name == "validate" and node.type == "member_call_expression":
            return self._validated(call, operands[0] if len(operands) > 1 else field(node, "object"), operands[-1])
        if name in _DISPATCHES and node.type == "scoped_call_expression" and self._is_job(field(node, "scope")):
            return building.call(span, self.attribute(span, ir.Call(span, callee.base, call.arguments), "handle"))
        if name == "getRepository" and text(operands[0]).endswith("::class"):
            own = self.controller_named(span, text(operands[0]).removesuffix("::class") + "Repository")
            return building.either(span, [call, self.construct(span, "<repository>", own)])
        if re.fullmatch(r"with(?!Errors)[A-Z]\w*", name) and _starts_with_view(node):
            variable = ir.Argument(ir.Constant(span, name[4].lower() + name[5:]))
            return ir.Call(span, self.attribute(span, callee.base, "with"), (variable, *call.arguments))
        return call

    def _is_job(self, cls: Node) -> bool:
        return "\\Jobs\\" in f"\\{self.qualified(text(cls))}"

    def _validated(self, call: ir.Call, request: Node, rules: Node) -> ir.Expr:
        """A field is as checked in the request as in the result."""
        span = call.span
        names = [plain_text(key) for key, rule in entries(rules) if _LEAVES_NO_TEXT.search(text(rule))]
        if not any(names) or request.type != "variable_name":
            return call
        result = self.scope.temporary(span)
        reads = (read for name in filter(None, names) for read in self._reads(span, result, request, name))
        checks = [self.construct(span, "<validation rule>", read) for read in reads]
        return building.in_turn(span, [ir.Assign(span, result, call), *checks, result])

    def _reads(self, span: Span, result: ir.Expr, request: Node, name: str) -> list[ir.Expr]:
        key, holder = ir.Constant(span, name), self.expression(request)
        methods = (building.call(span, ir.Attribute(span, holder, each), key) for each in ("input", "get", "query"))
        return [ir.Item(span, result, key), ir.Attribute(span, holder, f"${name}"), *methods]


def _starts_with_view(call: Node) -> bool:
    first = list(chain(call))[-1]
    return first.type == "member_call_expression" and called(parts(first)[0]) == "view"
