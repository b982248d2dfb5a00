"""What a declared type says about a value."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir, text
from vulnagent.analysis.classes import is_class
from vulnagent.analysis.interpreter import containers
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import ANY, OPAQUE, UNKNOWN, Atom, Const, Instance, Value, union
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

_MOST_SUBCLASSES = 6


def options(frame: Frame, annotation: ir.Expr) -> list[Value]:
    """The types and markers that an annotation names. `frame` has the module's names in scope."""
    if isinstance(annotation, ir.Operation) or isinstance(annotation, ir.Collection):
        return [option for child in ir.children(annotation) for option in options(frame, child)]
    if isinstance(annotation, ir.Item):
        head = frame.evaluate(annotation.base)
        if containers.is_a(head, "typing.Union"):
            return options(frame, annotation.key)
        if containers.is_a(head, "list", "set", "tuple"):
            return [head.with_field(ANY, instance(frame, options(frame, annotation.key)))]
        return [head]
    value = frame.evaluate(annotation)
    return containers.in_order(value) or [value]  # an alias of several


def instance(frame: Frame, types: list[Value]) -> Value:
    """Any value of one of the types."""
    atoms: list[Atom] = []
    for atom in (atom for option in types for atom in option.atoms):
        if isinstance(atom, ir.Function) and is_class(atom):
            subclasses = frame.solver.classes.subclasses(atom)
            atoms += (Instance(c, False) for c in (atom, *(subclasses if len(subclasses) <= _MOST_SUBCLASSES else ())))
        elif isinstance(atom, Api) and atom.known and not atom.name.startswith("typing."):
            atoms.append(atom)
    elements = union(option.fields[ANY] for option in types if ANY in option.fields)
    return Value(tuple(dict.fromkeys(atoms)), fields={ANY: elements} if elements.atoms else {}) if atoms else UNKNOWN


def of_field(frame: Frame, cls: ir.Function, name: str) -> list[Value] | None:
    for ancestor in frame.solver.classes.own(cls):
        if name in ancestor.declared:
            return frame.solver.declared(ancestor, ancestor.declared[name])
    return None


def typed(frame: Frame, value: Value, types: list[Value]) -> Value:
    """A value of no known type takes the declared one."""
    if OPAQUE not in value.atoms or (declared := instance(frame, types)) is UNKNOWN:
        return value
    atoms = (*(atom for atom in value.atoms if atom != OPAQUE and atom not in declared.atoms), *declared.atoms)
    return Value(atoms, value.taints, {**declared.fields, **value.fields}, value.identity, value.implies)


def narrow(frame: Frame, value: Value, types: list[Value], site: Site) -> Value:
    """For a value that a framework has checked against its declared type."""
    if value.taints:
        atoms = [a for option in types for a in option.fields.get(ANY, option).atoms if type(a) is not Const]
        if any(_is_harmless(frame, atom) for atom in atoms) and frame.builtin("str") not in atoms:
            return text.numeric(value, site)
        if frame.builtin("str") in atoms:
            value = value.with_taints(tuple(t._replace(marks=t.marks - {"structured"}) for t in value.taints))
    return typed(frame, value, types)


def _is_harmless(frame: Frame, atom: Atom) -> bool:
    apis = frame.solver.classes.libraries(atom) if isinstance(atom, ir.Function) else [atom]
    return any("all" in row.sanitises for api in apis if isinstance(api, Api) for row in api.calls)
