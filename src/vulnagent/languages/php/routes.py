"""Reads what Laravel takes from the calls around a route: its middleware, its prefix and its controller."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, text
from vulnagent.languages.php.literals import Literals
from vulnagent.languages.php.parsing import chain, entries, given, plain_text

_VERBS = frozenset({"get", "post", "put", "patch", "delete", "options", "any", "match", "resource", "apiResource"})
_NUMERIC = re.compile(r"""['"]\^?(\\+d|\[0-9\])\+\$?['"]""")
_OWN_MIDDLEWARE = re.compile(rb"""(?:this->middleware|new Middleware)\(\s*\[?\s*(?:['"]|function[^{]*\{\s*)([^'"(]+)""")
"""Its name or, for a closure, the first thing that it calls."""
_GUARDS_NOTHING = re.compile(rb"\$guarded\s*=\s*(\[\s*\]|array\(\s*\))")


def registers_route(call: Node) -> bool:
    name = call.child_by_field_name("name")
    if name is None or text(name) not in _VERBS or len(given(call)) < 2:
        return False
    scope = list(chain(call))[-1].child_by_field_name("scope")
    return scope is not None and text(scope).rpartition("\\")[2] == "Route"


def arguments_of(lowering: Literals, call: Node) -> tuple[ir.Argument, ...]:
    *methods, path, handler = given(call)[: 3 if text(call.named_children[1]) == "match" else 2]
    span, options = lowering.span(call), list(_options(call))
    guards = [middleware(span, name) for key, node in options if key == "middleware" for name in _texts(node)]
    prefixes = [plain_text(node) or "" for key, node in reversed(options) if key == "prefix"]
    start = "".join(f"/{prefix.strip('/')}" for prefix in prefixes) + "/" * (plain_text(path) or "/")[:1].isalnum()
    pattern = constrained(lowering.expression(path), _numeric_parameters(call))
    whole = building.concatenation(span, [ir.Constant(span, start), pattern])
    controller = next((node for key, node in options if key == "controller"), None)
    values = (*map(lowering.expression, methods), whole, _handler(lowering, handler, controller))
    return (*map(ir.Argument, values), ir.Argument(building.tuple_of(span, guards), "guards"))


def constrained(path: ir.Expr, numeric: Iterable[str]) -> ir.Expr:
    """The path, with the parameters that must be numbers written as Symfony writes them."""
    if not (isinstance(path, ir.Constant) and isinstance(path.value, str)):
        return path
    written = path.value
    for name in numeric:
        written = written.replace(f"{{{name}}}", f"{{{name}<\\d+>}}")
    return ir.Constant(path.span, written)


def numeric_in(requirements: Node) -> Iterator[str]:
    return (plain_text(name) or "" for name, pattern in entries(requirements) if _NUMERIC.fullmatch(text(pattern)))


def _numeric_parameters(call: Node) -> Iterator[str]:
    while (outer := call.parent) and outer.type == "member_call_expression":
        call, method, operands = outer, text(field(outer, "name")), given(outer)
        if operands and (method == "whereNumber" or (method == "where" and _NUMERIC.fullmatch(text(operands[-1])))):
            yield from _texts(operands[0])
        elif operands and method == "where":
            yield from numeric_in(operands[0])


def middleware(span: Span, name: str) -> ir.Expr:
    """A guard that is known by its name alone."""
    return ir.Import(span, "Illuminate.<middleware>." + re.sub(r"\W", "_", name))


def implied_bases(span: Span, body: Node) -> tuple[list[ir.Expr], list[ir.Expr]]:
    """What a model's or a controller's body declares of it, as bases before its own and after them."""
    code = body.text or b""
    is_unguarded = _GUARDS_NOTHING.search(code) and b"$fillable" not in code
    first: list[ir.Expr] = [ir.Import(span, "Illuminate.Database.Eloquent.<unguarded>")] if is_unguarded else []
    return first, [middleware(span, name.decode(errors="replace")) for name in _OWN_MIDDLEWARE.findall(code)]


def _handler(lowering: Literals, node: Node, controller: Node | None) -> ir.Expr:
    node = next((value for key, value in entries(node) if plain_text(key) == "uses"), node)
    span, written = lowering.span(node), plain_text(node)
    if written is None:
        return lowering.expression(node)
    owner, _, method = written.partition("@")
    if controller and not method:
        return lowering.attribute(span, lowering.expression(controller), written)
    cls = lowering.controller_named(span, owner)
    return lowering.attribute(span, cls, method) if method else cls


def _options(call: Node) -> Iterator[tuple[str, Node]]:
    """Innermost first."""
    seen: set[Node] = set()
    around: Node | None = call
    while around:
        for link in (link for link in chain(around) if link not in seen):
            seen.add(link)
            name = link.child_by_field_name("name")
            for argument in given(link):
                yield text(name) if name else "", argument
                yield from ((plain_text(key) or "", value) for key, value in entries(argument))
        around = around.parent


def _texts(node: Node) -> Iterator[str]:
    for each in [value for _, value in entries(node)] or [node]:
        yield plain_text(each) or text(each).removesuffix("::class").rpartition("\\")[2]
