"""Lookups by a computed name. They reach the candidates that fit the name's constant part."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, text
from vulnagent.analysis.interpreter import containers, members, namespaces
from vulnagent.analysis.program import Unit
from vulnagent.analysis.values import HOLE, NONE, NOTHING, UNKNOWN, Atom, Instance, Value, union, unknown

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame
    from vulnagent.analysis.interpreter.operands import LibraryCall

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
    if text.patterns(name) != [HOLE] or name.tainted or any(type(atom) is Unit for atom in owner.atoms):
        for atom in owner.atoms:
            one = owner.with_atoms((atom,))
            found += (members.attribute(frame, one, each, this.node) for each in fitting(name, _names(frame, atom)))
    fields = [key for key in owner.fields if isinstance(key, str) and key.isidentifier()]
    found += (owner.fields[key] for key in fitting(name, fields))
    return union([*found, unknown(containers.parts_of(owner.taints, this.node.span))])


def set_attribute(this: LibraryCall) -> Value:
    owner, name, value = map(this.argument, range(3))
    for each in name.strings if name.constants else ():
        members.set_attribute(this.frame, owner, this.arguments.places.get(0), each, value, this.node)
    return NONE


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
        found, taints = dict(owner.fields), owner.taints
    elif this.api.name.endswith("globals"):
        module, taints = frame.function.module, ()
        found = {n: namespaces.lookup(frame, module, n, this.node) or UNKNOWN for n in sorted(module.body.variables)}
    else:
        found, taints = dict(frame.state.variables), ()
    fields = {(name,): value.nestable() for name, value in found.items() if str(name).isidentifier()}
    return Value((frame.builtin("dict"),), taints, fields)
