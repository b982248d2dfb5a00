"""The behaviours that a library's row can ask the engine to carry out."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, regex, text
from vulnagent.analysis.interpreter import calls, containers, guards, members, operators, reflection, variables
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.summary import Arguments
from vulnagent.analysis.taint import ALL, Fact, Label
from vulnagent.analysis.values import (
    ANY,
    HOLE,
    LENGTH,
    NONE,
    NOTHING,
    UNKNOWN,
    Value,
    constant,
    join,
    union,
    unknown,
)
from vulnagent.knowledge.schema import Callback, Row

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.operands import LibraryCall

Effect = Callable[["LibraryCall", Row], Value | None]
EFFECTS: dict[str, Effect] = {}


def effect(*names: str) -> Callable[[Effect], Effect]:
    def register(function: Effect) -> Effect:
        EFFECTS.update(dict.fromkeys(names, function))
        return function

    return register


def change(this: LibraryCall, new: Value) -> Value:
    variables.mutate(this.frame, this.arguments.places.get(None), this.receiver, new)
    return NONE


def _list_of(this: LibraryCall, element: Value) -> Value:
    return Value((this.frame.builtin("list"),), fields={ANY: element.nestable()}, identity=this.node)


def _subject(this: LibraryCall) -> Value:
    """What a method or the function of the same meaning works on."""
    return this.arguments.get(0) or this.receiver


def _index(value: Value) -> int | None:
    known = value.constants
    return known[0] if known and len(known) == 1 and isinstance(known[0], int) else None


def fold(this: LibraryCall) -> Value | None:
    name, arguments = this.api.name.rpartition(".")[2], this.arguments
    if arguments.keywords or arguments.more or arguments.mapping:
        return None
    operands = [*filter(None, [arguments.receiver]), *arguments.positional]
    function = getattr(str if this.api.name.count(".") > 1 else builtins, name, None)
    if function is None or not all(len(value.constants or ()) for value in operands):
        return None
    if name.endswith(("split", "partition")) and all(len(value.atoms) == 1 for value in operands):
        with suppress(TypeError, ValueError):
            pieces = function(*((value.constants or [])[0] for value in operands))
            return containers.sequence(this.frame, "list", list(map(constant, pieces)), this.node)
    return operators.fold(function, operands)


def call_back(this: LibraryCall, callback: Callback) -> Value:
    frame = this.frame
    arguments = Arguments([value for operand in callback.arguments for value in this.values(operand)])
    if each := this.value(callback.each):
        arguments.positional.append(members.each(frame, each, this.node))
    if spread := this.value(callback.spread):
        calls.unpack(frame, arguments, spread, "*", this.node)
    if callback.keywords == "**":
        arguments.keywords = this.arguments.keywords
    elif keywords := this.value(callback.keywords):
        calls.unpack(frame, arguments, keywords, "**", this.node)
    result = UNKNOWN
    if function := this.value(callback.function):
        with suppress(Unreachable):
            result = calls.call(frame, function, arguments, this.node)
    return _list_of(this, result) if callback.each else result


# Collections


@effect("append")
def _append(this: LibraryCall, _: Row) -> Value:
    return change(this, containers.append(this.receiver, this.argument(0)))


@effect("absorb")
def _absorb(this: LibraryCall, _: Row) -> None:
    change(this, containers.append(containers.shuffled(this.receiver), union(this.arguments.values() or [NONE])))


@effect("extend")
def _extend(this: LibraryCall, _: Row) -> Value:
    return change(this, containers.extend(this.receiver, this.argument(0), this.node))


@effect("insert")
def _insert(this: LibraryCall, _: Row) -> Value:
    elements, index = containers.in_order(this.receiver), _index(this.argument(0))
    if elements is None or index is None:
        return change(this, containers.append(containers.shuffled(this.receiver), this.argument(1)))
    elements.insert(index, this.argument(1))
    return change(this, containers.holding(this.receiver, elements))


@effect("pop")
def _pop(this: LibraryCall, row: Row) -> Value | None:
    receiver, key = this.receiver, this.argument(0, default=constant(-1))
    elements, index = containers.in_order(receiver), _index(key)
    if elements and index is not None and -len(elements) <= index < len(elements):
        taken = elements.pop(index)
        change(this, containers.holding(receiver, elements))
        return taken
    if key.strings and len(key.atoms) == 1:
        change(this, receiver.with_fields({k: f for k, f in receiver.fields.items() if k != (key.strings[0],)}))
        return _get(this, row)
    if not containers.is_a(receiver, "dict"):
        change(this, containers.shuffled(receiver))
    return join(containers.values_of(receiver, this.node), this.argument(1, default=NOTHING))


@effect("remove")
def _remove(this: LibraryCall, row: Row) -> Value | None:
    elements, wanted = containers.in_order(this.receiver), this.argument(0).constants
    for index, element in enumerate(elements or ()):
        if wanted and elements and element.constants == wanted:
            return change(this, containers.holding(this.receiver, elements[:index] + elements[index + 1 :]))
        if not element.constants:
            break
    return _shuffle(this, row)


@effect("shuffle")
def _shuffle(this: LibraryCall, _: Row) -> Value:
    return change(this, containers.shuffled(this.receiver))


@effect("clear")
def _clear(this: LibraryCall, _: Row) -> Value:
    return change(this, this.receiver.with_fields({LENGTH: constant(0)} if LENGTH in this.receiver.fields else {}))


def _key(this: LibraryCall, row: Row) -> Value:
    keys = [this.argument(position, "key") for position in range(row.keys)]
    return keys[0] if len(keys) == 1 else operators.fold(lambda *parts: repr(parts).lower(), keys) or UNKNOWN


@effect("get")
def _get(this: LibraryCall, row: Row) -> Value:
    receiver, key = this.receiver, _key(this, row)
    found = containers.get(receiver, key, this.node)
    if not (key.constants and all((each,) in receiver.fields for each in key.constants)):
        default = this.argument(row.keys, "default", this.arguments.keywords.get("fallback", NONE))
        found = union([found, default, UNKNOWN])
    if converter := this.arguments.keywords.get("type"):
        return calls.call(this.frame, converter, Arguments([found]), this.node)
    return members.keyed(this.frame, found, key, this.node)


@effect("put")
def _put(this: LibraryCall, row: Row) -> Value:
    return change(this, containers.put(this.receiver, _key(this, row), this.argument(row.keys, "value")))


@effect("setdefault")
def _setdefault(this: LibraryCall, _: Row) -> Value:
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


@effect("make-map", "map")
def _make_map(this: LibraryCall, _: Row) -> Value:
    return _updated(this, containers.sequence(this.frame, "map", [], this.node))


@effect("keys")
def _keys(this: LibraryCall, _: Row) -> Value:
    return _list_of(this, containers.keys_of(this.receiver, this.node))


@effect("values")
def _values(this: LibraryCall, _: Row) -> Value:
    return _list_of(this, containers.values_of(this.receiver, this.node))


def _pairs(this: LibraryCall, *parts: Value) -> Value:
    return _list_of(this, containers.sequence(this.frame, "tuple", parts, this.node).with_identity(None))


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
def _copy(this: LibraryCall, _: Row) -> Value:
    return _subject(this).with_identity(this.node)


@effect("list")
def _list(this: LibraryCall, row: Row) -> Value:
    """A list of the argument's elements. With `flow: whole` they keep their order."""
    given = [value for operand in row.flow_from or ("0",) for value in this.values(operand)]
    elements = containers.in_order(given[0]) if given else []
    if elements is not None and row.flow == "whole":
        return containers.sequence(this.frame, row.returns or "list", elements, this.node)
    return _list_of(this, union(members.each(this.frame, value, this.node) for value in given or [UNKNOWN]))


