"""State that functions share. It ignores order, so a write makes the summaries that read it stale."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.analysis.summary import Slot, Summary
from vulnagent.analysis.taint import INPUT, WILD_GUESS, Taints
from vulnagent.analysis.values import NOTHING, Instance, Value, join
from vulnagent.knowledge.api import Api


class SharedHeap:
    def __init__(self) -> None:
        self._values: dict[Slot, Value] = {}
        self._readers: dict[Slot, dict[Summary, None]] = defaultdict(dict)

    def read(self, slot: Slot, reader: Summary) -> Value:
        self._readers[slot][reader] = None
        return self._values.get(slot, NOTHING)

    def write(self, slot: Slot, value: Value) -> None:
        old = self._values.get(slot, NOTHING)
        new = self._values[slot] = join(old, value.cut(3).detached().map_taints(_assumed), widen=True)
        if new is not old and _matters(slot, old, new):
            invalidate(self._readers.pop(slot, ()))


def _assumed(taints: Taints) -> Taints:
    """We do not know that the write comes before the read, or that both are on the same object."""
    return tuple(taint.guessed(1) for taint in taints if taint.guesses < WILD_GUESS)


def _matters(slot: Slot, old: Value, new: Value) -> bool:
    """One more class or constant in a field seldom changes a verdict, and is not worth another round."""
    is_object = any(type(atom) is Instance for atom in new.atoms)
    if isinstance(slot.owner, Api) and slot.owner.name.startswith("builtins.$"):
        return _matters_to_pages(old, new, is_object)
    if new.tainted and _sorts(new) - _sorts(old):
        return True
    if isinstance(slot.owner, Module | Api | str) and not is_object:
        return new.fingerprint != old.fingerprint
    return bool(_callables(new) - _callables(old)) or (old is NOTHING and isinstance(slot.owner, Api))


def _matters_to_pages(old: Value, new: Value, is_object: bool) -> bool:
    """Every page writes to the globals and the session, and every page would have to run again."""
    if old is NOTHING and (is_object or new.tainted):
        return True
    inputs = [_sorts(Value((), tuple(t for t in value.content() if t.kind in INPUT))) for value in (old, new)]
    return bool(inputs[1] - inputs[0] or _callables(new) - _callables(old))


def _callables(value: Value) -> set[object]:
    """The functions and the modelled library objects in it."""
    own: set[object] = {a for a in value.atoms if type(a) is Function or (type(a) is Api and a.is_notable)}
    return own.union(*map(_callables, value.fields.values()))


def _sorts(value: Value) -> set[object]:
    """A second source of the same sort reaches the same sinks."""
    found: set[object] = {(t.kind, t.marks, frozenset(label.clears for label in t.labels)) for t in value.taints}
    return found | {(key, sort) for key, field in value.fields.items() if field.tainted for sort in _sorts(field)}


def invalidate(summaries: Iterable[Summary]) -> None:
    """A module or class body runs once, as it does in the program, unless it is a page."""
    pending = list(summaries)
    while pending:
        summary = pending.pop()
        kind = summary.function.kind
        is_page = summary.is_page or (kind is Kind.MODULE and summary.function.module.dialect.shares_variables)
        if not summary.stale and (is_page or kind not in (Kind.MODULE, Kind.CLASS)):
            summary.stale = True
            pending.extend(summary.callers)
