"""Files that share their variables: one that is included runs with its includer's, and functions see a page's."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol, cast

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import calls, containers, guards, members
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.substitution import Substitution
from vulnagent.analysis.summary import Slot, Summary
from vulnagent.analysis.taint import IN_GLOBAL, INPUT, Position, Site, Taint, Taints
from vulnagent.analysis.values import ANY, KEYS, UNKNOWN, Instance, Value, constant, join

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame
    from vulnagent.analysis.solver import Found

SIGIL = "$"
"""A variable's name is this and the key under which a map holds it."""
UNNAMED = "%unnamed"
"""The variable that holds a map of those whose names we do not know."""
_GLOBALS = "$GLOBALS"
_PASSED = "::"
"""Before its name, a global that holds input. It is handed from caller to callee, so that no other page sees it."""
_MOST_RUNS = 3
_MOST_TAINTS = 3
_LARGEST_RECORD = 10


class SharingLinker(Protocol):
    """What the linker of such a language knows besides."""

    @property
    def globals(self) -> Collection[str]:
        """The variables of pages that some function uses."""

    def included(self, importer: str, pattern: str, engine: str) -> Sequence[str]:
        """The files that a path can mean or, with an engine, the name of one of its templates."""


def linker_of(frame: Frame) -> SharingLinker:
    return cast("SharingLinker", frame.linker)


def is_page(function: ir.Function) -> bool:
    return function.kind is ir.Kind.MODULE and function.module.dialect.shares_variables


def start_page(frame: Frame) -> None:
    """Whatever includes the page may have set any of its variables."""
    for name in sorted(frame.function.variables):
        if name[0] != "%" and not frame.builtin(name).known:
            frame.state.variables.setdefault(name, UNKNOWN)


def builtin(frame: Frame, name: str, node: ir.Expr) -> Value:
    """A constant or a variable that the language itself provides."""
    return members.attribute(frame, Value((frame.solver.knowledge.api(frame.linker.prelude),)), name, node)


def read_again(frame: Frame, value: Value, node: ir.Local) -> Value:
    """A write has made a variable of the request's own. A flow still starts where it is read, and not at the write."""

    def moved(taint: Taint) -> Taint:
        trace = taint.trace
        is_untouched = trace and not trace.previous and trace.site.text() == node.name
        return taint._replace(trace=trace._replace(site=frame.site(node))) if trace and is_untouched else taint

    return value.map_taints(lambda taints: tuple(map(moved, taints)))


def summarise(frame: Frame, function: ir.Function, arguments: list[Value]) -> Found | None:
    """Adds to the arguments the globals that the function reads. Those that its callees read are learnt as it runs."""
    if is_page(frame.function):
        _publish(frame)
    needs, count = _needs(frame, function), len(arguments)
    given, found = dict[str, Value](), None
    for run in range(_MOST_RUNS):
        held = ((name, _global(frame, name)) for name in sorted(needs))
        offered = {name: value for name, value in held if _holds_input(value)}
        if run and offered.keys() == given.keys():
            break
        given = offered
        arguments[count:] = given.values()
        found = frame.solver.summarise(function, arguments, tuple(given))
    _learn(frame, needs)
    if found is None and is_page(frame.function) and frame.solver.never_returns(function):
        raise Unreachable  # it is not worth following, but it is what turns bad input away
    return found


def on_read(frame: Frame, slot: Slot, shared: Value) -> Value:
    """What all pages leave in a global, and the input that this one has put there."""
    if not _is_global(frame, slot):
        return shared
    _learn(frame, [_PASSED + slot.name])
    passed, shared = _global(frame, _PASSED + slot.name), _thinned(shared)
    return join(passed, shared) if passed.tainted else shared


def _holds_input(value: Value) -> bool:
    return bool(value.tainted) and not _is_service(value) and guards.is_input(value)


def _is_service(value: Value) -> bool:
    """An object as large as a connection with its log, which is costly to hand on and seldom gives input back."""
    return value.size > _LARGEST_RECORD and any(type(atom) is Instance for atom in value.atoms)


def _is_global(frame: Frame, slot: Slot) -> bool:
    return slot.owner is frame.builtin(_GLOBALS) and slot.name[0] == SIGIL


def _global(frame: Frame, name: str) -> Value:
    variables = frame.state.variables
    own = variables.get(name.removeprefix(_PASSED)) if is_page(frame.function) else None
    return variables.get(name) or own or UNKNOWN


def _learn(frame: Frame, names: Collection[str]) -> None:
    """That the frame needs what something that it runs does. A function's own variables are nobody else's."""
    needs, passed = _needs(frame, frame.function), [name for name in names if name.startswith(_PASSED)]
    needs.update(passed)
    if is_page(frame.function):
        needs.update(name.removeprefix(_PASSED) for name in names)


def _publish(frame: Frame) -> None:
    """Types and constants are shown to every function, whichever page calls it."""
    variables, owner = frame.state.variables, frame.builtin(_GLOBALS)
    for name in sorted(variables.keys() & linker_of(frame).globals):
        if (value := variables[name]) is not UNKNOWN and frame.published.get(name) is not value:
            frame.published[name] = value
            frame.share(Slot(owner, name), value)


