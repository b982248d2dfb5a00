"""Reads and writes variables, closures and imports, and carries a change to an object to all its aliases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import containers, namespaces, reflection, sharing
from vulnagent.analysis.substitution import Substitution
from vulnagent.analysis.summary import Slot
from vulnagent.analysis.values import UNKNOWN, Instance, OneOf, Value, captured_key, default_key, join
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

_BODIES = (ir.Kind.MODULE, ir.Kind.CLASS)


def read(frame: Frame, node: ir.Local) -> Value:
    function = frame.function
    if (value := frame.state.variables.get(node.name)) is not None:
        # A closure sees its variables as they are when it runs, not as they were when it was made.
        definition = value.atoms[0] if value.atoms else None
        if type(definition) is ir.Function and definition.captures and definition.parent is function:
            return _capturing(frame, value, definition)
        if frame.dialect.shares_variables and value.tainted and frame.builtin(node.name).known:
            return sharing.read_again(frame, value, node)
        return value
    if frame.dialect.shares_variables and node.name not in function.module.imports and frame.builtin(node.name).known:
        return frame.checked(sharing.builtin(frame, node.name, node))
    if node.name in function.variables and function.kind not in _BODIES:
        return UNKNOWN
    found = namespaces.lookup(frame, function.module, node.name, node)
    may_be_set = frame.dialect.fields_are_items and node.name in frame.solver.stored_names
    if not found and may_be_set and not frame.builtin(node.name).known:  # as a field of the global object
        found = sharing.builtin(frame, node.name, node)
    return frame.checked(found) if found else Value((frame.builtin(node.name),))


def write(frame: Frame, name: str, value: Value) -> None:
    if name in frame.function.variables:
        frame.state.variables[name] = value
    else:
        frame.share(Slot(frame.function.module, name), value)


def imported(frame: Frame, node: ir.Import) -> Value:
    return namespaces.import_of(frame, frame.function.module, node, node)


def define(frame: Frame, node: ir.Define) -> Value:
    definition = node.definition
    if definition.bases and frame.function.kind not in _BODIES:
        frame.solver.classes.note_bases(definition, [frame.evaluate(base) for base in definition.bases])
    closure = _capturing(frame, Value((definition,)), definition)
    if frame.function.kind in _BODIES:
        return closure
    defaults = (p for p in definition.parameters if p.default and not isinstance(p.default, ir.Constant))
    own = {default_key(p.name): frame.evaluate(p.default).nestable() for p in defaults if p.default}
    if definition.kind is ir.Kind.CLASS and closure.tainted:
        own = _tainted_members(frame, closure, node)
    return closure.with_fields(closure.fields | own) if own else closure


def _tainted_members(frame: Frame, cls: Value, node: ir.Define) -> dict[str, Value]:
    """A class's body is otherwise run once, knowing nothing of the input that it captures."""
    captured = [cls.fields.get(captured_key(name), UNKNOWN) for name in node.definition.captures]
    found = frame.solver.summarise(node.definition, captured)
    if found is None:
        return {}
    here = Substitution(found.arguments, frame.site(node), node.definition)
    members = found.summary.variables.items()
    return {name: here.value(v).nestable() for name, v in members if v.taints and name.isidentifier()}


def after_running(frame: Frame, closure: Value) -> Value | None:
    """The closure for a second round, if it assigns variables of this function and so sees what the first one left."""
    definition = closure.atoms[0] if closure.atoms else None
    if type(definition) is not ir.Function or definition.parent is not frame.function:
        return None
    return _capturing(frame, closure, definition) if definition.rebinds.intersection(definition.captures) else None


def _capturing(frame: Frame, closure: Value, definition: ir.Function) -> Value:
    variables = frame.state.variables
    captured = {captured_key(name): variables[name].nestable() for name in definition.captures if name in variables}
    return closure.with_fields({**closure.fields, **captured}) if captured else closure


def mutate(frame: Frame, place: ir.Expr | None, old: Value, new: Value) -> None:
    """The object `old`, which was read from `place`, has become `new`."""
    if new is old:
        return
    if type(old.identity) is Slot:
        frame.share(old.identity, new)
    if type(old.identity) is OneOf:
        _add_to_each(frame, old.identity, old, new)
    elif old.identity is not None:
        frame.state.replace(old.identity, lambda _: new)
    if type(place) is ir.Local:
        if place.name in frame.state.variables:
            frame.state.variables[place.name] = new
    elif isinstance(place, ir.Attribute | ir.Item) and _is_place(place.base):
        owner = frame.evaluate(place.base)
        if isinstance(place, ir.Attribute):
            store_field(frame, owner, place.base, place.name, new)
        elif _is_place(place.key) and not any(type(atom) is Api and atom.member("[]").calls for atom in owner.atoms):
            mutate(frame, place.base, owner, containers.put(owner, frame.evaluate(place.key), new))


def _add_to_each(frame: Frame, candidates: OneOf, old: Value, new: Value) -> None:
    """Any of the objects may be the one that was written to, so each gains the change and loses nothing."""
    written = {key: field for key, field in new.fields.items() if field is not old.fields.get(key)}
    taints = () if new.taints is old.taints else new.taints

    def add(held: Value) -> Value:
        return join(held, Value(held.atoms, taints, held.fields | written, held.identity))

    for identity in (candidates, *candidates.identities):
        frame.state.replace(identity, add)


def store_field(frame: Frame, owner: Value, place: ir.Expr | None, name: str, value: Value) -> None:
    if name == reflection.FIELD_MAP and reflection.field_map(frame, owner):
        mutate(frame, place, owner, reflection.with_field_map(owner, value))
        return
    for shared in namespaces.application_slots(frame, owner, name):
        frame.share(shared, value)
    on_object = False
    for atom in owner.atoms:
        if slot := namespaces.slot_of(frame, atom, name, owner):
            frame.share(slot, value)
        on_object |= slot is None or type(atom) is Instance
    if on_object:
        mutate(frame, place, owner, owner.with_field(name, value))


def _is_place(expr: ir.Expr) -> bool:
    """Whether evaluating it again is free of effects."""
    if isinstance(expr, ir.Item):
        return _is_place(expr.base) and _is_place(expr.key)
    return _is_place(expr.base) if isinstance(expr, ir.Attribute) else isinstance(expr, ir.Local | ir.Constant)
