"""Makes code of a file that a merge has left with conflict markers. Every line keeps its number."""

from __future__ import annotations

import re

_CONFLICT = re.compile(
    r"""(?mx) ^<{7}(?:[ ].*)?\n (?P<ours>(?:(?![<|=>]{7}(?:[ ]|$)).*\n)*+)
    (?P<between>(?:\|{7}(?:[ ].*)?\n(?:(?![<|=>]{7}(?:[ ]|$)).*\n)*+)? ={7}[ \t]*\n)
    (?P<theirs>(?:(?![<|=>]{7}(?:[ ]|$)).*\n)*+) >{7}(?:[ ].*)?$"""
)


def first_line(text: str) -> int | None:
    conflict = _CONFLICT.search(text) if "<<<<<<<" in text else None
    return text.count("\n", 0, conflict.start()) + 1 if conflict else None


def without_markers(text: str) -> str:
    """Both sides are kept, unless they could not follow each other, as two headings of one block cannot."""
    return _CONFLICT.sub(_merged, text) if "<<<<<<<" in text else text


def _merged(conflict: re.Match[str]) -> str:
    ours, between, theirs = conflict.group("ours", "between", "theirs")
    is_open = ours.rstrip().endswith(":") or any(ours.count(pair[0]) != ours.count(pair[1]) for pair in ("()", "{}"))
    return "\n" + ours + _blank(between) + (_blank(theirs) if is_open else theirs)


def _blank(lines: str) -> str:
    return "\n" * lines.count("\n")
