"""Tells what a value is used for, from the names that it is given and passed under."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from vulnagent.analysis import ir, names
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site

HARMLESS_CALL = "<harmless>"
_CALLERS_UP = 2
_MOST_STATEMENTS = 12


class Use(NamedTuple):
    words: tuple[str, ...]
    site: Site


def of(analysis: Analysis, site: Site, hops: int = _CALLERS_UP) -> Iterator[Use]:
    """Nearest first: the statement itself, those that read what it assigns, and the function's callers."""
    function = site.function
    statements = [
        (root, isinstance(block.exit, ir.Return) and root is block.exit.value)
        for block in function.blocks
        for root in ir.roots(block)
    ]
    calls = dict(analysis.calls(function))
    carriers: set[str] = set()
    returned, followed = False, 0
    for root, is_result in statements:
        chain = _chain(root, site, carriers)
        if chain is None or (followed := followed + 1) > _MOST_STATEMENTS:
            continue
        returned |= is_result
        for outer, inner in itertools.pairwise(chain):
            here = Site(function, outer.span)
            yield from (Use(names.words(name.replace("ETag", "etag")), here) for name in _names(outer, inner))
            if outer in calls and calls[outer].has_role("harmless"):
                yield Use((HARMLESS_CALL,), here)
            if isinstance(outer, ir.Assign) and isinstance(outer.target, ir.Local):
                carriers.add(outer.target.name)
    yield Use(names.words(function.qualified_name), site)
    for caller in analysis.callers.get(function, ()) if returned and hops else ():
        for node, call in dict(analysis.calls(caller)).items():
            if any(callee.function is function for callee in call.callees):
                yield from of(analysis, Site(caller, node.span), hops - 1)


def _chain(expr: ir.Expr, site: Site, carriers: set[str]) -> list[ir.Expr] | None:
    """The expressions from this one down to the value, if it holds it."""
    if (expr.span == site.span and isinstance(expr, ir.Call)) or (isinstance(expr, ir.Local) and expr.name in carriers):
        return [expr]
    for child in ir.children(expr):
        if not (isinstance(expr, ir.Assign) and child is expr.target and isinstance(child, ir.Local)):
            if rest := _chain(child, site, carriers):
                return [expr, *rest]
    return None


def _names(outer: ir.Expr, inner: ir.Expr) -> Iterator[str]:
    if isinstance(outer, ir.Assign):
        yield from _spelled(outer.target)
    elif isinstance(outer, ir.Item) and inner is outer.key:
        yield from _spelled(outer.base)
    elif isinstance(outer, ir.Collection):
        yield from (name for e in outer.elements if e.value is inner and e.key for name in _spelled(e.key))
    elif isinstance(outer, ir.Operation) and outer.op is ir.Op.EQUAL:
        yield from (name for operand in outer.operands if operand is not inner for name in _spelled(operand))
    elif isinstance(outer, ir.Call):
        yield from _spelled(outer.callee) if inner is not outer.callee else ()
        yield from (a.name for a in outer.arguments if a.value is inner and a.name)


def _spelled(expr: ir.Expr) -> Iterator[str]:
    if isinstance(expr, ir.Item):
        yield from _spelled(expr.key)
    if isinstance(expr, ir.Local | ir.Attribute):
        yield expr.name
    if isinstance(expr, ir.Item | ir.Attribute):
        yield from _spelled(expr.base)
    if isinstance(expr, ir.Constant) and isinstance(expr.value, str):
        yield expr.value[:80]


def inputs(function: Function, site: Site) -> set[str]:
    """The words in the names of what a call is given."""
    call = next((n for n in ir.expressions(function) if n.span == site.span and isinstance(n, ir.Call)), None)
    nodes = [node for argument in (call.arguments if call else ()) for node in ir.walk(argument.value)]
    return {word for node in nodes for word in names.words(getattr(node, "name", ""))}
