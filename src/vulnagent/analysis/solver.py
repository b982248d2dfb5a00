"""Works out the summaries that a scan needs, each once, and only on demand."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.classes import Classes
from vulnagent.analysis.entries import Entries, Entry
from vulnagent.analysis.heap import SharedHeap, invalidate
from vulnagent.analysis.interpreter.frame import Frame

from vulnagent.analysis.interpreter import annotations as declared  # isort: skip
from vulnagent.analysis.interpreter import members, requests, web
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.program import Program
from vulnagent.analysis.substitution import abstract
from vulnagent.analysis.summary import Arguments, Slot, Summary
from vulnagent.analysis.taint import INPUT, Position, Site, Taint, Trace
from vulnagent.analysis.values import ANY, NOTHING, OPAQUE, UNKNOWN, Const, Instance, Text, Value, join, unknown
from vulnagent.knowledge.api import Api, Knowledge, expand
from vulnagent.knowledge.catalogue import weaknesses

_DEEPEST_CALL = 120
_DEEPEST_RECURSION = 2
_MOST_ROUNDS = 6
_MOST_TAINTED_PARTS = 16
_BYTES_PER_DETOUR_STEP = 600
_MOST_TAINTED_CONTEXTS = 24
_CLEAN_CONTEXT_BUDGET = 20_000
"""Shared among a program's functions: a small one can afford to tell many untainted calls apart."""


class Found(NamedTuple):
    summary: Summary
    arguments: Sequence[Value]
    """What its placeholders stand for."""
    exact: bool
    """Whether it was made for arguments of just this shape."""


