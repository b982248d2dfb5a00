"""A file's text after preprocessing, and the way back to the text as it was written."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from vulnagent.core.source import Span


class Piece(NamedTuple):
    """A stretch of the expanded text. It runs to the start of the next piece."""

    start: int
    origin: Span
    copied: bool
    """It is the file's own text from the start of `origin` on. Otherwise the macro used at `origin` made it."""


@dataclass(slots=True)
class Expansion:
    """One file under one choice of its `#if` branches. What it includes is named, and not pasted in."""

    text: bytes
    """With no directives and no comments."""
    pieces: list[Piece]
    includes: list[str] = field(default_factory=list)
    """The files of the tree that it includes, directly or not, in order."""
    macro_uses: set[Span] = field(default_factory=set)

    def origin(self, start: int, end: int) -> Span:
        """Where a stretch of the expanded text was written."""
        first, last = self._piece_at(start), self._piece_at(max(start, end - 1))
        begin = first.origin[0] + (start - first.start if first.copied else 0)
        finish = last.origin[0] + end - last.start if last.copied else last.origin[1]
        if finish < begin:  # a macro changed the order of its arguments
            return min(first.origin[0], last.origin[0]), max(first.origin[1], last.origin[1])
        return begin, finish

    def _piece_at(self, offset: int) -> Piece:
        return self.pieces[max(0, bisect_right(self.pieces, offset, key=lambda piece: piece.start) - 1)]