def on_write(frame: Frame, slot: Slot, value: Value) -> Value:
    """Gives what to share. A flag or a counter is soon changed, and its readers are not run again for that."""
    if slot.owner is not frame.builtin(_GLOBALS):
        return value
    value = _thinned(value)
    if _is_global(frame, slot) and is_page(frame.function):
        value = value.map_taints(_without_input)
    elif _is_global(frame, slot):
        frame.state.variables[_PASSED + slot.name] = value
        _note_write(frame, slot.name, value)
    if value.tainted and frame.function.blocks:
        site = Site(frame.function, frame.function.span)
        value = value.map_taints(lambda taints: tuple(_left_in_global(taint, site) for taint in taints))
    if any(type(atom) is Instance for atom in value.atoms):  # as a connection, with one request's last query in it
        return value.map_taints(lambda taints: tuple(taint for taint in taints if taint.kind == "identity"))
    return join(value, UNKNOWN) if value.constants and not any(value.strings) else value


def _left_in_global(taint: Taint, function: Site) -> Taint:
    if taint.kind not in INPUT or (taint.trace and taint.trace.note == IN_GLOBAL):
        return taint
    return taint.stepped(taint.trace.site if taint.trace else function, IN_GLOBAL)


def _without_input(taints: Taints) -> Taints:
    kept = tuple(taint for taint in taints if taint.kind not in INPUT)
    return taints if len(kept) == len(taints) else kept


def _note_write(frame: Frame, name: str, value: Value) -> None:
    if _is_service(value):
        value = value.map_taints(lambda _: ()).detached()
    frame.summary.globals[name] = _thinned(join(frame.summary.globals.get(name, value), value))


def _thinned(value: Value) -> Value:
    """Every call on the way copies a global, and a cache soon holds each form of every input."""
    if KEYS in value.fields:
        value = value.with_fields({key: field for key, field in value.fields.items() if key != KEYS})
    return value.map_taints(_worst)


def _worst(taints: Taints) -> Taints:
    if len(taints) <= _MOST_TAINTS:
        return taints
    ranked = sorted(taints, key=lambda taint: (taint.kind not in INPUT, any(each.clears for each in taint.labels)))
    return tuple(ranked[:_MOST_TAINTS])


def take_back(frame: Frame, callee: Summary, here: Substitution) -> None:
    """What a function has left in global variables goes back to the page that called it, and to no other."""
    for name, value in callee.globals.items():
        frame.solver.budget.spend(value.tainted)
        left = here.value(value)
        if is_page(frame.function):
            frame.state.variables[name] = join(frame.state.variables.get(name, UNKNOWN), left)
        else:
            _note_write(frame, name, left)


def extract(frame: Frame, mapping: Value, node: ir.Expr) -> None:
    variables = frame.state.variables
    if mapping.taints or ANY in mapping.fields:
        rest = mapping.with_fields({ANY: mapping.fields[ANY]} if ANY in mapping.fields else {})
        variables[UNNAMED] = join(variables.get(UNNAMED, rest), rest)
        for name in sorted(frame.function.variables):
            if variables.get(name, UNKNOWN) is UNKNOWN and (value := _unnamed(rest, name, node)):
                variables[name] = value
    variables |= _named(mapping)


def scope_of(mapping: Value) -> dict[str, Value]:
    is_open = mapping.taints or ANY in mapping.fields
    return _named(mapping) | ({UNNAMED: mapping} if is_open else {})


def _named(mapping: Value) -> dict[str, Value]:
    return {f"{SIGIL}{key[0]}": field for key, field in mapping.fields.items() if type(key) is tuple and key}


def _unnamed(mapping: Value | None, name: str, node: ir.Expr) -> Value | None:
    if mapping is None or not mapping.tainted or name[0] != SIGIL or name[1:2] in "_":
        return None
    return join(UNKNOWN, containers.get(mapping, constant(name[1:]), node))


def include(frame: Frame, body: ir.Function, scope: Mapping[str, Value] | None, node: ir.Expr) -> Value:
    """Runs a file with the frame's own variables, which it changes, or else with those of `scope`.

    It is summarised like a function of the variables that it names. Those that the files it includes name are learnt
    as it runs.
    """
    solver, given, found = frame.solver, dict[str, Value](), None
    needs = _needs(frame, body)
    for _ in range(_MOST_RUNS):
        offered = _offered(frame.state.variables if scope is None else scope, needs, node)
        if found and offered.keys() == given.keys():
            break
        given, found = offered, solver.include(body, offered, frame.summary)
    if scope is None:
        _learn(frame, needs)
    if found is None:
        return UNKNOWN
    summary = found.summary
    if not frame.dead:
        frame.summary.callees[summary] = summary.callers[frame.summary] = None
    here = Substitution(found.arguments, frame.site(node), body)
    calls.carry_out(frame, summary, here)
    positions = {name: Position(index, ()) for index, name in enumerate(given) if found.arguments}
    for name, value in summary.variables.items() if scope is None else ():
        if name[0] == "%" or (value.position == positions[name] if name in positions else value is UNKNOWN):
            continue
        left = here.value(value)
        frame.state.variables[name] = join(given[name], left) if name in given and not found.arguments else left
    frame.state.assume(here.facts(summary.facts))
    return here.value(summary.result)


def _needs(frame: Frame, body: ir.Function) -> set[str]:
    if body not in frame.solver.needs:
        read = {_PASSED + name for name in body.mentions if name[:1] == SIGIL and name in linker_of(frame).globals}
        frame.solver.needs[body] = {*body.variables, *body.mentions} if is_page(body) else read
    return frame.solver.needs[body]


def _offered(scope: Mapping[str, Value], needs: set[str], node: ir.Expr) -> dict[str, Value]:
    names = sorted(needs if UNNAMED in scope else scope.keys() & needs)
    offered = ((name, scope.get(name, UNKNOWN)) for name in names if name[:1] not in "%")
    known = ((name, _unnamed(scope.get(UNNAMED), name, node) if value is UNKNOWN else value) for name, value in offered)
    return {name: value for name, value in known if value}
