"""What web frameworks add to a call: registering a handler, rendering a template, sending a result."""

from __future__ import annotations

from collections.abc import Sequence
from posixpath import commonprefix
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.entries import HTTP_METHODS, Entry, Responder
from vulnagent.analysis.interpreter import calls, containers, handing, library, middleware, reflection
from vulnagent.analysis.interpreter.operands import LibraryCall
from vulnagent.analysis.summary import Arguments
from vulnagent.analysis.text import patterns
from vulnagent.analysis.values import (
    FALSE,
    GUARDS,
    HOLE,
    NONE,
    NOTHING,
    OWNER,
    PROVIDER,
    TRUE,
    UNKNOWN,
    WRAPPED,
    Atom,
    Instance,
    Value,
    constant,
    union,
)
from vulnagent.knowledge.api import Api
from vulnagent.knowledge.catalogue import family_of
from vulnagent.knowledge.schema import Render, Route

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

_ESCAPED_SUFFIXES = (".html", ".htm", ".xml", ".xhtml", ".svg")


class Decorator(NamedTuple):
    """A call that waits for the function that it applies to. The value's fields hold its arguments."""

    api: Api
    spec: Route | Render


def likely_registrar(frame: Frame, name: str) -> Api | None:
    """For `app.route(…)` on an `app` that comes from outside the tree: the method of the framework in use."""
    candidates = frame.solver.knowledge.registrars.get(name, ())
    if not candidates or not (frame.decorating or "_" in name):
        return None
    packages = frame.solver.knowledge.packages(frame.function.module.dependencies)
    imported = (api for api in candidates if api.name.partition(".")[0] in packages)
    return next(imported, frame.solver.knowledge.untyped.member(name) if name == "route" else None)


def _waiting(this: LibraryCall, spec: Route | Render) -> Value:
    arguments = this.arguments
    given = [*enumerate(arguments.positional), *arguments.keywords.items(), (None, this.receiver)]
    return Value((Decorator(this.api, spec),), fields={(key,): value.cut(3) for key, value in given})


def decorate(frame: Frame, decorator: Decorator, waiting: Value, arguments: Arguments, node: ir.Expr) -> Value:
    given = {key[0]: value for key, value in waiting.fields.items() if type(key) is tuple and key}
    positional = [value for key, value in given.items() if isinstance(key, int)]
    earlier = Arguments(positional, {k: v for k, v in given.items() if isinstance(k, str)}, given.get(None))
    handler = arguments.get(0) or UNKNOWN
    if isinstance(decorator.spec, Route):
        this = LibraryCall(frame, decorator.api, earlier, node)
        _register(this, decorator.spec, handler, this.value(decorator.spec.path))
    elif definition := calls.definition_of(handler):
        frame.solver.entries.set_responder(definition, Responder(decorator.api, decorator.spec, earlier))
    return handler


def route(this: LibraryCall, spec: Route) -> Value:
    if chain := middleware.links(value for operand in spec.chain for value in this.values(operand)):
        most = len(this.frame.solver.knowledge.styles[spec.style].leading)
        for link in (link for link in chain if middleware.takes_at_most(link, most)) if spec.hook else chain[-1:]:
            _register(this, spec, link, this.value(spec.path), [] if spec.hook else chain[:-1])
        return this.receiver
    handler = this.value(spec.handler)
    if handler is None:
        return this.receiver if spec.chain else _waiting(this, spec)
    for each in handler.items() or [handler]:  # a table has a path at the start of each row
        _register(this, spec, each, this.value(spec.path) or each.fields.get((0,)))
    return handler


