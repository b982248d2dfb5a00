"""Lowers functions: their parameters and results, and what `defer` and `go` put off."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import field as default

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.scope import Cleanup
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.go.assignments import Assignments
from vulnagent.languages.go.types import is_bytes, is_number, names_in

_SENTINEL = re.compile(r"(\w+\.)?[eE]rr[A-Z]\w*")
"""By convention a package's fixed errors, which are never nil."""


@dataclass
class Body:
    """The function that is being lowered."""

    results: list[tuple[Node | None, Node]] = default(default_factory=list)
    """Each one's name and type."""
    labels: dict[str, int] = default(default_factory=dict)
    not_nil: frozenset[str] = frozenset()
    """What the conditions around the present statement have shown."""


class Functions(Assignments):
    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        self.body = Body()

    def _func_literal(self, node: Node) -> ir.Expr:
        return self.function(node, "<func>", Kind.FUNCTION, private=True)

    def function(self, node: Node, name: str, kind: Kind, private: bool) -> ir.Define:
        outer, block = self.body, node.child_by_field_name("body")
        self.body = Body(list(_declared(node.child_by_field_name("result"))))
        with self.defining(node.byte_range, name, kind) as function:
            function.private, function.abstract = private, block is None
            if node.type == "method_elem":
                self.parameter(ir.Parameter(node.byte_range, "%receiver"))
            for listed in filter(None, map(node.child_by_field_name, ("receiver", "parameters"))):
                self._parameters(listed, is_exposed=not private)
            if self.body.results:
                function.returns = self.annotation(self.body.results[0][1])
            if block:
                self._body(block)
        self.body = outer
        return ir.Define(node.byte_range, function)

    def _parameters(self, listed: Node, is_exposed: bool) -> None:
        for name, kind in _declared(listed):
            span, is_variadic = (name or kind).byte_range, kind.parent and kind.parent.type.startswith("variadic")
            called = text(name) if name and text(name) != "_" else f"_%{span[0]}"
            annotation = self.annotation(kind)
            if isinstance(annotation, ir.Attribute) and text(kind) == "*http.Request" and self._is_client():
                annotation = ir.Attribute(span, annotation.base, "<outgoing>")
            declared = ir.Parameter(span, called, "*" if is_variadic else "", annotation=annotation)
            variable, element = self.parameter(declared), kind.child_by_field_name("element")
            if is_exposed and element and is_number(element) and not is_bytes(kind):
                # A library's caller can put no text in a list of numbers.
                self.emit(ir.Assign(span, variable, self.as_type(variable, element)))

    def _is_client(self) -> bool:
        """One type serves for requests in both directions. What gives back a response sends its request."""
        return any(text(kind) == "*http.Response" for _, kind in self.body.results)

    def _body(self, block: Node) -> None:
        for name, kind in self.body.results:
            if name:
                zero = self.zero(name.byte_range, kind, text(name) in self.addressed)
                self.assign_all(name.byte_range, [name], [zero], declares=True)
        self.statements(block)
        if self.scope.cleanups and not self.body.results:
            self.write_return((block.end_byte, block.end_byte), None)

    def _on_return_statement(self, node: Node) -> None:
        span, results = node.byte_range, self.body.results
        given = parts(parts(node)[0]) if parts(node) else [name for name, _ in results if name]
        if len(given) == len(results):
            values = [self._result(each, kind, len(given) > 1) for each, (_, kind) in zip(given, results, strict=True)]
        else:
            values = list(map(self.expression, given))
        self.write_return(span, building.tuple_of(span, values) if len(values) > 1 else next(iter(values), None))

    def _result(self, node: Node, kind: Node, is_one_of_several: bool) -> ir.Expr:
        """An error that cannot be nil is marked, so that a nil one tells which way the function returned."""
        span, value = node.byte_range, self.expression(node)
        if text(kind) == "error" and (text(node) in self.body.not_nil or _SENTINEL.fullmatch(text(node))):
            return building.call(span, building.builtin(span, "<failure>"), value)
        return self.as_type(value, kind) if is_one_of_several and text(kind) not in ("bool", "string") else value

    def _on_defer_statement(self, node: Node) -> None:
        """The arguments are fixed here, so only a closure, which sees later values, needs to wait."""
        call = self.expression(parts(node)[0])
        if not isinstance(call, ir.Call):
            self.emit(call)
        elif isinstance(call.callee, ir.Attribute) and call.callee.name == "Close":
            self.emit(call.callee.base)
        elif isinstance(call.callee, ir.Define) or (isinstance(call.callee, ir.Local) and not call.arguments):
            self._on_return(call.span, self._held(call))
        else:
            self._run(call.span, "<defer>", [call.callee, *(argument.value for argument in call.arguments)])

    def _on_go_statement(self, node: Node) -> None:
        """It runs at once, and again at the end if the function goes on to send on a channel."""
        call = self.expression(parts(node)[0])
        if not isinstance(call, ir.Call):
            self.emit(call)
            return
        self._run(call.span, "<go>", held := self._held(call))
        if b"<- " in self.module.source.data[node.end_byte : self.scope.function.span[1]]:
            self._on_return(call.span, held)

    def _held(self, call: ir.Call) -> list[ir.Expr]:
        return [self.hold(value) for value in (call.callee, *(argument.value for argument in call.arguments))]

    def _on_return(self, span: Span, held: list[ir.Expr]) -> None:
        self.scope.cleanups += (Cleanup(lambda: self._run(span, "<defer>", held), None, 0),)

    def _run(self, span: Span, how: str, operands: list[ir.Expr]) -> None:
        """Through the prelude, so that a call which never returns does not end this function."""
        self.scope.mentions.add(how)
        self.emit(building.call(span, building.builtin(span, how), *operands))


def _declared(listed: Node | None) -> Iterator[tuple[Node | None, Node]]:
    if listed and listed.type != "parameter_list":
        yield None, listed
    elif listed:
        for declaration in (each for each in parts(listed) if each.type.endswith("parameter_declaration")):
            names: list[Node | None] = [*names_in(declaration)]
            yield from ((name, field(declaration, "type")) for name in names or [None])
