"""What is assumed of a call that has no code and no model: it passes taint on, and may run what it is given."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, names
from vulnagent.analysis.interpreter import calls, containers, guards, handing, variables
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.summary import Arguments, Slot
from vulnagent.analysis.taint import ALL, INPUT, LOOSE_GUESS, MOST_GUESSES, WILD_GUESS, Label, Taint, Taints, merge
from vulnagent.analysis.text import URL_RULES
from vulnagent.analysis.values import UNKNOWN, Instance, Value, join, unknown
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.operands import LibraryCall

_OF_RESPONSES = frozenset({"xss", "open-redirect"})
_AIMS = {"url": URL_RULES, "redirect": URL_RULES, "host": URL_RULES, "path": guards.PATH_RULES}
"""A check that is named for what it protects is trusted more there."""
_SURVIVES = {**dict.fromkeys(INPUT, MOST_GUESSES), "identity": 2, "stored": 1}
"""How much guessing each kind survives. A secret or an error's text survives none."""


def call(this: LibraryCall) -> Value:
    receiver = this.receiver
    atoms = UNKNOWN.atoms if this.api.name[0] == "*" else (this.api,)
    name = getattr(getattr(this.node, "callee", None), "name", this.api.name)
    passed: Taints = ()
    runs_callbacks = this.frame.dialect.callbacks and any(map(handing.is_callback, this.arguments.positional))
    for value in this.arguments.values():
        if runs_callbacks and handing.is_callback(value):
            continue
        if value.tainted:
            passed = merge(passed, _guessed(this, _run(this, value), name))
        elif value.fields:
            _may_rebind(this, value)
    if runs_callbacks:
        given = containers.parts_of(merge(passed, _guessed(this, receiver, name)), this.node.span)
        passed = merge(passed, _guessed(this, handing.run_callbacks(this, unknown(given)), name))
    is_statement = this.frame.discards(this.node)
    if is_statement:
        _may_fill_arguments(this)
    if not passed and not receiver.tainted:
        return Value(atoms, fields=receiver.notes(), identity=this.node)

    if passed and is_statement:
        _keep_in_receiver(this, Value(atoms, passed))
    if this.arguments.keywords.keys() & {"id", "pk"} or any(taint.kind == "stored" for taint in receiver.taints):
        passed = tuple(taint._replace(marks=taint.marks | {"indirect"}) for taint in passed)  # a lookup
    is_object = any(type(atom) is Instance and atom.exact for atom in receiver.atoms)
    held = tuple(_guessed(this, receiver, name)) if is_object else receiver.content()
    if this.api.name == "*" or this.api in receiver.atoms:  # input picked the function, which says little of its result
        held = tuple(taint.guessed(LOOSE_GUESS) for taint in held if taint.guesses < WILD_GUESS)
    taints = _doubted(this, containers.parts_of(merge(passed, held), this.node.span), name)
    result = Value(atoms, taints, receiver.notes(), this.node)
    if not names.validates(name):
        return result
    aims = (rules for word, rules in _AIMS.items() if word in names.words(name))
    label = Label(f"it is checked by `{name}`, which we cannot see into", this.site, doubts=ALL.union(*aims))
    facts = guards.facts(Value(atoms, passed), lambda _: label)
    if is_statement:
        this.frame.state.assume(facts)
    return result.implying((), facts)


def _doubted(this: LibraryCall, taints: Taints, name: str) -> Taints:
    """With the doubts that the function's name raises about its result."""
    if names.cleans(name):
        label = Label(f"it passes through `{name}`, which we cannot see into", this.site, doubts=ALL)
        taints = tuple(taint.labelled(label) for taint in taints)
    if names.answers(name):
        label = Label(f"`{name}` most likely makes a page or an address of its own", this.site, doubts=_OF_RESPONSES)
        taints = tuple(taint.labelled(label) for taint in taints)
    return taints


def _run(this: LibraryCall, value: Value) -> Value:
    """A closure that holds input stands for its result."""
    if not calls.definition_of(value):
        return value
    with suppress(Unreachable):
        return calls.call(this.frame, value, Arguments(more=UNKNOWN), this.node)
    return UNKNOWN


def _may_rebind(this: LibraryCall, value: Value) -> None:
    """A closure that is handed over may be run, and set this function's variables."""
    closure, held = calls.definition_of(value), this.frame.state.variables
    if closure and closure.parent is this.frame.function:
        for name in closure.rebinds.intersection(closure.captures, held):
            held[name] = join(held[name], UNKNOWN)


def _guessed(this: LibraryCall, value: Value, name: str) -> list[Taint]:
    # That one field of an object comes out again is a far wilder guess than that a text or a list does.
    is_object = any(type(atom) is Instance or (type(atom) is Api and atom.carries_input) for atom in value.atoms)
    own = () if any(type(atom) is Instance and atom.exact for atom in value.atoms) else value.taints
    note = f"assumed to pass through `{name}`, which has no model"
    guessed = (taint.guessed(WILD_GUESS if is_object and taint not in own else 1) for taint in value.content())
    return [taint.stepped(this.site, note) for taint in guessed if taint.guesses <= _SURVIVES.get(taint.kind, 0)]


def _may_fill_arguments(this: LibraryCall) -> None:
    """As in `load_defaults(options)`: the constants in a collection may no longer be all that it holds."""
    for position, value in enumerate(this.arguments.positional):
        if containers.is_mutable(value) and not value.tainted and type(value.identity) is not Slot:
            filled = containers.extend(value, UNKNOWN, this.node)
            variables.mutate(this.frame, this.arguments.places.get(position), value, filled)


def _keep_in_receiver(this: LibraryCall, value: Value) -> None:
    """As in `builder.add(text)`, on an object that this function holds."""
    place, receiver = this.arguments.places.get(None), this.receiver
    if type(place) is ir.Local and receiver.identity is not None and type(receiver.identity) is not Slot:
        variables.mutate(this.frame, place, receiver, containers.append(receiver, value))
