"""Effects for languages in which objects are maps, and collections are walked with callbacks."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from vulnagent.analysis import text
from vulnagent.analysis.interpreter import (
    calls,
    containers,
    declarations,
    guards,
    handing,
    instances,
    library,
    members,
    objects,
    prototypes,
    variables,
)
from vulnagent.analysis.interpreter.effects.registry import EFFECTS, effect, list_of
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.summary import Arguments, Slot
from vulnagent.analysis.taint import ALL, Label, merge
from vulnagent.analysis.values import NOTHING, TRUE, UNKNOWN, Const, Instance, Value, constant, join, union, unknown
from vulnagent.knowledge.schema import Row

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.operands import LibraryCall

_POLLUTION = "prototype-pollution"


@effect("assign")
def _assign(this: LibraryCall, _: Row) -> Value:
    """The first object takes in the members of the others. A flag before it asks for a deep copy."""
    first = int(any(type(atom) is Const and atom.value is True for atom in this.argument(0).atoms))
    old = new = this.argument(first)
    for other in this.values(f"{first + 1}+"):
        prototypes.written(this.frame, old, other, other, this.node)
        if containers.is_a(old, "dict"):
            new = containers.update(new, other)
        else:
            named = {key[0]: field for key, field in other.fields.items() if type(key) is tuple and key}
            for name, field in named.items():
                new = new.with_field(str(name), field)
            shared = [atom.cls for atom in old.atoms if type(atom) is Instance and not atom.exact]
            for cls in shared if other.taints else ():
                this.frame.share(Slot(cls, instances.UNNAMED), unknown(other.taints))
            new = new if shared else new.with_taints(merge(new.taints, other.taints))
    variables.mutate(this.frame, this.arguments.places.get(first), old, new)
    return new


@effect("lookup")
def _lookup(this: LibraryCall, _: Row) -> Value:
    """Follows a dotted path into an object. The third argument is the default."""
    found, path = this.argument(0), this.argument(1)
    if path.constants and len(path.strings) == 1:
        for name in path.strings[0].split("."):
            found = members.attribute(this.frame, found, name, this.node)
    else:
        found = members.item(this.frame, found, path, this.node)
    return join(found, this.argument(2, default=NOTHING))


@effect("conform")
def _conform(this: LibraryCall, row: Row) -> Value:
    """The argument, once it has passed the schema in `#fields`. The row's `constant` is a key to put it under."""
    value = this.argument(0)
    for key, declared in this.receiver.fields.get("#fields", NOTHING).fields.items() if value.tainted else ():
        if type(key) is tuple and key and all(declarations.is_harmless(this.frame, atom) for atom in declared.atoms):
            value = value.with_field(key, text.numeric(containers.get(value, constant(key[0]), this.node), this.site))
    return UNKNOWN.with_field((row.constant,), value) if row.constant else value


@effect("has-own", "has-key")
def _has(this: LibraryCall, row: Row) -> Value:
    """Every object has the keys that it inherits, so only a test for its own keeps those out."""
    holder, key, is_own = this.argument(0), this.argument(1), row.effect == "has-own"
    if not guards.is_input(holder):
        clears = ALL if is_own else objects.any_key_clears()
        label = Label("it is checked against fixed keys", this.site, clears, lasting=True)
    elif is_own and not prototypes.shares_source(holder, key):
        label = Label("it is checked to be one of the object's own keys", this.site, frozenset({_POLLUTION}))
    else:
        return UNKNOWN
    return guards.outcome(guards.facts(key, lambda _: label))


@effect("bare-map")
def _bare_map(this: LibraryCall, row: Row) -> Value:
    """A map of the row's type that inherits no keys."""
    made = EFFECTS["map"](this, row) if this.argument(0).items() else None
    made = made or containers.sequence(this.frame, "map", [], this.node).with_taints(this.argument(0).taints)
    return made.with_atoms(library.described(this, row).atoms).with_field(prototypes.BARE, TRUE)


@effect("bind")
def _bind(this: LibraryCall, _: Row) -> Value:
    function, receiver = this.argument(0), this.argument(1)
    return function if receiver.constants or not calls.definition_of(function) else members.bound(function, receiver)


def _called(this: LibraryCall, *given: Value) -> Value:
    with suppress(Unreachable):
        return calls.call(this.frame, this.argument(0), Arguments(list(given)), this.node)
    return UNKNOWN


@effect("reduce")
def _reduce(this: LibraryCall, _: Row) -> Value:
    """Two rounds, so that the second sees what the first has made."""
    element = members.each(this.frame, this.receiver, this.node)
    total = this.argument(1, default=element)
    for _round in range(2):
        total = join(total, _called(this, total, element), widen=True)
    return total


@effect("some", "every")
def _some_or_every(this: LibraryCall, row: Row) -> Value | None:
    tests = list_of(this, _called(this, members.each(this.frame, this.receiver, this.node)))
    name = "any" if row.effect == "some" else "all"
    return EFFECTS[name](replace(this, arguments=Arguments([tests])), row.model_copy(update={"effect": name}))


@effect("listen")
def _listen(this: LibraryCall, _: Row) -> Value:
    """Emitters are not told apart: an event is known by its name."""
    for name in this.argument(0).strings:
        this.frame.share(Slot("event", name), Value(this.argument(1).atoms))
    handing.run_callbacks(this, UNKNOWN)
    return this.receiver


@effect("emit")
def _emit(this: LibraryCall, _: Row) -> Value:
    frame, given = this.frame, this.arguments.positional[1:]
    for name in this.argument(0).strings if any(map(guards.is_input, given)) else ():
        if handing.is_callback(listeners := frame.solver.heap.read(Slot("event", name), frame.summary)):
            with suppress(Unreachable):
                calls.call(frame, listeners, Arguments(given), this.node)
    return UNKNOWN


@effect("recover")
def _recover(this: LibraryCall, _: Row) -> Value:
    """The receiver or, had it failed, what the callback makes of the error."""
    before = this.frame.state.copy()
    instead = _called(this, this.argument(1))
    this.frame.state.absorb(before)
    return union([this.receiver, instead if instead.tainted else unknown() if this.receiver.constants else NOTHING])
