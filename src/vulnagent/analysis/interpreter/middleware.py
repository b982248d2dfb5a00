"""What stands before a handler where functions, and not decorators, put it there."""

from __future__ import annotations

from collections.abc import Container, Iterable

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import calls, containers
from vulnagent.analysis.values import GUARDS, NOTHING, WRAPPED, Instance, Value, captured_key, constant, join, union

PREFIX = "#prefix"
"""On a router: the start of its routes' paths. GUARDS holds what runs before each of them."""


def links(given: Iterable[Value]) -> list[Value]:
    """What may be a function among a call's arguments, and in the lists among them."""
    listed = (each for value in given for each in (value.items() if containers.is_a(value, "list") else [value]))
    return [link for link in listed if not (link.constants or containers.is_a(link, "dict"))]


def takes_at_most(link: Value, count: int) -> bool:
    """A hook with a parameter more than the others is one for errors."""
    function = calls.definition_of(link)
    return function is None or len(function.parameters) <= count + (function.kind is ir.Kind.METHOD)


def unwrapped(handler: Value) -> Value:
    """The closure that `require_login(view)` gives is `view`, with a guard around it."""
    wrapper = calls.definition_of(handler)
    if wrapper is None or wrapper.parent is None or WRAPPED in handler.fields:
        return handler
    given = (handler.fields.get(captured_key(parameter.name), NOTHING) for parameter in wrapper.parent.parameters)
    inside = [value for value in given if (found := calls.definition_of(value)) and found.kind is not ir.Kind.CLASS]
    return calls.guarded(handler, unwrapped(inside[0]), Value((wrapper,))) if len(inside) == 1 else handler


def lasting(value: Value, assigned: Container[str]) -> Value:
    """The objects that a handler is bound to serve every request, so what is assigned to them is shared state."""
    kept = {key: field for key, field in value.fields.items() if key not in assigned or calls.definition_of(field)}
    atoms = (Instance(atom.cls, False) if type(atom) is Instance else atom for atom in value.atoms)
    return Value(
        tuple(dict.fromkeys(atoms)),
        fields={key: lasting(field, assigned) for key, field in kept.items()},
        site=value.site,
    )


def with_note(known: Value | None, name: str, added: Value) -> Value:
    """A router's guards add up, and so do the parts of its prefix. Any other note replaces the one before."""
    if f"#{name}" == GUARDS:
        return join(known or NOTHING, Value(union(added.items() or [added]).atoms))
    if f"#{name}" == PREFIX and known and known.strings and added.strings:
        return constant(known.strings[0].rstrip("/") + added.strings[0])
    return added
