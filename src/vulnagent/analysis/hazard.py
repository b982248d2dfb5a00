"""What the machine records when an operation may go wrong. The agents decide what it is worth."""

from __future__ import annotations

from collections.abc import Hashable
from enum import IntEnum
from typing import NamedTuple

from vulnagent.analysis.ir import Function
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


class Choice(NamedTuple):
    """One of the numbers that, together, set a hazard off."""

    number: int
    is_length: bool
    """Of a text, or a count such as that of the program's arguments. Otherwise it is a value."""
    parameter: int | None
    """Its place among the parameters of the hazard's `origin`."""
    source: Site | None
    """Where it comes in, if it is input."""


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
    origin: Function | None = None
    """The function whose run met it. The calls from there on have kept every condition that they test."""
    witness: tuple[Choice, ...] = ()
    """The numbers nearest to zero that take this path and go wrong on it, as far as the ranges tell."""
