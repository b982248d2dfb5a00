"""Objects whose fields are also their items. A map keeps both as items, and anything else as fields."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir, text
from vulnagent.analysis.interpreter import containers, guards, library, members, reflection
from vulnagent.analysis.program import Unit
from vulnagent.analysis.summary import Arguments
from vulnagent.analysis.taint import Label
from vulnagent.analysis.values import ANY, HOLE, NONE, NOTHING, Instance, Value, constant, join, union
from vulnagent.knowledge.api import Api
from vulnagent.knowledge.catalogue import weaknesses

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame


def is_map(frame: Frame, value: Value) -> bool:
    return frame.builtin("dict") in value.atoms


def attribute(frame: Frame, base: Value, name: str, node: ir.Expr, calling: bool) -> Value | None:
    """None unless an item answers to the name."""
    if name in base.fields or not ((name,) in base.fields or is_map(frame, base)):
        return None
    if calling and (name,) not in base.fields:
        return None
    key = constant(name)
    found = containers.get(base, key, node)
    return (found if calling else members.keyed(frame, base, found, key, node)) if found.atoms else None


def item(frame: Frame, base: Value, key: Value, node: ir.Expr) -> Value:
    """What the fields of something that is no map add to its items."""
    if is_map(frame, base) or not (key.strings or not key.constants):
        return NOTHING
    if key.constants:
        named = (name for name in key.strings if name in base.fields or _has_members(base, name))
        return union(members.attribute(frame, base, name, node) for name in named)
    if text.patterns(key) == [HOLE] and not key.tainted:
        return NOTHING
    return reflection.members_like(frame, base, key, node)


def looked_up(frame: Frame, table: Value, key: Value, found: Value, node: ir.Expr) -> Value:
    """If a fixed table has something under a key, then the key is one of its own, or one that it inherits."""
    if found.implies or table.tainted or ANY in table.fields or not (is_map(frame, table) and table.items()):
        return found
    label = Label("it is looked up in a fixed table", frame.site(node), any_key_clears(), lasting=True)
    return join(found, NONE).implying((), guards.facts(key, lambda _: label))


def any_key_clears() -> frozenset[str]:
    return frozenset(weaknesses()) - {"prototype-pollution", "idor"}


def as_written(frame: Frame, node: ir.Expr) -> ir.Expr:
    """Each `keys[i]` of a function is taken for one element, so that a check of it holds where it is used."""
    if not (frame.dialect.fields_are_items and type(node) is ir.Item and type(node.key) is ir.Local):
        return node
    start, end = frame.function.span
    first = frame.function.module.source.data.find(frame.site(node).text().encode(), start, end)
    return ir.Expr((first, first + node.span[1] - node.span[0]))


def note_write(frame: Frame, owner: Value, name: str, value: Value, node: ir.Expr) -> None:
    """Applies the rows for setting an item, or for setting this field on any object, where none is more exact."""
    apis = [atom for atom in owner.atoms if type(atom) is Api]
    if not value.tainted or is_map(frame, owner) or any(api.member(f"{name}=").calls for api in apis):
        return
    if any(api.member("[]=").calls for api in apis):
        members.operator(frame, owner, "[]=", [constant(name), value], node)
    elif (setter := frame.solver.knowledge.untyped.member(f"{name}=")).calls:
        library.call(frame, setter, Arguments([value], receiver=owner), node)


def _has_members(base: Value, name: str) -> bool:
    return any(
        type(atom) in (Unit, Instance, ir.Function) or (type(atom) is Api and atom.member(name).known)
        for atom in base.atoms
    )
