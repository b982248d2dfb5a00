"""The project's own classes: making an instance, and finding a member through the ancestors."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import calls, containers, declarations, library, members, namespaces, overloads
from vulnagent.analysis.summary import Arguments, Slot
from vulnagent.analysis.taint import Taint, Trace, merge
from vulnagent.analysis.values import (
    ANY,
    NOTHING,
    OWNER,
    RECEIVER,
    UNKNOWN,
    Atom,
    Instance,
    Value,
    constant,
    is_note,
    join,
    unknown,
)
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

UNNAMED = "*"
"""The shared field that stands for those which are copied into an object under names that the code never assigns."""
_NEW = "%new"


def member(
    frame: Frame, cls: ir.Function, base: Value, name: str, node: ir.Expr, calling: bool, above: bool = False
) -> Value:
    """`base` is the class or one of its instances."""
    classes = frame.solver.classes
    lineage = classes.lineage(cls)
    if above:
        actual = next((a.cls for a in base.atoms if type(a) is Instance and cls in classes.lineage(a.cls)), cls)
        lineage = classes.lineage(actual)
        lineage = lineage[lineage.index(cls) + 1 :] if cls in lineage else lineage
    holder = next((a for a in lineage if _has(a, name)), None)
    if frame.dialect.embeds and base.fields and (part := _embedded(frame, cls, base, name, holder)):
        return members.attribute(frame, part, name, node, calling)
    if holder is None and calling and frame.dialect.ignores_case:
        own = ((a, each) for a in lineage if isinstance(a, ir.Function) for each in sorted(a.variables))
        holder, name = next((pair for pair in own if pair[1].lower() == name.lower()), (None, name))
    found = NOTHING
    if isinstance(holder, ir.Function):
        found = frame.solver.member_of(holder, name, frame.summary)
        if definition := calls.definition_of(found):
            if frame.dialect.overloads and name != frame.linker.constructor:
                later = [a for a in lineage[lineage.index(holder) + 1 :] if isinstance(a, ir.Function)]
                found = overloads.with_inherited(frame, found, later, name)
                methods = (a for a in found.atoms if type(a) is ir.Function and a.kind is ir.Kind.METHOD)
                definition = next(methods, definition)
                if definition.abstract and base.atoms == (Instance(cls, False),):  # as `this` in an abstract class
                    widened = base.with_atoms(declarations.instance(frame, [Value((cls,))]).atoms)
                    if len(widened.atoms) > 1:
                        return members.attribute(frame, widened, name, node, calling)
            return _method(frame, definition, found, cls, base, node)
        if found.fields or (frame.dialect.static_types and any(type(atom) is Instance for atom in found.atoms)):
            found = join(found, frame.solver.heap.read(Slot(holder, name), frame.summary))
            found = found.with_identity(Slot(holder, name))
        elif found.constants and _may_differ(frame, base, name):
            found = join(found, UNKNOWN)
    if not (namespaces.is_record(frame, base) or _is_plain_struct(frame, base)):
        found = join(found, _shared_field(frame, cls, name))
    may_be_copied_in = frame.dialect.fields_are_items and not (found.atoms or calling or holder)
    if may_be_copied_in and (copied := frame.solver.heap.read(Slot(cls, UNNAMED), frame.summary)).atoms:
        return members.part(copied, name)
    inherited = holder if isinstance(holder, Api) else None if found.atoms else _first_library(lineage)
    if (annotation := declarations.of_field(frame, cls, name)) and not isinstance(holder, Api):
        if not base.taints and (given := _from_caller(frame, cls, base, name, node)):
            return declarations.narrow(frame, join(found, given), annotation, frame.site(node))
        return (
            declarations.narrow(frame, members.part(base, name), [*annotation, found.with_atoms(())], frame.site(node))
            if base.taints
            else declarations.typed(frame, join(found, UNKNOWN), annotation)
        )
    if inherited and name == frame.linker.constructor:
        return members.bound(Value((inherited,)), base)
    if inherited:
        owned = base.with_fields({**base.fields, OWNER: Value((cls,))})
        return join(members.of_library(frame, inherited, owned, name, node, calling), found)
    is_missing = not (found.atoms or above or holder)
    if is_missing and base.identity and (supplier := protocol(frame, cls, base, "missing", node)):
        return calls.call(frame, supplier, Arguments([constant(name)]), node)
    if not found.atoms:
        return members.of_library(frame, frame.solver.knowledge.untyped, base, name, node, calling)
    is_fixed = isinstance(holder, ir.Function) and found.length and name not in frame.solver.stored_names
    if not base.taints or is_fixed or any(declarations.is_harmless(frame, atom) for atom in found.atoms):
        return found
    return join(found, members.part(base, name))


def _from_caller(frame: Frame, cls: ir.Function, base: Value, name: str, node: ir.Expr) -> Value | None:
    """A library's caller fills in the fields of a public record, which has no constructor to take them."""
    if not frame.solver.threats.exposes_fields(cls) or name[0] == "_" or Instance(cls, False) not in base.atoms:
        return None
    if any(frame.linker.constructor in ancestor.variables for ancestor in frame.solver.classes.own(cls)):
        return None
    trace = Trace(frame.site(node), f"`{name}` comes from the library's caller")
    return unknown((Taint("library", cls, (name,), trace=trace),))


