"""One run of a function: from its arguments to its finished summary."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.classes import is_class
from vulnagent.analysis.interpreter import declarations, members, sharing
from vulnagent.analysis.ir import Kind
from vulnagent.analysis.substitution import abstract
from vulnagent.analysis.summary import Slot
from vulnagent.analysis.taint import INPUT, Position, Site, Taint, Trace
from vulnagent.analysis.values import ANY, UNKNOWN, Instance, Value, join, unknown

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame


def run(frame: Frame, arguments: Sequence[Value] | None, shared: tuple[str, ...] = ()) -> None:
    """The arguments are those of the parameters, then the captured variables, then the shared. None means any."""
    function = frame.function
    if arguments is None:
        values = [_any_argument(frame, index) for index in range(len(function.parameters))]
        values += [frame.solver.captured(function, name) for name in function.captures]
        values = [value.with_identity(Position(index, ())) for index, value in enumerate(values)]
    else:
        values = [abstract(value, Position(index, ())) for index, value in enumerate(arguments)]
    for index, parameter in enumerate(function.parameters):
        values[index] = _described(frame, parameter, values[index], is_guess=arguments is None)
    names = [*(parameter.name for parameter in function.parameters), *function.captures, *shared]
    for index, (name, value) in enumerate(zip(names, values, strict=True)):
        frame.state.variables[name] = frame.state.variables[_shadow(index)] = value
    if sharing.is_page(function):
        sharing.start_page(frame)
    frame.run()
    _conclude(frame, values)
    if arguments is None and frame.dialect.struct_literals and frame.solver.threats.exposes(function):
        _hand_out(frame, frame.summary.result)


def _shadow(index: int) -> str:
    """A variable that follows writes to an argument, even if the parameter's name is given to something else."""
    return f"%argument {index}"


def _any_argument(frame: Frame, index: int) -> Value:
    solver, function = frame.solver, frame.function
    parameter, cls = function.parameters[index], function.parent
    if index == 0 and cls and function.kind in (Kind.METHOD, Kind.PROPERTY, Kind.CLASS_METHOD):
        if cls.kind is not Kind.CLASS:  # it belongs to whatever object it is called on
            return UNKNOWN
        return Value((cls if function.kind is Kind.CLASS_METHOD else Instance(solver.classes.whole(cls), False),))
    value = join(UNKNOWN, solver.declarations.evaluate(function, parameter.default)) if parameter.default else UNKNOWN
    if solver.threats.exposes(function) and not _is_filled_by_methods(frame, parameter):
        site = Site(function, parameter.span)
        trace = Trace(site, f"`{parameter.name}` comes from the library's caller")
        value = join(value, unknown((Taint("library", site, trace=trace),)))
    return value


def _is_filled_by_methods(frame: Frame, parameter: ir.Parameter) -> bool:
    """The caller's input enters an object of the library's own class through that class's constructor and setters."""
    if not (parameter.annotation and frame.dialect.static_types) or frame.dialect.embeds:
        return False
    types = frame.solver.declarations.types(frame.function, parameter.annotation)
    return any(is_class(atom) for option in types[:1] for atom in option.atoms)


def _described(frame: Frame, parameter: ir.Parameter, value: Value, is_guess: bool) -> Value:
    """With what the parameter's declared type and its name say."""
    if parameter.annotation and is_guess and value.taints and frame.dialect.static_types and not parameter.spread:
        value = declarations.cast(frame, value, parameter.annotation, Site(frame.function, parameter.span))
    elif parameter.annotation and declarations.is_open(frame, value) and not parameter.spread:
        value = declarations.typed(frame, value, frame.solver.declarations.types(frame.function, parameter.annotation))
    if is_guess or any(taint.kind in INPUT for taint in value.taints):
        return members.named(frame, value, parameter.name, ir.Expr(parameter.span))
    return value


def _hand_out(frame: Frame, result: Value) -> None:
    """Where any function can be a constructor, a library's caller goes on to call the methods of what it returns."""
    made = result.fields.get((0,), result)
    for cls in (atom.cls for atom in made.atoms if type(atom) is Instance and atom.exact):
        for name, field in made.fields.items():
            if field.tainted and isinstance(name, str):
                frame.share(Slot(cls, name), field)


def _conclude(frame: Frame, given: list[Value]) -> None:
    summary, function = frame.summary, frame.function
    if frame.yielded.atoms:
        summary.result = Value((frame.builtin("generator"),), fields={ANY: frame.yielded.nestable()})
    elif function.returns and declarations.is_open(frame, summary.result):
        types = frame.solver.declarations.types(function, function.returns)
        summary.result = declarations.typed(frame, summary.result, types)
    summary.variables = (frame.exit or frame.state).variables
    if frame.exit:
        # A generator's caller goes on at a `yield`, before the checks that follow it.
        summary.facts = frame.facts_at_yield if frame.yielded.atoms else frame.exit.facts
        for index, before in enumerate(given):
            after = summary.variables[_shadow(index)]
            if after.fields is not before.fields or len(after.taints) > len(before.taints):
                summary.changed[index] = after
    if function.kind is Kind.CLASS or (function.kind is Kind.MODULE and not given):
        summary.variables = {name: value.detached() for name, value in summary.variables.items()}
