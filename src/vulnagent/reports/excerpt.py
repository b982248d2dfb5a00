"""Cuts a source line down to what fits a screen, and measures where its span lies."""

from __future__ import annotations

from dataclasses import dataclass

from rich.cells import cell_len

from vulnagent.core.source import Location
from vulnagent.reports.printable import printable

_WIDTH = 110
_LEAD_IN = 30
_MAX_INDENT = 16
_CUT = "..."


@dataclass(frozen=True, slots=True)
class Excerpt:
    text: str
    start: int
    width: int
    """`start` and `width` count terminal cells."""


def excerpt(location: Location, encoding: str) -> Excerpt:
    line = location.text.rstrip()
    start = min(max(location.column - 1, 0), len(line))
    end = max(location.end_column - 1, start) if location.end_line == location.line else len(line)
    before, span, after = (
        printable(part.replace("\t", "    "), encoding) for part in (line[:start], line[start:end], line[end:])
    )
    if len(before) - len(before.lstrip()) > _MAX_INDENT:
        before = " " * _MAX_INDENT + before.lstrip()

    if cell_len(before + span + after) > _WIDTH:
        if cell_len(before + span) > _WIDTH and cell_len(before) > _LEAD_IN:
            before = _CUT + _fit(before[::-1], _LEAD_IN - len(_CUT))[::-1]
        rest = _fit(span + after, _WIDTH - cell_len(before))
        after = rest[len(span) :] + (_CUT if rest != span + after else "")
        span = rest[: len(span)]
    return Excerpt(before + span + after, cell_len(before), max(cell_len(span), 1))


def _fit(text: str, cells: int) -> str:
    """The longest start of the text that takes no more than so many cells."""
    text = text[:cells]
    while cell_len(text) > cells:
        text = text[:-1]
    return text
