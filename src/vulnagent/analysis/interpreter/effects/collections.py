"""What methods and functions do to lists and maps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis.interpreter import calls, containers, guards, library, members, variables
from vulnagent.analysis.interpreter.effects.registry import change, effect, index_of, list_of
from vulnagent.analysis.interpreter.state import checked
from vulnagent.analysis.summary import Arguments, Slot
from vulnagent.analysis.taint import Facts
from vulnagent.analysis.values import (
    ANY,
    LENGTH,
    NONE,
    NOTHING,
    UNKNOWN,
    Instance,
    Value,
    constant,
    join,
    union,
)
from vulnagent.knowledge.schema import Row

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.operands import LibraryCall


def _subject(this: LibraryCall) -> Value:
    """What a method or the function of the same meaning works on."""
    return this.arguments.get(0) or this.receiver


def _shrink(this: LibraryCall, rest: Value) -> Value:
    """Once elements are taken out, being empty no longer shows that nothing was put in."""
    return change(this, rest.implying((), rest.implies[True]) if rest.implies else rest)


@effect("append")
def _append(this: LibraryCall, _: Row) -> Value:
    return change(this, containers.append(this.receiver, this.argument(0)))


@effect("absorb")
def _absorb(this: LibraryCall, row: Row) -> None:
    target = this.value(row.into) if row.into else this.receiver
    given = [value for operand in row.flow_from or ("*",) for value in this.values(operand)]
    if target:
        places = (place for name, place in this.arguments.places.items() if str(name) in str(row.into).split("|"))
        filled = containers.append(containers.shuffled(target), union(given or [NONE]))
        variables.mutate(this.frame, next(places, None), target, filled)


@effect("extend")
def _extend(this: LibraryCall, _: Row) -> Value:
    return change(this, containers.extend(this.receiver, this.argument(0), this.node))


@effect("insert")
def _insert(this: LibraryCall, _: Row) -> Value:
    elements, index = containers.in_order(this.receiver), index_of(this.argument(0))
    if elements is None or index is None:
        return change(this, containers.append(containers.shuffled(this.receiver), this.argument(1)))
    elements.insert(index, this.argument(1))
    return change(this, containers.holding(this.receiver, elements))


@effect("pop")
def _pop(this: LibraryCall, row: Row) -> Value | None:
    receiver, key = this.receiver, this.argument(0, default=constant(-1))
    elements, index = containers.in_order(receiver), index_of(key)
    if elements and index is not None and -len(elements) <= index < len(elements):
        taken = elements.pop(index)
        _shrink(this, containers.holding(receiver, elements))
        return taken
    if key.strings and len(key.atoms) == 1:
        _shrink(this, receiver.with_fields({k: f for k, f in receiver.fields.items() if k != (key.strings[0],)}))
        return _get(this, row)
    if not containers.is_a(receiver, "dict"):
        _shrink(this, containers.shuffled(receiver))
    return join(containers.values_of(receiver, this.node), this.argument(1, default=NOTHING))


@effect("remove")
def _remove(this: LibraryCall, _: Row) -> Value:
    elements, wanted = containers.in_order(this.receiver), this.argument(0).constants
    for index, element in enumerate(elements or ()):
        if wanted and elements and element.constants == wanted:
            return _shrink(this, containers.holding(this.receiver, elements[:index] + elements[index + 1 :]))
        if not element.constants:
            break
    return _shrink(this, containers.shuffled(this.receiver))


@effect("shuffle")
def _shuffle(this: LibraryCall, row: Row) -> Value:
    if row.flow_from:
        variables.mutate(
            this.frame, this.arguments.places.get(0), this.argument(0), containers.shuffled(this.argument(0))
        )
        return NONE
    return change(this, containers.shuffled(this.receiver))


@effect("reverse")
def _reverse(this: LibraryCall, row: Row) -> Value | None:
    elements = containers.in_order(this.receiver)
    return change(this, containers.holding(this.receiver, elements[::-1])) if elements else _shuffle(this, row)


@effect("filter")
def _filter(this: LibraryCall, _: Row) -> Value:
    element = members.each(this.frame, this.argument(1), this.node)
    test = (
        element
        if this.argument(0).constants
        else calls.call(this.frame, this.argument(0), Arguments([element]), this.node)
    )
    return list_of(this, checked(element, test.implies[True] if test.implies else ()))


@effect("subset")
def _subset(this: LibraryCall, _: Row) -> Value:
    return guards.outcome(guards.within(this.receiver, this.argument(0), this.site))


@effect("clear")
def _clear(this: LibraryCall, _: Row) -> Value:
    return _shrink(this, this.receiver.with_fields({LENGTH: constant(0)} if LENGTH in this.receiver.fields else {}))


def _section(this: LibraryCall, row: Row) -> Value:
    """With two keys, the first picks a map inside the receiver."""
    if row.keys == 1:
        return this.receiver
    found = containers.get(this.receiver, this.argument(0), this.node)
    return found if found.atoms else Value((this.frame.builtin("dict"),))


@effect("get")
def _get(this: LibraryCall, row: Row) -> Value:
    holder, key = _section(this, row), this.argument(row.keys - 1, "key")
    found = containers.get(holder, key, this.node)
    if not (key.constants and all((each,) in holder.fields for each in key.constants)):
        default = this.argument(row.keys, "default", this.arguments.keywords.get("fallback", NONE))
        if default.taints == key.taints:  # as in `ESCAPES.get(c, c)`
            default = checked(
                default, guards.other_character(key, containers.keys_of(holder, this.node).strings, this.site)
            )
        found = union([found, default, UNKNOWN])
    if converter := this.arguments.keywords.get("type"):
        return calls.call(this.frame, converter, Arguments([found]), this.node)
    return members.keyed(this.frame, holder, found, key, this.node)


@effect("put")
def _put(this: LibraryCall, row: Row) -> Value:
    changed = containers.put(_section(this, row), this.argument(row.keys - 1), this.argument(row.keys, "value"))
    return change(this, changed if row.keys == 1 else containers.put(this.receiver, this.argument(0), changed))


@effect("record")
def _record(this: LibraryCall, _: Row) -> Value:
    fields = {name: value.nestable() for name, value in this.arguments.keywords.items()}
    return Value(UNKNOWN.atoms, (this.arguments.mapping or NOTHING).content(), fields, this.node)


@effect("setdefault")
def _setdefault(this: LibraryCall, _: Row) -> Value:
    keys = this.argument(0).constants
    if (
        keys
        and type(this.receiver.identity) is not Slot
        and (held := this.receiver.fields.get((keys[0],)))
        and held.constants
    ):
        return held
    value = join(this.argument(1, default=NONE), containers.get(this.receiver, this.argument(0), this.node))
    change(this, containers.put(this.receiver, this.argument(0), value))
    return value


def _updated(this: LibraryCall, mapping: Value) -> Value:
    for other in filter(None, (this.arguments.get(0), this.arguments.mapping)):
        if containers.is_a(other, "list", "tuple", "generator"):
            pair = containers.values_of(other, this.node)
            for each in containers.in_order(other) or [pair]:
                key, value = (containers.get(each, constant(n), this.node) for n in (0, 1))
                mapping = containers.put(mapping, key if key.atoms else UNKNOWN, value if value.atoms else each)
        else:
            mapping = containers.update(mapping, other)
    for name, value in this.arguments.keywords.items():
        mapping = mapping.with_field((name,), value)
    return mapping


@effect("update")
def _update(this: LibraryCall, row: Row) -> Value | None:
    is_set = containers.is_a(this.receiver, "set")
    return _extend(this, row) if is_set else change(this, _updated(this, this.receiver))


@effect("map")
def _make_map(this: LibraryCall, _: Row) -> Value:
    return _updated(this, containers.sequence(this.frame, "map", [], this.node))


@effect("keys")
def _keys(this: LibraryCall, _: Row) -> Value:
    return list_of(this, containers.keys_of(this.receiver, this.node))


@effect("values")
def _values(this: LibraryCall, _: Row) -> Value:
    return list_of(this, containers.values_of(this.receiver, this.node))


def _pairs(this: LibraryCall, *parts: Value) -> Value:
    return list_of(this, containers.sequence(this.frame, "tuple", parts, this.node).with_identity(None))


@effect("items")
def _items(this: LibraryCall, _: Row) -> Value:
    return _pairs(this, containers.keys_of(this.receiver, this.node), containers.values_of(this.receiver, this.node))


@effect("enumerate")
def _enumerate(this: LibraryCall, _: Row) -> Value:
    return _pairs(this, UNKNOWN, members.each(this.frame, this.argument(0), this.node))


@effect("zip")
def _zip(this: LibraryCall, _: Row) -> Value:
    return _pairs(this, *(members.each(this.frame, value, this.node) for value in this.arguments.values()))


@effect("copy")
def _copy(this: LibraryCall, row: Row) -> Value:
    """With `returns: self` it is an object of its own, and no longer stands for all those of its class."""
    copy = _subject(this).with_identity(this.node)
    if row.returns != "self":
        return copy
    return copy.with_atoms(tuple(Instance(a.cls, True) if type(a) is Instance else a for a in copy.atoms))


@effect("list")
def _list(this: LibraryCall, row: Row) -> Value:
    """A list of the argument's elements. With `flow: whole` they keep their order."""
    given = [value for operand in row.flow_from or ("0",) for value in this.values(operand)]
    elements = containers.in_order(given[0]) if given else []
    if elements is not None and row.flow == "whole":
        return containers.sequence(this.frame, row.returns or "list", elements, this.node)
    return list_of(this, union(members.each(this.frame, value, this.node) for value in given or [UNKNOWN]))