@effect("element")
def _element(this: LibraryCall, _: Row) -> Value:
    return union([members.each(this.frame, _subject(this), this.node), *this.arguments.positional[1:]])


@effect("length")
def _length(this: LibraryCall, _: Row) -> Value:
    subject = this.argument(0)
    return constant(subject.length) if subject.length and ANY not in subject.fields else UNKNOWN


@effect("all", "any")
def _all_or_any(this: LibraryCall, row: Row) -> Value:
    """What holds for every character or element holds for the whole."""
    tests = union(this.argument(0).items())
    facts = tests.implies[row.effect == "all"] if tests.implies else ()
    whole = tuple(
        Fact(f.source, f.path[:-1], f.label)
        if f.path and isinstance(step := f.path[-1], tuple) and step[0] == containers.EACH
        else f
        for f in facts
    )
    return guards.outcome(if_true=whole) if row.effect == "all" else guards.outcome(if_false=whole)


# Text


@effect("same")
def _same(this: LibraryCall, _: Row) -> Value:
    return Value(this.receiver.atoms, this.receiver.content(), site=this.receiver.site)


@effect("first")
def _first(this: LibraryCall, row: Row) -> Value:
    return this.value(row.flow_from[0] if row.flow_from else "0") or UNKNOWN


@effect("text")
def _text(this: LibraryCall, _: Row) -> Value:
    return text.concat([members.as_text(this.frame, this.argument(0), this.node)], this.site)


