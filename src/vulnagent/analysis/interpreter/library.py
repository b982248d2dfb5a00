"""Applies a library's rows to a call or to the reading of an attribute."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, text
from vulnagent.analysis.classes import is_class
from vulnagent.analysis.interpreter import (
    calls,
    containers,
    effects,
    guards,
    handing,
    members,
    middleware,
    unmodelled,
    web,
)
from vulnagent.analysis.interpreter.operands import LibraryCall
from vulnagent.analysis.summary import Arguments, Misuse, Sink, Slot
from vulnagent.analysis.taint import ALL, DECODED, Label, Taint, Taints, Trace, merge
from vulnagent.analysis.values import (
    ANY,
    CLOSED,
    HOLE,
    OPAQUE,
    OWNER,
    PROVIDER,
    UNKNOWN,
    Atom,
    Fields,
    Instance,
    Text,
    Value,
    constant,
)
from vulnagent.knowledge.api import Api
from vulnagent.knowledge.schema import Guard, Row

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

_WRAPPING_ROLES = {"authenticates", "authorises", "public", "csrf-exempt"}
_GETTER = re.compile(r"[\w$.]+(\.|->)get[A-Z]\w*\(\)")
_SOURCES = {
    "remote": "comes from the network",
    "local": "comes from the local user",
    "library": "comes from the library's caller",
    "stored": "comes from the database",
    "identity": "is the caller's identity",
    "password": "is a password",
    "secret": "is a secret",
    "error": "describes an error",
}


def read(frame: Frame, api: Api, owner: Value, node: ir.Expr) -> Value:
    if not api.reads:
        value = Value((api,), containers.parts_of(owner.taints, api.name), owner.notes())
        return members.bound(value, owner) if api.calls and owner.fields and not owner.taints else value
    if (known := api.reads[0].constant) is not None:
        return constant(known)
    return _result(LibraryCall(frame, api, Arguments(receiver=owner), node), api.reads, identity=None)


def call(frame: Frame, api: Api, arguments: Arguments, node: ir.Expr) -> Value:
    may_be_unbound = api.name.startswith("builtins.str.") and not frame.dialect.implicit_receiver
    if may_be_unbound and arguments.positional and _is_the_type(arguments.receiver):
        arguments = Arguments(arguments.positional[1:], arguments.keywords, arguments.positional[0])
    this = LibraryCall(frame, api, arguments, node)
    if api in frame.solver.knowledge.injectors:
        return Value((api,), fields={PROVIDER: this.argument(0, "dependency").nestable()})
    record = frame.record(node, arguments)
    if api not in record.apis:
        record.apis.append(api)
    if not api.calls:
        return unmodelled.call(this)
    rows = [row for row in api.calls if not (row.when or row.unless) or this.fits(row)]
    record.rows += [row for row in rows if not any(row is known for known in record.rows)]
    if not rows:
        usual = (frame.builtin(kind).member(api.name.rpartition(".")[2]) for kind in ("dict", "str", "list"))
        method = next((each for each in usual if each.known), api)
        if method is not api and this.receiver.tainted and not api.name.startswith("builtins."):
            return call(frame, method, arguments, node)
        return unmodelled.call(this)
    result: Value | None = None
    for row in rows:
        _observe(this, row)
        result = _act(this, row) or result
    if frame.dialect.callbacks and not any(row.callback or row.route or row.effect or row.keep for row in rows):
        takes_result = frame.dialect.fields_are_items and any(map(handing.is_callback, arguments.positional))
        handing.run_callbacks(this, _result(this, rows, identity=None) if takes_result else UNKNOWN)
    if result is None:
        return _result(this, rows, identity=node)
    if any(row.sanitises or row.marks or row.keep for row in rows):
        result = result.map_taints(lambda taints: _treated(this, rows, taints))
    return result


def _is_the_type(receiver: Value | None) -> bool:
    """As in `str.lower(name)`."""
    return receiver is None or (type(receiver.atoms[0]) is Api and receiver.identity is None and not receiver.taints)


def _observe(this: LibraryCall, row: Row) -> None:
    frame = this.frame
    if row.misuse and not frame.dead:
        frame.summary.misuses[row.misuse, this.site] = Misuse(row.misuse, this.site, this.api.name, row.note)
    sinks = {**row.sink, "probe": ("0", "self")} if "probes" in row.roles else row.sink
    for name, operands in sinks.items():
        if name == "hardcoded-credential":
            for value in (value for operand in operands for value in this.values(operand)):
                if value.strings and not frame.dead:
                    frame.summary.misuses[name, this.site] = Misuse(name, this.site, this.api.name, row.note, value)
        elif taints := [t for t in this.taints(operands) if t.kind in frame.solver.threats.at[name]]:
            taints = [taint for taint in taints if not row.only or taint.kind in row.only]
            about = (_entry(this, row),) if row.entry else _about(this.values(row.about) or [UNKNOWN])
            details = row.needs, row.without, row.note, row.unencoded
            sink = Sink(name, this.site, this.api.name, about, _owner(this, row), *details)
            frame.reach(sink, taints)


def _about(values: list[Value]) -> tuple[str, ...]:
    """A list of words, such as a command's, is described as one text with tabs between them."""
    if len(values) == 1 and not containers.is_a(values[0], "list"):
        return tuple(text.patterns(values[0]))
    if len(values) > 1:
        values = [word for value in values for word in containers.in_order(value) or [value]]
    words = values if len(values) > 1 else values[0].items()
    if len(values) > 1 or containers.in_order(values[0]):
        return ("\t".join(max(text.patterns(word), key=lambda each: word.tainted and HOLE in each) for word in words),)
    return ("\t".join(each for word in words for each in text.patterns(word) if each != HOLE or word.tainted),)


