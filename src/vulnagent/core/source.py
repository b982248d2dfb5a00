"""Source text, and places in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

Span = tuple[int, int]
"""Start and end, as byte offsets into `SourceFile.data`."""


@dataclass(frozen=True, slots=True, order=True)
class Location:
    """Lines and columns count from 1, columns in characters. The end column is exclusive."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    text: str = ""
    """The whole of the first line, with secrets masked."""


@dataclass(frozen=True, eq=False)
class SourceFile:
    path: str
    """Relative to the root, with forward slashes."""
    data: bytes
    """UTF-8 with LF line ends and no byte-order mark, however the file was saved."""

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(b"\n", self.data))]

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def span_of(self, line: int) -> Span:
        """Without its indentation and its end. Past the last line, the end of the file."""
        start = self._line_starts[line - 1] if line <= len(self._line_starts) else len(self.data)
        end = self._line_starts[line] - 1 if line < len(self._line_starts) else len(self.data)
        return end - len(self.data[start:end].lstrip()), end

    def text(self, span: Span) -> str:
        return self.data[span[0] : span[1]].decode(errors="replace")

    def locate(self, span: Span) -> Location:
        line, column = self._position(span[0])
        start = self._line_starts[line - 1]
        end = self.data.find(b"\n", start)
        text = self.text((start, end if end >= 0 else len(self.data)))
        return Location(self.path, line, column, *self._position(span[1]), text)

    def _position(self, offset: int) -> tuple[int, int]:
        line = self.line_of(offset)
        return line, len(self.text((self._line_starts[line - 1], offset))) + 1
