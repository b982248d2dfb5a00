"""PHP that is made from a template, and knows where in the template each part of it came from."""

from __future__ import annotations

from bisect import bisect_right

from vulnagent.core.source import Span


class Rewrite:
    def __init__(self, original: bytes) -> None:
        self.code = bytearray()
        self._original = original
        self._starts: list[int] = []
        self._origins: list[tuple[Span, bool]] = []
        self._done = 0

    def replace(self, span: Span, *pieces: bytes | Span) -> None:
        """Puts code in the place of a tag. A piece that is a span is copied from the template."""
        self.keep_up_to(span[0])
        for piece in (b"<?php ", *pieces, b" ?>") if pieces else ():
            if isinstance(piece, bytes):
                self._add(piece, span, is_copy=False)
            else:
                self._add(self._original[piece[0] : piece[1]], piece, is_copy=True)
        self._done = span[1]

    def keep_up_to(self, end: int) -> None:
        self._add(self._original[self._done : end], (self._done, end), is_copy=True)
        self._done = end

    def origin(self, span: Span) -> Span:
        start, end = self._place(span[0])[0], self._place(max(span[1] - 1, 0))[1]
        return start, max(start, end)

    def _add(self, code: bytes, origin: Span, is_copy: bool) -> None:
        self._starts.append(len(self.code))
        self._origins.append((origin, is_copy))
        self.code += code

    def _place(self, offset: int) -> Span:
        index = bisect_right(self._starts, offset) - 1
        origin, is_copy = self._origins[index]
        start = min(origin[0] + offset - self._starts[index], origin[1])
        return (start, min(start + 1, origin[1])) if is_copy else origin
