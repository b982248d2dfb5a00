"""Tells which of today's findings an earlier scan, or a triage decision, already knows."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from typing import Generic, Protocol, TypeVar

from vulnagent.core.finding import Finding
from vulnagent.memory.triage import Decision

_LEAST_LIKENESS = 0.7


class _Known(Protocol):
    @property
    def id(self) -> str: ...


_Earlier = TypeVar("_Earlier", bound=_Known)

Moves = Callable[[str, int], tuple[str, int | None]]
"""The path and line that a place has after a change. The line is None if it was edited."""


class Pairing(Generic[_Earlier]):
    """Pairs one to one, in rounds from the surest test to the loosest."""

    def __init__(self, earlier: Sequence[_Earlier], now: Sequence[Finding]) -> None:
        self.partners: dict[str, _Earlier] = {}
        """By today's id."""
        self.unpaired = list(earlier)
        self._now = now

    def by(
        self,
        old_key: Callable[[_Earlier], Hashable],
        new_key: Callable[[Finding], Hashable],
        fits: Callable[[_Earlier, Finding], bool] = lambda *_: True,
    ) -> None:
        waiting = defaultdict(list)
        for old in self.unpaired:
            waiting[old_key(old)].append(old)
        taken = set()
        for new in (new for new in self._now if new.id not in self.partners):
            partner = next((old for old in waiting[new_key(new)] if id(old) not in taken and fits(old, new)), None)
            if partner is not None:
                self.partners[new.id] = partner
                taken.add(id(partner))
        self.unpaired = [old for old in self.unpaired if id(old) not in taken]


def findings(earlier: Sequence[Finding], now: Sequence[Finding], moves: Moves | None = None) -> Pairing[Finding]:
    """By id, then by rule and code. With the lines of a change at hand, an edited statement is followed too."""
    pairing = Pairing(earlier, now)
    if moves:  # first, since a new twin above an old finding takes its id
        pairing.by(lambda old: (_code(old), *moves(old.path, old.line)), lambda new: (_code(new), new.path, new.line))
    pairing.by(_id, _id)
    pairing.by(_code, _code, lambda old, new: _same_fate(old, new) and old.function == new.function)
    pairing.by(_code, _code, _same_fate)
    if moves:
        pairing.by(
            lambda old: (old.rule, old.function, moves(old.path, old.line)[0]),
            lambda new: (new.rule, new.function, new.path),
            lambda old, new: _same_fate(old, new) and _is_edit_of(old, new),
        )
    return pairing


def gained_sources(old: Finding, new: Finding) -> set[str]:
    """A source that has left one place, and turned up in another, has only moved."""
    if not old.fingerprints.basis:  # the report is from before there were fingerprints
        return set()
    before, after = Counter(old.fingerprints.sources), Counter(new.fingerprints.sources)
    departed = Counter(source.partition(":")[0] for source in (before - after).elements())
    gained = set()
    for source in (after - before).elements():
        departed[code := source.partition(":")[0]] -= 1
        if departed[code] < 0:
            gained.add(source)
    return gained


def decisions(made: Sequence[Decision], now: Sequence[Finding]) -> Pairing[Decision]:
    """A finding's partner may have lapsed: see `holds`."""
    pairing = Pairing([decision for decision in made if not decision.trusted], now)
    pairing.by(_id, _id, holds)
    pairing.by(lambda old: old.code, _code, holds)
    pairing.by(_id, _id)
    ids = {finding.id for finding in now}
    pairing.by(_place, _place, lambda old, _: old.id not in ids)
    return pairing


def holds(decision: Decision, finding: Finding) -> bool:
    """Every way to the finding is one that the decision was made about."""
    basis = finding.fingerprints.basis
    return decision.code == finding.fingerprints.code and bool(basis) and Counter(basis) <= Counter(decision.basis)


def _id(known: _Known) -> str:
    return known.id


def _place(known: Decision | Finding) -> Hashable:
    return known.rule, known.path, known.function


def _code(finding: Finding) -> str:
    return finding.fingerprints.code or finding.id


def _same_fate(old: Finding, new: Finding) -> bool:
    return (old.dismissal is None) == (new.dismissal is None)


def _is_edit_of(old: Finding, new: Finding) -> bool:
    """A credential with another value is another credential."""
    before, after = (finding.location.text.strip()[:300] for finding in (old, new))
    return old.rule != "hardcoded-credential" and SequenceMatcher(None, before, after).ratio() >= _LEAST_LIKENESS
