"""Dispatches a call, binds its arguments, and applies the callee's summary."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.budget import steps_to_pass
from vulnagent.analysis.interpreter import (
    containers,
    declarations,
    instances,
    library,
    members,
    overloads,
    places,
    sharing,
    trusted,
    variables,
    web,
)
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.substitution import Substitution
from vulnagent.analysis.summary import Arguments, Summary
from vulnagent.analysis.taint import ALL, Label, merge
from vulnagent.analysis.values import (
    ANY,
    GUARDS,
    KEYS,
    NOTHING,
    RECEIVER,
    UNKNOWN,
    WRAPPED,
    Atom,
    Const,
    Instance,
    Value,
    captured_key,
    constant,
    default_key,
    join,
)
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame
    from vulnagent.analysis.solver import Found

_Places = dict[int, ir.Expr | None]
"""Where each parameter's value was read from."""

_WITH_RECEIVER = (ir.Kind.METHOD, ir.Kind.CLASS_METHOD, ir.Kind.PROPERTY)

PARTIAL = "partial"
"""The atom of a function with some arguments filled in; its fields are those of `Arguments`."""


class Unbound(NamedTuple):
    """A library's constructor, called with the instance as its first argument."""

    api: Api


def definition_of(value: Value) -> ir.Function | None:
    """The function or class that a value is, under all its decorators."""
    atoms = value.fields.get(WRAPPED, value).atoms
    return next((atom for atom in atoms if type(atom) is ir.Function), None)


def unpack(frame: Frame, arguments: Arguments, value: Value, spread: ir.Spread, node: ir.Expr) -> None:
    if spread == "**":
        known = {k[0]: f for k, f in value.fields.items() if type(k) is tuple and k and isinstance(k[0], str)}
        arguments.keywords |= known
        if value.taints or ANY in value.fields or not containers.is_a(value, "dict"):
            rest = value.with_fields({key: value.fields[key] for key in (ANY, KEYS) if key in value.fields})
            arguments.mapping = join(arguments.mapping or NOTHING, rest)
    elif (elements := containers.in_order(value)) is not None and not arguments.more:
        arguments.positional += elements
    else:
        arguments.more = join(arguments.more or NOTHING, members.each(frame, value, node))


def call(frame: Frame, callee: Value, arguments: Arguments, node: ir.Expr) -> Value:
    # A method that was read from some input, and called later, works on that input.
    receiver = callee.fields.get(RECEIVER) or (callee if callee.taints and type(callee.atoms[0]) is Api else None)
    if receiver is not arguments.receiver:
        arguments = arguments.on(receiver)
    # A setting may be a list or a function, and is called only if it is the latter.
    uncallable = frame.builtin("list") if callee.fields and callee.items() else None
    targets = [atom for atom in callee.atoms if type(atom) is not Const and atom is not uncallable]
    targets = targets or list(UNKNOWN.atoms)
    if len(targets) > 1:
        targets = overloads.chosen(frame, targets, arguments)
    if len(targets) == 1:
        return _call(frame, targets[0], callee, arguments, node)
    return frame.either(partial(_call, frame, target, callee, arguments, node) for target in targets)


def _call(frame: Frame, target: Atom, callee: Value, arguments: Arguments, node: ir.Expr) -> Value:
    result = _dispatch(frame, target, callee, arguments, node)
    if frame.solver.trust is not None and (named := target.name if type(target) is Api else definition_of(callee)):
        is_sure = type(target) is Api or len(callee.atoms) == 1
        for mark in frame.solver.trust.of(named) if is_sure else ():
            result = trusted.apply(frame, mark, arguments, result, node)
    return result


