"""Effects on classes and their members: those that are named in a text, or not declared where they are used."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir, text
from vulnagent.analysis.classes import is_class
from vulnagent.analysis.interpreter import calls, containers, library, members, reflection
from vulnagent.analysis.interpreter.effects.registry import effect
from vulnagent.analysis.summary import Arguments
from vulnagent.analysis.values import FALSE, HOLE, OPAQUE, OWNER, TRUE, UNKNOWN, Const, Instance, Text, Value, union
from vulnagent.knowledge.api import Api
from vulnagent.knowledge.schema import Row

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.operands import LibraryCall


def _ancestors(this: LibraryCall, owner: Value) -> list[ir.Function | Api]:
    classes = (atom.cls if type(atom) is Instance else atom for atom in owner.atoms)
    lineages = (this.frame.solver.classes.lineage(c) if isinstance(c, ir.Function) else (c,) for c in classes)
    return [ancestor for lineage in lineages for ancestor in lineage if isinstance(ancestor, ir.Function | Api)]


@effect("has")
def _has(this: LibraryCall, _: Row) -> Value:
    found = (
        name in {*a.variables, *a.declared} if isinstance(a, ir.Function) else a.member(name).known
        for a in _ancestors(this, this.argument(0))
        for name in this.argument(1).strings
    )
    return TRUE if any(found) else FALSE


@effect("refer")
def _refer(this: LibraryCall, _: Row) -> Value:
    """Calls a member of a type. Unless that is static, the first of the further arguments is its receiver."""
    owner, name, given = this.argument(0), "".join(this.argument(1).strings), this.arguments.positional[2:]
    more = this.arguments.more
    first = given[0] if given else more
    if first and _is_receiver(this, owner, name, first):
        owner, given = first if OPAQUE not in first.atoms else first.with_atoms(_objects(owner)), given[1:]
        more = None
    callee = members.attribute(this.frame, owner, name, this.node, calling=True)
    return calls.call(this.frame, callee, Arguments(given, more=more), this.node)


def _objects(cls: Value) -> tuple[object, ...]:
    return tuple(Instance(atom, False) if isinstance(atom, ir.Function) else atom for atom in cls.atoms)


def _is_receiver(this: LibraryCall, owner: Value, name: str, first: Value) -> bool:
    for ancestor in _ancestors(this, owner):
        if isinstance(ancestor, ir.Function) and name in ancestor.variables:
            definition = calls.definition_of(this.frame.solver.member_of(ancestor, name))
            return definition is not None and definition.kind is ir.Kind.METHOD
    if OPAQUE in first.atoms or any(type(atom) in (Const, Text) for atom in first.atoms):
        return containers.is_a(owner, "str", "list", "dict") and name not in ("valueOf", "of")
    types = (each for a in _ancestors(this, first) for each in (a.lineage if isinstance(a, Api) else (a,)))
    return any(each in owner.atoms for each in types) or not any(isinstance(a, Api) and a.known for a in owner.atoms)


@effect("class")
def _class(this: LibraryCall, row: Row) -> Value:
    """That of the receiver or, given a text, the one with that full name."""
    if name := this.arguments.get(0):
        found = union(_named(this, pattern) for pattern in text.patterns(name))
    else:
        found = Value(tuple(atom.cls for atom in this.receiver.atoms if type(atom) is Instance))
    return Value(library.described(this, row).atoms, fields={OWNER: found} if found.atoms else {})


def _named(this: LibraryCall, full_name: str) -> Value:
    frame = this.frame
    package, _, last = full_name.rpartition(".")
    if HOLE in full_name:
        return UNKNOWN
    found = frame.solver.declarations.imported(frame.function.module, package or ".")
    for name in last.split("$"):
        found = members.attribute(frame, found, name, this.node)
    return found


@effect("invoke")
def _invoke(this: LibraryCall, _: Row) -> Value:
    """The receiver describes a method. The arguments are an object, or null for a static one, and the method's own."""
    frame, notes, given = this.frame, this.receiver.fields, this.arguments.positional[1:]
    cls, name, owner = notes.get(OWNER, UNKNOWN), notes.get("#name", UNKNOWN), this.argument(0)
    if owner.constants or (OPAQUE in owner.atoms and all(map(is_class, cls.atoms))):
        owner = cls if owner.constants else owner.with_atoms(_objects(cls))
    arguments = Arguments(given, places={None: place} if (place := this.arguments.places.get(0)) else {})
    if len(given) == 1 and containers.is_a(given[0], "list"):
        arguments.positional = []
        calls.unpack(frame, arguments, given[0], "*", this.node)
    methods = [
        method.name
        for ancestor in _ancestors(this, owner)
        if isinstance(ancestor, ir.Function)
        for method in ancestor.module.functions
        if method.parent is ancestor and method.name.isidentifier() and _takes(method, arguments)
    ]
    chosen = name.strings if name.constants else reflection.fitting(name, methods)
    callee = union(members.attribute(frame, owner, each, this.node, calling=True) for each in chosen)
    return calls.call(frame, callee if callee.atoms else UNKNOWN, arguments, this.node)


def _takes(method: ir.Function, arguments: Arguments) -> bool:
    count = len(method.parameters) - (method.kind is ir.Kind.METHOD)
    return method.kind is not ir.Kind.CLASS and (arguments.more is not None or count == len(arguments.positional))
