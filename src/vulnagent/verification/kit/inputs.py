"""The inputs of one attempt, as a tree of names and values, and what they are before any marker is put in."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .patterns import sample
from .watch import PLAIN

ABSENT = None
Slot = Any
"""The keys that lead to one value."""
_ORDINARY = {
    "e-?mail": f"{PLAIN}@example.com",
    "pass|pwd|^pw|confirm": "Ordinary-pass1!",
    "(^|_)(date|day)$": "2024-01-01",
    "uuid": "00000000-0000-4000-8000-000000000001",
}


class Step(NamedTuple):
    """A call of one of the client's methods."""

    method: str
    arguments: dict[str, Any]


class Attempt(NamedTuple):
    way: Any
    """The routes to visit. A call has none."""
    style: str
    """How the inputs travel."""
    filler: Any
    """The value of an input about which nothing is known."""
    inputs: dict[str, Any]

    @property
    def is_in_two_steps(self) -> bool:
        return len(self.way) > 1

    def setting(self, slot: Slot, value: Any) -> Attempt:
        holder = inputs = copy.deepcopy(self.inputs)
        for key in slot[:-1]:
            holder = holder[key]
        holder[slot[-1]] = value
        return self._replace(inputs=inputs)


def ordinary(name: str, filler: Any) -> Any:
    return next((value for pattern, value in _ORDINARY.items() if re.search(pattern, name.lower())), filler)


def leaves(tree: Any, slot: Slot = ()) -> Iterator[tuple[Slot, Any]]:
    if isinstance(tree, (dict, list)):
        for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from leaves(value, (*slot, key))
    else:
        yield slot, tree


def present(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (ABSENT, {}, [], "")}


def example(schema: dict[str, Any], document: dict[str, Any], depth: int = 0) -> Any:
    """A value that fits a schema of an OpenAPI document."""
    if "$ref" in schema:
        found = document
        for key in schema["$ref"].split("/")[1:]:
            found = found.get(key, {})
        return example(found, document, depth + 1) if depth < 6 else ABSENT
    for choice in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
        return example(choice, document, depth + 1)
    kind, form = schema.get("type"), schema.get("format", "")
    if "enum" in schema or "const" in schema:
        return schema.get("enum", [schema.get("const")])[0]
    if kind == "array":
        return [example(schema.get("items", {}), document, depth + 1)]
    if kind == "object" or "properties" in schema:
        return {name: example(each, document, depth + 1) for name, each in schema.get("properties", {}).items()}
    if kind in ("integer", "number", "boolean"):
        return (
            True if kind == "boolean" else int(max(1, schema.get("minimum", 0), schema.get("exclusiveMinimum", 0) + 1))
        )
    if form == "binary" or "contentMediaType" in schema:
        return b""
    if "pattern" in schema and not re.search(schema["pattern"], PLAIN):
        return sample(schema["pattern"])
    known = {"date-time": "2024-01-01T00:00:00", "uri": f"http://{PLAIN}.invalid/"}
    return known.get(form) or ordinary(form, PLAIN.ljust(schema.get("minLength", 0), "x"))
