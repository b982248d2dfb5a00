"""Chooses among the functions that a call may mean."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.summary import Arguments
from vulnagent.analysis.values import Atom, Const, Instance, Text, Value, join
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame


def chosen(frame: Frame, targets: list[Atom], arguments: Arguments) -> list[Atom]:
    """All that fit best, and of those only the ones with a body, if any has one."""
    functions = [t for t in targets if type(t) is ir.Function and t.kind is not ir.Kind.CLASS]
    kept = functions
    if frame.dialect.overloads and len(functions) > 1:
        fits = {function: _fit(frame, function, arguments) for function in functions}
        best = {f.name: max(fit for other, fit in fits.items() if other.name == f.name) for f in functions}
        kept = [function for function in functions if fits[function] == best[function.name]]
    kept = [function for function in kept if not function.abstract] or kept[:1]
    return [target for target in targets if target in kept or target not in functions]


def with_inherited(frame: Frame, found: Value, ancestors: list[ir.Function], name: str) -> Value:
    """A method hides only those of its ancestors that take the same types."""
    for ancestor in (ancestor for ancestor in ancestors if name in ancestor.variables):
        hidden = {_signature(atom) for atom in found.atoms if type(atom) is ir.Function}
        inherited = frame.solver.member_of(ancestor, name, frame.summary).atoms
        found = join(
            found, Value(tuple(a for a in inherited if type(a) is ir.Function and _signature(a) not in hidden))
        )
    return found


def _written(function: ir.Function) -> tuple[ir.Parameter, ...]:
    return function.parameters[function.kind is ir.Kind.METHOD :]


def _signature(function: ir.Function) -> tuple[str, ...]:
    return tuple(getattr(parameter.annotation, "name", "") for parameter in _written(function))


def _fit(frame: Frame, function: ir.Function, arguments: Arguments) -> tuple[bool, int, bool]:
    parameters, given = _written(function), len(arguments.positional) + len(arguments.keywords)
    fixed = [parameter for parameter in parameters if not parameter.spread]
    is_open = len(fixed) < len(parameters)
    matches = 0
    for parameter, value in zip(fixed, arguments.positional, strict=False):
        declared = frame.solver.declarations.types(function, parameter.annotation) if parameter.annotation else []
        types = {each for atom in value.atoms for each in _types(frame, atom)}
        own = {each for atom in value.atoms for each in _types(frame, atom)[:1]}
        matches += sum(any(not each.isdisjoint(option.atoms) for option in declared) for each in (types, own))
    return given == len(fixed) or (is_open and given > len(fixed)), matches, not is_open


def _types(frame: Frame, atom: Atom) -> tuple[Atom, ...]:
    if type(atom) is Const:
        return frame.builtin(type(atom.value).__name__).lineage
    if type(atom) is Text:
        return frame.builtin("str").lineage
    if type(atom) is Instance:
        return frame.solver.classes.lineage(atom.cls)
    return atom.lineage if type(atom) is Api else ()