def _owner(this: LibraryCall, row: Row | None = None) -> ir.Function | None:
    owner = this.value(row.keep.get("owner")) if row else None
    owner = owner or this.receiver.fields.get(OWNER, UNKNOWN)
    # A model may be named by one of its objects, or by a list of them.
    atoms = (atom.cls if type(atom) is Instance else atom for atom in owner.fields.get(ANY, owner).atoms)
    return next((atom for atom in atoms if isinstance(atom, ir.Function) and is_class(atom)), None)


def _act(this: LibraryCall, row: Row) -> Value | None:
    """Carries out what the row does to the program. Gives the call's result, if that decides it."""
    for name, operand in row.set.items():
        if (value := this.value(operand)) and name[0] == "@":
            this.frame.share(Slot("setting", name), value)
        elif value:
            value = middleware.with_note(this.receiver.fields.get(f"#{name}"), name, value)
            effects.change(this, this.receiver.with_field(f"#{name}", value))
    if "closes" in row.roles:
        effects.change(this, this.receiver.with_field(CLOSED, constant("closed", this.site)))
    if row.operator:
        return effects.operate(this, row)
    acting = this.rearranged(row) if row.as_ else this
    if row.folds and (folded := effects.fold(acting, row)):
        return folded
    if row.route:
        return web.route(this, row.route)
    if row.render:
        return web.render(this, row.render)
    if row.callback:
        returned = effects.call_back(this, row.callback, row)
        if row.effect and row.callback.function.isdigit():  # it works on the result in the function's place
            given = [
                returned if str(n) == row.callback.function else v for n, v in enumerate(this.arguments.positional)
            ]
            return effects.EFFECTS[row.effect](replace(this, arguments=replace(this.arguments, positional=given)), row)
        return None if row.returns or row.flow or row.effect or row.source else returned
    return effects.EFFECTS[row.effect](acting, row) if row.effect else None


def described(this: LibraryCall, row: Row) -> Value:
    """The result that the row describes, for a call that hands it over in some other way."""
    return _result(this, [row], identity=this.node)


def _result(this: LibraryCall, rows: Sequence[Row], identity: ir.Expr | None) -> Value:
    fields = this.receiver.notes()
    for row in rows:
        for name, operand in row.keep.items():
            if kept := this.value(operand):
                fields[f"#{name}"] = middleware.with_note(fields.get(f"#{name}"), name, kept).nestable()
    if this.api.roles & _WRAPPING_ROLES and calls.definition_of(view := this.argument(0)):
        return calls.guarded(view, view, Value((this.api,)))  # as in `login_required(view)`

    taints = _treated(this, rows, _carried(this, rows))
    returns = next((row.returns for row in reversed(rows) if row.returns), None)
    atoms = _type(this, returns, fields) if returns else (this.api,)
    if elements := next((row.elements for row in reversed(rows) if row.elements), None):
        fields[ANY] = Value(_type(this, elements, fields), fields=dict(fields))
    elif returns == "self" and ANY in this.receiver.fields:
        fields[ANY] = this.receiver.fields[ANY]
    if not returns and (this.api.name.startswith(("*", "builtins.")) or any(row.source for row in rows)):
        atoms = (this.api,) if this.api.has_members else UNKNOWN.atoms
    if start := next((row.starts for row in rows if row.starts), None):
        atoms = (Text(start + HOLE),)
    result = Value(atoms, taints, fields, identity)
    for row in rows:
        result = _guarded(this, row.guard, result) if row.guard else result
    return result


def _type(this: LibraryCall, name: str, fields: Fields) -> tuple[Atom, ...]:
    if name == "self":
        return this.receiver.atoms
    if name == "owner":
        owners = fields.get(OWNER, UNKNOWN).atoms
        return tuple(Instance(o, False) for o in owners if isinstance(o, ir.Function) and is_class(o)) or (OPAQUE,)
    api = this.frame.solver.knowledge.api(name)
    return (api if "." in name else this.frame.builtin(name),)


