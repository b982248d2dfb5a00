"""Calls. A promise stands for its value, so `then` is a call of its callback with that."""

from __future__ import annotations

import re
from functools import partial

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.javascript.classes import CONSTRUCTOR, Classes
from vulnagent.languages.javascript.names import EXPORTS, alias_of
from vulnagent.languages.javascript.syntax import (
    FUNCTIONS,
    arguments_of,
    bare,
    bound_names,
    dotted,
    key_name,
    literal,
    parameters_of,
)

_RECEIVERS = ("this", "self", "that", "_this", "document", "console", "null", "undefined")
"""With one of these first, `call`, `apply` and `bind` are those of a function."""
_QUOTING_TAG = re.compile(r"(?i)(sql|html|css|gql|graphql|queryRaw|executeRaw|\$)$")
_PLAIN_TAG = re.compile(r"(?i)(String\.raw|dent|dents|oneLine)$")


class Calls(Classes):
    def imported(self, span: Span, name: str, *through: str) -> ir.Import:
        name = name.removeprefix("node:")
        self.module.dependencies.add(name)
        self.scope.mentions.add(name)
        return ir.Import(span, name, tuple(each for own in (*through, EXPORTS) for each in (alias_of(own), own)))

    def arguments(self, given: list[Node]) -> tuple[ir.Argument, ...]:
        return tuple(
            ir.Argument(self.expression(parts(each)[0]), spread="*")
            if each.type == "spread_element"
            else ir.Argument(self.key(each))
            for each in given
        )

    def helper(self, span: Span, name: str, *values: ir.Expr) -> ir.Expr:
        """A call of something in the prelude."""
        callee: ir.Expr = ir.Import(span, "builtins")
        for word in name.split("."):
            callee = self.attribute(span, callee, word)
        return building.call(span, callee, *values)

    def _call_expression(self, node: Node) -> ir.Expr:
        span, callee, given = node.byte_range, bare(field(node, "function")), arguments_of(node)
        if (template := field(node, "arguments")).type == "template_string":
            return self.tagged(span, callee, template)
        if given and (callee.type == "import" or callee.text == b"require"):
            name = literal(given[0])
            return self.imported(span, name) if name else self.helper(span, "require", self.expression(given[0]))
        if callee.type == "super":
            return ir.Call(span, ir.Attribute(span, self.expression(callee), CONSTRUCTOR), self.arguments(given))
        if callee.type != "member_expression":
            return ir.Call(span, self.expression(callee), self.arguments(given))
        owner, name = field(callee, "object"), key_name(field(callee, "property")) or ""
        if given and name in ("then", "catch", "finally"):
            return self.settled(span, self.expression(owner), name, given)
        if given and name in ("call", "apply", "bind") and dotted(given[0]) in _RECEIVERS:
            return self.with_receiver(span, owner, name, given)
        return ir.Call(span, self.attribute(callee.byte_range, self.expression(owner), name), self.arguments(given))

    def settled(self, span: Span, promise: ir.Expr, method: str, given: list[Node]) -> ir.Expr:
        callbacks = list(map(self.expression, given))
        if method == "finally":
            return self.helper(span, "<finally>", promise, callbacks[0])
        if method == "then":
            promise = self.helper(span, "<then>", promise, callbacks.pop(0))
        return (
            self.helper(span, "<catch>", promise, callbacks[0], self.caught(given[-1].byte_range))
            if callbacks
            else promise
        )

    def with_receiver(self, span: Span, owner: Node, method: str, given: list[Node]) -> ir.Expr:
        function = self.expression(owner)
        if method != "bind" and dotted(owner).rpartition(".")[2][:1].isupper():  # the constructor of a base
            function = ir.Attribute(span, function, CONSTRUCTOR)
        bound, rest = self.helper(span, "<bind>", function, self.expression(given[0])), self.arguments(given[1:])
        if method == "bind":
            return self.helper(span, "<partial>", bound, *(each.value for each in rest)) if rest else bound
        return ir.Call(
            span, bound, tuple(ir.Argument(e.value, spread="*") for e in rest) if method == "apply" else rest
        )

    def tagged(self, span: Span, tag: Node, template: Node) -> ir.Expr:
        if _PLAIN_TAG.search(name := dotted(tag)):
            return self.expression(template)
        values = [self.expression(part) for part in parts(template) if part.type == "template_substitution"]
        if _QUOTING_TAG.search(name):
            return building.in_turn(span, [*values, building.unknown(span)])
        return building.call(span, self.expression(tag), building.unknown(span), *values)

    def _new_expression(self, node: Node) -> ir.Expr:
        span, cls, given = node.byte_range, field(node, "constructor"), arguments_of(node)
        if text(cls) == "Promise" and given and given[0].type in FUNCTIONS and parameters_of(given[0]):
            return self.promised(span, given[0])
        if text(cls) == "URL" and given and dotted(given[0]).endswith("location"):  # it is taken as text
            return building.call(span, self.expression(cls), self.attribute(span, self.expression(given[0]), "href"))
        return ir.Call(span, self.expression(cls), self.arguments(given))

    def promised(self, span: Span, executor: Node) -> ir.Expr:
        """Whatever the executor, or a callback inside it, passes to its first parameter."""
        outcome, first = f"%promise {span[0]}", parameters_of(executor)[0]
        held, resolve = self.scope.declare(outcome, span), next(bound_names(first), "resolve")
        run = self.function(executor, "<lambda>", prelude=partial(self.setter, resolve, first.byte_range, outcome))
        start = ir.Assign(span, held, building.unknown(span))
        return building.in_turn(span, [start, self.helper(span, "<then>", building.unknown(span), run), held])
