"""Keeps the analysis of a change in a large tree to the code around it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from vulnagent.analysis.ir import Module
from vulnagent.analysis.program import Program
from vulnagent.screening.neighbourhood import Neighbourhood


@dataclass(frozen=True, slots=True)
class Focus:
    neighbourhood: Callable[[Program], Neighbourhood] | None = None
    """None for all of the tree."""
    lowered: Mapping[str, Module] = field(default_factory=dict)
    """The files that are as they were on the other side of the change."""

    @property
    def lazy(self) -> bool:
        return self.neighbourhood is not None


EVERYTHING = Focus()
