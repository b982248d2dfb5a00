"""The members that the compiler supplies, and which function a virtual call may reach."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.analysis.types import Sort
from vulnagent.languages.c.datatypes import VOID, CType, Formal, function_of, pointer_to
from vulnagent.languages.c.symbols import Routine, Symbol
from vulnagent.languages.cpp.members import signature_of
from vulnagent.languages.cpp.model import ASSIGNMENT, CONSTRUCTOR, DESTRUCTOR, Class

CONSTRUCT, COPY, DESTROY = "construct", "copy", "destroy"
SOURCE = "other"


def class_of(type: CType) -> Class | None:
    """Of an object, or of an array's elements."""
    while type.sort is Sort.ARRAY:
        type = type.inner
    return type.definition


def copies(routine: Routine) -> str:
    """`&` for a copy constructor or assignment, `&&` for a move, and else nothing."""
    formals = routine.type.formals
    if len(formals) == 1 and routine.owner and formals[0].type.referent is routine.owner.type:
        return formals[0].type.reference or "&"
    return ""


def is_plain(type: CType, action: str) -> bool:
    """Whether no code runs to construct, copy or destroy it."""
    owner = class_of(type)
    if owner is None:
        return True
    if action not in owner.plain:
        owner.plain[action] = True
        inner = [*owner.base_types, *(field.type for field in owner.fields)]
        owner.plain[action] = not _has_code(owner, action) and all(is_plain(each, action) for each in inner)
    return owner.plain[action]


def _has_code(owner: Class, action: str) -> bool:
    def written(name: str) -> list[Routine]:
        return [each for each in owner.routines(name) if not each.words & {"implicit", "deleted"}]

    if action == DESTROY:
        return bool(written(DESTRUCTOR))
    if action == COPY:
        return any(copies(each) for each in (*written(CONSTRUCTOR), *written(ASSIGNMENT)))
    return bool(written(CONSTRUCTOR) or owner.virtual_names or any(field.default for field in owner.fields))


def candidates(owner: Class, name: str) -> list[Symbol]:
    """The constructors, the assignments or the destructor, with those that are not written."""
    declared = owner.declared(name)
    if name not in owner.implicit:
        own = [each for each in declared if isinstance(each, Routine) and each.owner is owner]
        marks = {copies(each) for each in own}
        wanted: list[str] = []
        if name != ASSIGNMENT and all(isinstance(each, Routine) and each not in own for each in declared):
            wanted.append("")
        if name != DESTRUCTOR and not marks & {"&", "&&"}:
            wanted += ["&"] if owner.declared(DESTRUCTOR) else ["&", "&&"]
        owner.implicit[name] = [_implicit(owner, name, mark) for mark in wanted]
    return [*owner.implicit[name], *declared]


def _implicit(owner: Class, name: str, mark: str) -> Routine:
    formals = (Formal(SOURCE, pointer_to(owner.type, mark)),) if mark else ()
    type = function_of(pointer_to(owner.type, "&") if name == ASSIGNMENT else VOID, formals)
    words = frozenset({"implicit", "method", "private"})
    return Routine(name, type, owner.scope, owner.node, words, has_body=True, owner=owner)


def destructor(owner: Class) -> Routine | None:
    return next((each for each in candidates(owner, DESTRUCTOR) if isinstance(each, Routine)), None)


def slot(routine: Routine) -> str:
    """The hidden member that holds the overrider."""
    name = "~" if routine.name == DESTRUCTOR else routine.name
    return f"%virtual {name}" + (f"({', '.join(signature_of(routine))})" if routine.type.formals else "")


def is_virtual(routine: Routine) -> bool:
    if routine.owner is None or "method" not in routine.words:
        return False
    declaring = (each for each in routine.owner.lineage() if routine.name in each.virtual_names)
    rivals = (other for each in declaring for other in each.routines(routine.name))
    return any(slot(other) == slot(routine) and other.words & {"virtual", "override", "final"} for other in rivals)


def _overrider(owner: Class, routine: Routine) -> Routine | None:
    if routine.name == DESTRUCTOR:
        return destructor(owner)
    return next((each for each in owner.routines(routine.name) if slot(each) == slot(routine)), None)


def overriders(owner: Class, routine: Routine) -> Iterator[Routine]:
    """In the classes that derive from this one."""
    for derived in owner.derived:
        if found := _overrider(derived, routine):
            yield found
        yield from overriders(derived, routine)


def own_virtuals(owner: Class) -> list[Routine]:
    names = dict.fromkeys(name for each in owner.lineage() for name in each.virtual_names)
    found = (
        each for name in names for each in (candidates(owner, name) if name == DESTRUCTOR else owner.declared(name))
    )
    return [each for each in found if isinstance(each, Routine) and each.owner is owner and is_virtual(each)]
