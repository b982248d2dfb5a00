"""Values that are kept under a name outside the code: in a session, or in a file of settings."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from vulnagent.analysis import names, text
from vulnagent.analysis.interpreter import containers, library, members
from vulnagent.analysis.interpreter.effects.registry import effect
from vulnagent.analysis.summary import Slot
from vulnagent.analysis.values import HOLE, NONE, NOTHING, UNKNOWN, Instance, Text, Value, constant, join, union
from vulnagent.knowledge.api import Api
from vulnagent.knowledge.schema import Row

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.operands import LibraryCall

_PLACEHOLDER = re.compile(r"\$\{\s*([\w.-]+)\s*(?::([^{}]*))?\}")
_SUFFIXES = (".properties", ".yml", ".yaml")
_IS_A_SWITCH = re.compile(r"(?i)true|false|[\d.]*")


@runtime_checkable
class Configured(Protocol):
    """A linker that can read the files which programs in its language load."""

    def settings(self, asker: str, file: str, key: str) -> list[str] | None: ...


def _slots(this: LibraryCall, keys: list[str]) -> list[Slot]:
    stores = [atom for atom in this.receiver.atoms if type(atom) is Api] or [this.api]
    return [Slot(store, f"[{key}]") for store in stores for key in keys]


@effect("share")
def _share(this: LibraryCall, _: Row) -> Value:
    """Any later request may read it, under its key or under one that we do not know."""
    value, keys = this.argument(1), [key for key in text.patterns(this.argument(0)) if key != HOLE]
    for slot in _slots(this, keys):
        this.frame.share(slot, value)
    for slot in _slots(this, [HOLE]) if value.taints else ():
        this.frame.share(slot, Value(UNKNOWN.atoms, value.taints))
    return NONE


@effect("shared")
def _shared(this: LibraryCall, row: Row) -> Value:
    slots = _slots(this, text.patterns(this.argument(0)))
    found = union(this.frame.solver.heap.read(slot, this.frame.summary) for slot in slots)
    if any(type(atom) is Instance for atom in found.atoms) or containers.is_mutable(found):
        found = found.with_identity(slots[0])
    described = library.described(this, row).taints if row.source else ()
    return join(found, Value(UNKNOWN.atoms, described, identity=found.identity))


@effect("setting")
def _setting(this: LibraryCall, _: Row) -> Value:
    """The arguments are a file's name, a key and a default. The last two may be written as `${key:default}`."""
    file, key, default = this.argument(0), this.argument(1), this.argument(2, default=NOTHING)
    if len(key.atoms) != 1 or not key.strings:
        return join(UNKNOWN, default)
    if placeholder := _PLACEHOLDER.fullmatch(name := key.strings[0]):
        name, default = placeholder[1], constant(placeholder[2]) if placeholder[2] else NOTHING
    own = this.receiver.fields.get((name,), NOTHING)
    if names.secret_kind(name.rpartition(".")[2]):
        return join(own, UNKNOWN)  # its value must not reach a report
    found = _configured(this, file, name)
    if found is not None and (written := found or default.strings):
        return union([own, *map(_changeable, written)])
    return union([own, UNKNOWN, default])


def _configured(this: LibraryCall, file: Value, key: str) -> list[str] | None:
    linker, asker = this.frame.linker, this.frame.function.module.path
    if not isinstance(linker, Configured):
        return None
    files = [name for pattern in text.patterns(file) if (name := pattern.rpartition(HOLE)[2])]
    found = [linker.settings(asker, name + end, key) for name in files for end in ([""] if "." in name else _SUFFIXES)]
    return [value for each in found for value in each or ()] if any(each is not None for each in found) else None


def _changeable(written: str) -> Value:
    """Whoever deploys the program can change it, so it is no constant and decides no branch."""
    return UNKNOWN if _IS_A_SWITCH.fullmatch(written) else Value((Text(written),))


@effect("interpolate")
def _interpolate(this: LibraryCall, _: Row) -> Value:
    """Puts the named arguments, or their members, in place of each `${name.member}` in a text."""
    template = this.argument(0)
    pieces = _PLACEHOLDER.split(" ".join(text.patterns(each)[0] for each in template.items() or [template]))
    parts = [constant(pieces[0])]
    for path, after in zip(pieces[1::3], pieces[3::3], strict=True):
        parts += [_filling(this, path.split(".")), constant(after)]
    return text.concat(parts, this.site)


def _filling(this: LibraryCall, path: list[str]) -> Value:
    given = this.arguments.keywords
    if path[0] not in given and len(given) != 1:
        return UNKNOWN
    found, path = (given[path[0]], path[1:]) if path[0] in given else (union(given.values()), path)
    for name in path:
        if containers.is_a(found, "dict"):
            found = members.item(this.frame, found, constant(name), this.node)
        elif any(type(atom) is Instance for atom in found.atoms):
            found = members.attribute(this.frame, found, name, this.node)
    return found
