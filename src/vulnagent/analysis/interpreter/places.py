"""Stores a value in a place that is already evaluated once, as arrays that are values and references need."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import containers, members, variables
from vulnagent.analysis.taint import merge
from vulnagent.analysis.values import ANY, LENGTH, UNKNOWN, Value, constant, join

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

_SOME = join(constant(1), constant(2))
"""As a length: it is not known, and is not zero."""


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
    if key.strings and len(key.atoms) == 1 and (rest := array.fields.get(ANY)) and rest.taints and not rest.fields:
        # As in `$row["text"] = escape($row["text"])`: what may be under any key is no longer under this one.
        array = Value(array.atoms, merge(array.taints, rest.taints), {**array.fields, ANY: rest.with_taints(())})
    keeps_order = key.constants and all(type(n) is int and 0 <= n < (array.length or 0) for n in key.constants)
    fields = array.fields if keeps_order else {k: field for k, field in array.fields.items() if k != LENGTH}
    is_unset = key.constants and value is UNKNOWN
    if LENGTH in array.fields and not (keeps_order or is_unset):  # so that an empty list of errors shows what passed
        fields[LENGTH] = _SOME
    return containers.put(Value(array.atoms, array.taints, fields), key, value)
