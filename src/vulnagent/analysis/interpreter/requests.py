"""Calls a handler as its framework would, with a request."""

from __future__ import annotations

import re
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, names, text
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.interpreter import calls, declarations, guards, members, sharing
from vulnagent.analysis.interpreter.state import Unreachable, checked
from vulnagent.analysis.summary import Arguments
from vulnagent.analysis.taint import Site, Taint, Trace
from vulnagent.analysis.values import NOTHING, PROVIDER, RECEIVER, UNKNOWN, Instance, Value, constant, join, unknown
from vulnagent.knowledge.api import Api
from vulnagent.knowledge.schema import Style

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

_DEEPEST_INJECTION = 4
_PARSING = {"args", "kwargs", "arguments", "parse", "parser", "validate", "body", "input", "params", "schema"}
_CONVERTED = (
    r"<(?:int|float|uuid|slug):{0}>|[<{{]{0}:(?:int|float|uuid|\\d\+|\[0-9\]\+)[>}}]|\?P<{0}>(?:\\d|\[0-9\])[+{{]"
    r"|{{{0}<(?:\\d|\[0-9\])\+>"
)


def send(frame: Frame, entry: Entry) -> None:
    """`frame` is an empty one in the handler's module."""
    handler, style = entry.handler, frame.solver.knowledge.styles[entry.style]
    node = ir.Expr((handler.span[0], handler.span[0]))
    receiver = (
        Value((Instance(entry.cls, False),), identity=node)
        if entry.cls and RECEIVER not in entry.value.fields
        else None
    )
    for dependency in entry.dependencies:
        _provide(frame, entry, style, Value((dependency,)), node, depth=1)
    arguments = _arguments(frame, entry, style, handler, node, depth=0)
    # If the decorators hide the handler from us, we call it directly.
    for callee in (entry.value, Value((handler,), fields=entry.value.fields if handler in entry.value.atoms else {})):
        with suppress(Unreachable):
            calls.call(frame, members.bound(callee, receiver) if receiver else callee, arguments, node)
        if any(summary.function is handler for summary in frame.summary.reach()):
            break


def _arguments(frame: Frame, entry: Entry, style: Style, function: ir.Function, node: ir.Expr, depth: int) -> Arguments:
    solver, arguments = frame.solver, Arguments()
    parameters = function.parameters[function.kind in (ir.Kind.METHOD, ir.Kind.CLASS_METHOD) :]
    for kind, parameter in zip(style.leading, parameters, strict=False):
        is_input = kind == "input"
        value = _input(frame, style, function, parameter) if is_input else Value((solver.knowledge.api(kind),))
        arguments.positional.append(value)
    for parameter in parameters[len(arguments.positional) :]:
        types = solver.declarations.types(function, parameter.annotation) if parameter.annotation else []
        default = solver.declarations.evaluate(function, parameter.default) if parameter.default else NOTHING
        site, position = Site(function, parameter.span), parameters.index(parameter) - len(style.leading)
        apis = [atom for option in types for atom in option.atoms if isinstance(atom, Api)]
        is_marked = any(api.is_a(style.marks) for api in apis)
        if provider := next((v.fields[PROVIDER] for v in (default, *types) if PROVIDER in v.fields), None):
            provided = _provide(
                frame, entry, style, types[0] if provider is UNKNOWN and types else provider, node, depth + 1
            )
            value = declarations.typed(frame, provided, types)
        elif not is_marked and any(_is_supplied(api) or api.is_a(style.supplied) for api in apis):
            value = declarations.instance(frame, types)
        elif not is_marked and not _is_input(frame, entry, style, parameter):
            continue
        elif is_converted(entry.path, parameter.name, position):
            value = text.numeric(_input(frame, style, function, parameter), site)
        else:
            value = _input(frame, style, function, parameter)
            groups = _groups(entry.path, parameter.name, position)
            if groups and parameter.spread == "*" and not position:
                arguments.positional += (_captured(value.derived(n), each, entry) for n, each in enumerate(groups, 1))
                continue
            if parameter.spread == "**" and _groups(entry.path, parameter.name, 0):
                continue  # no group has a name
            value = _captured(value, groups[0], entry) if groups and not parameter.spread else value
            value = declarations.narrow(frame, value, [*types, default.with_atoms(())], site)
        if parameter.spread == "*":
            arguments.more = value
        elif parameter.spread == "**":
            arguments.mapping = value
        else:
            arguments.keywords[parameter.name] = value
    return arguments


