"""Lists and maps. A constant key or index is tracked on its own; the rest share one element."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.taint import SECRETS, Taints
from vulnagent.analysis.values import (
    ANY,
    KEYS,
    LENGTH,
    MOST_FIELDS,
    NOTHING,
    UNKNOWN,
    Const,
    Fields,
    Value,
    constant,
    join,
    union,
    unknown,
)
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

EACH = "each"
"""Opens the path step of an element that a loop takes."""


def type_of(frame: Frame, kind: str) -> Api:
    return frame.builtin("dict" if kind == "map" else kind)


def is_a(value: Value, *kinds: str) -> bool:
    for atom in value.atoms:  # noqa: SIM110  (it is called too often to make a generator)
        if type(atom) is Api and atom.is_a(kinds):
            return True
    return False


def is_mutable(value: Value) -> bool:
    return is_a(value, "list", "dict") and not is_a(value, "tuple")


def is_element(step: Hashable) -> bool:
    return type(step) is tuple and step[:1] == (EACH,)


def parts_of(taints: Taints, step: Hashable) -> Taints:
    return taints and tuple([taint.derived(step) for taint in taints if taint.kind not in SECRETS])


def sequence(frame: Frame, kind: str, elements: Sequence[Value], node: ir.Expr) -> Value:
    empty = Value((type_of(frame, kind),), identity=node)
    return empty if kind == "map" else holding(empty, elements)


def holding(container: Value, elements: Sequence[Value]) -> Value:
    if len(elements) > MOST_FIELDS:
        return container.with_fields({ANY: union(elements).nestable()})
    fields: Fields = {(index,): element.nestable() for index, element in enumerate(elements)}
    fields[LENGTH] = constant(len(elements))
    return container.with_fields(fields)


def in_order(container: Value) -> list[Value] | None:
    """The elements, if we know them all."""
    length = container.length
    if length is None or ANY in container.fields:
        return None
    return [container.fields.get((index,), UNKNOWN) for index in range(length)]


def get(container: Value, key: Value, node: ir.Expr) -> Value:
    """NOTHING if we know of no such element."""
    fields, keys = container.fields, key.constants
    if keys is None:
        return join(union(container.items()), _unlisted(container, node.span))
    found = fields.get(ANY, NOTHING).derived(keys[0] if len(keys) == 1 else node.span)
    for each in keys:
        if isinstance(each, int) and each < 0:
            if container.length is None:
                return fields.get((each,)) or get(container, UNKNOWN, node)
            each += container.length
        found = join(found, fields.get((each,)) or _unlisted(container, each))
    return found


def _unlisted(container: Value, step: Hashable) -> Value:
    taints = parts_of(container.taints, step)
    if taints and ANY in container.fields:
        return Value(container.fields[ANY].atoms, taints)
    return unknown(taints) if taints else NOTHING


def keys_of(container: Value, node: ir.Expr) -> Value:
    listed = (constant(key[0]) for key in container.fields if type(key) is tuple and key)
    found = union([*listed, container.fields.get(KEYS, NOTHING), _unlisted(container, (EACH, KEYS, node.span))])
    return join(found, UNKNOWN) if ANY in container.fields or not found.atoms else found


def values_of(container: Value, node: ir.Expr) -> Value:
    step, listed = (EACH, node.span), union(container.items())
    found = join(listed if listed.fields else listed.derived(step), _unlisted(container, step))
    return found if found.atoms else UNKNOWN


def element(container: Value, node: ir.Expr) -> Value:
    """What a loop over it takes."""
    if (texts := container.strings) and container.constants and sum(map(len, texts)) <= MOST_FIELDS:
        return Value(tuple(Const(c, "") for c in dict.fromkeys("".join(texts))) or UNKNOWN.atoms)
    return keys_of(container, node) if is_a(container, "dict") else values_of(container, node)


def put(container: Value, key: Value, value: Value) -> Value:
    keys = key.constants
    if keys and len(keys) == 1 and not (isinstance(keys[0], int) and keys[0] < 0):
        return container.with_field((keys[0],), value)
    if key.tainted:
        container = _add(container, KEYS, key)
    return _add(container, ANY, value)


def _add(container: Value, key: Hashable, value: Value) -> Value:
    old = container.fields.get(key, NOTHING)
    return container if (new := join(old, value)) is old else container.with_field(key, new)


def append(container: Value, value: Value) -> Value:
    elements = in_order(container)
    if elements is not None:
        return holding(container, [*elements, value])
    lengths = container.fields.get(LENGTH, UNKNOWN).constants or []
    longer = union(constant(length + 1) for length in lengths if isinstance(length, int))
    return _add(container, ANY, value).with_field(LENGTH, longer) if lengths else _add(container, ANY, value)


def extend(container: Value, other: Value, node: ir.Expr) -> Value:
    elements, more = in_order(container), in_order(other)
    if elements is not None and more is not None:
        return holding(container, elements + more)
    extended = _add(container, ANY, element(other, node))
    return extended.with_field(LENGTH, UNKNOWN) if LENGTH in extended.fields else extended


def update(container: Value, other: Value) -> Value:
    for key, field in other.fields.items():
        if key in (ANY, KEYS):
            container = _add(container, key, field)
        elif type(key) is tuple:
            container = container.with_field(key, field)
    if other.taints:
        return join(container, Value(container.atoms, other.taints, identity=container.identity))
    return container if is_a(other, "dict") else _add(container, ANY, UNKNOWN)


def shuffled(container: Value) -> Value:
    """The same elements, in an order that we do not know."""
    if container.length is None and not any(type(key) is tuple and key for key in container.fields):
        return container
    kept = {key: field for key, field in container.fields.items() if type(key) is not tuple and key != LENGTH}
    return container.with_fields({**kept, ANY: union(container.items())} if container.items() else kept)
