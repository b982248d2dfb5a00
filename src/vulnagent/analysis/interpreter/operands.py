"""Reads the operands and conditions of a library's rows against a call."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, text
from vulnagent.analysis.classes import Classes
from vulnagent.analysis.interpreter import containers, handing
from vulnagent.analysis.summary import Arguments, Slot
from vulnagent.analysis.taint import Site, Taints, merge
from vulnagent.analysis.values import ANY, KEYS, UNKNOWN, Atom, Const, Instance, Text, Value, constant, union
from vulnagent.knowledge.api import Api
from vulnagent.knowledge.schema import Row, Test

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

_SELECTOR = re.compile(r"#\w+|\[[^\]]+\]")


@cache
def _parse(operand: str) -> tuple[str, tuple[str, ...]]:
    return _SELECTOR.sub("", operand), tuple(_SELECTOR.findall(operand))


@dataclass(slots=True)
class LibraryCall:
    frame: Frame
    api: Api
    arguments: Arguments
    node: ir.Expr

    @property
    def site(self) -> Site:
        return self.frame.site(self.node)

    @property
    def receiver(self) -> Value:
        return self.arguments.receiver or UNKNOWN

    def argument(self, position: int, keyword: str = "", default: Value = UNKNOWN) -> Value:
        return self.arguments.get(position, keyword) or default

    def values(self, operand: str) -> list[Value]:
        """Empty if the call has no such part."""
        head, selectors = _parse(operand)
        found = self._head(head)
        for selector in selectors:
            found = [part for value in found for part in self._select(value, selector) if part.atoms]
        return found

    def value(self, operand: str | None) -> Value | None:
        found = self.values(operand) if operand else []
        return union(found) if found else None

    def places(self, operand: str) -> list[ir.Expr | None]:
        """Where each of its values was read from."""
        places, count = self.arguments.places, len(self.values(operand))
        if operand[-1] == "+" and operand[:-1].isdigit():
            return [places.get(int(operand[:-1]) + offset) for offset in range(count)]
        keys = (None if name == "self" else int(name) if name.isdigit() else name for name in operand.split("|"))
        return [next((places[key] for key in keys if key in places), None)] * count

    def listed(self, row: Row) -> list[tuple[Value, ir.Expr | None]]:
        """What the row's `as` names, and where each was read from. Those that are not passed are left out."""
        found: list[tuple[Value, ir.Expr | None]] = []
        for each in row.as_ or ("self", "0+"):
            if isinstance(each, str):
                found += zip(self.values(each), self.places(each), strict=True)
            else:
                found.append((constant(each.constant), None))
        return found

    def rearranged(self, row: Row) -> LibraryCall:
        (receiver, place), *rest = self.listed(row) or [(UNKNOWN, None)]
        arguments = Arguments([value for value, _ in rest], receiver=receiver)
        places = [(None, place), *enumerate(place for _, place in rest)]
        arguments.places = {position: place for position, place in places if place}
        return LibraryCall(self.frame, self.api, arguments, self.node)

    def taints(self, operands: Iterable[str]) -> Taints:
        found: Taints = ()
        for operand in operands:
            for value in self.values(operand):
                if value.tainted:
                    found = merge(found, value.content())
        return found

    def fits(self, row: Row) -> bool:
        if not all(self._passes(self.value(operand), test) for operand, test in row.when.items()):
            return False
        return not any(self._excuses(self.value(operand), test) for operand, test in row.unless.items())

    def _head(self, head: str) -> list[Value]:
        arguments = self.arguments
        if head == "self":
            return [self.receiver]
        if head == "*":
            return arguments.values()
        if head == "**":
            return [*arguments.keywords.values(), *filter(None, [arguments.mapping])]
        if head == "...":
            return self._select(arguments.mapping, "[keys]") if arguments.mapping else []
        if head[0] == "@":
            stored = self.frame.solver.heap.read(Slot("setting", head), self.frame.summary)
            return [stored] if stored.atoms else []
        if head[-1] == "+":
            return [*arguments.positional[int(head[:-1]) :], *filter(None, [arguments.more])]
        names = head.split("|")
        for name in names:
            if value := arguments.get(int(name)) if name.isdigit() else arguments.keywords.get(name):
                return [value]
        if arguments.more and names[0].isdigit():
            return [arguments.more]
        if arguments.mapping and not names[-1].isdigit():
            return [union([containers.get(arguments.mapping, constant(names[-1]), self.node), UNKNOWN])]
        return []

    def _select(self, value: Value, selector: str) -> list[Value]:
        fields, inside = value.fields, selector[1:-1]
        if selector[0] == "#":
            return [fields[selector]] if selector in fields else []
        if inside == "top":
            is_stream = self.frame.builtin("generator") in value.atoms
            return [Value(value.atoms, value.content() if is_stream else value.taints)]
        if inside == "()":
            return [handing.result_of(self, value)]
        if inside in ("any key", "any value"):
            return [(containers.keys_of if inside == "any key" else containers.values_of)(value, self.node)]
        if inside == "keys":
            return [fields.get(KEYS, UNKNOWN), Value(value.atoms, value.taints)]
        if inside[-1] == "+":
            first = int(inside[:-1])
            return [f for k, f in fields.items() if k == ANY or (type(k) is tuple and k[0] not in range(first))]
        key = int(inside) if inside.isdigit() else inside
        if (key,) in fields:
            return [fields[(key,)]]
        if inside in fields:  # an attribute that was assigned
            return [fields[inside]]
        return [containers.get(value, constant(key), self.node)] if isinstance(key, int) else []

    def _excuses(self, value: Value | None, test: Test) -> bool:
        """A safe constant or text excuses a call only if the operand can be nothing else."""
        if value and test.equals and not all(type(atom) is Const and atom.value in test.equals for atom in value.atoms):
            return False
        if value and test.matches and not all(map(test.matches.search, text.patterns(value))):
            return False
        return self._passes(value, test)

    def _passes(self, value: Value | None, test: Test) -> bool:
        if test.given is not None and test.given != (value is not None):
            return False
        if test.truthy is not None and (False if value is None else value.truth) not in (None, test.truthy):
            return False
        if (
            not any((test.equals, test.matches, test.is_, test.contains, test.approves, test.code))
            and test.below is None
        ):
            return True
        return value is not None and holds(self.frame.solver.classes, value, test)