def _dispatch(frame: Frame, target: Atom, callee: Value, arguments: Arguments, node: ir.Expr) -> Value:
    if type(target) is Api:
        return library.call(frame, target, arguments, node)
    if type(target) is ir.Function:
        if target.kind is ir.Kind.CLASS:
            return instances.construct(frame, target, callee, replace(arguments, receiver=None), node)
        return invoke(frame, target, callee, arguments, node)
    if type(target) is web.Decorator:
        return web.decorate(frame, target, callee, arguments, node)
    if type(target) is Unbound:
        return library.call(frame, target.api, replace(arguments, positional=arguments.positional[1:]), node)
    if type(target) is Instance and (method := instances.protocol(frame, target.cls, callee, "call", node)):
        return call(frame, method, arguments, node)
    if target == PARTIAL and "function" in callee.fields:
        given = containers.in_order(callee.fields.get("positional", UNKNOWN)) or []
        filled = Arguments(given + arguments.positional, more=arguments.more, mapping=arguments.mapping)
        unpack(frame, filled, callee.fields.get("keywords", UNKNOWN), "**", node)
        filled.keywords |= arguments.keywords
        return call(frame, callee.fields["function"], filled, node)
    return library.call(frame, frame.solver.knowledge.untyped, replace(arguments, receiver=callee), node)


def decorate(frame: Frame, decorator: Value, arguments: Arguments, node: ir.Expr) -> Value:
    """A decorator that we cannot see into is taken to leave the definition as it is."""
    plain = arguments.positional[0]
    try:
        result = call(frame, decorator, arguments, node)
    except Unreachable:
        result = plain
    definition = definition_of(plain)
    callable_atoms = tuple(atom for atom in result.atoms if type(atom) in (ir.Function, Instance))
    if definition is None or not callable_atoms or definition.kind is ir.Kind.CLASS:
        result, callable_atoms = plain, plain.atoms
    return guarded(result.with_atoms(callable_atoms), plain, decorator)


def guarded(result: Value, plain: Value, guard: Value) -> Value:
    """Remembers, on a decorated function, the definition inside it and the decorators around it."""
    applied = tuple(atom for atom in guard.atoms if type(atom) in (Api, ir.Function, Instance))
    guards = join(plain.fields.get(GUARDS, NOTHING), Value(applied))
    notes = {WRAPPED: plain.fields.get(WRAPPED, Value(plain.atoms)), GUARDS: guards}
    return result.with_fields({**result.fields, **notes})


def invoke(frame: Frame, function: ir.Function, closure: Value, arguments: Arguments, node: ir.Expr) -> Value:
    solver = frame.solver
    if function.abstract:
        result = library.call(frame, solver.knowledge.untyped.member(function.name), arguments, node)
        types = solver.declarations.types(function, function.returns) if function.returns else []
        return declarations.typed(frame, result, types)
    actuals, read_from = _bind(frame, function, closure, arguments, node)
    for name in function.captures:
        key = captured_key(name)
        captured = (arguments.receiver and arguments.receiver.fields.get(key)) or closure.fields.get(key)
        actuals.append(captured or solver.captured(function, name))
    solver.budget.spend(steps_to_pass(actuals))
    if frame.dialect.shares_variables:
        found = sharing.summarise(frame, function, actuals)
    else:
        found = solver.summarise(function, actuals)
    if found is None:
        # Stored text is everywhere, and the project's own code is what cleans it.
        result = library.call(frame, solver.knowledge.untyped, arguments, node)
        label = Label(f"it passes through `{function.name}`, which was not followed", frame.site(node), doubts=ALL)
        if frame.dialect.shares_variables:  # there it also escapes all input for pages and statements
            label = label._replace(doubts=ALL | {"xss", "sql-injection"})
            return result.map_taints(lambda taints: tuple(taint.guessed(1).labelled(label) for taint in taints))
        return result.map_taints(lambda taints: tuple(t.labelled(label) if t.kind == "stored" else t for t in taints))
    summary = found.summary
    if not frame.dead:
        frame.summary.callees[summary] = None
        summary.callers[frame.summary] = None
        if summary not in (callees := frame.record(node, arguments).callees):
            callees.append(summary)
    return _apply(frame, found, actuals, read_from, node)


def carry_out(frame: Frame, summary: Summary, here: Substitution) -> None:
    """Does what the summary says, except to the arguments."""
    for sink, taints in summary.open_sinks.items():
        frame.reach(sink, here.taints(taints))
    for slot, value in summary.open_writes.items():
        frame.share(slot, here.value(value))
    if summary.raised.atoms:
        frame.throw(here.value(summary.raised))
    if not summary.result.atoms:
        raise Unreachable
    if summary.globals:
        sharing.take_back(frame, summary, here)


