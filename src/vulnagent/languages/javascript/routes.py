"""Next.js routes a request by where a file lies and what it exports. This makes the calls that would register them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.entries import HTTP_METHODS
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.javascript.calls import Calls

_API = re.compile(r"(?:^|/)pages(/api/.*?)(?:/index)?\.\w+$")
_PAGE = re.compile(r"(?:^|/)pages(/.*)\.\w+$")
_APP = re.compile(r"(?:^|/)app((?:/.*)?)/(route|page)\.\w+$")
_MIDDLEWARE = re.compile(r"(?:^|/)(middleware|proxy)\.[jt]s$")
_PROPS = "getServerSideProps"
_GROUP = re.compile(r"/\([^/]*\)")


def register(lowering: Calls, statements: list[Node], exported: Mapping[str, Span]) -> None:
    directive = (statements[0].text or b"")[1:11] if statements else b""
    for kind, path, name in _handlers(lowering.module, exported, directive):
        span = exported[name]
        handler = _page(lowering, span) if (kind, name) == ("page", _PROPS) else ir.Local(span, name)
        registrar = lowering.attribute(span, lowering.imported(span, "next"), f"<{kind}>")
        path_, method = ir.Constant(span, _GROUP.sub("", path) or "/"), ir.Constant(span, name)
        lowering.emit(building.call(span, registrar, path_, handler, method))


def _page(lowering: Calls, span: Span) -> ir.Expr:
    """A function that fetches a page's props, and renders it with them."""
    with lowering.defining((span[0], span[0]), "<page>", ir.Kind.FUNCTION) as page:
        page.private = True
        context = lowering.parameter(ir.Parameter(span, "context"))
        fetched = building.call(span, ir.Local(span, _PROPS), context)
        lowering.emit(building.call(span, ir.Local(span, "default"), ir.Attribute(span, fetched, "props")))
    return ir.Define(span, page)


def _handlers(module: ir.Module, exported: Mapping[str, Span], directive: bytes) -> Iterator[tuple[str, str, str]]:
    api, page, app, middleware = (place.search(module.path) for place in (_API, _PAGE, _APP, _MIDDLEWARE))
    for name in exported:
        if directive == b"use server":
            yield "action", "", name
        elif api and name in ("default", "module.exports"):
            yield "api", api[1], name
        elif page and name == _PROPS:
            yield "props", page[1], name
            if "default" in exported:
                yield "page", page[1], name
        elif app and name in (HTTP_METHODS if app[2] == "route" else ("default",)):
            yield app[2], app[1], name
        elif middleware and name in (middleware[1], "default") and "next/server" in module.dependencies:
            yield "middleware", "", name
