"""What is known at one point of one path."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from vulnagent.analysis import ir
from vulnagent.analysis.machine.blocks import Backing, Block, Contents
from vulnagent.analysis.machine.constraints import Constraints
from vulnagent.analysis.machine.linear import Linear, Test, tick
from vulnagent.analysis.taint import Facts, Site

Names = frozenset[str] | None
"""Members and globals; the empty name is any plain buffer. None is everything."""


class Epoch(NamedTuple):
    """A call that we did not follow may have written these names."""

    names: Names
    backing: Backing
    previous: Epoch | None


class Event(NamedTuple):
    """An allocation, a release or a change to a lock."""

    site: Site
    call: str
    when: int
    depth: int = 0
    """Of the frame that answers for it."""
    calls: tuple[Site, ...] = ()
    """Those that led to it, outermost first."""
    ends: Site | None = None
    """For the release of a lock: where it was taken."""


@dataclass(slots=True, eq=False)
class Turn:
    """A branch that could have gone another way."""

    previous: Turn | None
    site: Site
    way: int
    is_guess: bool
    """Input does not decide it."""
    test: Test | None = None
    callee: str = ""
    """It stands for the branches inside this function."""
    condition: ir.Expr | None = None
    ends_loop: bool = False
    when: int = field(default_factory=tick)


class State:
    """Only `variables`, `memory` and `known` are changed in place. Paths share the rest."""

    __slots__ = (
        "epoch", "escaped", "facts", "known", "locks", "lost", "memory", "owned", "released", "spoilt", "turn",
        "variables",
    )  # fmt: skip

    def __init__(self) -> None:
        self.variables: dict[str, Linear] = {}
        self.memory: dict[Block, Contents] = {}
        self.known = Constraints()
        self.epoch: Epoch | None = None
        self.escaped: frozenset[Block] = frozenset()
        """Our own blocks that unseen code can get at."""
        self.owned: dict[Block, Event] = {}
        self.released: dict[Block, Event] = {}
        self.lost: dict[Block, Event] = {}
        """Nothing points to them any more. That is a leak if the function returns."""
        self.locks: dict[Linear, tuple[bool, Event]] = {}
        """Whether each is held, and since when."""
        self.spoilt: frozenset[Hashable] = frozenset()
        """Buffers and locks that have been misused. What else goes wrong with them follows from that."""
        self.facts: Facts = ()
        self.turn: Turn | None = None

    def copy(self) -> State:
        other = State.__new__(State)
        other.variables, other.memory, other.known = self.variables.copy(), self.memory.copy(), self.known.copy()
        other.epoch, other.escaped, other.facts, other.turn = self.epoch, self.escaped, self.facts, self.turn
        other.owned, other.released, other.lost, other.locks = self.owned, self.released, self.lost, self.locks
        other.spoilt = self.spoilt
        return other

    def disown(self, block: Block) -> None:
        if block in self.owned:
            self.owned = {other: event for other, event in self.owned.items() if other is not block}

    def turns(self, since: int = 0) -> Iterator[Turn]:
        """Latest first."""
        turn = self.turn
        while turn and turn.when > since:
            yield turn
            turn = turn.previous

    def has_guessed(self, since: int) -> bool:
        return any(turn.is_guess for turn in self.turns(since))


Outcome = tuple[State, Linear]
"""One way for a call to return."""
