"""Abstract values: what an expression can be, what it contains, and what input it carries.

Values never change. Writing to an object makes a new value, which replaces the old one wherever the same
`identity` is held; that is how aliases see each other's writes.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from operator import is_
from os.path import commonprefix
from typing import Any, NamedTuple

from vulnagent.analysis.ir import Function, Scalar
from vulnagent.analysis.taint import (
    DOUBTFUL,
    GUARDED,
    LOOSE_GUESS,
    SECRETS,
    Facts,
    Position,
    Site,
    Taint,
    Taints,
    both,
    common,
    merge,
)

HOLE = "\0"
"""Stands for unknown text."""

MOST_FIELDS = 64
_DEEPEST = 6
_SHALLOW = 2
"""The depth that is kept of a value which grows too fast."""
_LARGEST = 80
"""Sizes count a value's parts. This is the limit for a field; a whole object may be larger."""
_LARGEST_OBJECT = 3 * _LARGEST
_MOST_TAINTED = 8
_LARGEST_IN_LOOP = 12
_MOST_CONSTANTS = 24
_MOST_ATOMS = 200
_MOST_ALIASES = 4

# A field's key is an attribute's name, a tuple that holds a container's key, or one of these. A name that
# starts with `^` is a captured variable, and one that starts with `#` is a note of ours and not content.
ANY = ()
KEYS = "[keys]"
LENGTH = "#length"
CLOSED = "#closed"
RECEIVER = "^"
WRAPPED = "#wrapped"
"""On a decorated function: the definition inside. GUARDS holds the decorators."""
GUARDS = "#guards"
OWNER = "#owner"
"""On a library's object: the project's class that it was reached through."""
PROVIDER = "#provider"
"""On a dependency marker: the function that fills the parameter."""


def captured_key(name: str) -> str:
    """Where a closure keeps a variable of the function around it."""
    return f"^{name}"


def default_key(parameter: str) -> str:
    """Where a closure keeps a default that was computed when it was made."""
    return f"^={parameter}"


def is_note(key: Hashable) -> bool:
    return type(key) is str and key[:1] == "#"


class Const(NamedTuple):
    value: Scalar
    tag: str
    """Keeps 1, 1.0 and True apart."""


class Text(NamedTuple):
    """Text that is known in part."""

    pattern: str


class Instance(NamedTuple):
    cls: Function
    exact: bool
    """We saw it made. Otherwise it stands for every instance, and shares their fields."""


class OneOf(NamedTuple):
    """The identity of a value that is one of a few objects. A write to it can only add to each of them."""

    identities: tuple[Hashable, ...]


OPAQUE = "unknown"
Atom = Hashable
"""A Const, Text or Instance; a Function or class; a Unit; a library's Api; or OPAQUE."""

Fields = dict[Any, "Value"]
_NO_FIELDS: Fields = {}
_NO_IDENTITIES: frozenset[Hashable] = frozenset()


