"""Puts untrusted text into Markdown.

Backslashes are not enough: GitHub and GitLab find mentions, references and addresses after they are undone. Neither
looks inside code, so whatever is not an ordinary word becomes code.
"""

from __future__ import annotations

import re
from itertools import groupby

from vulnagent.reports.printable import printable, shorten

_LONGEST = 500
_PIECE = re.compile(r"(?:`[^`]+`|\S)+")
_WORD = re.compile(r"""[("']?(?!GH-\d)[^\W_]+(?:[-'][^\W_]+|[.,]\d+)*%?[)"']?[,.;:?!]?""", re.IGNORECASE)
_QUOTED = re.compile(r"""([("']?)`([^`]+)`((?:'s)?[)"']?[,.;:?!]?)""")


def prose(text: str) -> str:
    """A sentence, in which backticks mark code."""
    pieces = _PIECE.findall(printable(shorten(text, _LONGEST)))
    parts: list[str] = []
    for is_known, group in groupby(pieces, lambda piece: bool(_WORD.fullmatch(piece) or _QUOTED.fullmatch(piece))):
        run = list(group)
        parts += map(_known, run) if is_known else [_unknown(" ".join(run))]
    return " ".join(parts)


def code(text: str) -> str:
    return _span(printable(shorten(text, _LONGEST)))


def cell(markdown: str) -> str:
    """A bar ends a table's cell even inside code, and parsers differ on how to escape it."""
    return markdown.replace("|", r"\x7c")


def fenced(lines: str) -> str:
    """For what a `Page` drew."""
    fence = _fence(lines, 3)
    return f"{fence}text\n{lines}{fence}"


def _known(piece: str) -> str:
    quoted = _QUOTED.fullmatch(piece)
    return f"{quoted[1]}{_span(quoted[2])}{quoted[3]}" if quoted else piece


def _unknown(text: str) -> str:
    return _span(text[:-1]) + text[-1] if len(text) > 1 and text[-1] in ".,;" else _span(text)


def _span(text: str) -> str:
    fence, padding = _fence(text, 1), " " if "`" in text or not text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
