"""How much work a call deserves. Input is always followed; it is the rest that these limits ration."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple

from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.taint import DOUBTFUL, INPUT
from vulnagent.analysis.values import OPAQUE, Atom, Const, Instance, Text, Value
from vulnagent.knowledge.api import Api

_MOST_TAINTED_PARTS = 10
_LARGEST_ARGUMENT = 100
_BYTES_PER_DETOUR_STEP = 600

# A step is one block, or part of a call with large arguments.
_PARTS_PER_STEP = 16
_PARTS_PER_TAINT = 4
_FEW_STEPS = 300
_GENEROUS_STEPS = 1500
"""Past this many for one entry point or region, only input is followed."""
_MOST_STEPS = 15_000
"""Past this many, nothing is."""
_GENEROUS_STEPS_IN_ALL = 30_000
_FUNCTIONS_OF_A_LARGE_PROGRAM = 4000
_MOST_STEPS_IN_ALL = 50_000
_MORE_STEPS_PER_FUNCTION = 10
"""Past the sum of these, each remaining entry point or region gets only a few steps."""

# A block is slow if many variables hold many inputs. Its strain is their number.
_FEW_VARIABLES = 8
_LEAST_STRAIN = 40
_STRAIN_OF_A_FUNCTION = 300_000
"""Past this, it is run for no new shape of arguments."""
_STRAIN_IN_ALL = 1_000_000
_MORE_STRAIN_PER_FUNCTION = 200
_LITTLE_STRAIN = 10_000
"""A function's share, once the sum of those two is used."""


class Limits(NamedTuple):
    contexts: tuple[int, int, int]
    """How many shapes of arguments a function is run for, by their weight."""
    detour: int
    """How far calls without input are followed: one step for each, and more for a long function."""


_GENEROUS = Limits((8, 8, 16), detour=10)
_FRUGAL = Limits((2, 2, 4), detour=3)
_MEAGRE = Limits((1, 1, 2), detour=1)


class Weight(IntEnum):
    """How much could be lost by treating a call's arguments as unknown."""

    CLEAN = 0
    TRACKED = 1
    """They hold a function, or something like a secret or stored text."""
    INPUT = 2

    @classmethod
    def of(cls, arguments: Sequence[Value]) -> Weight:
        return max(map(_weight, arguments), default=cls.CLEAN)


_WEIGHTS = tuple(Weight)


class Budget:
    def __init__(self, functions: int) -> None:
        self._generous_steps = _GENEROUS_STEPS_IN_ALL // (1 + functions // _FUNCTIONS_OF_A_LARGE_PROGRAM)
        self._most_steps = _MOST_STEPS_IN_ALL + _MORE_STEPS_PER_FUNCTION * functions
        self._strain_left = _STRAIN_IN_ALL + _MORE_STRAIN_PER_FUNCTION * functions
        self._strain: Counter[Function] = Counter()
        self.expects_input = True
        """False for a region that is run only for what it does by itself, or that only looks like a handler."""
        self.steps = 0
        self._steps_in_all = 0
        self._detour = 0
        self._contexts: Counter[tuple[Function, Weight]] = Counter()

    @property
    def is_spent(self) -> bool:
        return self.steps > (_MOST_STEPS if self._steps_in_all <= self._most_steps else _FEW_STEPS)

    @property
    def has_room(self) -> bool:
        return self._steps_in_all <= self._generous_steps

    def spend(self, steps: int) -> None:
        self.steps += steps
        self._steps_in_all += steps

    def strain(self, function: Function, variables: Collection[Value]) -> None:
        if len(variables) >= _FEW_VARIABLES:
            held = sum([len(value.taints) + value.tainted for value in variables])
            if held >= _LEAST_STRAIN:
                self._strain[function] += held
                self._strain_left -= held

    def is_overworked(self, function: Function) -> bool:
        return self._strain.get(function, 0) > (_STRAIN_OF_A_FUNCTION if self._strain_left > 0 else _LITTLE_STRAIN)

    def admit(self, function: Function, arguments: Sequence[Value], weight: Weight) -> Sequence[Value] | None:
        """The arguments to make a summary for: these, vaguer ones, or None for unknown ones."""
        # Crowding of 1 loses the constants, 2 the fields that do not matter, and 3 all fields.
        crowding = self._contexts[function, weight] // self._limits(weight).contexts[weight]
        if not crowding:
            return arguments
        if weight is Weight.CLEAN or (weight is Weight.TRACKED and crowding > 1):
            return None
        least = int(function.kind is Kind.TEMPLATE)  # its variables must stay apart
        return [_vaguer(value.cut(max(least, 3 - crowding)), crowding > 1) for value in arguments]

    def _limits(self, weight: Weight) -> Limits:
        if self.steps > _GENEROUS_STEPS:
            return _FRUGAL if self.expects_input else _MEAGRE
        if self.expects_input and (self.has_room or (weight is Weight.INPUT and self.steps < _FEW_STEPS)):
            return _GENEROUS
        return _FRUGAL if self.expects_input or self.has_room else _MEAGRE

    def charge(self, function: Function, weight: Weight) -> None:
        self._contexts[function, weight] += 1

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
            limits = self._limits(weight)
            is_near = self._detour <= limits.detour or not (outer or limits is _MEAGRE)
            is_given_up = limits is _MEAGRE and self.steps > _FEW_STEPS
            yield not is_given_up and (weight is Weight.INPUT or (is_near and self.steps <= _GENEROUS_STEPS))
        finally:
            self._detour = outer


