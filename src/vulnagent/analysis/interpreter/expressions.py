"""Evaluates each kind of expression."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import calls, conditions, containers, members, operators, places, variables
from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.summary import Arguments, StoreRecord
from vulnagent.analysis.taint import INPUT
from vulnagent.analysis.values import ANY, KEYS, NOTHING, Value, constant, join

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame


_shared = lru_cache(maxsize=1024, typed=True)(constant)


def _constant(frame: Frame, node: ir.Constant) -> Value:
    return constant(node.value, frame.site(node)) if type(node.value) is str else _shared(node.value)


def _attribute(frame: Frame, node: ir.Attribute) -> Value:
    value = members.attribute(frame, frame.evaluate(node.base), node.name, node)
    if not value.tainted:
        return value
    if any(taint.kind == "identity" for taint in value.taints):
        frame.summary.identities.add(node)
    return frame.checked(value)


def _item(frame: Frame, node: ir.Item) -> Value:
    return frame.checked(members.item(frame, frame.evaluate(node.base), frame.evaluate(node.key), node))


def _call(frame: Frame, node: ir.Call) -> Value:
    arguments = Arguments()
    if type(node.callee) is ir.Attribute:
        arguments.places[None] = node.callee.base
        callee = members.attribute(frame, frame.evaluate(node.callee.base), node.callee.name, node.callee, True)
    else:
        arguments.places[None] = node.callee
        frame.decorating = node.decorates
        callee = frame.evaluate(node.callee)
        frame.decorating = False
    for argument in node.arguments:
        value = frame.evaluate(argument.value)
        if argument.spread:
            calls.unpack(frame, arguments, value, argument.spread, node)
        elif argument.name:
            arguments.keywords[argument.name] = value
            arguments.places[argument.name] = argument.value
        elif arguments.more:
            arguments.more = join(arguments.more, value)
        else:
            arguments.places[len(arguments.positional)] = argument.value
            arguments.positional.append(value)
    if node.decorates:
        return calls.decorate(frame, callee, arguments, node)
    return frame.checked(calls.call(frame, callee, arguments, node))


def _choice(frame: Frame, node: ir.Choice) -> Value:
    then, otherwise = node.then, node.otherwise
    if otherwise is None:
        return conditions.choose(frame, node.test, lambda _: frame.evaluate(then), lambda _: NOTHING)
    chosen = conditions.choose(frame, node.test, lambda _: frame.evaluate(then), lambda _: frame.evaluate(otherwise))
    return conditions.alternative(chosen, node)


def _collection(frame: Frame, node: ir.Collection) -> Value:
    if node.repeats:
        return _comprehension(frame, node)
    if node.kind != "map" and not any(element.spread or element.key for element in node.elements):
        return containers.sequence(frame, node.kind, [frame.evaluate(e.value) for e in node.elements], node)
    built = containers.sequence(frame, node.kind, [], node)
    for element in node.elements:
        value = frame.evaluate(element.value)
        if element.key and node.kind != "map":
            built = places.with_item(frame, built, frame.evaluate(element.key), value)
        elif element.key:
            built = containers.put(built, frame.evaluate(element.key), value)
        elif element.spread == "**":
            built = containers.update(built, value)
        elif element.spread:
            built = containers.extend(built, value, node)
        else:
            built = containers.append(built, value)
    return built


def _comprehension(frame: Frame, node: ir.Collection) -> Value:
    element, before = node.elements[0], frame.state.copy()
    try:
        fields: dict[Any, Value] = {ANY: frame.evaluate(element.value).nestable()}
        if element.key:
            fields[KEYS] = frame.evaluate(element.key).nestable()
    except Unreachable:
        fields = {}
    frame.state.absorb(before)
    return Value((containers.type_of(frame, node.kind),), fields=fields, identity=node)


def _assign(frame: Frame, node: ir.Assign) -> Value:
    value, target = frame.evaluate(node.value), node.target
    owner = None
    if value.taints and node.value is not target and (name := _written_name(target)):
        site, note = frame.site(node), f"stored in `{name}`"
        value = value.with_taints(tuple(taint.stepped(site, note) for taint in value.taints))
    if isinstance(target, ir.Local):
        if value.taints and any(taint.kind in INPUT and not taint.guesses for taint in value.taints):
            value = members.named(frame, value, target.name, target)
        if node.updates:
            value = _in_place(frame, target, value)
        variables.write(frame, target.name, value)
    elif isinstance(target, ir.Attribute):
        owner = frame.evaluate(target.base)
        members.set_attribute(frame, owner, target.base, target.name, value, node)
    elif isinstance(target, ir.Item):
        owner = frame.evaluate(target.base)
        members.set_item(frame, owner, target.base, frame.evaluate(target.key), value, node)
    if not frame.dead:
        frame.summary.stores[node] = StoreRecord(frame.block, owner, value)
    return value


def _in_place(frame: Frame, target: ir.Local, value: Value) -> Value:
    """`+=` and its like change a list or a map itself, and so all its aliases."""
    old = frame.state.variables.get(target.name, NOTHING)
    if old.identity is None or not containers.is_mutable(old):
        return value
    value = value.with_identity(old.identity)
    variables.mutate(frame, target, old, value)
    return value


def _written_name(target: ir.Expr) -> str:
    if isinstance(target, ir.Item):
        return (name := _written_name(target.base)) and f"{name}[…]"
    return target.name.partition("%")[0] if isinstance(target, ir.Local | ir.Attribute) else ""


EVALUATORS: dict[type[ir.Expr], Callable[[Frame, Any], Value]] = {
    ir.Constant: _constant,
    ir.Local: variables.read,
    ir.Import: variables.imported,
    ir.Define: variables.define,
    ir.Attribute: _attribute,
    ir.Item: _item,
    ir.Call: _call,
    ir.Operation: operators.operate,
    ir.Choice: _choice,
    ir.Collection: _collection,
    ir.Assign: _assign,
}
