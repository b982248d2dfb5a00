"""Stores a value in a place that is already evaluated once, as arrays that are values and references need."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import containers, members, variables
from vulnagent.analysis.values import LENGTH, Value

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame


def assign(frame: Frame, place: ir.Expr | None, value: Value, node: ir.Expr) -> None:
    if isinstance(place, ir.Local):
        variables.write(frame, place.name, value)
    elif isinstance(place, ir.Attribute):
        members.set_attribute(frame, frame.evaluate(place.base), place.base, place.name, value, node)
    elif isinstance(place, ir.Item):
        members.set_item(frame, frame.evaluate(place.base), place.base, frame.evaluate(place.key), value, node)


def with_item(frame: Frame, array: Value, key: Value, value: Value) -> Value:
    """A new array, of which no alias of the old one hears. An unset variable becomes an empty one first."""
    if array.constants:
        array = Value((frame.builtin("list"),))
    keeps_order = key.constants and all(type(n) is int and 0 <= n < (array.length or 0) for n in key.constants)
    fields = array.fields if keeps_order else {k: field for k, field in array.fields.items() if k != LENGTH}
    return containers.put(Value(array.atoms, array.taints, fields), key, value)
