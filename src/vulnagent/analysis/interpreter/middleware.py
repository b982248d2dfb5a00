"""What stands before a handler where functions, and not decorators, put it there."""

from __future__ import annotations

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import calls
from vulnagent.analysis.values import GUARDS, NOTHING, WRAPPED, Value, captured_key, constant, join, union

PREFIX = "#prefix"
"""On a router: the start of its routes' paths. GUARDS holds what runs before each of them."""


def unwrapped(handler: Value) -> Value:
    """The closure that `require_login(view)` gives is `view`, with a guard around it."""
    wrapper = calls.definition_of(handler)
    if wrapper is None or wrapper.parent is None or WRAPPED in handler.fields:
        return handler
    given = (handler.fields.get(captured_key(parameter.name), NOTHING) for parameter in wrapper.parent.parameters)
    inside = [value for value in given if (found := calls.definition_of(value)) and found.kind is not ir.Kind.CLASS]
    return calls.guarded(handler, unwrapped(inside[0]), Value((wrapper,))) if len(inside) == 1 else handler


def with_note(known: Value | None, name: str, added: Value) -> Value:
    """A router's guards add up, and so do the parts of its prefix. Any other note replaces the one before."""
    if f"#{name}" == GUARDS:
        return join(known or NOTHING, Value(union(added.items() or [added]).atoms))
    if f"#{name}" == PREFIX and known and known.strings and added.strings:
        return constant(known.strings[0].rstrip("/") + added.strings[0])
    return added