def _register(this: LibraryCall, spec: Route, handler: Value, path: Value | None, before: Sequence[Value] = ()) -> None:
    if this.frame.dead:
        return
    verb = this.api.name.rpartition(".")[2].removeprefix("add_").upper()
    listed = this.value(spec.methods) or NOTHING
    methods = {name.upper() for value in (listed, *listed.items()) for name in value.strings}
    pattern = patterns(path or UNKNOWN)[0]
    if (named := pattern.partition(" ")[0]) in HTTP_METHODS:  # as in `GET /books`
        methods, pattern = {named}, pattern.removeprefix(named).lstrip()
    if prefix := this.receiver.fields.get(middleware.PREFIX):
        pattern = patterns(prefix)[0].rstrip("/") + pattern
    pattern += HOLE * (spec.subtree and pattern.endswith("/"))
    declared = this.value(spec.guards) or NOTHING
    if this.frame.dialect.callbacks:  # elsewhere a wrapper is written as a decorator
        handler = middleware.unwrapped(handler)
        before = [*(link.fields.get(WRAPPED, link) for link in map(middleware.unwrapped, before)), *before]
    around = (holder.fields.get(GUARDS, NOTHING) for holder in (handler, this.receiver))
    guards = union([*(check for each in (declared, *before) for check in _checks(each)), *around])
    if this.frame.dialect.static_types:
        handler = middleware.lasting(handler, this.frame.solver.stored_names)
    providers = [each.fields.get(PROVIDER, NOTHING) for each in declared.items()]
    providers += filter(handing.is_callback, before)
    for definition in _definitions(handler):
        entry = Entry(
            handler=definition,
            value=handler.map_taints(lambda _: ()).detached(),
            style=spec.style,
            site=this.site,
            path=pattern.replace(HOLE, "…"),
            methods=frozenset(methods or {verb} & HTTP_METHODS),
            guards=guards.atoms,
            dependencies=union(providers).atoms,
            hook=spec.hook,
            router=(this.frame.function.module, this.receiver.fingerprint),
            is_global=not any(isinstance(a, Api) and len(a.lineage) > 1 for a in this.receiver.atoms),
        )
        this.frame.solver.entries.register(entry)


def _checks(value: Value) -> list[Value]:
    return [each.fields.get(PROVIDER, each) for each in value.items() or [value] if each.atoms]


def _definitions(handler: Value) -> list[ir.Function]:
    atoms: list[Atom] = list(handler.fields.get(WRAPPED, handler).atoms)
    atoms += handler.fields.get(OWNER, NOTHING).atoms  # as in `Class.as_view()`
    found = [atom.cls if isinstance(atom, Instance) else atom for atom in atoms]
    nested = [definition for element in handler.items() for definition in _definitions(element)]
    return [atom for atom in found if isinstance(atom, ir.Function)] + nested


def respond(frame: Frame, responder: Responder, value: Value, node: ir.Expr) -> Value:
    """Gives the value marked as sent, so that a view which only passes on another's result is not blamed too."""
    if responder.render and responder.arguments:
        _render(LibraryCall(frame, responder.api, responder.arguments, node), responder.render, value)
    elif value.tainted:
        unsent = value.map_taints(lambda taints: tuple(taint for taint in taints if "sent" not in taint.marks))
        library.call(frame, responder.api, Arguments([unsent]), node)
        return value.map_taints(lambda taints: tuple(t._replace(marks=t.marks | {"sent"}) for t in taints))
    return value


def render(this: LibraryCall, spec: Render) -> Value | None:
    if not spec.variables:
        return _waiting(this, spec)
    variables = containers.sequence(this.frame, "map", [], this.node)
    for operand in spec.variables:
        if operand == "**":
            variables = variables.with_fields(
                variables.fields | {(k,): v.nestable() for k, v in this.arguments.keywords.items()}
            )
        for mapping in filter(None, [this.arguments.mapping]) if operand == "**" else this.values(operand):
            variables = containers.update(variables, mapping) if mapping.tainted else variables
    _render(this, spec, variables)
    return None


def _render(this: LibraryCall, spec: Render, variables: Value) -> None:
    name = this.value(spec.template) or NONE
    if spec.suffixes:
        name = union(constant(each.lstrip("./") + suffix) for each in name.strings for suffix in ("", *spec.suffixes))
    for template in _templates(this.frame, union([name, *name.items()])):
        escapes = template.path.lower().endswith(_ESCAPED_SUFFIXES) if spec.escapes == "by-extension" else spec.escapes
        if (override := this.value(spec.escapes_if)) is not None:
            escapes = override.truth is not False
        arguments = Arguments([variables, TRUE if escapes else FALSE])
        calls.invoke(this.frame, template.body, UNKNOWN, arguments, this.node)


def _templates(frame: Frame, name: Value) -> list[ir.Module]:
    """For each name that fits, the file nearest to the code that asks for it."""
    index, here = frame.solver.program.templates, frame.function.module.path
    known = Value(tuple(a for a in name.atoms if patterns(Value((a,)))[0].strip(HOLE) and a not in NONE.atoms))
    chosen = known.strings if known.constants else reflection.fitting(known, index) if known.atoms else []
    candidates = (index[each] for each in chosen if each in index)
    nearest = (max(paths, key=lambda path: (len(commonprefix([path, here])), -len(path))) for paths in candidates)
    modules = filter(None, map(frame.solver.program.module, nearest))
    return [module for module in modules if family_of(module.language) == frame.solver.family]