def _carried(this: LibraryCall, rows: Sequence[Row]) -> Taints:
    """The taint that flows through the call, and any that starts at it."""
    decider = next((row for row in reversed(rows) if row.flow), None)
    flow = decider.flow if decider else "none" if any(row.sink or row.source for row in rows) else "part"
    taints: Taints = ()
    if flow != "none":
        taints = this.taints((decider and decider.flow_from) or ("self", "*"))
        taints = containers.parts_of(taints, this.node.span) if flow == "part" else taints
    if any("idor" in row.sink or row.source == "stored" for row in rows):
        # What is looked up by the caller's identity is the caller's own.
        taints = merge(taints, [taint for taint in this.taints(("self", "*")) if taint.kind == "identity"])
    for row in rows:
        if row.source in this.frame.solver.threats.kinds:
            assert row.source
            key = (this.value(row.about) or UNKNOWN).strings if row.source != "stored" else []
            place = row.source == "stored" and (_owner(this, row) or _table(this, row))
            path = (key[0],) if key else () if row.read else (_occurrence(this),)
            trace = Trace(this.site, f"`{_shown(this)}` {_SOURCES[row.source]}")
            source = Taint(row.source, place or this.api.name, path, trace=trace)
            taints = merge(
                taints,
                members.keyed(this.frame, UNKNOWN, Value((OPAQUE,), (source,)), this.argument(0), this.node).taints,
            )
    return taints


def _occurrence(this: LibraryCall) -> Hashable:
    """A getter gives the same value each time, so a check of one call holds for the next."""
    written = this.site.text()
    return ("getter", written) if _GETTER.fullmatch(written) else this.node.span


def _entry(this: LibraryCall, row: Row) -> str:
    """A key of a store counts as a table of its own."""
    return f"into {text.patterns(this.value(row.entry) or UNKNOWN)[0]}"


def _table(this: LibraryCall, row: Row) -> text.Table | None:
    if row.entry:
        return text.table_of(_entry(this, row))
    about = this.value(row.about) or UNKNOWN
    query = about if about.tainted or text.patterns(about) != [HOLE] else None
    statements = text.patterns(query or this.receiver.fields.get("#query", UNKNOWN))
    return text.table_of(statements[0])


def _shown(this: LibraryCall) -> str:
    written = this.site.text()
    return written if len(written) <= 50 and "\n" not in written else short_name(this.api.name)


def short_name(api_name: str) -> str:
    return ".".join(api_name.removeprefix("builtins.").removeprefix("*.").split(".")[-2:])


def _treated(this: LibraryCall, rows: Sequence[Row], taints: Taints) -> Taints:
    for row in rows if taints else ():
        if "decoded" in row.marks:
            taints = tuple(taint.derived(DECODED) for taint in taints)
        if marks := frozenset(row.marks) - {"decoded"}:
            taints = tuple(taint._replace(marks=taint.marks | marks) for taint in taints)
        if "resolved" in row.marks:
            taints = tuple(_below_root(this, taint) if text.AT_ROOT in taint.marks else taint for taint in taints)
        if row.sanitises:  # whatever text the value sat in is escaped along with it
            taints = tuple(taint._replace(marks=taint.marks - text.PLACES) for taint in taints)
            clears = frozenset(row.sanitises)
            lasting = clears == ALL and row.flow != "whole"  # what keeps the whole value can be undone
            note = row.note or f"it passes through `{short_name(this.api.name)}`"
            fails_at = next((place for mark, place in text.FAILS_AT.items() if mark in row.marks), "")
            label = Label(note, this.site, clears, lasting=lasting, fails_at=fails_at)
            taints = tuple(taint.labelled(label) for taint in taints)
    return taints


def _below_root(this: LibraryCall, taint: Taint) -> Taint:
    """No `..` leads above the root. The slash in front is now the value's own."""
    label = Label("it is normalised after a `/`, which leaves no `..`", this.site, absent=frozenset({"../"}))
    return taint._replace(marks=taint.marks - {"prefixed", text.AT_ROOT}).labelled(label)


def _guarded(this: LibraryCall, guard: Guard, result: Value) -> Value:
    name, clears = short_name(this.api.name), frozenset(guard.clears)
    holds = Label(f"it is checked by `{name}`", this.site, clears, frozenset(guard.lacks), lasting=clears == ALL)
    fails = Label(f"`{name}` tests it before it is {guard.needs}", this.site, fails=clears)
    tested = this.value(guard.of) or UNKNOWN
    facts = guards.facts(tested, lambda taint: holds if guard.needs in (None, *taint.marks) else fails)
    if guard.passes == "returns":
        this.frame.state.assume(facts)
        return result
    return UNKNOWN.implying((), facts) if guard.passes else UNKNOWN.implying(facts, ())
