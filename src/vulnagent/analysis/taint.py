"""A value that matters, where it came from, and what has been done to it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from vulnagent.analysis.ir import Function
from vulnagent.core.source import Location, Span

INPUT = frozenset({"remote", "local", "library"})
SECRETS = frozenset({"password", "secret"})
"""These stop being what they are when anything is derived from them."""
GUARDED = INPUT | {"stored"}
"""The kinds that a check can make harmless."""
ALL = frozenset({"all"})
DECODED = ("decoded",)
"""The path step after which earlier checks no longer hold."""
SEGMENTS = "segments"
"""Opens the path step of the pieces between a path's slashes."""

IN_GLOBAL = "left in a global variable"
"""A step of a trace."""

SCHEME, UNQUOTED = "^scheme", "^unquoted"
"""In a label's `absent`: the value does not start with a URL's scheme; it does start with a quote."""

LOOSE_GUESS = 2
"""From this much guessing on, a taint is marked as doubtful."""
WILD_GUESS = 4
"""A flow that rests on this much guessing is more likely wrong than right."""
MOST_GUESSES = WILD_GUESS + 1
"""Past this, input is no longer followed."""

DOUBTFUL = frozenset({"doubtful"})
_KEPT_IN_DOUBT = frozenset({"indirect", "structured", "member", "record", "browser"})

_LONGEST_PATH = 5
_MOST_INPUTS = 5
_MOST_INPUTS_IN_LOOP = 2
_MOST_OTHERS = 1
_CROWD = 32
"""How many inputs make a crowd outside a loop. Elsewhere it is twice the room."""
_MOST_FACTS = 32
"""The oldest are forgotten first. Values that were already checked keep their labels."""

Path = tuple[Hashable, ...]


class Site(NamedTuple):
    function: Function
    span: Span

    @property
    def path(self) -> str:
        return self.function.module.path

    @property
    def order(self) -> tuple[str, Span]:
        return self.path, self.span

    def text(self) -> str:
        return self.function.module.source.text(self.span)

    def locate(self) -> Location:
        return self.function.module.source.locate(self.span)


class Position(NamedTuple):
    """A place in a call's arguments. In a summary it stands for whatever the caller has there."""

    argument: int
    fields: Path


class Placeholder(NamedTuple):
    position: Position
    kind: str
    marks: frozenset[str]


class Label(NamedTuple):
    """A sanitiser or a check that a flow has passed. It erases nothing: the Sceptic judges whether it fits."""

    text: str
    site: Site
    clears: frozenset[str] = frozenset()
    """Rule names, or `all`."""
    absent: frozenset[str] = frozenset()
    """Text that the value cannot contain. `^` in front means at its start."""
    doubts: frozenset[str] = frozenset()
    """Rules that it may clear, for all that we can see."""
    fails: frozenset[str] = frozenset()
    """Rules that it is meant to clear and does not. The text says why."""
    lasting: bool = False
    """It still holds once the value is decoded."""
    anchors: bool = False
    """It shows that the value starts with a text which input does not choose."""
    fails_at: str = ""
    """The mark of a place in a text where it is no defence."""

    def covers(self, other: Label) -> bool:
        if "all" in self.clears:
            return True
        return self.clears >= other.clears and self.absent >= other.absent and self.doubts >= other.doubts


class Fact(NamedTuple):
    """On this path through the code, the label holds for one input and all that is derived from it."""

    source: Hashable
    path: Path
    label: Label


Facts = tuple[Fact, ...]


class Trace(NamedTuple):
    site: Site
    note: str
    previous: Trace | None = None
    inner: Trace | None = None
    """The steps inside the function that this step calls."""

    def steps(self, limit: int = 200) -> list[tuple[Site, str]]:
        """Source first. Past the limit, the insides of calls are left out."""
        found: list[tuple[Site, str]] = []
        pending: list[tuple[Trace, bool]] = [(self, False)]
        while pending:
            trace, reached = pending.pop()
            if reached:
                found.append((trace.site, trace.note))
                if trace.inner and len(found) < limit:
                    pending.append((trace.inner, False))
            else:
                pending.append((trace, True))
                if trace.previous:
                    pending.append((trace.previous, False))
        return found


