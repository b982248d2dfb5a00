"""Handlers that annotations declare. Their order means nothing, and those of a class count for each of its methods."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.values import GUARDS, NOTHING, Atom, Value
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.entries import Entry
    from vulnagent.analysis.solver import Solver


def markers(solver: Solver, definition: Function | None) -> tuple[Atom, ...]:
    holder = definition and definition.parent
    if not (definition and holder and holder.kind in (Kind.MODULE, Kind.CLASS)):
        return ()
    return solver.member_of(holder, definition.name).fields.get(GUARDS, NOTHING).atoms


def implementations(solver: Solver, entry: Entry) -> list[Entry]:
    """An interface may declare the routes that its classes serve."""
    declared = entry.handler
    classes = solver.classes.subclasses(declared.parent) if declared.parent else []
    return [
        replace(entry, handler=method, value=Value((method,)), cls=cls)
        for cls in classes
        if declared.name in cls.variables
        for method in cls.module.functions
        if method.parent is cls and method.name == declared.name and len(method.parameters) == len(declared.parameters)
    ]


def complete(solver: Solver, entry: Entry, of_class: Entry | None) -> None:
    """Adds the route of its class."""
    styles = solver.knowledge.styles
    if of_class and not styles[of_class.style].methods:
        paths = (path.strip("/") for path in (of_class.path, entry.path) if path != "…")
        entry.path = "/" + "/".join(filter(None, paths)) if of_class.path != "…" else entry.path
        if styles[entry.style].responds_if and not styles[of_class.style].responds_if:
            entry.style = of_class.style


def responder(solver: Solver, entry: Entry) -> Api | None:
    """The handler's own annotations come before its class's."""
    style = solver.knowledge.styles[entry.style]
    apis = (guard for guard in entry.guards if isinstance(guard, Api))
    chosen = (name for api in apis for marker, name in style.responds_if.items() if api.is_a((marker,)))
    name = next(chosen, style.responds)
    return solver.knowledge.api(name) if name else None
