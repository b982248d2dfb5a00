"""Works out which values an alert is about."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.probe import Prober
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import Text
from vulnagent.core.source import Span
from vulnagent.knowledge.api import Api

_BUILT_AS_TEXT = frozenset({"sql-injection"})
_BUILT_BY_CALLS = frozenset({"path-traversal"})
REPORTED_WHERE_BUILT = _BUILT_AS_TEXT | _BUILT_BY_CALLS | {"xss"}
"""Scanners report these where the text is put together, as well as where it is used."""
_JOINERS = ("path.join", "path.resolve", "paths.get", "path.of")


class Place(NamedTuple):
    site: Site
    rules: frozenset[str]
    operands: Sequence[ir.Expr]
    """What must not be input."""


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def functions_at(alert: Site) -> list[ir.Function]:
    """Its own, then those that are written inside it, such as a callback."""
    first, last = alert.span
    inner = (each for each in alert.function.module.functions if first <= each.span[0] < last and each.parent)
    return list(dict.fromkeys([alert.function, *inner]))


def is_import(alert: Site) -> bool:
    """Whether the alert's line only imports something."""
    module = alert.function.module
    imports = (node for each in module.imports.values() for node in ir.walk(each))
    here = [node for node in ir.expressions(alert.function) if overlap(node.span, alert.span)]
    is_bare = all(isinstance(node, ir.Import | ir.Attribute | ir.Assign | ir.Local) for node in here)
    return is_bare and any(isinstance(n, ir.Import) and overlap(n.span, alert.span) for n in (*imports, *here))


def places(prober: Prober, alert: Site, rules: frozenset[str], *, in_doubt: bool = False) -> list[Place]:
    """Empty if the alert may be about something that no library file describes, unless asked `in_doubt`."""
    function, start = alert.function, alert.span[0]
    nodes = [node for node in dict.fromkeys(ir.expressions(function)) if overlap(node.span, alert.span)]
    sinks = {node: place for node in nodes if (place := _sink(prober, alert, node, rules))}
    inner = {part for node in sinks for part in ir.walk(node)}
    others = (node for node in nodes if isinstance(node, ir.Call) and node not in inner)
    if (
        in_doubt
        or any(node.span[0] <= start for node in sinks)
        or (sinks and all(any(api.known for api in _apis(prober, function, node)) for node in others))
    ):
        return list(sinks.values())
    if rules & _BUILT_BY_CALLS and (joins := [node for node in nodes if _joins(prober, alert, node)]):
        return [Place(Site(function, node.span), rules & _BUILT_BY_CALLS, [node]) for node in joins]
    texts = _texts(prober, alert, nodes) if rules & _BUILT_AS_TEXT else ()
    return [Place(Site(function, node.span), rules & _BUILT_AS_TEXT, [node]) for node in texts]


def _apis(prober: Prober, function: ir.Function, node: ir.Expr) -> list[Api]:
    if function.module.typed and isinstance(node, ir.Call):
        return [prober.prelude(function).member(node.callee.module)] if isinstance(node.callee, ir.Import) else []
    dead = (sink.callee for sink in prober.run(function).summary.sinks if sink.site.span == node.span)
    called = [api for record in prober.records(function, node) for api in record.apis]
    return called or [prober.knowledge(function).api(name) for name in dead if isinstance(node, ir.Call)]


def _joins(prober: Prober, alert: Site, node: ir.Expr) -> bool:
    """Whether it is a call around the alert that only makes a path of its arguments."""
    if alert.function.module.typed or not (isinstance(node, ir.Call) and node.span[0] <= alert.span[0]):
        return False
    apis = _apis(prober, alert.function, node)
    return bool(apis) and all(api.known and api.name.lower().endswith(_JOINERS) for api in apis)


def _sink(prober: Prober, alert: Site, node: ir.Expr, rules: frozenset[str]) -> Place | None:
    function = alert.function
    rows = [row for api in _apis(prober, function, node) for row in api.calls if rules & row.sink.keys()]
    if not rows:
        return None
    fitting = [row for record in prober.records(function, node) for row in record.rows if row in rows] or rows
    names = rules.intersection(name for row in fitting for name in row.sink)
    heads = {re.split(r"[#\[]", each)[0] for row in rows for name in rules for each in row.sink.get(name, ())}
    if not isinstance(node, ir.Call):
        written = [node.value, *ir.children(node.target)[1:]] if isinstance(node, ir.Assign) else [node]
        return None if "self" in heads else Place(Site(function, node.span), names, written)
    operands = [operand for head in sorted(heads) for operand in _operands(node, head)]
    operands += (each.value for each in node.arguments if each.value.span[0] <= alert.span[0] < each.value.span[1])
    return Place(Site(function, node.span), names, list(dict.fromkeys(operands))) if operands else None


def _operands(call: ir.Call, head: str) -> Iterator[ir.Expr]:
    """The arguments that a row's operand can stand for."""
    if head == "self":
        yield getattr(call.callee, "base", call.callee)
        return
    position, names = 0, head.removesuffix("+").split("|")
    first = int(names[0]) if names[0].isdigit() else None
    is_given = any(each.name in names for each in call.arguments) or (
        first is not None and first < sum(not (each.name or each.spread) for each in call.arguments)
    )
    is_shifted = False
    for argument in call.arguments:
        is_shifted |= argument.spread == "*"
        if argument.spread == "**":
            fits = not is_given
        elif argument.name:
            fits = argument.name in names or head == "**"
        else:
            fits = first is not None and (is_shifted or position == first or (position > first and head[-1] == "+"))
            position += 1
        if fits or head == "*":
            yield argument.value


def _texts(prober: Prober, alert: Site, nodes: Sequence[ir.Expr]) -> list[ir.Expr]:
    """The whole of each text that is put together around a literal at the alert."""
    probe, start = prober.run(alert.function), alert.span[0]
    parents = {child: node for node in ir.expressions(alert.function) for child in ir.children(node)}

    def builds_on(parent: ir.Expr, child: ir.Expr) -> bool:
        if isinstance(parent, ir.Call):
            return child is parent.callee or any(type(atom) is Text for atom in probe.value(parent).atoms)
        return isinstance(parent, ir.Operation | ir.Attribute | ir.Choice)

    def is_meant(text: ir.Expr) -> bool:
        is_statement = text not in parents or isinstance(parents[text], ir.Assign)
        return not isinstance(text, ir.Constant) and (is_statement or text.span[0] <= start)

    found: dict[ir.Expr, None] = {}
    for node in nodes:
        if isinstance(node, ir.Constant) and isinstance(node.value, str):
            while (parent := parents.get(node)) and builds_on(parent, node):
                node = parent
            found[node] = None
    return list(filter(is_meant, found))
