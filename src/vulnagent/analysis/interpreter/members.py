"""Reads and writes attributes and items, whatever kind of thing holds them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import folding, ir, names, text
from vulnagent.analysis.classes import is_class
from vulnagent.analysis.interpreter import (
    calls,
    containers,
    instances,
    library,
    namespaces,
    objects,
    places,
    prototypes,
    reflection,
    sharing,
    variables,
    web,
)
from vulnagent.analysis.program import Unit
from vulnagent.analysis.summary import Arguments, Sink, Slot
from vulnagent.analysis.taint import DOUBTFUL, INPUT, Taint, Trace, merge
from vulnagent.analysis.values import (
    NOTHING,
    OPAQUE,
    OWNER,
    RECEIVER,
    UNKNOWN,
    Atom,
    Const,
    Instance,
    Text,
    Value,
    constant,
    join,
    unknown,
)
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame


class Above(NamedTuple):
    """The receiver, seen from one of its classes as an instance of the ancestors."""

    cls: ir.Function


def bound(callee: Value, receiver: Value) -> Value:
    return Value(callee.atoms, fields={**callee.fields, RECEIVER: receiver})


def attribute(frame: Frame, base: Value, name: str, node: ir.Expr, calling: bool = False) -> Value:
    if not frame.dialect.fields_are_items:
        return _field(frame, base, name, node, calling)
    found = objects.attribute(frame, base, name, node, calling) or _field(frame, base, name, node, calling)
    is_method = calling and any(type(atom) is ir.Function and atom.kind is ir.Kind.METHOD for atom in found.atoms)
    return bound(found, base) if is_method and RECEIVER not in found.fields else found


def _field(frame: Frame, base: Value, name: str, node: ir.Expr, calling: bool) -> Value:
    if name == reflection.FIELD_MAP and not base.taints and (mapping := reflection.field_map(frame, base)):
        return mapping
    if (found := base.fields.get(name)) is None:
        found = NOTHING
        for atom in base.atoms:
            found = join(found, _attribute_of(frame, atom, base, name, node, calling))
        if not found.atoms:
            return containers.get(base, Value((Const(name, ""),)), node) if base.fields else UNKNOWN
    elif found.constants and type(base.identity) is Slot and frame.solver.stored_names[name] > 1:
        found = join(found, UNKNOWN)  # more than its constructor assigns this field of a shared object
    return found if calling else named(frame, found, name, node)


def _attribute_of(frame: Frame, atom: Atom, base: Value, name: str, node: ir.Expr, calling: bool) -> Value:
    if type(atom) is Api:
        return of_library(frame, atom, base, name, node, calling)
    if type(atom) is Unit:
        return namespaces.member(frame, atom, name, node)
    if type(atom) is Instance:
        return instances.member(frame, atom.cls, base, name, node, calling)
    if type(atom) is Above:
        return instances.member(frame, atom.cls, base.fields.get(RECEIVER, UNKNOWN), name, node, calling, above=True)
    if type(atom) is ir.Function and is_class(atom):
        return instances.member(frame, atom, base, name, node, calling)
    if type(atom) is ir.Function:
        methods = (frame.builtin("function").member(each) for each in (name, "<any>") if calling)
        return next((bound(Value((method,)), base) for method in methods if method.known), UNKNOWN)
    if type(atom) is Text or (type(atom) is Const and type(atom.value) is str):
        is_method = calling or not base.taints
        return bound(Value((frame.builtin("str").member(name),)), base) if is_method else part(base, name)
    if atom == OPAQUE:
        return of_library(frame, frame.solver.knowledge.untyped, base, name, node, calling)
    return NOTHING


def of_library(frame: Frame, api: Api, base: Value, name: str, node: ir.Expr, calling: bool) -> Value:
    solver = frame.solver
    if name == frame.linker.constructor and not base.fields:
        return Value((calls.Unbound(api),))
    member = api.member(name)
    if calling and not member.known and frame.dialect.ignores_case:
        member = api.member_in_any_case(name)
    if not (member.known or calling) and api.has_members and (missing := api.member("<missing>")).reads:
        return library.read(frame, missing, base, node).derived(name)
    if not calling and (name,) in base.fields:  # a template reads a map's key as an attribute
        return base.fields[(name,)]
    stored = NOTHING
    if (name in solver.stored_names or api.application) and api is not solver.knowledge.untyped:
        stored = solver.heap.read(Slot(api, name), frame.summary)
        if frame.dialect.shares_variables:
            stored = sharing.on_read(frame, Slot(api, name), stored)
        if stored.atoms and not member.known:
            return stored.with_identity(Slot(api, name))
    if calling and api is solver.knowledge.untyped and (registrar := web.likely_registrar(frame, name)):
        return bound(Value((registrar,)), base)
    if calling and not member.reads:
        if not member.known:
            # Of an object that has no model we know only what a method of this name usually does.
            usual = solver.knowledge.untyped.member(name)
            if (usual.name.startswith("*") and usual.known) or (usual.known and (base.tainted or base.items())):
                member = usual
            elif api.has_members and (missing := api.member("<missing>")).calls:
                owners = base.fields.get(OWNER, NOTHING).atoms
                if own := next((cls for cls in owners if type(cls) is ir.Function and name in cls.variables), None):
                    return instances.member(frame, own, Value((own,)), name, node, calling)  # as a model's scope
                member = missing
        return bound(Value((member,)), base)
    if (api is solver.knowledge.untyped and not member.reads) or (base.taints and not member.known):
        return part(base, name.lstrip("_") if frame.dialect.fields_are_items else name)
    return join(library.read(frame, member, base, node), stored)


def part(base: Value, name: str) -> Value:
    """An attribute of which we know only that it is as tainted as its owner."""
    is_machinery = name.startswith("_") and (
        name != reflection.FIELD_MAP or any(taint.guesses for taint in base.taints)
    )
    if is_machinery:
        return UNKNOWN
    taints = containers.parts_of(base.taints, name)
    if taints and any(type(atom) is Instance for atom in base.atoms):
        taints = tuple(taint for taint in taints if not taint.marks >= DOUBTFUL)  # a guess upon a guess
    if taints and names.is_numeric(name):
        taints = tuple(taint for taint in taints if taint.kind not in ("stored", "error"))
    return unknown(taints)


def named(frame: Frame, value: Value, name: str, node: ir.Expr) -> Value:
    """What is read under the name of a password or a secret is one."""
    kind = names.secret_kind(name)
    if kind is None or value.constants or any(t.kind == kind for t in value.taints):
        return value
    if any(type(atom) is ir.Function for atom in value.atoms):
        return value
    if frame.function.module.body.kind is ir.Kind.TEMPLATE and all(taint.kind != "stored" for taint in value.taints):
        return value  # most likely a form's field
    trace = Trace(frame.site(node), f"`{name}` is a {kind}")
    submitted = any(taint.kind in INPUT and "indirect" not in taint.marks for taint in value.taints)
    taint = Taint(kind, name, marks=frozenset(["submitted"] if submitted else []), trace=trace)
    return value.with_taints(merge(value.taints, [taint]))


def item(frame: Frame, base: Value, key: Value, node: ir.Expr) -> Value:
    if folded := folding.fold(lambda sequence, index: sequence[index], [base, key]):
        return folded
    if all(map(is_class, base.atoms)):  # a generic class with its type arguments
        return base
    found = operator(frame, base, "[]", [key], node)
    if found is None or base.items():
        found = join(found or NOTHING, containers.get(base, key, objects.as_written(frame, node)))
    if frame.dialect.fields_are_items:
        found = join(found, objects.item(frame, base, key, node))
    for slot in _item_slots(frame, base, key):
        found = join(found, frame.solver.heap.read(slot, frame.summary))
    if found.constants and any(type(atom) is Api and not atom.name.startswith("builtins.") for atom in base.atoms):
        found = join(found, UNKNOWN)  # a library's map, such as a configuration, has other ways to be filled
    found = found if found.atoms else UNKNOWN
    if key.taints and frame.dialect.fields_are_items:
        found = objects.looked_up(frame, base, key, prototypes.chosen(frame, base, key, found), node)
    return keyed(frame, base, found, key, node)


def _item_slots(frame: Frame, owner: Value, key: Value) -> list[Slot]:
    return namespaces.application_slots(frame, owner, f"[{key.strings[0]}]") if key.strings else []


def keyed(frame: Frame, holder: Value, value: Value, key: Value, node: ir.Expr) -> Value:
    """What its key says about an element."""
    for name in key.strings[:1]:
        if value.taints and instances.is_harmless_field(frame, holder, name):
            return text.numeric(value, frame.site(node))
        if value.taints and names.is_numeric(name):
            value = value.with_taints(tuple(taint for taint in value.taints if taint.kind != "stored"))
        return named(frame, value, name, node)
    return value


def operator(frame: Frame, base: Value, symbol: str, operands: list[Value], node: ir.Expr) -> Value | None:
    """Calls what gives the operator its meaning for this value, if anything does."""
    callee = NOTHING
    for atom in base.atoms:
        owners = [atom] if type(atom) is Api else []
        if type(atom) is Instance:
            if method := instances.protocol(frame, atom.cls, base, symbol, node):
                callee = join(callee, method)
                continue
            owners = list(frame.solver.classes.libraries(atom.cls))
        for owner in owners:
            if (api := owner.member(symbol)).calls:
                callee = join(callee, bound(Value((api,)), base))
    return calls.call(frame, callee, Arguments(operands), node) if callee.atoms else None


def set_attribute(frame: Frame, owner: Value, place: ir.Expr | None, name: str, value: Value, node: ir.Expr) -> None:
    if frame.dialect.fields_are_items:
        objects.note_write(frame, owner, name, value, node)
    if frame.dialect.fields_are_items and place and objects.is_map(frame, owner):
        operator(frame, owner, f"{name}=", [value], node)
        set_item(frame, owner, place, constant(name), value, node)
        return
    if operator(frame, owner, f"{name}=", [value], node) and isinstance(place, ir.Local):
        owner = frame.evaluate(place)  # the setter may have changed it
    for model in filter(None, (instances.model_of(frame, atom) for atom in owner.atoms if value.tainted)):
        if not instances.has_setter(frame, Instance(model, False), name):
            saved = [taint for taint in value.content() if taint.kind in frame.solver.threats.at["storage"]]
            frame.reach(Sink("storage", frame.site(node), model.name, ("",), model), saved)
    if place is None or not any(instances.has_setter(frame, atom, name) for atom in owner.atoms):
        variables.store_field(frame, owner, place, name, value)


def set_item(frame: Frame, owner: Value, place: ir.Expr, key: Value, value: Value, node: ir.Expr) -> None:
    prototypes.written(frame, owner, key, value, node)
    for slot in _item_slots(frame, owner, key):
        frame.share(slot, value)
    if operator(frame, owner, "[]=", [key, value], node) is not None:
        return
    if frame.dialect.copies_arrays:
        places.assign(frame, place, places.with_item(frame, owner, key, value), node)
    else:
        variables.mutate(frame, place, owner, containers.put(owner, key, value))


def each(frame: Frame, value: Value, node: ir.Expr) -> Value:
    return containers.element(operator(frame, value, "each", [], node) or value, node)


def as_text(frame: Frame, value: Value, node: ir.Expr) -> Value:
    if any(type(atom) is Instance for atom in value.atoms):
        return operator(frame, value, "text", [], node) or unknown(value.taints)
    return value


def enter(frame: Frame, value: Value, node: ir.Expr) -> Value:
    if frame.builtin("generator") in value.atoms:
        return containers.values_of(value, node)
    return operator(frame, value, "enter", [], node) or value


def leave(frame: Frame, value: Value, node: ir.Expr) -> Value:
    return operator(frame, value, "exit", [], node) or UNKNOWN