class Value:
    __slots__ = (
        "_fingerprint", "_identities", "atoms", "depth", "fields", "identity", "implies", "plain", "position",
        "site", "size", "tainted", "taints", "weight",
    )  # fmt: skip

    def __init__(
        self,
        atoms: tuple[Atom, ...],
        taints: Taints = (),
        fields: Fields = _NO_FIELDS,
        identity: Hashable = None,
        implies: tuple[Facts, Facts] | None = None,
        site: Site | None = None,
    ) -> None:
        self.atoms = atoms
        self.taints = taints
        """On the value itself, and so on any part of it that `fields` does not describe."""
        self.fields = fields
        self.identity = identity
        self.implies = implies
        """What holds if it is false, and what holds if it is true."""
        self.site = site
        """Where a literal text was written."""
        self.position: Position | None = None
        """Set while it is an argument that the function has not touched."""
        tainted, depth, size = 1 if taints else 0, 0, 1
        plain = not taints and identity is None and implies is None
        if fields:
            for field in fields.values():
                plain = plain and field.plain
                tainted += field.tainted
                size += field.size
                if field.depth >= depth:
                    depth = field.depth + 1
        self.tainted: int = tainted
        """How many of its parts, itself included, have taints of their own."""
        self.depth: int = depth
        self.size: int = size
        self.plain: bool = plain
        """Nothing in it is tied to one run of a function: no taint, identity or implication."""
        self.weight: int | None = None
        """The budget's note of how much it matters as an argument."""
        self._fingerprint: int | None = None
        self._identities: frozenset[Hashable] | None = None

    def __repr__(self) -> str:
        return f"Value({self.atoms}, {[taint[:4] for taint in self.taints]}, {self.fields})"

    @property
    def fingerprint(self) -> int:
        """Equal for values that a function cannot tell apart, wherever their input came from."""
        if self._fingerprint is None:
            kinds = self.taints and frozenset([(taint.kind, taint.marks) for taint in self.taints])
            fields = tuple([(key, field.fingerprint) for key, field in self.fields.items()]) if self.fields else ()
            self._fingerprint = hash((self.atoms, kinds, fields, self.implies and tuple(map(bool, self.implies))))
        return self._fingerprint

    @property
    def identities(self) -> frozenset[Hashable]:
        if self._identities is None:
            own = _NO_IDENTITIES if self.identity is None else frozenset([self.identity])
            self._identities = own.union(*[field.identities for field in self.fields.values() if not field.plain])
        return self._identities

    @property
    def constants(self) -> list[Scalar] | None:
        """All that it can be, if that is only constants."""
        if not self.atoms or type(self.atoms[0]) is not Const:
            return None
        if len(self.atoms) == 1:
            return [self.atoms[0].value]
        found = [atom.value for atom in self.atoms if type(atom) is Const]
        return found if len(found) == len(self.atoms) else None

    @property
    def strings(self) -> list[str]:
        """The constant texts among all that it can be."""
        return [atom.value for atom in self.atoms if type(atom) is Const and isinstance(atom.value, str)]

    @property
    def length(self) -> int | None:
        known = self.fields[LENGTH].constants if LENGTH in self.fields else None
        return known[0] if known and len(known) == 1 and isinstance(known[0], int) else None

    @property
    def truth(self) -> bool | None:
        """None if it can be either. No collection counts as empty: code that we did not run may fill it."""
        if known := self.constants:
            return None if any(known) != all(known) else all(known)
        lengths = self.fields[LENGTH].constants if LENGTH in self.fields else None
        return True if (lengths and all(lengths)) or all(map(_is_true, self.atoms)) else None

    def items(self) -> list[Value]:
        return [field for key, field in self.fields.items() if type(key) is tuple]

    def notes(self) -> Fields:
        """What a library's rows have kept on it."""
        return {k: f for k, f in self.fields.items() if is_note(k) and k != LENGTH}

    def content(self) -> Taints:
        """Its own taints and those of all that it contains."""
        found = self.taints
        for key, field in self.fields.items():
            if field.tainted and not is_note(key):
                found = merge(found, field.content())
        return found

    def narrowed(self, truth: bool) -> tuple[Atom, ...]:
        """The atoms that are left once it is known to be true, or false."""
        return tuple(atom for atom in self.atoms if type(atom) is not Const or bool(atom.value) == truth)

    def with_atoms(self, atoms: tuple[Atom, ...]) -> Value:
        return Value(atoms, self.taints, self.fields, self.identity, self.implies, self.site)

    def with_taints(self, taints: Taints) -> Value:
        return Value(self.atoms, taints, self.fields, self.identity, self.implies, self.site)

    def with_fields(self, fields: Fields) -> Value:
        return Value(self.atoms, self.taints, fields, self.identity, self.implies, self.site)

    def with_identity(self, identity: Hashable) -> Value:
        return Value(self.atoms, self.taints, self.fields, identity, self.implies, self.site)

    def implying(self, if_false: Facts, if_true: Facts) -> Value:
        implies = (if_false, if_true) if if_false or if_true else None
        return Value(self.atoms, self.taints, self.fields, self.identity, implies, self.site)

    def implying_also(self, facts: Facts) -> Value:
        """For a value that exists only where the facts hold."""
        if_false, if_true = self.implies or ((), ())
        return self.implying(both(if_false, facts), both(if_true, facts)) if facts else self

    def with_field(self, key: Hashable, field: Value) -> Value:
        if type(key) is tuple and key not in self.fields and len(self.fields) >= MOST_FIELDS:
            key, field = ANY, join(self.fields.get(ANY, NOTHING), field)
        written = self.with_fields({**self.fields, key: field.nestable()})
        return written.cut(_SHALLOW) if written.size > _LARGEST_OBJECT else written

    def nestable(self) -> Value:
        """Small enough to be a field."""
        if self.depth <= 1:
            return self
        may_be_cycle = RECEIVER in self.fields  # as when a method is kept in its own object
        value = self.cut(_SHALLOW if may_be_cycle else _DEEPEST - 1)
        while (value.size > _LARGEST or value.tainted > _MOST_TAINTED) and value.depth > 1:
            value = value.cut(value.depth - 1)
        return value

    def cut(self, depth: int) -> Value:
        """Forgets the structure below a depth, but none of the taint."""
        if self.depth <= depth:
            return self
        if depth == 0:
            taints = self.content()
            if taints is not self.taints and self._is_record():
                # From here on, any of the object's fields is only guessed to hold it.
                taints = merge(
                    self.taints, (taint.guessed(LOOSE_GUESS) for taint in taints if not taint.marks >= DOUBTFUL)
                )
            return Value(self.atoms, taints, identity=self.identity)
        return self.with_fields({key: field.cut(depth - 1) for key, field in self.fields.items()})

    def _is_record(self) -> bool:
        named = sum(type(key) is tuple and key != ANY and isinstance(key[0], str) for key in self.fields)
        return named > 1 or any(type(atom) is Instance for atom in self.atoms)

    def map_taints(self, change: Callable[[Taints], Taints]) -> Value:
        if not self.tainted:
            return self
        taints, fields = change(self.taints) if self.taints else (), self.fields
        for key, field in self.fields.items():
            if field.tainted and (changed := field.map_taints(change)) is not field:
                fields = {**fields, key: changed}
        if fields is self.fields and taints is self.taints:
            return self
        return Value(self.atoms, taints, fields, self.identity, self.implies, self.site)

    def derived(self, step: Hashable) -> Value:
        """One of several that this value stands for, so that a check of it says nothing of the others."""

        def derive(taint: Taint) -> Taint:
            return taint.derived(step) if taint.kind in GUARDED else taint

        return self.map_taints(lambda taints: changed_taints(taints, derive))

    def detached(self) -> Value:
        """Without its ties to the run of a function that made it."""
        if self.plain:
            return self
        fields = {key: field.detached() for key, field in self.fields.items()}
        return Value(self.atoms, self.taints, fields, site=self.site)

    def replacing(self, identity: Hashable, change: Callable[[Value], Value]) -> Value:
        if self.identity == identity:
            return change(self)
        if not self.fields or identity not in self.identities:
            return self
        fields = self.fields.items()
        return self.with_fields({k: (f if f.plain else f.replacing(identity, change)).nestable() for k, f in fields})


