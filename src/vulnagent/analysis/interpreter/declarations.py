"""What the code declares outside any run: imports, defaults, base classes and types."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, text
from vulnagent.analysis.classes import is_class
from vulnagent.analysis.interpreter import containers, guards
from vulnagent.analysis.interpreter.state import Unreachable, checked
from vulnagent.analysis.summary import Slot
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import ANY, OPAQUE, UNKNOWN, Atom, Const, Instance, Value, union
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame
    from vulnagent.analysis.solver import Solver

_MARKER = "#marker"
"""On what stands beside a declared type, and is no type itself."""
_MOST_SUBCLASSES = 6
_MOST_IMPLEMENTATIONS = 10


class Declarations:
    """Evaluates each declaration once, with only its module's names in scope."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self.settled: dict[Slot, Value] = {}
        """Imported names whose meaning cannot change."""
        self.resolving: set[Slot] = set()
        self.operations: dict[tuple[ir.Expr, ir.Op], ir.Operation] = {}
        """Those that library calls stand for."""
        self._values: dict[ir.Expr, Value] = {}
        self._types: dict[ir.Expr, list[Value]] = {}
        self._modules: dict[tuple[ir.Module, str], Value] = {}

    def evaluate(self, function: ir.Function, expr: ir.Expr) -> Value:
        if expr not in self._values:
            self._values[expr] = UNKNOWN  # it may refer to itself
            with suppress(Unreachable):
                self._values[expr] = self._solver.scratch(function.module).evaluate(expr).detached()
        return self._values[expr]

    def types(self, function: ir.Function, annotation: ir.Expr) -> list[Value]:
        if annotation not in self._types:
            self._types[annotation] = []
            with suppress(Unreachable):
                found = options(self._solver.scratch(function.module), annotation)
                self._types[annotation] = [option.detached() for option in found]
        return self._types[annotation]

    def imported(self, module: ir.Module, name: str) -> Value:
        if (value := self._modules.get((module, name))) is None:
            unit = self._solver.program.linkers[module.language].find(module.path, name)
            is_library = name.lstrip("@")[:1].isidentifier()
            value = Value((unit,)) if unit else Value((self._solver.knowledge.api(name),)) if is_library else UNKNOWN
            if unit and unit.member:
                declarer = self._solver.program.module(unit.path or "")
                declared = declarer and declarer.imports.get(unit.member)
                value = Value((declared.definition,)) if isinstance(declared, ir.Define) else UNKNOWN
            self._modules[module, name] = value
        return value


def options(frame: Frame, annotation: ir.Expr) -> list[Value]:
    """The types and markers that an annotation names. `frame` has the module's names in scope."""
    if isinstance(annotation, ir.Collection) and frame.dialect.annotations:
        declared, *markers = (options(frame, child) for child in ir.children(annotation))
        return declared + [option.with_field(_MARKER, UNKNOWN) for marker in markers for option in marker]
    if isinstance(annotation, ir.Operation | ir.Collection):
        return [option for child in ir.children(annotation) for option in options(frame, child)]
    if isinstance(annotation, ir.Item):
        head = frame.evaluate(annotation.base)
        if containers.is_a(head, "typing.Union"):
            return options(frame, annotation.key)
        if containers.is_a(head, "list", "set", "tuple") or (
            frame.dialect.static_types and containers.is_a(head, "dict")
        ):
            return [head.with_field(ANY, instance(frame, options(frame, annotation.key)))]
        return [head]
    value = frame.evaluate(annotation)
    return containers.in_order(value) or [value]  # an alias of several


def instance(frame: Frame, types: list[Value]) -> Value:
    """Any value of one of the types."""
    atoms: list[Atom] = []
    for atom in (atom for option in types if _MARKER not in option.fields for atom in option.atoms):
        if isinstance(atom, ir.Function) and is_class(atom):
            subclasses = frame.solver.classes.subclasses(atom)
            most = _MOST_IMPLEMENTATIONS if frame.dialect.static_types else _MOST_SUBCLASSES
            atoms += (Instance(cls, False) for cls in (atom, *(subclasses if len(subclasses) <= most else ())))
        elif isinstance(atom, Api) and atom.known and not atom.name.startswith("typing."):
            atoms.append(atom)
    elements = union(option.fields[ANY] for option in types if ANY in option.fields)
    return Value(tuple(dict.fromkeys(atoms)), fields={ANY: elements} if elements.atoms else {}) if atoms else UNKNOWN


