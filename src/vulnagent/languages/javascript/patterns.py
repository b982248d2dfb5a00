"""Rewrites a regular expression of JavaScript's in the syntax that the analysis reads, which is Python's."""

from __future__ import annotations

import re

_FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}
_DIFFERENCES = re.compile(r"\\[pP]\{[^}]*\}|\\u\{(\w+)\}|\\k<(\w+)>|\\.|\(\?<(?![=!])|\[\^\]")


def translated(pattern: str) -> str:
    return _DIFFERENCES.sub(_rewritten, pattern)


def flags_of(letters: str) -> int:
    return re.ASCII + sum(_FLAGS.get(letter, 0) for letter in set(letters))


def _rewritten(found: re.Match[str]) -> str:
    if found[1] or found[2]:
        return f"\\U{found[1]:0>8}" if found[1] else f"(?P={found[2]})"
    if found[0].startswith(("\\p{L", "\\p{N", "\\p{M")):
        return r"\w"
    return {"(?<": "(?P<", "[^]": r"[\s\S]", r"\/": "/"}.get(found[0], found[0])