def _apply(frame: Frame, found: Found, actuals: list[Value], read_from: _Places, node: ir.Expr) -> Value:
    """Does to the caller what the summary says, and gives the result."""
    summary, function = found.summary, found.summary.function
    here = Substitution(found.arguments, frame.site(node), function)
    carry_out(frame, summary, here)
    for index, value in summary.changed.items():
        frame.solver.budget.spend(value.tainted)
        old, new = actuals[index], here.value(value)
        # A summary that was made for a vaguer argument than this one can only add to what we know.
        fields = new.fields if found.exact else join(old, new).fields
        given = {taint[:3] for taint in found.arguments[index].taints}  # a vaguer one has its fields' as its own
        new = old.with_fields(fields).with_taints(merge(old.taints, (t for t in new.taints if t[:3] not in given)))
        variables.mutate(frame, read_from.get(index), old, new)
    for index, parameter in enumerate(function.parameters if frame.dialect.copies_arrays else ()):
        if parameter.by_reference and not (left := summary.variables.get(parameter.name, UNKNOWN)).position:
            places.assign(frame, read_from.get(index), here.value(left), node)
    for name in function.rebinds.intersection(function.captures):
        if name in frame.function.variables and name in summary.variables:
            frame.state.variables[name] = here.value(summary.variables[name])
    frame.state.assume(here.facts(summary.facts))
    return here.value(summary.result)


def _bind(
    frame: Frame, function: ir.Function, closure: Value, arguments: Arguments, node: ir.Expr
) -> tuple[list[Value], _Places]:
    """A value for each parameter, and where each was read from."""
    waiting: list[tuple[int | None, Value]] = list(enumerate(arguments.positional))
    receiver = arguments.receiver
    if function.module.dialect.implicit_receiver:
        receiver = (receiver or UNKNOWN) if function.kind in _WITH_RECEIVER else None
    if receiver and function.parent and function.module.dialect.static_types:
        receiver = declarations.among(frame, receiver, function.parent)
    if receiver:
        waiting.insert(0, (None, receiver))
    keywords = dict(arguments.keywords)
    actuals: list[Value] = []
    places: _Places = {}
    for index, parameter in enumerate(function.parameters):
        if parameter.spread == "*" and _is_passed_whole(function, parameter, waiting):
            value = waiting.pop()[1]
        elif parameter.spread == "*":
            value = containers.sequence(frame, "tuple", [value for _, value in waiting], node)
            value = value.with_field(ANY, arguments.more) if arguments.more else value
            waiting = []
        elif parameter.spread == "**":
            value = Value((frame.builtin("dict"),), fields={(k,): v.nestable() for k, v in keywords.items()})
            value = containers.update(value, arguments.mapping) if arguments.mapping else value
        elif waiting and not parameter.keyword_only:
            position, value = waiting.pop(0)
            places[index] = arguments.places.get(position)
            keywords.pop(parameter.name, None)
        elif (name := parameter.name) in keywords or (name := name.removeprefix(sharing.SIGIL)) in keywords:
            value, places[index] = keywords.pop(name), arguments.places.get(name)
        else:
            value = closure.fields.get(default_key(parameter.name), NOTHING)
            if parameter.default and not value.atoms:
                value = frame.solver.declarations.evaluate(function, parameter.default)
            if arguments.more and not parameter.keyword_only:
                value = join(value, arguments.more)
            if arguments.mapping:
                value = join(join(value, UNKNOWN), containers.get(arguments.mapping, constant(parameter.name), node))
        actuals.append(value if value.atoms else UNKNOWN)
    return actuals, places


def _is_passed_whole(function: ir.Function, parameter: ir.Parameter, waiting: list[tuple[int | None, Value]]) -> bool:
    """Where the parameter's declared type is a list, a lone list takes the place of its elements."""
    is_declared = parameter.annotation is not None and function.module.dialect.annotations
    return is_declared and len(waiting) == 1 and containers.is_a(waiting[0][1], "list")