def of_field(frame: Frame, cls: ir.Function, name: str) -> list[Value] | None:
    for ancestor in frame.solver.classes.own(cls):
        if name in ancestor.declared:
            return frame.solver.declarations.types(ancestor, ancestor.declared[name])
    return None


def typed(frame: Frame, value: Value, types: list[Value]) -> Value:
    """A value of no known type takes the declared one."""
    if not is_open(frame, value) or (declared := instance(frame, types)) is UNKNOWN:
        return value
    atoms = (*(a for a in value.atoms if not _is_vague(frame, a) and a not in declared.atoms), *declared.atoms)
    return Value(atoms, value.taints, {**declared.fields, **value.fields}, value.identity, value.implies)


def is_open(frame: Frame, value: Value) -> bool:
    """Whether a declared type could say more about it."""
    return OPAQUE in value.atoms or (frame.dialect.static_types and any(_is_vague(frame, a) for a in value.atoms))


def _is_vague(frame: Frame, atom: Atom) -> bool:
    """The result of a library's call stands under the call's name, until its type is known."""
    return atom == OPAQUE or (frame.dialect.static_types and type(atom) is Api and not atom.has_members)


def among(frame: Frame, value: Value, cls: ir.Function) -> Value:
    """Without the objects that cannot be of the class."""
    lineage = frame.solver.classes.lineage
    kept = tuple(a for a in value.atoms if type(a) is not Instance or cls in lineage(a.cls))
    return value.with_atoms(kept) if len(kept) < len(value.atoms) and any(type(a) is Instance for a in kept) else value


def cast(frame: Frame, value: Value, annotation: ir.Expr, site: Site) -> Value:
    """The value as a variable of the declared type holds it."""
    types = frame.solver.declarations.types(frame.function, annotation)
    declared = [atom for option in types if _MARKER not in option.fields for atom in option.atoms]
    if value.taints and declared and all(type(atom) is Api and is_harmless(frame, atom) for atom in declared):
        return text.numeric(value, site).implying(*(value.implies or ((), ())))
    if narrower := [api for api in declared if type(api) is Api and any(a in api.lineage[1:] for a in value.atoms)]:
        return value.with_atoms(tuple(narrower))
    if len(declared) == 1 and isinstance(cls := declared[0], ir.Function) and is_class(cls) and not cls.structural:
        value, above = among(frame, value, cls), frame.solver.classes.lineage(cls)[1:]
        if all(
            atom in above or (type(atom) is Instance and not atom.exact and atom.cls in above) for atom in value.atoms
        ):
            value = value.with_atoms(UNKNOWN.atoms)  # a cast downwards
    return typed(frame, value, types)


def narrow(frame: Frame, value: Value, types: list[Value], site: Site) -> Value:
    """For a value that a framework has checked against its declared type, and any pattern declared with it."""
    if value.taints:
        atoms = [a for option in types for a in option.fields.get(ANY, option).atoms if type(a) is not Const]
        if any(is_harmless(frame, atom) for atom in atoms) and frame.builtin("str") not in atoms:
            return text.numeric(value, site)
        for pattern in (option.fields["#pattern"] for option in types if "#pattern" in option.fields):
            value = checked(value, guards.matches(value, pattern, "search", 0, site)[True])
        if frame.builtin("str") in atoms:
            value = value.with_taints(tuple(t._replace(marks=t.marks - {"structured"}) for t in value.taints))
    return typed(frame, value, types)


def is_harmless(frame: Frame, atom: Atom) -> bool:
    apis = frame.solver.classes.libraries(atom) if isinstance(atom, ir.Function) else [atom]
    return any("all" in row.sanitises for api in apis if isinstance(api, Api) for row in api.calls)
