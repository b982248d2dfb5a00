"""Tells what a value is used for, from the names that it is given and passed under."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from vulnagent.agents import clues
from vulnagent.analysis import ir, names
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site

_CALLERS_UP = 2
_MOST_STATEMENTS = 12


class Use(NamedTuple):
    words: tuple[str, ...]
    site: Site
    is_harmless: bool = False
    """A library file says that what is passed here protects nothing."""


class Trail(NamedTuple):
    """A statement that holds the value."""

    steps: list[ir.Expr]
    """The expressions from the statement down to the value."""
    is_returned: bool


def of(analysis: Analysis, site: Site, hops: int = _CALLERS_UP) -> Iterator[Use]:
    """Nearest first: the statement itself, those that read what it assigns, the function, and its callers."""
    function = site.function
    calls = dict(analysis.calls(function))
    found = list(islice(trails(site), _MOST_STATEMENTS))
    for outer, inner in (pair for trail in found for pair in pairwise(trail.steps)):
        here = Site(function, outer.span)
        yield from (Use(names.words(name.replace("ETag", "etag")), here) for name in _names_given(outer, inner))
        if outer in calls and calls[outer].has_role("harmless"):
            yield Use((), here, is_harmless=True)
    # A class says what its own methods make, but not what they fetch from elsewhere.
    yield Use(names.words(function.qualified_name if hops == _CALLERS_UP else function.name), site)
    if hops and any(trail.is_returned for trail in found):
        for call in _calls_of(analysis, function):
            yield from of(analysis, call, hops - 1)


def trails(site: Site) -> Iterator[Trail]:
    """Follows a call's result through the variables of its function."""
    carriers: set[str] = set()
    for block in site.function.blocks:
        for root in ir.roots(block):
            if steps := _steps_down(root, site, carriers):
                yield Trail(steps, isinstance(block.exit, ir.Return) and root is block.exit.value)
                targets = (step.target for step in steps if isinstance(step, ir.Assign))
                carriers.update(target.name for target in targets if isinstance(target, ir.Local))


def words_of_arguments(site: Site) -> set[str]:
    """The words in the names of what a call is given."""
    calls = (node for node in ir.expressions(site.function) if isinstance(node, ir.Call) and node.span == site.span)
    nodes = (node for call in calls for argument in call.arguments for node in ir.walk(argument.value))
    return {word for node in nodes if not isinstance(node, ir.Item) for word in names.words(clues.name_of(node))}


def _calls_of(analysis: Analysis, function: ir.Function) -> Iterator[Site]:
    for caller in analysis.callers.get(function, ()):
        for node, call in dict(analysis.calls(caller)).items():
            if any(callee.function is function for callee in call.callees):
                yield Site(caller, node.span)


def _steps_down(expr: ir.Expr, site: Site, carriers: set[str]) -> list[ir.Expr]:
    """Empty if the expression does not hold the value."""
    is_origin = isinstance(expr, ir.Call) and expr.span == site.span
    if is_origin or (isinstance(expr, ir.Local) and expr.name in carriers):
        return [expr]
    overwrites = isinstance(expr, ir.Assign) and isinstance(expr.target, ir.Local)
    for child in ir.children(expr)[:1] if overwrites else ir.children(expr):
        if rest := _steps_down(child, site, carriers):
            return [expr, *rest]
    return []


def _names_given(outer: ir.Expr, inner: ir.Expr) -> Iterator[str]:
    """The names under which an expression takes one of its parts."""
    match outer:
        case ir.Assign():
            yield from _spelled(outer.target)
        case ir.Item() if inner is outer.key:
            yield from _spelled(outer.base)
        case ir.Collection():
            keys = (element.key for element in outer.elements if element.value is inner and element.key)
            yield from (name for key in keys for name in _spelled(key))
        case ir.Operation(op=ir.Op.EQUAL):
            yield from (name for operand in outer.operands if operand is not inner for name in _spelled(operand))
        case ir.Call() if inner is not outer.callee:
            yield from _spelled(outer.callee)
            yield from (argument.name for argument in outer.arguments if argument.value is inner and argument.name)
        case ir.Call(callee=ir.Attribute(name="update")):  # what is hashed says what the hash is for
            yield from (name for argument in outer.arguments for name in _spelled(argument.value))


def _spelled(expr: ir.Expr) -> Iterator[str]:
    """The parts of a name such as `a.b["c"]`, last first."""
    if isinstance(expr, ir.Item):
        yield from _spelled(expr.key)
    elif name := clues.name_of(expr) or clues.text_of(expr):
        yield name
    if isinstance(expr, ir.Item | ir.Attribute):
        yield from _spelled(expr.base)
