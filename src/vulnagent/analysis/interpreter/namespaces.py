"""Resolves a name in a module: its own variables, its imports and what it re-exports."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.classes import is_class
from vulnagent.analysis.interpreter import library, members
from vulnagent.analysis.program import Unit
from vulnagent.analysis.summary import Slot
from vulnagent.analysis.taint import GUARDED
from vulnagent.analysis.values import NOTHING, UNKNOWN, Atom, Instance, Value, join, union
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame


def lookup(frame: Frame, module: ir.Module, name: str, node: ir.Expr) -> Value | None:
    solver, slot = frame.solver, Slot(module, name)
    if settled := solver.declarations.settled.get(slot):
        return settled
    if name in module.body.variables or solver.program.writers(module, name):
        return _variable(frame, module, name)
    if slot in solver.declarations.resolving or not (module.wildcards or name in module.imports):
        return None
    solver.declarations.resolving.add(slot)  # imports can form a cycle
    try:
        if name not in module.imports:
            return _from_wildcards(frame, module, name, node)
        found = _follow(frame, module, module.imports[name], node)
    finally:
        solver.declarations.resolving.remove(slot)
    if not found.tainted and found.identity is None and all(type(a) in (Unit, Api, ir.Function) for a in found.atoms):
        solver.declarations.settled[slot] = found
    return found


def _variable(frame: Frame, module: ir.Module, name: str) -> Value:
    solver, slot = frame.solver, Slot(module, name)
    value = solver.member_of(module.body, name, frame.summary)
    writers = solver.program.writers(module, name)
    if not writers and value.atoms and all(type(atom) is ir.Function for atom in value.atoms):
        return value
    for writer in writers:
        solver.prepare(writer)
    value = join(value, solver.heap.read(slot, frame.summary))
    return value if value.constants else value.with_identity(slot) if value.atoms else UNKNOWN


def import_of(frame: Frame, module: ir.Module, imported: ir.Import, node: ir.Expr) -> Value:
    found = frame.solver.declarations.imported(module, imported.module)
    if imported.through and isinstance(unit := found.atoms[0], Unit) and (other := module_of(frame, unit)):
        name = next((each for each in imported.through if each in other.body.variables or each in other.imports), "")
        return (name and lookup(frame, other, name, node)) or found
    return found


def _follow(frame: Frame, module: ir.Module, imported: ir.Expr, node: ir.Expr) -> Value:
    if isinstance(imported, ir.Import):
        return import_of(frame, module, imported, node)
    if isinstance(imported, ir.Define):
        return Value((imported.definition,))
    if isinstance(imported, ir.Attribute):
        return members.attribute(frame, _follow(frame, module, imported.base, node), imported.name, node)
    return union(_follow(frame, module, option, node) for option in ir.children(imported)[1:])


def _from_wildcards(frame: Frame, module: ir.Module, name: str, node: ir.Expr) -> Value | None:
    for wildcard in reversed(module.wildcards):
        origin = frame.solver.declarations.imported(module, wildcard.module)
        for atom in origin.atoms:
            if isinstance(atom, Api) and atom.member(name).known:
                return members.attribute(frame, origin, name, node)
            if isinstance(atom, Unit) and (definer := frame.solver.program.definer(atom, name)):
                return _variable(frame, definer, name)
            if isinstance(atom, Unit) and (other := module_of(frame, atom)) and (v := lookup(frame, other, name, node)):
                return v
    return None


def module_of(frame: Frame, unit: Unit) -> ir.Module | None:
    return frame.solver.program.module(unit.path or "")


def member(frame: Frame, unit: Unit, name: str, node: ir.Expr) -> Value:
    if definer := frame.solver.program.definer(unit, name):
        return _variable(frame, definer, name)
    child = frame.linker.child(unit, name)
    # Where a library's own source is in the tree, its model still says more than its code.
    if (package := frame.solver.knowledge.api(unit.name)).known and not child:
        modelled = package.member(name)
        if modelled.known and ("." in unit.name or unit.files):
            return library.read(frame, modelled, UNKNOWN, node)
    module = module_of(frame, unit)
    found = module and lookup(frame, module, name, node)
    if module and not found and module.dialect.fields_are_items and name in frame.solver.stored_names:
        return _variable(frame, module, name)  # any code that is handed the module can add to it
    return found or (Value((child,)) if child else NOTHING)


def slot_of(frame: Frame, atom: Atom, name: str, owner: Value) -> Slot | None:
    """Where an attribute lives, unless it belongs to this one object."""
    if isinstance(atom, Unit):
        return Slot(frame.solver.program.definer(atom, name) or module_of(frame, atom) or atom, name)
    if isinstance(atom, Instance):
        return None if atom.exact or is_record(frame, owner) else Slot(atom.cls, name)
    if is_class(atom) or (isinstance(atom, Api) and owner.identity is None and frame.dialect.patches_libraries):
        return Slot(atom, name)
    return None


def is_record(frame: Frame, owner: Value) -> bool:
    """Its declared class does not make it state that requests share: it was filled from a request or a row."""
    is_filled = frame.dialect.static_types and any(taint.kind in GUARDED for taint in owner.taints)
    return is_filled and type(owner.identity) is not Slot


def application_slots(frame: Frame, owner: Value, name: str) -> list[Slot]:
    """Handlers reach the application through the framework, and not through the variable that set it up."""
    types = [atom for atom in owner.atoms if type(atom) is Api]
    types += (api for atom in owner.atoms if type(atom) is Instance for api in frame.solver.classes.libraries(atom.cls))
    return [Slot(api.application, name) for api in types if api.application]
