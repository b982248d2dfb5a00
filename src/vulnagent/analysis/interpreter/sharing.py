"""Files that share their variables: one that is included runs with its includer's, and functions see a page's."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol, cast

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import calls, containers, members
from vulnagent.analysis.substitution import Substitution
from vulnagent.analysis.summary import Slot, Summary
from vulnagent.analysis.taint import Position
from vulnagent.analysis.values import ANY, UNKNOWN, Value, constant, join

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

SIGIL = "$"
"""A variable's name is this and the key under which a map holds it."""
UNNAMED = "%unnamed"
"""The variable that holds a map of those whose names we do not know."""
_GLOBALS = "$GLOBALS"
_MOST_RUNS = 3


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


def publish(frame: Frame) -> None:
    """Before a page calls a function. Any page may be the one whose variables the function sees."""
    variables, owner = frame.state.variables, frame.builtin(_GLOBALS)
    for name in sorted(variables.keys() & linker_of(frame).globals):
        if (value := variables[name]) is not UNKNOWN and frame.published.get(name) is not value:
            frame.published[name] = value
            frame.share(Slot(owner, name), value)


def on_write(frame: Frame, slot: Slot, value: Value) -> Value:
    """Gives what to share. A flag or a counter is soon changed, and its readers are not run again for that."""
    _note_write(frame, slot, value)
    is_global = slot.owner is frame.builtin(_GLOBALS)
    return join(value, UNKNOWN) if is_global and value.constants and not any(value.strings) else value


def _note_write(frame: Frame, slot: Slot, value: Value) -> None:
    if slot.owner is frame.builtin(_GLOBALS) and slot.name[0] == SIGIL and not is_page(frame.function):
        frame.summary.globals[slot.name] = join(frame.summary.globals.get(slot.name, value), value)


def take_back(frame: Frame, callee: Summary, here: Substitution) -> None:
    """What a function has left in global variables goes back to the page that called it, and to no other."""
    for name, value in callee.globals.items():
        left = here.value(value)
        if is_page(frame.function):
            frame.state.variables[name] = join(frame.state.variables.get(name, UNKNOWN), left)
        else:
            _note_write(frame, Slot(frame.builtin(_GLOBALS), name), left)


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
    if scope is None and is_page(frame.function):
        _needs(frame, frame.function).update(needs)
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
        frame.solver.needs[body] = {*body.variables, *body.mentions}
    return frame.solver.needs[body]


def _offered(scope: Mapping[str, Value], needs: set[str], node: ir.Expr) -> dict[str, Value]:
    names = sorted(needs if UNNAMED in scope else scope.keys() & needs)
    offered = ((name, scope.get(name, UNKNOWN)) for name in names if name[:1] not in "%")
    known = ((name, _unnamed(scope.get(UNNAMED), name, node) if value is UNKNOWN else value) for name, value in offered)
    return {name: value for name, value in known if value}
