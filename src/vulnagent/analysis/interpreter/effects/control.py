"""Effects on control and on types: callbacks, partial calls, reflection, and calls that never return."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from vulnagent.analysis import ir, text
from vulnagent.analysis.interpreter import (
    calls,
    containers,
    declarations,
    guards,
    handing,
    library,
    members,
    middleware,
    operators,
    reflection,
    variables,
)
from vulnagent.analysis.interpreter.effects.registry import effect, list_of
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.summary import Arguments
from vulnagent.analysis.taint import ALL, Label, merge
from vulnagent.analysis.values import (
    ANY,
    NONE,
    RECEIVER,
    UNKNOWN,
    Const,
    Instance,
    Value,
    join,
    union,
)
from vulnagent.knowledge.api import Api
from vulnagent.knowledge.schema import Callback, Row

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.operands import LibraryCall


def call_back(this: LibraryCall, callback: Callback, row: Row) -> Value:
    frame = this.frame
    arguments = Arguments([value for operand in callback.arguments for value in this.values(operand)])
    if callback.receives is not None:
        arguments.positional += [UNKNOWN] * (callback.receives - len(arguments.positional))
        arguments.positional.insert(callback.receives, library.described(this, row))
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
        if frame.dialect.callbacks and callback.function[-1] == "+":
            function = union(filter(handing.is_callback, this.values(callback.function)))
        if receiver := this.value(callback.receiver):
            function = members.bound(function, receiver)
        is_worker = frame.dialect.static_types and "spawns" in this.api.roles and RECEIVER in function.fields
        if is_worker and not function.tainted:  # it goes on while requests use its object
            function = middleware.lasting(function, frame.solver.stored_names)
        with suppress(Unreachable):
            result = calls.call(frame, function, arguments, this.node) if function.atoms else UNKNOWN
            if callback.each and frame.dialect.callbacks and (again := variables.after_running(frame, function)):
                result = join(result, calls.call(frame, again, arguments, this.node))
    if callback.each and frame.dialect.callbacks:  # it has returned for every element
        step = (containers.EACH, this.node.span)
        frame.state.assume(guards.of_whole(tuple(fact for fact in frame.state.facts if fact.path[-1:] == (step,))))
    return list_of(this, result) if callback.each else result


def operate(this: LibraryCall, row: Row) -> Value:
    """The call means the same as an operator."""
    frame, operands = this.frame, [value for value, _ in this.listed(row)]
    first, second, third = (*operands, NONE, NONE, NONE)[:3]
    if row.operator == "[]":
        return members.item(frame, first, second, this.node)
    places = [place or ir.Operation(this.node.span, ir.Op.UNKNOWN) for _, place in this.listed(row)]
    if row.operator == "[]=":
        members.set_item(frame, first, places[0] if places else this.node, second, third, this.node)
        return first
    op = ir.Op(row.operator or "")
    if op is ir.Op.SLICE:
        operands = [first, second, third, NONE]
    elif op is ir.Op.MODULO:
        operands = [first, containers.sequence(frame, "tuple", operands[1:], this.node)]
    elif op is not ir.Op.CONCAT:
        operands = [first] if op is ir.Op.NOT else [first, second]
    node = frame.solver.declarations.operations.setdefault(
        (this.node, op), ir.Operation(this.node.span, op, tuple(places))
    )
    return operators.apply(frame, node, operands)


@effect("fill")
def _fill(this: LibraryCall, row: Row) -> Value:
    given, into = library.described(this, row), row.into or "self"
    for old, place in zip(this.values(into), this.places(into), strict=True):
        atoms = tuple(atom for atom in old.atoms if type(atom) is not Const) or UNKNOWN.atoms
        elements = {ANY: old.fields[ANY]} if ANY in old.fields and not old.fields[ANY].constants else {}
        kept = old.taints if any(type(atom) is Instance for atom in atoms) else old.content()  # its fields are replaced
        new = Value(atoms, merge(kept, given.content()), old.notes() | elements, old.identity)
        if all(type(atom) is Api and declarations.is_harmless(this.frame, atom) for atom in atoms):
            new = text.numeric(new, this.site).with_atoms(atoms)
        if isinstance(place, ir.Local) and place.name in this.frame.function.variables:
            this.frame.state.variables.setdefault(place.name, new)
        variables.mutate(this.frame, place, old, new)
    return UNKNOWN


@effect("require", "assert")
def _require(this: LibraryCall, _: Row) -> Value:
    """It raises unless its argument is true."""
    this.frame.state.assume(guards.implied(this.argument(0), True, this.site))
    return NONE


@effect("never-returns")
def _never_returns(_: LibraryCall, __: Row) -> Value:
    raise Unreachable


@effect("isinstance")
def _isinstance(this: LibraryCall, _: Row) -> Value:
    types = union(this.argument(1).items() or [this.argument(1)])
    scalar = Label("it is checked not to be a map", this.site, frozenset({"nosql-injection"}), lasting=True)
    if containers.is_a(types, "dict"):
        return guards.outcome(if_false=guards.facts(this.argument(0), lambda _: scalar))
    is_number = all(containers.is_a(Value((atom,)), "int", "float", "bool") for atom in types.atoms)
    label = Label("it is checked to be a number", this.site, ALL, lasting=True) if is_number else scalar
    return guards.outcome(guards.facts(this.argument(0), lambda _: label))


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


@effect("getattr")
def _get_attribute(this: LibraryCall, _: Row) -> Value:
    return reflection.get_attribute(this)


@effect("setattr")
def _set_attribute(this: LibraryCall, _: Row) -> Value:
    return reflection.set_attribute(this)


@effect("import")
def _import_module(this: LibraryCall, _: Row) -> Value:
    return reflection.import_module(this)


@effect("namespace")
def _namespace(this: LibraryCall, _: Row) -> Value:
    return reflection.namespace(this)
