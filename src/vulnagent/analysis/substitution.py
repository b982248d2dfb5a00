"""Makes a summary general, with placeholders for its arguments, and specific again at each call."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from vulnagent.analysis.ir import Function, Kind
from vulnagent.analysis.summary import Slot
from vulnagent.analysis.taint import (
    MOST_GUESSES,
    Fact,
    Facts,
    Placeholder,
    Position,
    Site,
    Taint,
    Taints,
    Trace,
    merge,
)
from vulnagent.analysis.values import OneOf, Value, one_of, unknown

_MOST_FACTS_OF_A_CALL = 128
"""A callee's fact becomes one for each input in the argument, and so on up a chain of calls."""


def abstract(value: Value, position: Position) -> Value:
    """The value's shape, with a placeholder for each kind of taint and for each object."""
    taints = value.taints
    if taints:
        kinds = dict.fromkeys([(taint.kind, taint.marks) for taint in taints])
        taints = tuple([Taint(kind, Placeholder(position, kind, marks), (), marks) for kind, marks in kinds])
    fields = {
        key: field if field.plain else abstract(field, Position(position.argument, (*position.fields, key)))
        for key, field in value.fields.items()
    }
    implies = value.implies and (
        _implied(position, False, value.implies[0]),
        _implied(position, True, value.implies[1]),
    )
    result = Value(value.atoms, taints, fields, position, implies, value.site)
    result.position = position
    return result


def _implied(position: Position, outcome: bool, like: Facts) -> Facts:
    """Stands for whatever the caller knows to follow from an argument's being true, or false."""
    return (Fact(position, (outcome,), like[0].label),) if like else ()


class Substitution:
    def __init__(self, arguments: Sequence[Value], site: Site, callee: Function) -> None:
        self._arguments = arguments
        self._site = site
        self._callee = callee

    def value(self, value: Value) -> Value:
        if value.position:
            return self._at(value.position)
        if value.plain:
            return value
        fields = {key: self.value(field).nestable() for key, field in value.fields.items()}
        implies = value.implies and (self.facts(value.implies[0]), self.facts(value.implies[1]))
        taints = value.taints and merge((), self.taints(value.taints))
        return Value(value.atoms, taints, fields, self._identity(value.identity), implies, value.site)

    def taints(self, taints: Taints) -> Iterator[Taint]:
        for taint in taints:
            if type(taint.source) is not Placeholder:
                yield taint
                continue
            callee = self._callee
            note = (
                f"rendered by `{callee.module.path}`" if callee.kind is Kind.TEMPLATE else f"passed to `{callee.name}`"
            )
            for actual in self._actuals(taint.source):
                inside = actual.derived(*taint.path)
                trace = Trace(self._site, note, actual.trace, taint.trace)
                labels, guesses = inside.labels | taint.labels, actual.guesses + taint.guesses
                if guesses <= MOST_GUESSES:
                    yield Taint(taint.kind, actual.source, inside.path, taint.marks, labels, trace, guesses)

    def facts(self, facts: Facts) -> Facts:
        found: list[Fact] = []
        for fact in facts:
            if type(fact.source) is Placeholder:
                found += (Fact(a.source, a.derived(*fact.path).path, fact.label) for a in self._actuals(fact.source))
            elif type(fact.source) is Position:
                found += implies[bool(fact.path[0])] if (implies := self._at(fact.source).implies) else ()
            else:
                found.append(fact)
        return tuple(dict.fromkeys(found))[-_MOST_FACTS_OF_A_CALL:]

    def _actuals(self, placeholder: Placeholder) -> list[Taint]:
        taints = self._at(placeholder.position).taints
        return [taint for taint in taints if taint.kind == placeholder.kind and taint.marks == placeholder.marks]

    def _at(self, position: Position) -> Value:
        value = self._arguments[position.argument]
        for key in position.fields:
            value = value.fields.get(key) or unknown(value.taints)
        return value

    def _identity(self, identity: Hashable) -> Hashable:
        """Each call of a factory makes a different object."""
        if type(identity) is Position:
            return self._at(identity).identity
        if type(identity) is OneOf:
            return one_of(map(self._identity, identity.identities))
        return identity if identity is None or type(identity) is Slot else hash((self._site, identity))