def _is_plain_struct(frame: Frame, base: Value) -> bool:
    """We saw it made, with no constructor to miss, so a field that we know nothing of was never set."""
    is_own = frame.dialect.struct_literals and type(base.identity) is not Slot
    return is_own and all(atom.exact for atom in base.atoms if type(atom) is Instance)


def _embedded(frame: Frame, cls: ir.Function, base: Value, name: str, holder: ir.Function | Api | None) -> Value | None:
    """The object that the instance holds for one of its bases, if the member is that base's."""
    classes = frame.solver.classes
    if name in cls.declared or (isinstance(holder, ir.Function) and classes.whole(holder) is classes.whole(cls)):
        return None
    for expr in cls.bases:
        if part := base.fields.get(getattr(expr, "name", None)):
            for atom in frame.solver.declarations.evaluate(cls, expr).atoms:
                ancestors = classes.lineage(atom) if isinstance(atom, ir.Function) else (atom,)
                if holder in ancestors or any(name in getattr(ancestor, "declared", ()) for ancestor in ancestors):
                    return part
    return None


def _may_differ(frame: Frame, base: Value, name: str) -> bool:
    """Whether a subclass, or an assignment that we have not run, may give a class's constant another value."""
    if any(type(atom) is Instance and not atom.exact for atom in base.atoms):
        return True
    is_shared = type(base.identity) is Slot or any(type(atom) is ir.Function for atom in base.atoms)
    return is_shared and name in frame.solver.stored_names


def _has(ancestor: ir.Function | Api, name: str) -> bool:
    return name in ancestor.variables if isinstance(ancestor, ir.Function) else ancestor.member(name).known


def _first_library(lineage: tuple[ir.Function | Api, ...]) -> Api | None:
    return next((ancestor for ancestor in lineage if isinstance(ancestor, Api)), None)


def _method(frame: Frame, definition: ir.Function, found: Value, cls: ir.Function, base: Value, node: ir.Expr) -> Value:
    on_class = any(type(atom) is ir.Function for atom in base.atoms)
    if definition.kind is ir.Kind.CLASS_METHOD:
        return members.bound(found, base if on_class else Value((cls,)))
    if on_class or definition.kind not in (ir.Kind.METHOD, ir.Kind.PROPERTY):
        return found
    if len(base.atoms) > 1:
        base = base.with_atoms(tuple(a for a in base.atoms if type(a) is Instance and a.cls is cls) or base.atoms)
    method = members.bound(found, base)
    return calls.call(frame, method, Arguments(), node) if definition.kind is ir.Kind.PROPERTY else method


