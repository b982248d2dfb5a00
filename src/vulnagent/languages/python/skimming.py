"""Reads what screening needs from a function's text, so that its body is lowered only if it is ever run."""

from __future__ import annotations

import re
import string

_PROSE = re.compile(r'''(?s)"""(?<![fF]""").*?"""|#[^\n"']*\n''')
_SPACED = str.maketrans(dict.fromkeys(set(string.punctuation) - {"_"}, " "))
_HYPHENATED = re.compile(r"""["'](\w+(?:-\w+)+)""")
_STORED = re.compile(r"\.(\w+)(?=\s*(?:[-+*/|&]?=[^=]|:[^\n=]*=[^=]|,[\w\s.,*]*=[^=]))")
_REACHING_OUTSIDE = frozenset({"def", "lambda", "class", "global", "nonlocal", "import"})


def skim(body: str) -> tuple[frozenset[str], frozenset[str]] | None:
    """The names that it may mention and the attributes that it may assign, or None if it must be lowered now."""
    if not _REACHING_OUTSIDE.isdisjoint(words := _PROSE.sub(" ", body).translate(_SPACED).split()):
        return None
    return frozenset(words + _HYPHENATED.findall(body)), frozenset(_STORED.findall(body))