@effect("format")
def _format(this: LibraryCall, row: Row) -> Value:
    arguments = this.arguments
    template = this.receiver.fields.get("#template", this.receiver)

    def argument(key: int | str) -> Value:
        given = arguments.get(key) if isinstance(key, int) else arguments.keywords.get(key)
        holder = arguments.more if isinstance(key, int) else arguments.mapping or arguments.get(0)
        found = given or (
            holder if isinstance(key, int) else holder and containers.get(holder, constant(key), this.node)
        )
        return members.as_text(this.frame, found, this.node) if found and found.atoms else UNKNOWN

    patterns = text.patterns(template)
    if not template.tainted and not any(HOLE in pattern for pattern in patterns):
        with suppress(ValueError):
            return union(text.braces(pattern, argument, this.site) for pattern in patterns)
    return text.concat([template, *arguments.values()], this.site)


@effect("join")
def _join(this: LibraryCall, _: Row) -> Value:
    separator, given = this.receiver, this.argument(0)
    elements = containers.in_order(given)
    if elements is None:
        first = [given.fields[(0,)], separator] if (0,) in given.fields else []
        rest = Value(given.atoms, given.taints, {k: f for k, f in given.fields.items() if k != (0,)})
        return text.concat([*first, members.each(this.frame, rest, this.node), separator, UNKNOWN], this.site)
    return text.concat([part for element in elements for part in (separator, element)][1:], this.site)


def _without(this: LibraryCall, subject: Value, absent: frozenset[str], replacement: Value, how: str) -> Value:
    """The subject after something was taken out of it. Removing a longer text once can leave it behind."""
    kept = "".join(text.patterns(replacement))
    escaped = {gone for gone in absent if kept in (gone * 2, f"\\{gone}")}
    gone = frozenset(n for n in absent if (len(n) == 1 or n == "..") and (n not in kept or n in escaped))
    if gone:
        label = Label(f"{how} removes {guards.describe(gone)}", this.site, absent=gone)
    else:
        label = Label(f"{how} removes text in one pass, and what is left can form it again", this.site, fails=ALL)
    taints = containers.parts_of(subject.content(), this.node.span)
    own = unknown(tuple(taint.labelled(label) for taint in taints) if absent else taints)
    return (
        text.concat([Value(subject.atoms) if replacement.tainted else own, own, replacement], this.site)
        if replacement.tainted
        else own
    )


@effect("replace")
def _replace(this: LibraryCall, _: Row) -> Value:
    old = this.argument(0)
    absent = frozenset(old.strings if old.constants and not this.arguments.get(2) else ())
    return _without(this, this.receiver, absent, this.argument(1), "`replace`")


@effect("starts-with")
def _starts_with(this: LibraryCall, _: Row) -> Value:
    return guards.starts_with(this.receiver, this.argument(0), this.site)


@effect("ends-with")
def _ends_with(this: LibraryCall, _: Row) -> Value:
    return guards.ends_with(this.receiver, this.argument(0), this.site)


