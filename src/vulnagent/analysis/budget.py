"""How much work a call deserves. Input is always followed; it is the rest that these limits ration."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum

from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.taint import INPUT
from vulnagent.analysis.values import OPAQUE, Const, Text, Value
from vulnagent.knowledge.api import Api

_MOST_INPUT_CONTEXTS = 24
_MOST_TAINTED_PARTS = 10
_SPARE_CONTEXTS = 20_000
"""Shared among a program's functions: a small one can afford to tell many more calls apart."""
_BYTES_PER_DETOUR_STEP = 600


class Weight(IntEnum):
    """How much could be lost by treating a call's arguments as unknown."""

    CLEAN = 0
    TRACKED = 1
    """They hold a function, or something like a secret or stored text."""
    INPUT = 2

    @classmethod
    def of(cls, arguments: Sequence[Value]) -> Weight:
        return cls(max(map(_weight, arguments), default=0))


class Budget:
    def __init__(self, functions: int) -> None:
        spare = min(32, max(2, _SPARE_CONTEXTS // max(1, functions)))
        self._most = {Weight.CLEAN: spare, Weight.TRACKED: max(4, spare), Weight.INPUT: _MOST_INPUT_CONTEXTS}
        self._longest_detour = spare + 2
        self._detour = 0
        self._contexts: Counter[tuple[Function, Weight]] = Counter()

    def admit(self, function: Function, arguments: Sequence[Value], weight: Weight) -> Sequence[Value] | None:
        """The arguments to make a summary for: these, vaguer ones, or None for unknown ones."""
        self._contexts[function, weight] += 1
        count, most = self._contexts[function, weight], self._most[weight]
        if count <= most:
            return arguments
        if weight is Weight.CLEAN:
            return None
        crowded = count > 2 * most
        return [_vaguer(value.cut(1 if crowded else 2), crowded) for value in arguments]

    def refund(self, function: Function, arguments: Sequence[Value]) -> None:
        self._contexts[function, Weight.of(arguments)] -= 1

    def refill(self) -> None:
        self._contexts.clear()

    @contextmanager
    def detour(self, function: Function, weight: Weight) -> Iterator[bool]:
        """Whether to go on. Calls that carry no input are followed only so far, and less far through long code."""
        outer = self._detour
        length = 1 + (function.span[1] - function.span[0]) // _BYTES_PER_DETOUR_STEP
        self._detour = 0 if weight is Weight.INPUT else outer + length
        try:
            yield self._detour <= self._longest_detour or not outer
        finally:
            self._detour = outer


def affordable(arguments: Sequence[Value]) -> Sequence[Value]:
    """Each tainted part gets a placeholder, and merging many of those is slow."""
    if all(value.tainted <= _MOST_TAINTED_PARTS for value in arguments):
        return arguments
    return affordable([v.cut(v.depth - 1) if v.tainted > _MOST_TAINTED_PARTS else v for v in arguments])


def _weight(value: Value, depth: int = 2) -> int:
    if any(type(atom) is Api and atom.carries_input for atom in value.atoms):
        return Weight.INPUT
    if value.tainted and any(t.kind in INPUT and "doubtful" not in t.marks for t in value.content()):
        return Weight.INPUT
    runs = any(type(atom) is Function and atom.kind is not Kind.CLASS for atom in value.atoms)
    inner = [_weight(field, depth - 1) for field in value.fields.values()] if depth else []
    return max([Weight.TRACKED if value.tainted or runs else Weight.CLEAN, *inner])


def _vaguer(value: Value, crowded: bool) -> Value:
    """The value without its constants and, if need be, without the fields that do not matter."""
    atoms = tuple(dict.fromkeys(OPAQUE if type(atom) in (Const, Text) else atom for atom in value.atoms))
    fields = {key: _vaguer(field, crowded) for key, field in value.fields.items() if not crowded or _weight(field)}
    return Value(atoms, value.taints, fields, value.identity)