@effect("listed")
def _listed(this: LibraryCall, row: Row) -> Value:
    """A collection of the arguments. For a map they are keys and values in turn, and a lone list stands for its own."""
    given = this.arguments.positional
    if row.returns == "dict":
        mapping = containers.sequence(this.frame, "map", [], this.node)
        for key, value in zip(given[::2], given[1::2], strict=False):
            mapping = containers.put(mapping, key, value)
        return mapping
    if len(given) == 1 and not row.returns and containers.is_a(given[0], "list"):
        return given[0].with_identity(this.node)
    listed = containers.sequence(this.frame, "list", given, this.node)
    listed = listed.with_atoms(library.described(this, row).atoms) if row.returns else listed
    return listed.with_field(ANY, this.arguments.more) if this.arguments.more else listed


@effect("choose")
def _choose(this: LibraryCall, _: Row) -> Value:
    return union(this.arguments.values() or [UNKNOWN])


@effect("element")
def _element(this: LibraryCall, _: Row) -> Value:
    taken = members.each(this.frame, _subject(this), this.node).derived(this.node.span)
    return union([taken, *this.arguments.positional[1:]])


@effect("length")
def _length(this: LibraryCall, _: Row) -> Value:
    subject = this.argument(0)
    return constant(subject.length) if subject.length and ANY not in subject.fields else UNKNOWN


@effect("all", "any")
def _all_or_any(this: LibraryCall, row: Row) -> Value:
    tests = union(this.argument(0).items())
    if_false, if_true = tests.implies or ((), ())

    def of_others(facts: Facts) -> Facts:
        """One element decided the result, so nothing is known of the elements."""
        return tuple(fact for fact in facts if not any(map(containers.is_element, fact.path)))

    if row.effect == "all":
        return guards.outcome(guards.of_whole(if_true), of_others(if_false))
    return guards.outcome(of_others(if_true), guards.of_whole(if_false))
