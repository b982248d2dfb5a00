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
_GROUP = re.compile(r"/\([^/]*\)")


def register(lowering: Calls, statements: list[Node], exported: Mapping[str, Span]) -> None:
    directive = (statements[0].text or b"")[1:11] if statements else b""
    for kind, path, name in _handlers(lowering.module.path, exported, directive):
        span = exported[name]
        registrar = lowering.attribute(span, lowering.imported(span, "next"), f"<{kind}>")
        path_, method = ir.Constant(span, _GROUP.sub("", path) or "/"), ir.Constant(span, name)
        lowering.emit(building.call(span, registrar, path_, ir.Local(span, name), method))


def _handlers(file: str, exported: Mapping[str, Span], directive: bytes) -> Iterator[tuple[str, str, str]]:
    api, page, app = _API.search(file), _PAGE.search(file), _APP.search(file)
    for name in exported:
        if directive == b"use server":
            yield "action", "", name
        elif api and name in ("default", "module.exports"):
            yield "api", api[1], name
        elif page and name == "getServerSideProps":
            yield "page", page[1], name
        elif app and name in (HTTP_METHODS if app[2] == "route" else ("default",)):
            yield app[2], app[1], name