def _is_true(atom: Atom) -> bool:
    if type(atom) is Const:
        return bool(atom.value)
    if type(atom) is Instance:  # where types are declared, no class can say that its object is false
        return atom.exact and atom.cls.module.dialect.static_types
    return type(atom) is Function or (type(atom) is Text and atom.pattern != HOLE)


def constant(value: Scalar, site: Site | None = None) -> Value:
    return Value((Const(value, "" if type(value) is str else repr(value)),), site=site)


def unknown(taints: Taints = ()) -> Value:
    return Value((OPAQUE,), taints) if taints else UNKNOWN


NOTHING = Value(())
UNKNOWN = Value((OPAQUE,))
NONE, TRUE, FALSE = constant(None), constant(True), constant(False)


def union(values: Iterable[Value]) -> Value:
    joined = NOTHING
    for value in values:
        joined = join(joined, value)
    return joined


def join(old: Value, new: Value, widen: bool = False) -> Value:
    """What either can be; `old` itself if `new` adds nothing. Widening gives up on changing constants."""
    if old is new or not new.atoms:
        return old
    if not old.atoms:
        return new
    atoms = old.atoms if old.atoms == new.atoms else _join_atoms(old.atoms, new.atoms, widen)
    if old.plain and new.plain and old.fields is new.fields:  # the common case, in short
        return old if atoms is old.atoms else Value(atoms, (), old.fields, site=old.site or new.site)
    taints = merge(old.taints, new.taints, widen) if new.taints and new.taints is not old.taints else old.taints
    fields = old.fields if old.fields is new.fields else _join_fields(old, new, widen)
    identity = old.identity
    if identity != new.identity:
        if old.constants:  # a constant is no object
            identity = new.identity
        elif not new.constants:
            identity = one_of((identity, new.identity))
    implies = _join_implications(old, new) if old.implies or new.implies else None
    unchanged = atoms is old.atoms and taints is old.taints and fields is old.fields
    if unchanged and identity == old.identity and implies == old.implies:
        return old
    return Value(atoms, taints, fields, identity, implies, old.site or new.site)


