"""Lookups by a computed name. They reach the candidates that fit the name's constant part."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, text
from vulnagent.analysis.interpreter import containers, members, namespaces, variables
from vulnagent.analysis.program import Unit
from vulnagent.analysis.summary import Slot
from vulnagent.analysis.taint import INPUT, Taints, merge
from vulnagent.analysis.values import (
    ANY,
    HOLE,
    NONE,
    NOTHING,
    OPAQUE,
    UNKNOWN,
    Atom,
    Fields,
    Instance,
    Value,
    join,
    union,
    unknown,
)

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame
    from vulnagent.analysis.interpreter.operands import LibraryCall

FIELD_MAP = "__dict__"
"""The attribute that shows an object's fields as a map."""

_MOST_CANDIDATES = 120
_MOST_WITH_NO_CLUE = 30


def fitting(name: Value, candidates: Iterable[str]) -> list[str]:
    """Empty if so many fit that the name tells us nothing."""
    patterns = text.patterns(name)
    fits = re.compile("|".join(".*".join(map(re.escape, pattern.split(HOLE))) for pattern in patterns))
    found = sorted(filter(fits.fullmatch, set(candidates)))
    return found if len(found) <= (_MOST_WITH_NO_CLUE if HOLE in patterns else _MOST_CANDIDATES) else []


def _names(frame: Frame, atom: Atom) -> list[str]:
    bodies: list[ir.Function] = []
    if isinstance(atom, Unit) and (module := namespaces.module_of(frame, atom)):
        bodies = [module.body]
    elif isinstance(atom, Instance | ir.Function):
        bodies = frame.solver.classes.own(atom.cls if isinstance(atom, Instance) else atom)
    return [name for body in bodies for name in body.variables if name.isidentifier() and name[:2] != "__"]


def get_attribute(this: LibraryCall) -> Value:
    frame, owner, name = this.frame, this.argument(0), this.argument(1)
    found = [this.argument(2, default=NOTHING)]
    if name.constants:
        return union([*(members.attribute(frame, owner, each, this.node) for each in name.strings), *found])
    own = unknown(containers.parts_of(owner.taints, this.node.span))
    return union([*found, members_like(frame, owner, name, this.node), own])


def members_like(frame: Frame, owner: Value, name: Value, node: ir.Expr) -> Value:
    """Those whose names fit one that is not constant."""
    found: list[Value] = []
    if text.patterns(name) != [HOLE] or name.tainted or any(type(atom) is Unit for atom in owner.atoms):
        for atom in owner.atoms:
            one = owner.with_atoms((atom,))
            found += (members.attribute(frame, one, each, node) for each in fitting(name, _names(frame, atom)))
    fields = [key for key in owner.fields if isinstance(key, str) and key.isidentifier()]
    found += (owner.fields[key] for key in fitting(name, fields))
    return union(found)


def set_attribute(this: LibraryCall) -> Value:
    owner, name, value = map(this.argument, range(3))
    place = this.arguments.places.get(0)
    if name.constants:
        for each in name.strings:
            members.set_attribute(this.frame, owner, place, each, value, this.node)
    elif _is_own_object(owner):
        variables.mutate(this.frame, place, owner, _with_any_field(owner, name, value))
    return NONE


def _is_own_object(value: Value) -> bool:
    """Its fields are kept in the value, and not in shared state."""
    is_plain = all(atom == OPAQUE or (type(atom) is Instance and atom.exact) for atom in value.atoms)
    return is_plain and value.identity is not None and type(value.identity) is not Slot


def _with_any_field(owner: Value, name: Value, value: Value) -> Value:
    """Each field that fits the name may now hold the value, and so may one that we have not seen."""
    held = fitting(name, (key for key in owner.fields if isinstance(key, str) and key.isidentifier()))
    fields = owner.fields | {key: join(owner.fields[key], value).nestable() for key in held}
    taints = (taint.guessed(1) for taint in value.content() if taint.kind in INPUT)
    return owner.with_fields(fields).with_taints(merge(owner.taints, taints))


def field_map(frame: Frame, owner: Value) -> Value | None:
    """An object's fields as a map, which `with_field_map` turns back."""
    return _as_map(frame, owner.fields, owner.taints) if _is_own_object(owner) else None


def with_field_map(owner: Value, mapping: Value) -> Value:
    unnamed = join(mapping.fields.get(ANY, NOTHING), unknown(mapping.taints) if mapping.taints else NOTHING)
    named = {
        key[0]: f for key, f in mapping.fields.items() if type(key) is tuple and key and str(key[0]).isidentifier()
    }
    owner = owner.with_fields(owner.fields | named)
    return _with_any_field(owner, UNKNOWN, unnamed) if unnamed.atoms else owner


def _as_map(frame: Frame, found: Fields, taints: Taints = ()) -> Value:
    fields = {(name,): value.nestable() for name, value in found.items() if str(name).isidentifier()}
    return Value((frame.builtin("dict"),), taints, fields)


def import_module(this: LibraryCall) -> Value:
    frame, name = this.frame, this.argument(0, "name")
    if name.constants and name.strings:
        return union(frame.solver.declarations.imported(frame.function.module, each) for each in name.strings)
    if any(pattern.strip(HOLE + ".") == "" for pattern in text.patterns(name)):
        return UNKNOWN
    units = frame.linker.units()
    chosen = fitting(name, (unit.name for unit in units))
    return Value(tuple(unit for unit in units if unit.name in chosen) or UNKNOWN.atoms)


def namespace(this: LibraryCall) -> Value:
    """The variables in scope, or an object's fields, as a map."""
    frame = this.frame
    if owner := this.arguments.get(0):
        return _as_map(frame, owner.fields, owner.taints)
    if not this.api.name.endswith("globals"):
        return _as_map(frame, frame.state.variables)
    module = frame.function.module
    names = sorted(module.body.variables)
    return _as_map(frame, {name: namespaces.lookup(frame, module, name, this.node) or UNKNOWN for name in names})