class Taint(NamedTuple):
    kind: str
    source: Hashable
    path: Path = ()
    """How it was derived from the source: two taints with one source and path are the same input."""
    marks: frozenset[str] = frozenset()
    labels: frozenset[Label] = frozenset()
    trace: Trace | None = None
    guesses: int = 0
    """How much of its path is assumed: unmodelled calls, and state that requests share."""

    def derived(self, *steps: Hashable) -> Taint:
        path = self.path + steps
        if len(path) > _LONGEST_PATH:
            middle = (DECODED,) if DECODED in path[2:-2] else ()
            path = (*path[:2], *middle, *path[-2:])
        labels = self.labels
        if labels and DECODED in steps:
            labels = frozenset(label for label in labels if label.lasting)
        return Taint(self.kind, self.source, path, self.marks, labels, self.trace, self.guesses)

    def stands_for(self, other: Taint) -> bool:
        """Whether every check that clears this one clears the other, which is of the same kind."""
        if self.source != other.source or self.marks != other.marks or other.path[: len(self.path)] != self.path:
            return False
        return (
            self.guesses <= other.guesses
            and self.labels <= other.labels
            and DECODED not in other.path[len(self.path) :]
        )

    def guessed(self, more: int) -> Taint:
        """The mark tells a callee, which sees only a placeholder, that the flow is not worth much work."""
        guesses = self.guesses + more
        marks = (self.marks & _KEPT_IN_DOUBT) | DOUBTFUL if guesses >= LOOSE_GUESS else self.marks
        return self._replace(guesses=guesses, marks=marks)

    def stepped(self, site: Site, note: str) -> Taint:
        trace = Trace(site, note, self.trace)
        return Taint(self.kind, self.source, self.path, self.marks, self.labels, trace, self.guesses)

    def labelled(self, label: Label) -> Taint:
        return self._replace(labels=self.labels | {label})

    def under(self, facts: Facts) -> Taint:
        taint = self
        for source, path, label in facts:
            applies = source == self.source and self.path[: len(path)] == path and label not in taint.labels
            if applies and (label.lasting or DECODED not in self.path[len(path) :]):
                taint = taint.labelled(label)
        return taint


Taints = tuple[Taint, ...]


def merge(known: Taints, more: Iterable[Taint], widen: bool = False) -> Taints:
    """Gives `known` itself if nothing is new.

    A value keeps a few taints of each kind apart, and fewer in a loop. Past that it takes in only one that
    is worse than all it has, so a crowded value can lose a source but not its verdict so far. A later check
    of all that it kept is then taken to cover the rest.
    """
    for new in more:
        if id(new) in map(id, known):
            continue
        alike = [old for old in known if old.kind == new.kind]
        if not alike:
            known = (*known, new)
        elif not any(old.source == new.source and old.stands_for(new) for old in alike):
            is_minor = new.kind not in INPUT or new.marks >= DOUBTFUL
            room = _MOST_OTHERS if is_minor else _MOST_INPUTS_IN_LOOP if widen else _MOST_INPUTS
            is_crowd = len(alike) >= (2 * room if is_minor or widen else _CROWD)
            if len(alike) < room or not any(_is_as_bad(old, new, is_crowd) for old in alike):
                known = (*(old for old in known if old.kind != new.kind or not new.stands_for(old)), new)
    return known


def _is_as_bad(old: Taint, new: Taint, is_crowd: bool) -> bool:
    if old.guesses > new.guesses or "indirect" in old.marks - new.marks:
        return False
    # A placeholder may turn out to be checked, or clean, so it hides another only in a real crowd.
    if not is_crowd and (old.marks != new.marks or (type(old.source) is Placeholder and old.source != new.source)):
        return False
    return all(any(other.covers(label) for other in new.labels) for label in old.labels)


def common(first: Facts, second: Facts) -> Facts:
    """What holds whichever of two paths was taken."""
    if first is second:
        return first
    if not (first and second):
        return ()

    def implied(fact: Fact, by: Facts) -> bool:
        source, path, label = fact
        return fact in by or any(o.path == path and o.source == source and o.label.covers(label) for o in by)

    kept = tuple(fact for fact in first if implied(fact, second))
    kept += tuple(fact for fact in second if implied(fact, first) and not implied(fact, kept))
    # Two different filters still keep out what both of them do.
    theirs = _absences(second)
    for subject, label in _absences(first).items() if theirs else ():
        if subject in theirs and (absent := _kept_out_by_both(label.absent, theirs[subject].absent)):
            shared = Fact(*subject, Label("it is checked for some characters", label.site, absent=absent))
            kept += () if implied(shared, kept) else (shared,)
    return kept


def _kept_out_by_both(first: frozenset[str], second: frozenset[str]) -> frozenset[str]:
    """What lacks `..` lacks `../` too."""
    longer = (
        text
        for ours, theirs in ((first, second), (second, first))
        for text in ours - theirs
        if len(text) > 2 and text not in (SCHEME, UNQUOTED) and any(text[:end] in theirs for end in (2, 3))
    )
    return (first & second).union(longer)


def _absences(facts: Facts) -> dict[tuple[Hashable, Path], Label]:
    found: dict[tuple[Hashable, Path], Label] = {}
    for source, path, label in facts:
        if label.absent:
            earlier = found.get((source, path), label)
            found[source, path] = earlier._replace(absent=earlier.absent | label.absent)
    return found


def both(first: Facts, second: Facts) -> Facts:
    if first and second:
        known = set(first)
        second = tuple([fact for fact in second if fact not in known])
    return (first + second)[-_MOST_FACTS:]
