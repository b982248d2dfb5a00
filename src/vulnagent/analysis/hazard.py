"""What the machine records when an operation may go wrong. The agents decide what it is worth."""

from __future__ import annotations

from collections.abc import Hashable
from enum import IntEnum
from typing import NamedTuple

from vulnagent.analysis.taint import Site, Taint


class Proof(IntEnum):
    UNSEEN = 0
    """Too little is known to say anything."""
    UNPROVEN = 1
    """A limit is known, and nothing shows that it is kept."""
    UNCHECKED = 2
    """Input meets a limit that it was never compared with."""
    ATTAINABLE = 3
    """Some input, or some round of a loop, makes it go wrong."""
    CERTAIN = 4
    """It goes wrong whenever this path is taken."""


class Assumption(NamedTuple):
    """A branch on the path that neither the code nor its input is known to decide."""

    site: Site
    way: int
    """Which way it went."""
    callee: str
    """The function that took it, if that has returned since."""
    is_blind: bool
    """It tests a value that stands for those of several paths, and no longer tells which goes with which."""


class Hazard(NamedTuple):
    rule: str
    site: Site
    message: str
    proof: Proof
    steps: tuple[tuple[Site, str], ...] = ()
    """What leads up to it, in order."""
    assumptions: tuple[Assumption, ...] = ()
    """Those made since its cause, on every path that showed it."""
    taint: Taint | None = None
    """The input that sets it off."""
    flaw: Hashable = None
    """Hazards of one rule that share this have one fix."""
    excuse: str = ""
    """Why it may be meant, or harmless."""
