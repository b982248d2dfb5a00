"""The verdict on a commit, a pull request or a patch."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

ChangeKind = Literal["diff", "commit", "staged", "patch"]
Scope = Literal["tree", "neighbourhood", "hunks"]


@dataclass(frozen=True, slots=True)
class ChangedLine:
    path: str
    line: int
    side: Literal["after", "before"]
    """A removed line has the path and the number that it had before the change."""
    suspicion: float
    reason: str


@dataclass(frozen=True, slots=True)
class SimilarChange:
    commit: str
    subject: str
    security_fix: bool
    similarity: float


@dataclass(frozen=True, slots=True)
class Change:
    kind: ChangeKind
    base: str | None
    head: str | None
    """Commit ids, where a side is a commit."""
    scope: Scope = "tree"
    """What was analysed around the change."""
    files: int = 0
    """How many source files it touches."""
    risk: float = 0.0
    """The suspicion of its most suspect line, or the confidence of its surest finding."""
    lines: tuple[ChangedLine, ...] = ()
    """Most suspect first."""
    fixed: int = 0
    """How many findings it removes."""
    suppressions: tuple[str, ...] = ()
    """The suppression comments and triage decisions that it adds, each in a sentence."""
    similar: tuple[SimilarChange, ...] = ()
    """Earlier commits to the same files."""
