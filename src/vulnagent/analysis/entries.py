"""Entry points: the functions that a framework calls with a request."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.summary import Summary
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import NOTHING, Atom, Value, join
from vulnagent.knowledge.api import expand
from vulnagent.knowledge.schema import Style

if TYPE_CHECKING:
    from vulnagent.analysis.solver import Solver

HTTP_METHODS = frozenset({"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"})


@dataclass(eq=False)
class Entry:
    handler: Function
    value: Value
    """The handler as the framework holds it, decorators and all."""
    style: str
    site: Site
    path: str = "…"
    methods: frozenset[str] = frozenset()
    guards: tuple[Atom, ...] = ()
    """Decorators, dependencies and base classes that may check the caller."""
    hook: bool = False
    router: Hashable = None
    """The application or group of routes that it is registered on."""
    is_global: bool = False
    """The router is the whole application."""
    secured: bool = False
    """A configuration file says that it needs credentials."""
    registered: bool = True
    """False if it only looks like a handler."""
    cls: Function | None = None
    options: dict[str, Value] = field(default_factory=dict)
    summary: Summary | None = None

    @property
    def title(self) -> str:
        route = " ".join([*sorted(self.methods), self.path]) if self.path != "…" else ""
        return f"`{route or self.handler.qualified_name}`"


class Entries:
    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._styles = solver.knowledge.styles
        self._found: dict[tuple[Function, Function | None], Entry] = {}
        self._handlers: set[Function] = set()

    def __iter__(self) -> Iterator[Entry]:
        return iter(list(self._found.values()))

    def __contains__(self, function: Function) -> bool:
        return function in self._handlers

    def register(self, entry: Entry) -> None:
        if entry.handler.kind is Kind.CLASS:
            self._register_methods(entry)
        elif (known := self._found.get((entry.handler, entry.cls))) is None:
            self._found[entry.handler, entry.cls] = entry
            self._handlers.add(entry.handler)
            self._solver.respond_as(entry)
        else:
            value = join(known.value, entry.value)
            if value is not known.value or known.path == "…" != entry.path:
                known.value, known.summary = value, None
                known.path = entry.path if known.path == "…" else known.path
            known.methods |= entry.methods
            known.guards = tuple(dict.fromkeys(known.guards + entry.guards))

    def _register_methods(self, entry: Entry) -> None:
        solver, cls = self._solver, entry.handler
        patterns = list(expand(self._styles[entry.style].methods))
        seen: set[str] = set()
        for ancestor in solver.classes.own(cls):
            for name in sorted(ancestor.variables - seen):
                seen.add(name)
                value = solver.member_of(ancestor, name) if any(fnmatchcase(name, p) for p in patterns) else NOTHING
                for method in value.fields.get("#wrapped", value).atoms:
                    if isinstance(method, Function) and method.kind is Kind.METHOD:
                        verb = name.rpartition("_")[2].upper()
                        guards = entry.guards + value.fields.get("#guards", NOTHING).atoms
                        methods = frozenset({verb}) & HTTP_METHODS
                        self.register(
                            replace(entry, handler=method, value=value, cls=cls, methods=methods, guards=guards)
                        )

    def find_by_base(self, cls: Function) -> None:
        for name, style in self._styles.items():
            if style.bases and any(base.is_a(style.bases) for base in self._solver.classes.libraries(cls)):
                self.register(Entry(cls, Value((cls,)), name, Site(cls, cls.span)))
                return

    def by_signature(self, function: Function) -> Entry | None:
        """The entry that the function would be, if its parameters are named like a handler's."""
        if function.kind not in (Kind.FUNCTION, Kind.METHOD) or function in self:
            return None
        cls = function.parent if function.kind is Kind.METHOD else None
        names = [parameter.name for parameter in function.parameters[bool(cls) :]]
        for name, style in self._styles.items() if names else ():
            if _has_signature(names, style) and self._imports(function, style):
                site = Site(function, function.span)
                return Entry(function, Value((function,)), name, site, registered=False, cls=cls)
        return None

    def _imports(self, function: Function, style: Style) -> bool:
        packages = {name.partition(".")[0] for name in function.module.dependencies}
        return not style.imports or any(name.partition(".")[0] in packages for name in style.imports)


def _has_signature(names: list[str], style: Style) -> bool:
    wanted = style.signature
    return 0 < len(wanted) <= len(names) and all(n in w.split("|") for n, w in zip(names, wanted, strict=False))