def one_of(identities: Iterable[Hashable]) -> OneOf | None:
    """None if any of the objects is not known, or there are too many."""
    found: dict[Hashable, None] = {}
    for identity in identities:
        if identity is None:
            return None
        found |= dict.fromkeys(identity.identities if type(identity) is OneOf else [identity])
    return OneOf(tuple(found)) if len(found) <= _MOST_ALIASES else None


def _join_atoms(old: tuple[Atom, ...], new: tuple[Atom, ...], widen: bool) -> tuple[Atom, ...]:
    added = [atom for atom in new if atom not in old]
    if not added:
        return old
    atoms = (*old, *added)
    if not widen and len(atoms) <= _MOST_CONSTANTS:
        return atoms
    growing = [atom for atom in atoms if _can_grow(atom)]
    if len(growing) > (1 if widen and any(map(_can_grow, added)) else _MOST_CONSTANTS):
        texts = [atom[0] for atom in growing if isinstance(atom, tuple) and isinstance(atom[0], str)]
        general: list[Atom] = [Text(commonprefix(texts).partition(HOLE)[0] + HOLE)] if texts else []  # noqa: RUF071
        if len(texts) < len(growing) and OPAQUE not in atoms:
            general.append(OPAQUE)
        atoms = (*(atom for atom in atoms if not _can_grow(atom)), *general)
    elif widen and OPAQUE in old:
        atoms = tuple(atom for atom in atoms if atom in old or type(atom) is not Const)
    if len(atoms) > _MOST_ATOMS:
        atoms = old if OPAQUE in old else (*old, OPAQUE)
    return old if set(atoms) == set(old) else atoms


def _can_grow(atom: Atom) -> bool:
    return type(atom) is Text or (type(atom) is Const and atom.value is not None and type(atom.value) is not bool)


def _join_fields(old: Value, new: Value, widen: bool) -> Fields:
    if new.constants:
        return old.fields
    if old.constants:
        return new.fields
    if widen and new.size > _LARGEST_IN_LOOP:
        new = new.cut(_SHALLOW)
    changes: Fields = {}
    for key, field in old.fields.items():
        other = new.fields.get(key) or _lacking(key, field, new)
        if other is not field and (joined := join(field, other, widen)) is not field:
            changes[key] = joined
    for key, field in new.fields.items():
        if key in old.fields:
            continue
        if widen and type(key) is tuple and key and type(key[0]) is int:  # a list that grows in a loop
            rest = changes.get(ANY) or old.fields.get(ANY, NOTHING)
            if (grown := join(rest, field, widen)) is not rest:
                changes[ANY] = grown
        else:
            changes[key] = join(field, _lacking(key, field, old))
    return {**old.fields, **changes} if changes else old.fields


def _lacking(key: Hashable, field: Value, owner: Value) -> Value:
    """What reading a field gives on the side of a join that does not describe it."""
    if type(key) is str and key.startswith(("#", "^")):
        return UNKNOWN if key in (LENGTH, CLOSED) else NOTHING
    if not owner.taints:
        return UNKNOWN if field.constants else NOTHING
    taints = tuple(taint for taint in owner.taints if taint.kind not in SECRETS)  # no part of a secret is one
    if taints and type(key) is str and any(type(atom) is Instance for atom in owner.atoms):
        taints = tuple(taint for taint in taints if not taint.marks >= DOUBTFUL)  # a guess upon a guess
    if type(key) is tuple and key and type(key[0]) is str:  # a check of one key says nothing of the others
        taints = tuple(taint.derived(key[0]) for taint in taints)
    return unknown(taints)


def _join_implications(old: Value, new: Value) -> tuple[Facts, Facts] | None:
    def given(outcome: bool) -> Facts:
        sides = [v.implies[outcome] if v.implies else () for v in (old, new) if v.truth in (None, outcome)]
        return common(sides[0], sides[-1]) if sides else ()

    implies = given(False), given(True)
    return implies if any(implies) else None


def changed_taints(taints: Taints, change: Callable[[Taint], Taint]) -> Taints:
    """Gives `taints` itself if none changes."""
    changed = tuple([change(taint) for taint in taints])
    return taints if all(map(is_, changed, taints)) else changed
