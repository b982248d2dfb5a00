"""Where objects inherit through a key, one that input names may be the prototype that all of them share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import library
from vulnagent.analysis.summary import Arguments
from vulnagent.analysis.taint import INPUT
from vulnagent.analysis.values import OPAQUE, Instance, Value, unknown

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

CHOSEN_BY = "#key"
"""On what was read from an object: the input that named it."""
BARE = "#bare"
"""On an object that inherits nothing."""


def shares_source(holder: Value, key: Value) -> bool:
    """Whether the key came with the object, as its own keys do."""
    sources = {taint.source for taint in holder.taints if taint.kind in INPUT}
    return any(taint.source in sources for taint in key.taints)


def chosen(frame: Frame, holder: Value, key: Value, found: Value) -> Value:
    inputs = tuple(taint for taint in key.taints if taint.kind in INPUT and "prefixed" not in taint.marks)
    if not inputs or BARE in holder.fields or not frame.builtin("<write>").calls:
        return found
    is_object = any(atom in (OPAQUE, frame.builtin("dict")) or type(atom) is Instance for atom in holder.atoms)
    if not is_object or found.constants or shares_source(holder, key):
        # An earlier write may have left the note of another key on the holder's elements.
        return found.with_fields({name: field for name, field in found.fields.items() if name != CHOSEN_BY})
    return found.with_field(CHOSEN_BY, unknown(inputs))


def written(frame: Frame, owner: Value, key: Value, value: Value, node: ir.Expr) -> None:
    """The rows of `<write>` judge it. It matters only if input also names what is set."""
    is_fresh = frame.builtin("dict") in value.atoms and not value.taints  # as in `o[k] = o[k] || {}`, on the way
    if CHOSEN_BY in owner.fields and not is_fresh and any(taint.kind in INPUT for taint in key.taints):
        library.call(frame, frame.builtin("<write>"), Arguments([owner, key, value]), node)