def holds(classes: Classes, value: Value, test: Test) -> bool:
    """The parts of a test that need a value."""
    if test.equals and not _can_be(value, test.equals):
        return False
    if test.contains and not any(_can_be(element, test.contains) for element in value.items()):
        return False
    if test.matches and not any(map(test.matches.search, text.patterns(value))):
        return False
    if test.below is not None:
        numbers = [a.value for a in value.atoms if type(a) is Const and isinstance(a.value, int | float)]
        if not any(number < test.below for number in numbers):
            return False
    if test.approves and not any(_approves(atom, test.approves) for atom in value.atoms):
        return False
    if test.code and not any(test.code.search(Site(cls, cls.span).text()) for cls in _own_classes(classes, value)):
        return False
    return not test.is_ or any(_is_a(classes, atom, test.is_) for atom in value.atoms)


def _own_classes(classes: Classes, value: Value) -> list[ir.Function]:
    return [cls for atom in value.atoms if type(atom) is Instance for cls in classes.own(atom.cls)]


def _approves(atom: Atom, methods: tuple[str, ...]) -> bool:
    if type(atom) is Instance:
        return any(f.parent is atom.cls and f.name in methods and _approves(f, ()) for f in atom.cls.module.functions)
    if not isinstance(atom, ir.Function) or len(atom.blocks) > 1 or atom.blocks[0].body or atom.abstract:
        return False
    how = atom.blocks[0].exit
    return isinstance(how, ir.Return) and (how.value is None or getattr(how.value, "value", None) is True)


def _can_be(value: Value, constants: tuple[ir.Scalar, ...]) -> bool:
    return any(type(atom) is Const and atom.value in constants for atom in value.atoms)


def _is_a(classes: Classes, atom: Atom, types: tuple[str, ...]) -> bool:
    if isinstance(atom, Instance | ir.Function):
        return "project" in types or any(
            api.is_a(types) for api in classes.libraries(atom.cls if isinstance(atom, Instance) else atom)
        )
    if type(atom) is Text or (type(atom) is Const and isinstance(atom.value, str)):
        return "str" in types
    if type(atom) is Const:
        return type(atom.value).__name__ in types
    return isinstance(atom, Api) and atom.is_a(types)