def _pattern(this: LibraryCall, row: Row) -> tuple[Value, int]:
    """The pattern and its flags, whether it is compiled or passed as text."""
    given = this.value(row.about) or UNKNOWN
    holder = given if "#pattern" in given.fields else this.receiver
    flags = holder.fields.get("#flags") or this.value("flags" if row.effect == "substitute" else "2|flags")
    return given.fields.get("#pattern", given), (flags and _index(flags)) or 0


@effect("match", "search", "fullmatch")
def _match(this: LibraryCall, row: Row) -> Value:
    (pattern, flags), subject = _pattern(this, row), this.value(row.flow_from[0]) or UNKNOWN
    if not subject.tainted:
        return UNKNOWN
    mode: regex.Mode = "match" if row.effect == "match" else "search" if row.effect == "search" else "fullmatch"
    groups = containers.parts_of(subject.taints, this.node.span)
    for known in pattern.strings if pattern.constants and len(pattern.atoms) == 1 else ():
        if (alphabet := regex.alphabet(known, "fullmatch", flags)) is not None:
            label = Label("only what a pattern matched is kept", this.site, absent=guards.outside(alphabet))
            groups = tuple(taint.labelled(label) for taint in groups)
    return unknown(groups).implying(*guards.matches(subject, pattern, mode, flags, this.site))


@effect("substitute")
def _substitute(this: LibraryCall, row: Row) -> Value:
    pattern, flags = _pattern(this, row)
    subject, replacement = (this.value(operand) or UNKNOWN for operand in row.flow_from)
    known = pattern.strings if subject.tainted and pattern.constants and "count" not in this.arguments.keywords else []
    absent = regex.excluded(known[0], flags) if len(known) == 1 else frozenset()
    return _without(this, subject, absent, replacement, "the substitution")


# Control and reflection


@effect("never-returns")
def _never_returns(_: LibraryCall, __: Row) -> Value:
    raise Unreachable


@effect("isinstance")
def _isinstance(this: LibraryCall, _: Row) -> Value:
    types = union(this.argument(1).items() or [this.argument(1)])
    label = None
    if all(containers.is_a(Value((atom,)), "int", "float", "bool") for atom in types.atoms):
        label = Label("it is checked to be a number", this.site, ALL, lasting=True)
    elif not containers.is_a(types, "dict", "list"):
        label = Label("it is checked not to be a map", this.site, frozenset({"nosql-injection"}), lasting=True)
    facts = guards.facts(this.argument(0), lambda _: label)
    if containers.is_a(types, "dict"):
        label = Label("it is checked not to be a map", this.site, frozenset({"nosql-injection"}), lasting=True)
        return guards.outcome(if_false=guards.facts(this.argument(0), lambda _: label))
    return guards.outcome(facts)


@effect("partial")
def _partial(this: LibraryCall, _: Row) -> Value:
    keywords = {(name,): value for name, value in this.arguments.keywords.items()}
    parts = {
        "function": this.argument(0),
        "positional": containers.sequence(this.frame, "tuple", this.arguments.positional[1:], this.node),
        "keywords": Value((this.frame.builtin("dict"),), fields=keywords),
    }
    return Value((calls.PARTIAL,), fields={name: part.nestable() for name, part in parts.items()})


@effect("super")
def _super(this: LibraryCall, _: Row) -> Value:
    method: ir.Function | None = this.frame.function
    while method and method.parent and method.parent.kind is not ir.Kind.CLASS:
        method = method.parent
    if not (method and method.parent and method.parameters):
        return UNKNOWN
    receiver = this.frame.state.variables.get(method.parameters[0].name, UNKNOWN)
    return members.bound(Value((members.Above(method.parent),)), receiver)


EFFECTS["getattr"] = lambda this, _: reflection.get_attribute(this)
EFFECTS["setattr"] = lambda this, _: reflection.set_attribute(this)
EFFECTS["import"] = lambda this, _: reflection.import_module(this)
EFFECTS["namespace"] = lambda this, _: reflection.namespace(this)