def is_converted(path: str, name: str, position: int = sys.maxsize) -> bool:
    """Whether the route lets only a number or the like through for this parameter."""
    unnamed = re.findall(r"\((?!\?)([^()]*)\)", path)
    named = re.search(_CONVERTED.format(re.escape(name.lstrip(sharing.SIGIL))), path)
    return bool(named) or unnamed[position:][:1] in ([r"\d+"], ["[0-9]+"])


def _groups(path: str, name: str, position: int) -> list[str]:
    """The part of a route's pattern that captures this parameter, and those after it if they go by position."""
    if named := re.search(rf"\(\?P<{re.escape(name)}>([^()]*)\)", path):
        return [named[1]]
    is_flat = not re.search(r"\(\?|\([^)]*\(|\\\(", path)
    return re.findall(r"\(([^()]*)\)", path)[position:] if is_flat else []


def _captured(value: Value, group: str, entry: Entry) -> Value:
    return checked(value, guards.matches(value, constant(group), "fullmatch", 0, entry.site)[1])


def _is_supplied(api: Api) -> bool:
    """Whether the framework passes an object of its own for a parameter of this type."""
    return api.carries_input or api.name.endswith(("Response", "BackgroundTasks", "Session"))


def _is_input(frame: Frame, entry: Entry, style: Style, parameter: ir.Parameter) -> bool:
    if style.others == "none" or entry.hook:
        return False
    if not entry.registered:  # it may be a helper that is only handed the request
        return not (
            entry.cls or parameter.default or parameter.spread or frame.solver.program.is_mentioned(entry.handler)
        )
    if style.others == "input" or re.search(rf"\b{parameter.name}\b", entry.path):
        return True
    if "user" in names.words(parameter.name)[-1:] or (parameter.default and "…" not in entry.path):
        return False
    # It is not in the part of the path that we know. A decorator may fill it in, with input or with an object.
    decorators = [guard for guard in entry.guards if not (isinstance(guard, Api) and guard.known)]
    parses = any(_PARSING.intersection(names.words(guard.name)) for guard in decorators if isinstance(guard, Api))
    is_wrapped = entry.handler not in entry.value.atoms  # then the wrapper's own arguments come first
    return not decorators or parses or names.is_numeric(parameter.name) or (is_wrapped and "…" in entry.path)


def _input(frame: Frame, style: Style, function: ir.Function, parameter: ir.Parameter) -> Value:
    site = Site(function, parameter.span)
    trace = Trace(site, f"`{parameter.name}` comes from the request")
    marks = frozenset(["structured"] if style.structured else [])
    value = unknown((Taint("remote", site, marks=marks, trace=trace),))
    return members.named(frame, value, parameter.name, ir.Expr(parameter.span))


def _provide(frame: Frame, entry: Entry, style: Style, provider: Value, node: ir.Expr, depth: int) -> Value:
    """Runs a dependency, whose own parameters the framework fills in as it does a handler's."""
    entry.guards = tuple(dict.fromkeys((*entry.guards, *provider.atoms)))
    function = calls.definition_of(provider)
    arguments = Arguments()
    if function and depth <= _DEEPEST_INJECTION:
        constructor = (
            f for f in function.module.functions if f.parent is function and f.name == frame.linker.constructor
        )
        arguments = _arguments(frame, entry, style, next(constructor, function), node, depth)
    try:
        provided = members.enter(frame, calls.call(frame, provider, arguments, node), node)
    except Unreachable:
        return UNKNOWN
    if function and {"user", "identity", "principal", "account"}.intersection(names.words(function.name)):
        trace = Trace(Site(function, function.span), f"`{function.name}` gives the caller's identity")
        kept = tuple(taint for taint in provided.taints if taint.kind != "remote")
        provided = join(provided.with_taints(kept), unknown((Taint("identity", function, trace=trace),)))
    return provided
