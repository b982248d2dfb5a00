"""Lowers a JSP page to the servlet that a container would make of it."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import parts, text
from vulnagent.languages.java.jsp import EACH, PRINT, Chain, Page
from vulnagent.languages.java.outline import TYPES, Outline, name_of
from vulnagent.languages.java.repositories import Repositories

_NOWHERE = (0, 0)
_ALWAYS_IMPORTED = ("java.lang.*", "javax.servlet.*", "javax.servlet.http.*", "javax.servlet.jsp.*")
_IMPLICIT = {
    "out": ("response", "getWriter"),
    "session": ("request", "getSession"),
    "application": ("request", "getServletContext"),
}
_MAPS = {
    "param": ("request", "getParameter"),
    "paramValues": ("request", "getParameterValues"),
    "header": ("request", "getHeader"),
    "requestScope": ("request", "getAttribute"),
    "sessionScope": ("session", "getAttribute"),
    "applicationScope": ("application", "getAttribute"),
}
"""Those of the expression language, and the calls that they stand for."""
_MODELS = ("org.springframework.ui.Model", "org.springframework.web.servlet.ModelAndView")
"""What these hold is copied to the request before a page is shown."""


class Pages(Repositories):
    def __init__(self, source: SourceFile, page: Page) -> None:
        super().__init__(source)
        self._page = page

    def file(self, root: Node) -> None:
        for name in (*_ALWAYS_IMPORTED, *self._page.imports):
            self.import_named(name.removesuffix(".*").split("."), _NOWHERE, is_wildcard=name.endswith("*"))
        servlet = Outline("<page>", root, None)
        self.classes = {servlet.name: servlet}
        definition = self.define_class(servlet)
        assert servlet.function
        servlet.function.bases = (self.type_named(["javax", "servlet", "http", "HttpServlet"], _NOWHERE),)
        self.emit(ir.Assign(_NOWHERE, self.scope.declare(servlet.name, _NOWHERE), definition))

    def generated(self, outline: Outline) -> Iterator[tuple[str, ir.Expr]]:
        yield from super().generated(outline)
        if outline.node.type == "program":
            with self.method(outline.node.byte_range, "service") as function:
                self._declare_implicit_objects()
                for node in parts(outline.node):
                    if node.type != "method_declaration" and node.type not in TYPES:
                        self.statement(node)
            yield "service", ir.Define(function.span, function)

    def _declare_implicit_objects(self) -> None:
        for name in ("request", "response"):
            self.parameter(ir.Parameter(_NOWHERE, name))
        if content_type := self._page.content_type:
            self.emit(self._call(_NOWHERE, "response", "setContentType", ir.Constant(_NOWHERE, content_type)))
        values: dict[str, ir.Expr] = {name: self._call(_NOWHERE, *call) for name, call in _IMPLICIT.items()}
        values["pageContext"] = building.call(
            _NOWHERE, self.type_named(["javax", "servlet", "jsp", "PageContext"], _NOWHERE)
        )
        for name, value in values.items():
            self.emit(ir.Assign(_NOWHERE, self.scope.declare(name, _NOWHERE), value))

    def _call(self, span: Span, receiver: str, method: str, *arguments: ir.Expr) -> ir.Expr:
        return building.call(span, self.attribute(span, self.scope.use(receiver, span), method), *arguments)

    def _method_invocation(self, node: Node) -> ir.Expr:
        if name_of(node) == PRINT:
            return self._call((node.start_byte, node.end_byte + 1), "out", "print", *self.arguments(node))
        return super()._method_invocation(node)

    def _identifier(self, node: Node) -> ir.Expr:
        if text(node).startswith(PRINT) and (chain := self._page.printed.get(node.start_byte)):
            span = node.start_byte, node.end_byte + 1
            return self._call(span, "out", "print", self._value_of(chain, span))
        return super()._identifier(node)

    def _value_of(self, chain: Chain, span: Span) -> ir.Expr:
        if chain[0] == "pageContext":
            value: ir.Expr = self.scope.use("pageContext", span)
            steps = chain[1:]
        elif chain[0] in _MAPS and len(chain) > 1:
            value, steps = self._call(span, *_MAPS[chain[0]], ir.Constant(span, chain[1])), chain[2:]
        else:
            holders: list[ir.Expr] = [self.scope.use("request", span), self.scope.use("session", span)]
            holders += (self.type_named(model.split("."), span) for model in _MODELS)
            name = ir.Constant(span, chain[0])
            found = [building.call(span, self.attribute(span, holder, "getAttribute"), name) for holder in holders]
            value, steps = building.either(span, found), chain[1:]
        for step in steps:
            getter = self.attribute(span, value, f"get{step[0].upper()}{step[1:]}")
            value = ir.Operation(span, ir.Op.EACH, (value,)) if step == EACH else building.call(span, getter)
        return value
