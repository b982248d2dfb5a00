"""A piece of code that screening has scored."""

from __future__ import annotations

from dataclasses import dataclass, field

from vulnagent.core.history import History


@dataclass(frozen=True, slots=True)
class Region:
    relevant: bool
    """Whether analysis starts here. Other regions are analysed when something calls them."""
    signals: frozenset[str]
    """The rules and roles that its names hint at."""
    static: float
    meta: float
    risk: float
    """`Risk0`."""
    notes: tuple[str, ...] = ()
    is_test: bool = False
    meets_input: bool = True
    """It may read input or register a route."""
    aside: bool = False
    """It is test code, or no import links it to the target, so it is not even searched for entry points."""
    history: History | None = field(default=None, repr=False)
    """That of its repository."""