def _shared_field(frame: Frame, cls: ir.Function, name: str) -> Value:
    """What any method may have left in the field of an instance whose history we do not know."""
    solver, found = frame.solver, NOTHING
    if name in solver.stored_names or (frame.dialect.struct_literals and "library" in solver.threats.inputs):
        for ancestor in solver.classes.own(cls):
            for writer in solver.program.writers(ancestor, name):
                solver.prepare(writer)
            found = join(found, solver.heap.read(Slot(ancestor, name), frame.summary))
    return join(found, UNKNOWN) if found.constants else found


def protocol(frame: Frame, cls: ir.Function, base: Value, symbol: str, node: ir.Expr) -> Value | None:
    for name in frame.linker.protocols.get(symbol, symbol).split():
        if any(name in ancestor.variables for ancestor in frame.solver.classes.own(cls)):
            return member(frame, cls, base, name, node, calling=True)
    return None


def is_harmless_field(frame: Frame, data: Value, name: str) -> bool:
    """Whether a form or a model declares the field as one that holds no free text."""
    owners = (atom for atom in data.fields.get(OWNER, NOTHING).atoms if isinstance(atom, ir.Function))
    holders = [cls for owner in owners for cls in frame.solver.classes.own(owner) if name in cls.variables]
    return bool(holders) and any(
        declarations.is_harmless(frame, a) for a in frame.solver.member_of(holders[0], name).atoms
    )


def model_of(frame: Frame, atom: Atom) -> ir.Function | None:
    """The class of an object that a library saves in a database."""
    if type(atom) is not Instance:
        return None
    bases = (api for base in frame.solver.classes.libraries(atom.cls) for api in base.lineage)
    return atom.cls if any("storage" in row.sink for api in bases for row in api.calls) else None


def has_setter(frame: Frame, atom: Atom, name: str) -> bool:
    return type(atom) is Instance and any(f"{name}=" in c.variables for c in frame.solver.classes.own(atom.cls))


def construct(frame: Frame, cls: ir.Function, callee: Value, arguments: Arguments, node: ir.Expr) -> Value:
    captured = {key: field for key, field in callee.fields.items() if key != RECEIVER and not is_note(key)}
    instance = Value((Instance(cls, exact=True),), fields=captured, identity=node)
    constructor = protocol(frame, cls, instance, frame.linker.constructor, node)
    if constructor is None:
        instance = _filled(frame, cls, instance, arguments, node)
        constructor, arguments = protocol(frame, cls, instance, "constructed", node), Arguments()
    if constructor is None:
        return instance
    # The constructor's writes reach the instance like those to any other object: through a variable.
    frame.state.variables[_NEW] = instance
    places = {**arguments.places, None: ir.Local(node.span, _NEW)}
    calls.call(frame, constructor, replace(arguments, places=places), node)
    return frame.state.variables.pop(_NEW, instance)


def _filled(frame: Frame, cls: ir.Function, instance: Value, arguments: Arguments, node: ir.Expr) -> Value:
    """With no constructor in the project, the arguments become the fields, as in a record or a model."""
    classes = frame.solver.classes
    if frame.dialect.struct_literals and any(value.strings for value in arguments.keywords.values()):
        frame.record(node, arguments)  # so that the agents see which field is given which text
    names = list(dict.fromkeys(name for ancestor in reversed(classes.own(cls)) for name in ancestor.declared))
    given = {**dict(zip(names, arguments.positional, strict=False)), **arguments.keywords}
    fields = {**instance.fields, **{name: value.nestable() for name, value in given.items()}}
    taints = instance.taints
    for unplaced in (*arguments.positional[len(names) :], arguments.more, arguments.mapping):
        taints = merge(taints, containers.parts_of(unplaced.content(), ANY) if unplaced else ())
    bases = (api for base in classes.libraries(cls) for api in base.lineage if api.calls)
    if base := next(bases, None):
        owner = Value((cls,), fields={OWNER: Value((cls,))})
        fields |= library.call(frame, base, replace(arguments, receiver=owner), node).notes()
        if any(row.flow == "none" or "all" in row.sanitises for row in base.calls):
            taints, fields = (), {**instance.fields, **instance.with_fields(fields).notes()}
    return Value(instance.atoms, taints, fields, node)