class Solver:
    def __init__(self, program: Program, knowledge: Knowledge, inputs: frozenset[str], memory: bool = True) -> None:
        self.program = program
        self.knowledge = knowledge
        self.kinds = inputs | {"stored", "identity", "password", "secret", "error"}
        self.untyped = knowledge.api("*")
        self.injectors = {
            knowledge.api(name) for style in knowledge.styles.values() for name in expand(style.injectors)
        }
        self.heap = SharedHeap()
        self.classes = Classes(program, self.evaluate)
        self.entries = Entries(self)
        self.responders: dict[Function, web.Responder] = {}
        self.settled: dict[Slot, Value] = {}
        """Imported names whose meaning cannot change."""
        self.resolving: set[Slot] = set()
        self.roots: dict[Function, Summary] = {}
        """Functions run with unknown arguments."""
        self.warnings: dict[str, None] = {}
        self.runs = 0
        self.reuses = 0

        self._memory = memory
        self._summaries: dict[Function, dict[tuple[int, ...], Summary]] = defaultdict(dict)
        self._contexts: Counter[tuple[Function, int]] = Counter()
        self._running: list[Frame] = []
        self._active: Counter[Function] = Counter()
        self._bodies: dict[Function, Frame] = {}
        self._too_early: dict[Function, list[Summary]] = defaultdict(list)
        self._evaluated: dict[ir.Expr, Value] = {}
        self._declared: dict[ir.Expr, list[Value]] = {}
        self._imported: dict[tuple[ir.Module, str], Value] = {}
        self._writers: dict[tuple[object, str], list[Function]] = defaultdict(list)
        self._kinds_at: dict[str, set[str]] = defaultdict(set)
        functions = list(program.functions())
        spare = min(32, max(2, _CLEAN_CONTEXT_BUDGET // max(1, len(functions))))
        self._most_contexts = {_CLEAN: spare, _TRACKED: max(4, spare), _INPUT: _MOST_TAINTED_CONTEXTS}
        self._longest_detour = spare + 2
        self._detour = 0
        self.stored_names = {name for function in functions for name in function.stores}
        for function in functions:
            for name in function.stores:
                self._writers[function.parent, name].append(function)
            for name in function.rebinds - function.variables:
                self._writers[function.module, name].append(function)
        for weakness in weaknesses().values():
            kinds = set(weakness.sources) | (inputs if "remote" in weakness.sources else set())
            for place in (weakness.rule, *weakness.sinks):
                self._kinds_at[place] |= kinds
        self._kinds_at["storage"] |= inputs

    def solve(self, regions: Sequence[Function], progress: Callable[[int, int], None]) -> None:
        """Runs the regions and every entry point, until the state that they share stops changing."""
        self._register_declared_routes()
        lookalikes: list[Entry] = []
        ordered = sorted(regions, key=lambda region: region.kind is not Kind.MODULE)
        for region in ordered:
            if region.kind is Kind.MODULE:
                self.explore(region)
        for function in self.program.functions():
            if function.bases:
                self.entries.find_by_base(function)
        self._send_requests()
        for done, region in enumerate(ordered):
            progress(done, len(ordered))
            if entry := self.entries.by_signature(region):
                lookalikes.append(entry)
            elif region.kind is not Kind.TEMPLATE and (not self._summaries[region] or self._is_exported(region)):
                self.explore(region)
                self._forget()
        for entry in lookalikes:
            if entry.handler not in self.entries:
                self.entries.register(self._with_decorators(entry))
        for _ in range(_MOST_ROUNDS):
            stale = [function for function, summary in self.roots.items() if summary.stale]
            for function in stale:
                self.explore(function)
            if not self._send_requests() and not stale:
                return
        self.warnings["shared state was still changing after the last round; some flows may be missed"] = None

    def summarise(self, function: Function, arguments: Sequence[Value]) -> Found | None:
        """None if the call is too deep to follow."""
        if any(value.tainted > _MOST_TAINTED_PARTS for value in arguments):
            found = self.summarise(function, [_fewer_parts(value) for value in arguments])
            return found and found._replace(exact=False)
        if summary := self._known(function, arguments):
            return Found(summary, arguments, True)
        if self._active[function] >= _DEEPEST_RECURSION:
            return None
        weight = max(map(_weight, arguments), default=_CLEAN)
        if len(self._running) >= _DEEPEST_CALL:
            if weight == _INPUT:
                self.warn(function, "a chain of calls was too deep to follow")
            return None
        with self._detouring(function, weight) as allowed:
            if allowed:
                return self._in_new_context(function, arguments, weight)
        summary = self.roots.get(function)
        return Found(summary, arguments, False) if summary and not (summary.stale or self._active[function]) else None

    def _in_new_context(self, function: Function, arguments: Sequence[Value], weight: int) -> Found | None:
        self._contexts[function, weight] += 1
        count, most = self._contexts[function, weight], self._most_contexts[weight]
        if count <= most:
            return Found(self._run(function, arguments), arguments, True)
        if weight == _CLEAN:
            return None if self._active[function] else Found(self.explore(function), arguments, False)
        crowded = count > 2 * most
        vaguer = [_vaguer(value.cut(1 if crowded else 2), crowded) for value in arguments]
        return Found(self._known(function, vaguer) or self._run(function, vaguer), vaguer, False)

    def explore(self, function: Function) -> Summary:
        """The function's summary for unknown arguments."""
        summary = self.roots.get(function)
        if summary is None or summary.stale:
            arguments = [self._any_argument(function, n) for n in range(len(function.parameters))]
            arguments += [self.captured(function, name) for name in function.captures]
            summary = self._run(function, arguments, root=True)
        return summary

    def prepare(self, writer: Function) -> None:
        """Makes sure that what a function stores is in the shared heap."""
        if writer not in self.roots and not self._active[writer] and len(self._running) < _DEEPEST_CALL:
            with self._detouring(writer, _CLEAN) as allowed:
                if allowed:
                    self.explore(writer)

    @contextmanager
    def _detouring(self, function: Function, weight: int) -> Iterator[bool]:
        """Calls that carry no input are followed only so far, and less far through large functions."""
        outer = self._detour
        self._detour = (
            0 if weight == _INPUT else outer + 1 + (function.span[1] - function.span[0]) // _BYTES_PER_DETOUR_STEP
        )
        try:
            yield self._detour <= self._longest_detour or not outer
        finally:
            self._detour = outer

    def member_of(self, body: Function, name: str, reader: Summary | None = None) -> Value:
        """A variable of a module or class, as its body leaves it or, during an import cycle, has it so far."""
        if body not in self.roots:
            outer, self._detour = self._detour, 0  # it runs only once, so it must not depend on who asks first
            self.explore(body)
            self._detour = outer
        if frame := self._bodies.get(body):
            if name not in frame.state.variables and reader:
                self._too_early[body].append(reader)
            return frame.state.variables.get(name, NOTHING).detached()
        return self.roots[body].variables.get(name, NOTHING)

    def captured(self, function: Function, name: str) -> Value:
        """For a closure that nothing calls: the variable's type, as the function around it leaves it."""
        owner = function.parent
        while owner and (owner.kind is Kind.CLASS or name in owner.captures):
            owner = owner.parent
        if owner is None or self._active[owner]:
            return UNKNOWN
        summary = next(iter(self._summaries[owner].values()), None) or self.explore(owner)
        return summary.variables.get(name, UNKNOWN).map_taints(lambda _: ()).detached()

    def evaluate(self, function: Function, expr: ir.Expr) -> Value:
        """A default or a base class, with the module's names in scope."""
        if expr not in self._evaluated:
            self._evaluated[expr] = UNKNOWN
            with suppress(Unreachable):
                self._evaluated[expr] = self.scratch(function.module).evaluate(expr).detached()
        return self._evaluated[expr]

    def declared(self, function: Function, annotation: ir.Expr) -> list[Value]:
        if annotation not in self._declared:
            self._declared[annotation] = []
            with suppress(Unreachable):
                options = declared.options(self.scratch(function.module), annotation)
                self._declared[annotation] = [option.detached() for option in options]
        return self._declared[annotation]

    def scratch(self, module: ir.Module) -> Frame:
        return Frame(self, Summary(Function("<request>", Kind.FUNCTION, (0, 0), module)), {})

    def imported(self, module: ir.Module, name: str) -> Value:
        if (value := self._imported.get((module, name))) is None:
            unit = self.program.linkers[module.language].find(module.path, name)
            value = Value((unit,)) if unit else UNKNOWN if name[:1] in ".*" else Value((self.knowledge.api(name),))
            self._imported[module, name] = value
        return value

    def writers(self, owner: ir.Module | Function, name: str) -> Sequence[Function]:
        """The functions that assign a module's variable, or the methods that assign a class's field."""
        return self._writers.get((owner, name), ())

    def kinds_at(self, sink: str) -> set[str]:
        return self._kinds_at[sink]

    def is_mentioned(self, function: Function) -> bool:
        return function.name in self._mentioned

    def respond_as(self, entry: Entry) -> None:
        if (name := self.knowledge.styles[entry.style].responds) and entry.handler not in self.responders:
            if entry.registered:
                arguments = Arguments(keywords=entry.options)
                self.set_responder(entry.handler, web.Responder(self.knowledge.api(name), None, arguments))

    def set_responder(self, function: Function, responder: web.Responder) -> None:
        if function not in self.responders:
            invalidate(self._summaries[function].values())
        self.responders[function] = responder

    def warn(self, function: Function, problem: str) -> None:
        line = function.module.source.line_of(function.span[0])
        self.warnings[f"{function.module.path}:{line}: {problem} in `{function.name}`"] = None

    @cached_property
    def templates(self) -> dict[str, list[ir.Module]]:
        """By every name that could load them: each tail of the path."""
        found: dict[str, list[ir.Module]] = defaultdict(list)
        for path, module in self.program.modules.items():
            parts = path.split("/") if module.body.kind is Kind.TEMPLATE else []
            for start in range(len(parts)):
                found["/".join(parts[start:])].append(module)
        return dict(found)

    @cached_property
    def _mentioned(self) -> set[str]:
        return {name for function in self.program.functions() for name in function.mentions}

    def _known(self, function: Function, arguments: Sequence[Value]) -> Summary | None:
        summary = self._summaries[function].get(tuple([value.fingerprint for value in arguments]))
        if summary and summary.stale:
            self._contexts[function, max(map(_weight, arguments), default=_CLEAN)] -= 1
            del self._summaries[function][tuple([value.fingerprint for value in arguments])]
            return None
        self.reuses += summary is not None
        return summary

    def _run(self, function: Function, arguments: Sequence[Value], root: bool = False) -> Summary:
        summary = Summary(function)
        frame = Frame(self, summary, {})
        if root:
            self.roots[function] = summary
        if function.kind in (Kind.MODULE, Kind.CLASS):
            self._bodies[function] = frame
        self._running.append(frame)
        self._active[function] += 1
        self.runs += 1
        try:
            given = self._receive(frame, arguments, root)
            frame.run()
        finally:
            self._running.pop()
            self._active[function] -= 1
            self._bodies.pop(function, None)
        self._conclude(frame, given)
        self._summaries[function][() if root else tuple([value.fingerprint for value in arguments])] = summary
        invalidate(self._too_early.pop(function, ()))
        return summary

    def _receive(self, frame: Frame, arguments: Sequence[Value], root: bool) -> list[Value]:
        function, given = frame.function, []
        names = [*(parameter.name for parameter in function.parameters), *function.captures]
        for index, (name, argument) in enumerate(zip(names, arguments, strict=True)):
            position = Position(index, ())
            value = argument.with_identity(position) if root else abstract(argument, position)
            if index < len(function.parameters):
                parameter = function.parameters[index]
                if parameter.annotation and OPAQUE in value.atoms and not parameter.spread:
                    value = declared.typed(frame, value, self.declared(function, parameter.annotation))
                if root or any(taint.kind in INPUT for taint in value.taints):
                    value = members.named(frame, value, name, ir.Expr(parameter.span))
            given.append(value)
            # The second copy follows writes to the object, even if the name is given to something else.
            frame.state.variables[name] = frame.state.variables[f"%argument {index}"] = value
        return given

    def _conclude(self, frame: Frame, given: list[Value]) -> None:
        summary, function = frame.summary, frame.function
        final = (frame.exit or frame.state).variables
        if frame.yielded.atoms:
            generator = (frame.builtin("generator"),)
            summary.result = Value(generator, fields={ANY: frame.yielded.nestable()})
        elif function.returns and OPAQUE in summary.result.atoms:
            summary.result = declared.typed(frame, summary.result, self.declared(function, function.returns))
        if function.kind in (Kind.MODULE, Kind.CLASS):
            summary.variables = {name: value.detached() for name, value in final.items()}
        else:
            summary.variables = final
        if frame.exit:
            summary.facts = frame.exit.facts
            for index, before in enumerate(given):
                if (after := final[f"%argument {index}"]).fields is not before.fields:
                    summary.changed[index] = after

    def _any_argument(self, function: Function, index: int) -> Value:
        parameter, cls = function.parameters[index], function.parent
        if index == 0 and cls and function.kind in (Kind.METHOD, Kind.PROPERTY, Kind.CLASS_METHOD):
            return Value((cls if function.kind is Kind.CLASS_METHOD else Instance(cls, False),))
        value = join(UNKNOWN, self.evaluate(function, parameter.default)) if parameter.default else UNKNOWN
        if self._is_exported(function):
            site = Site(function, parameter.span)
            trace = Trace(site, f"`{parameter.name}` comes from the library's caller")
            value = join(value, unknown((Taint("library", site, trace=trace),)))
        return value

    def _is_exported(self, function: Function) -> bool:
        """Whether its parameters are input, as part of a library's public interface."""
        if "library" not in self.kinds or function.kind in (Kind.MODULE, Kind.CLASS):
            return False
        names = [*function.qualified_name.split("."), *function.module.path.split("/")]
        nested = function.parent is not None and function.parent.kind not in (Kind.MODULE, Kind.CLASS)
        return not nested and not any(name[0] in "_<" and not name.startswith("__") for name in names)

    def _register_declared_routes(self) -> None:
        for route in self.program.routes:
            value = (
                self.member_of(route.module.body, route.handler)
                if route.handler in route.module.body.variables
                else NOTHING
            )
            for handler in value.fields.get("#wrapped", value).atoms:
                if isinstance(handler, Function):
                    entry = Entry(handler, value, route.style, Site(handler, handler.span), route.path)
                    entry.methods, entry.secured = frozenset({route.method}), route.secured
                    self.entries.register(self._with_decorators(entry))

    def _with_decorators(self, entry: Entry) -> Entry:
        handler, holder = entry.handler, entry.handler.parent
        if holder and holder.kind in (Kind.MODULE, Kind.CLASS):
            value = self.member_of(holder, handler.name)
            if handler in value.fields.get("#wrapped", NOTHING).atoms:
                entry.value, entry.guards = value, value.fields["#guards"].atoms
        return entry

    def _send_requests(self) -> bool:
        waiting = [entry for entry in self.entries if entry.summary is None or entry.summary.stale]
        for entry in waiting:
            frame = self.scratch(entry.handler.module)
            entry.summary = frame.summary
            requests.send(frame, entry)
            self._forget()
        return bool(waiting)

    def _forget(self) -> None:
        """Without session memory, each root works out its callees anew."""
        if not self._memory:
            self._contexts.clear()
            for known in self._summaries.values():
                for key in [key for key in known if key]:
                    known[-1,] = known.pop(key)

    def summaries(self) -> Iterable[Summary]:
        """Those that stand after the last round, in a fixed order."""
        top = Summary(Function("<all>", Kind.FUNCTION, (0, 0), next(iter(self.program.modules.values()))))
        top.callees = dict.fromkeys([*(e.summary for e in self.entries if e.summary), *self.roots.values()])
        return top.reach()[1:]


_CLEAN, _TRACKED, _INPUT = range(3)


def _weight(value: Value, depth: int = 2) -> int:
    """How much could be lost by treating the value as unknown."""
    if any(type(atom) is Api and atom.carries_input for atom in value.atoms):
        return _INPUT
    if value.tainted and any(taint.kind in INPUT for taint in value.content()):
        return _INPUT
    runs = any(type(atom) is Function and atom.kind is not Kind.CLASS for atom in value.atoms)
    inner = [_weight(field, depth - 1) for field in value.fields.values()] if depth else []
    return max([_TRACKED if value.tainted or runs else _CLEAN, *inner])


def _fewer_parts(value: Value) -> Value:
    """Each tainted part gets a placeholder, and merging many of those is slow."""
    while value.tainted > _MOST_TAINTED_PARTS:
        value = value.cut(value.depth - 1)
    return value


def _vaguer(value: Value, crowded: bool) -> Value:
    """The value without its constants and, if need be, without the fields that do not matter."""
    atoms = tuple(dict.fromkeys(OPAQUE if type(atom) in (Const, Text) else atom for atom in value.atoms))
    fields = {k: _vaguer(f, crowded) for k, f in value.fields.items() if not crowded or _weight(f)}
    return Value(atoms, value.taints, fields, value.identity)
