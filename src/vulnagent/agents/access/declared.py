"""Checks that stand around a handler: decorators, dependencies, base classes and class attributes."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import clues, paths
from vulnagent.agents.access.checks import Check, Sort, sort_named
from vulnagent.analysis import ir, names
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.values import GUARDS, Atom, Instance
from vulnagent.knowledge.api import Api

_LISTS_OF_GUARDS = ("permission_classes", "decorators", "method_decorators")
"""Class attributes in which frameworks look for guards."""


def checks(analysis: Analysis, entry: Entry) -> Iterator[Check]:
    sorts = [_sort_of(guard) for guard in guards(analysis, entry)]
    sorts += [sort_named(names.words(name)) for name in _decorator_arguments(entry)]
    if entry.secured:
        sorts.append(Sort.AUTHENTICATES)
    return (Check(sort, paths.heading(entry.handler)) for sort in sorts if sort)


def guards(analysis: Analysis, entry: Entry) -> Iterator[Atom]:
    yield from entry.guards
    if entry.cls:
        yield from _inherited_guards(analysis, entry.cls)


def sorts_of_class(analysis: Analysis, cls: Function) -> set[Sort]:
    return set(filter(None, map(_sort_of, _inherited_guards(analysis, cls))))


def _inherited_guards(analysis: Analysis, cls: Function) -> Iterator[Atom]:
    yield from analysis.classes.lineage(cls)[1:]
    for ancestor in analysis.classes.own(cls):
        yield from _guards_of_class(analysis, ancestor)


def _guards_of_class(analysis: Analysis, cls: Function) -> Iterator[Atom]:
    for name in cls.variables.intersection(_LISTS_OF_GUARDS):
        for guard in analysis.member_of(cls, name).items():
            yield from guard.atoms
    if decorators := analysis.member_of(cls.module.body, cls.name).fields.get(GUARDS):
        yield from decorators.atoms


def _sort_of(guard: Atom) -> Sort | None:
    if isinstance(guard, Api):
        return _sort_of_library(guard)
    definition = guard.cls if isinstance(guard, Instance) else guard
    return sort_named(names.words(definition.qualified_name)) if isinstance(definition, Function) else None


def _sort_of_library(guard: Api) -> Sort | None:
    """By its model or, if it has none, by its name."""
    if guard.known:
        return next((sort for sort in Sort if sort in guard.roles), None)
    words = names.words(guard.name.partition(".")[2])
    return Sort.AUTHORISES if words[-1:] == ("requires",) else sort_named(words)


def _decorator_arguments(entry: Entry) -> Iterator[str]:
    """A general decorator is told what to check, as in `@demand(IsAdmin)` or `@wrap(load(can_write=True))`."""
    for definition in filter(None, (entry.handler, entry.cls)):
        for decoration in clues.decorations(definition):
            arguments = decoration.callee.arguments if isinstance(decoration.callee, ir.Call) else ()
            for given in (argument.value for argument in arguments if argument.name is None):
                yield clues.name_of(given) or paths.callee_name(given)
                if isinstance(given, ir.Call):
                    yield from (argument.name for argument in given.arguments if argument.name)
