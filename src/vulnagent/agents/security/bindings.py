"""The places where a function gives a name to a value: variables, fields, keys, keywords and defaults."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from vulnagent.agents import clues, paths
from vulnagent.analysis import ir
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import CallRecord, StoreRecord
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import Value, constant

_LOOK_UP_WITH_DEFAULT = ("get", "getenv", "setdefault")


class Form(Enum):
    VARIABLE = auto()
    FIELD = auto()
    KEY = auto()
    ENTRY = auto()
    """Of a literal map."""
    ARGUMENT = auto()
    DEFAULT = auto()
    """Of a parameter, or of a look-up."""


_FORM_OF_TARGET: dict[type[ir.Expr], Form] = {ir.Local: Form.VARIABLE, ir.Attribute: Form.FIELD, ir.Item: Form.KEY}


class Binding(NamedTuple):
    name: str
    value: Value
    site: Site
    form: Form
    owner: Value | None = None
    """The object that is written to."""


def of(analysis: Analysis, function: Function) -> Iterator[Binding]:
    """Only in code that can run."""
    for summary in analysis.summaries.get(function, ()):
        for assignment, store in summary.stores.items():
            yield from _assigned(function, assignment, store)
        for node, call in summary.calls.items():
            if call.callees:
                yield from _passed_by_position(Site(function, node.span), call)
            if isinstance(node, ir.Call):
                yield from _passed_by_name(function, node, call)


def defaults(analysis: Analysis, function: Function) -> Iterator[Binding]:
    """Literals that a name takes only when nothing else is given."""
    for parameter in function.parameters:
        if isinstance(default := parameter.default, ir.Constant):
            site = Site(function, (parameter.span[0], default.span[1]))
            yield _literal(parameter.name, default, site, Form.DEFAULT)
    for node, _ in analysis.calls(function):
        match node:
            case ir.Call(arguments=(ir.Argument(key), ir.Argument(ir.Constant() as default))):
                if paths.callee_name(node) in _LOOK_UP_WITH_DEFAULT:
                    yield _literal(clues.text_of(key), default, Site(function, node.span), Form.DEFAULT)


def _assigned(function: Function, assignment: ir.Assign, store: StoreRecord) -> Iterator[Binding]:
    if name := clues.name_of(assignment.target):
        form = _FORM_OF_TARGET[type(assignment.target)]
        yield Binding(name, store.value, Site(function, assignment.span), form, store.owner)
    if isinstance(assignment.value, ir.Collection):
        yield from _entries(function, assignment.value)


def _passed_by_position(site: Site, call: CallRecord) -> Iterator[Binding]:
    callee = call.callees[0].function
    has_receiver = callee.kind is ir.Kind.METHOD if callee.module.dialect.implicit_receiver else call.arguments.receiver
    for parameter, value in zip(callee.parameters[bool(has_receiver) :], call.arguments.positional, strict=False):
        yield Binding(parameter.name, value, site, Form.ARGUMENT)


def _passed_by_name(function: Function, node: ir.Call, call: CallRecord) -> Iterator[Binding]:
    for argument in node.arguments:
        if argument.name and (value := call.arguments.keywords.get(argument.name)):
            start, end = argument.value.span
            site = Site(function, (start - len(f"{argument.name}="), end))
            yield Binding(argument.name, value, site, Form.ARGUMENT)
        yield from _entries(function, argument.value)


def _entries(function: Function, expr: ir.Expr) -> Iterator[Binding]:
    for element in expr.elements if isinstance(expr, ir.Collection) else ():
        key, value = element.key, element.value
        if key and clues.text_of(key) and isinstance(value, ir.Constant):
            yield _literal(clues.text_of(key), value, Site(function, (key.span[0], value.span[1])), Form.ENTRY)
        yield from _entries(function, value)


def _literal(name: str, literal: ir.Constant, site: Site, form: Form) -> Binding:
    return Binding(name, constant(literal.value, Site(site.function, literal.span)), site, form)