def is_page_helper(function: Function) -> bool:
    """A long page spends its steps on its own statements. The short functions that it escapes with are still run."""
    is_short = function.span[1] - function.span[0] < _BYTES_PER_DETOUR_STEP
    return is_short and function.module.dialect.shares_variables and function.kind is not Kind.MODULE


def steps_to_pass(arguments: Sequence[Value]) -> int:
    return sum([value.size + _PARTS_PER_TAINT * value.tainted for value in arguments]) // _PARTS_PER_STEP


def affordable(arguments: Sequence[Value]) -> Sequence[Value]:
    """Each tainted part gets a placeholder, and merging many of those is slow."""
    if not any(map(_is_unwieldy, arguments)):
        return arguments
    return affordable([value.cut(value.depth - 1) if _is_unwieldy(value) else value for value in arguments])


def _is_unwieldy(value: Value) -> bool:
    if value.depth != 1:
        return value.tainted > _MOST_TAINTED_PARTS or (value.size > _LARGEST_ARGUMENT and value.depth > 2)
    # An object without its fields keeps only a guess of their input, and reading a field drops that.
    is_object = value.tainted > _MOST_TAINTED_PARTS and any(type(atom) is Instance for atom in value.atoms)
    return is_object and not any(_weight(field) is Weight.INPUT for field in value.fields.values())


def without_counters(arguments: Sequence[Value]) -> Sequence[Value]:
    """Recursion is followed only a little way, so a number that it counts must stand for the later ones too."""
    counts = [any(type(atom) is Const and type(atom.value) is int for atom in value.atoms) for value in arguments]
    if not any(counts):
        return arguments
    return [
        _vaguer(value, crowded=False) if is_count else value for value, is_count in zip(arguments, counts, strict=True)
    ]


def _weight(value: Value) -> Weight:
    if value.weight is None:
        value.weight = _weigh(value, depth=2)
    return _WEIGHTS[value.weight]


def _weigh(value: Value, depth: int) -> int:
    """A `Weight` as a plain number, which is quicker."""
    found = 0
    if value.tainted:
        if any(taint.kind in INPUT and not taint.marks >= DOUBTFUL for taint in value.content()):
            return 2
        found = 1
    for atom in value.atoms:
        if type(atom) is Api and atom.carries_input:
            return 2
        if type(atom) is Function and atom.kind is not Kind.CLASS:
            found = 1
    if depth:
        for field in value.fields.values():
            if (inner := _weigh(field, depth - 1)) > found:
                found = inner
    return found


def _vaguer(value: Value, crowded: bool) -> Value:
    """The value without its constants and, if need be, without the fields that do not matter."""
    atoms = tuple(dict.fromkeys(atom if _is_kept(atom) else OPAQUE for atom in value.atoms))
    fields = {key: _vaguer(field, crowded) for key, field in value.fields.items() if not crowded or _weight(field)}
    return Value(atoms, value.taints, fields, value.identity)


def _is_kept(atom: Atom) -> bool:
    """Flags are few, and often decide whether something is escaped or checked."""
    return isinstance(atom.value, bool) if type(atom) is Const else type(atom) is not Text
