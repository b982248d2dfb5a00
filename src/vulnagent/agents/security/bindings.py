"""The places where a function gives a name to a value: variables, fields, keys and keywords."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import Value, constant


class Binding(NamedTuple):
    name: str
    value: Value
    site: Site
    form: str
    """`variable`, `field`, `key`, `entry` of a literal map, or `keyword`."""
    owner: Value | None = None
    """The object that is written to, or whose method is called."""


def of(analysis: Analysis, function: Function) -> Iterator[Binding]:
    """Only in code that can run."""
    for summary in analysis.summaries.get(function, ()):
        for node, stored in summary.stores.items():
            target, site = node.target, Site(function, node.span)
            if isinstance(target, ir.Local | ir.Attribute):
                form = "variable" if isinstance(target, ir.Local) else "field"
                yield Binding(target.name, stored.value, site, form, stored.owner)
            elif isinstance(target, ir.Item) and (key := _text(target.key)):
                yield Binding(key, stored.value, site, "key", stored.owner)
            yield from _in_literal(function, node.value)
        for call_node, call in summary.calls.items():
            for callee in call.callees[:1]:
                parameters = callee.function.parameters[call.arguments.receiver is not None :]
                for parameter, value in zip(parameters, call.arguments.positional, strict=False):
                    yield Binding(parameter.name, value, Site(function, call_node.span), "keyword")
            for argument in call_node.arguments if isinstance(call_node, ir.Call) else ():
                if argument.name and (given := call.arguments.keywords.get(argument.name)):
                    start = argument.value.span[0] - len(argument.name) - 1
                    yield Binding(
                        argument.name,
                        given,
                        Site(function, (start, argument.value.span[1])),
                        "keyword",
                        call.arguments.receiver,
                    )
                yield from _in_literal(function, argument.value)


def _in_literal(function: Function, expr: ir.Expr) -> Iterator[Binding]:
    for element in expr.elements if isinstance(expr, ir.Collection) else ():
        if element.key and (key := _text(element.key)) and isinstance(element.value, ir.Constant):
            value = constant(element.value.value, Site(function, element.value.span))
            yield Binding(key, value, Site(function, (element.key.span[0], element.value.span[1])), "entry")
        yield from _in_literal(function, element.value)


def _text(expr: ir.Expr) -> str | None:
    return expr.value if isinstance(expr, ir.Constant) and isinstance(expr.value, str) else None
