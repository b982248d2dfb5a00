"""Entry points: the functions that a framework calls with a request."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import annotated
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.names import words
from vulnagent.analysis.summary import Arguments, Summary
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import GUARDS, NOTHING, WRAPPED, Atom, Value, join
from vulnagent.knowledge.api import Api, expand
from vulnagent.knowledge.schema import Render, Style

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
    dependencies: tuple[Atom, ...] = ()
    """The guards that the framework itself runs before the handler."""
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
    summary: Summary | None = None

    @property
    def title(self) -> str:
        route = " ".join([*sorted(self.methods), self.path]) if self.path != "…" else ""
        return f"`{route or self.handler.qualified_name}`"


class Responder(NamedTuple):
    """What a framework does with a handler's result: passes it to some rows, or renders a template with it."""

    api: Api
    render: Render | None = None
    arguments: Arguments | None = None
    """Those of the call that names the template."""


class Entries:
    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._styles = solver.knowledge.styles
        self._by_first_parameter: dict[str, list[tuple[str, Style]]] = defaultdict(list)
        for name, style in self._styles.items():
            for parameter in style.signature[0].split("|") if style.signature else ():
                self._by_first_parameter[parameter].append((name, style))
        self._by_type = [(name, style) for name, style in self._styles.items() if style.takes]
        self._found: dict[tuple[Function, Function | None], Entry] = {}
        self._handlers: set[Function] = set()
        self._of_classes: dict[Function, Entry] = {}
        self._incomplete: list[Entry] = []
        self.responders: dict[Function, Responder] = {}

    def __iter__(self) -> Iterator[Entry]:
        return iter(list(self._found.values()))

    def __contains__(self, function: Function) -> bool:
        return function in self._handlers

    def register(self, entry: Entry) -> None:
        if entry.handler.kind is Kind.CLASS:
            self._of_classes[entry.handler] = entry
            self._register_methods(entry)
        elif entry.cls is None and (cls := _class_of(entry.handler)):
            self.register(replace(entry, cls=cls))
        elif (known := self._found.get((entry.handler, entry.cls))) is None:
            self._found[entry.handler, entry.cls] = entry
            self._handlers.add(entry.handler)
            if entry.handler.module.dialect.annotations:
                self._incomplete.append(entry)
            else:
                self._choose_responder(entry)
        else:
            value = join(known.value, entry.value)
            if value is not known.value or known.path == "…" != entry.path:
                known.value, known.summary = value, None
                known.path = entry.path if known.path == "…" else known.path
            known.methods |= entry.methods
            known.guards = tuple(dict.fromkeys(known.guards + entry.guards))

    def complete(self) -> None:
        """Once all the annotations of a handler and its class have been applied."""
        while self._incomplete:
            entry, solver = self._incomplete.pop(0), self._solver
            around = (*annotated.markers(solver, entry.handler), *annotated.markers(solver, entry.cls))
            entry.guards = tuple(dict.fromkeys((*entry.guards, *around)))
            annotated.complete(solver, entry, self._of_classes.get(entry.cls or entry.handler))
            if responder := annotated.responder(solver, entry):
                self.set_responder(entry.handler, Responder(responder))
            served = annotated.implementations(solver, entry) if entry.handler.parent is entry.cls else []
            if entry.handler.abstract:
                del self._found[entry.handler, entry.cls]
            for implementation in served if not self._styles[entry.style].methods else ():
                self.register(implementation)

    def _register_methods(self, entry: Entry) -> None:
        solver, cls = self._solver, entry.handler
        patterns = list(expand(self._styles[entry.style].methods))
        seen: set[str] = set()
        for ancestor in solver.classes.own(cls):
            solver.explore(ancestor)  # its decorators may register more methods
            for name in sorted(ancestor.variables - seen):
                seen.add(name)
                value = solver.member_of(ancestor, name) if any(fnmatchcase(name, p) for p in patterns) else NOTHING
                for method in value.fields.get(WRAPPED, value).atoms:
                    if isinstance(method, Function) and method.kind is Kind.METHOD:
                        verb = "".join(words(name)[-1:]).upper()
                        guards = entry.guards + value.fields.get(GUARDS, NOTHING).atoms
                        methods = frozenset({verb}) & HTTP_METHODS
                        self.register(
                            replace(entry, handler=method, value=value, cls=cls, methods=methods, guards=guards)
                        )

    def set_responder(self, function: Function, responder: Responder) -> None:
        if function not in self.responders:
            self._solver.outdate(function)
        self.responders[function] = responder

    def _choose_responder(self, entry: Entry) -> None:
        solver, style = self._solver, self._styles[entry.style]
        if entry.cls and (page := style.template) and entry.handler.name == page.variables:
            holders = [cls for cls in solver.classes.own(entry.cls) if page.name in cls.variables]
            named = Arguments([solver.member_of(holder, page.name) for holder in holders[:1]])
            self.set_responder(entry.handler, Responder(solver.knowledge.untyped, Render(template="0"), named))
        elif style.responds and entry.handler not in self.responders:
            self.set_responder(entry.handler, Responder(solver.knowledge.api(style.responds)))

    def register_declared(self) -> None:
        for route in (route for route in self._solver.program.routes if route.style in self._styles):
            for handler in route.module.functions:
                if handler.qualified_name == route.handler:
                    site, methods = Site(handler, handler.span), frozenset({route.method})
                    entry = Entry(handler, Value((handler,)), route.style, site, route.path, methods)
                    self.register(self._decorated(replace(entry, secured=route.secured)))

    def register_page(self, body: Function) -> None:
        for name, style in self._styles.items():
            if style.pages:
                self.register(Entry(body, Value((body,)), name, Site(body, (0, 0)), f"/{body.module.path}"))

    def register_lookalikes(self, functions: Iterable[Function]) -> None:
        for entry in filter(None, map(self.by_signature, functions)):
            self.register(self._decorated(entry))

    def _decorated(self, entry: Entry) -> Entry:
        handler, holder = entry.handler, entry.handler.parent
        if holder and holder.kind in (Kind.MODULE, Kind.CLASS):
            value = self._solver.member_of(holder, handler.name)
            if handler in value.fields.get(WRAPPED, NOTHING).atoms:
                return replace(entry, value=value, guards=value.fields[GUARDS].atoms)
        return entry

    def register_by_base(self, cls: Function) -> None:
        bases = self._solver.classes.libraries(cls)
        for name, style in self._styles.items() if bases else ():
            if style.bases and any(base.is_a(style.bases) for base in bases):
                self.register(Entry(cls, Value((cls,)), name, Site(cls, cls.span), registered=not style.template))

    def by_signature(self, function: Function) -> Entry | None:
        """The entry that the function would be, if its parameters are named like a handler's."""
        if function.kind not in (Kind.FUNCTION, Kind.METHOD) or function in self:
            return None
        cls = _class_of(function)
        names = [parameter.name for parameter in function.parameters[function.kind is Kind.METHOD :]]
        for name, style in (*self._by_first_parameter.get(names[0], ()), *self._by_type) if names else ():
            fits = self._takes(function, style) if style.takes else _has_signature(names, style)
            if fits and self._imports(function, style) and self._may_serve(function, style):
                site = Site(function, function.span)
                return Entry(function, Value((function,)), name, site, registered=False, cls=cls)
        return None

    def _takes(self, function: Function, style: Style) -> bool:
        if function.abstract or function.mentions.isdisjoint(_last_words(style.takes)):
            return False
        declared = (
            self._solver.declarations.types(function, p.annotation) for p in function.parameters if p.annotation
        )
        atoms = (atom for types in declared for option in types for atom in option.atoms)
        return any(isinstance(atom, Api) and atom.is_a(style.takes) for atom in atoms)

    def _may_serve(self, function: Function, style: Style) -> bool:
        """A helper that reads nothing from the request itself is analysed when a handler calls it."""
        requests = map(self._solver.knowledge.api, expand(style.takes or style.leading[:1]))
        members = (member for request in requests for member in request.known_members(("[]", *function.mentions)))
        if any(row.source == "remote" for api in members for row in (*api.reads, *api.calls)):
            return True
        return not self._solver.program.is_mentioned(function)

    def _imports(self, function: Function, style: Style) -> bool:
        packages = {name.partition(".")[0] for name in function.module.dependencies}
        return not style.imports or any(name.partition(".")[0] in packages for name in style.imports)


@cache
def _last_words(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(name.rpartition(".")[2] for name in expand(names))


def _class_of(function: Function) -> Function | None:
    cls = function.parent
    return cls if function.kind is Kind.METHOD and cls and cls.kind is Kind.CLASS else None


def _has_signature(names: list[str], style: Style) -> bool:
    wanted = style.signature
    return 0 < len(wanted) <= len(names) and all(n in w.split("|") for n, w in zip(names, wanted, strict=False))
