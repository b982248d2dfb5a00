"""Reads what screening needs from a function's text, so that its body is lowered only if it is ever run."""

from __future__ import annotations

import re
import string
from sys import intern
from typing import NamedTuple

_LONG_STRING_OR_COMMENT = re.compile(r"""(?s)\"\"\".*?\"\"\"|'''.*?'''|#[^\n"']*\n""")
_FORMAT_PREFIXES = ("f", "fr", "t", "tr")
_SPACED = str.maketrans(dict.fromkeys(set(string.punctuation) - {"_"}, " "))
_HYPHENATED = re.compile(r"""["'](\w+(?:-\w+)+)""")
_ASSIGNED = re.compile(
    r"""\.(\w+)(?=\s*(?:
        (?:[-+*/|&%^@]|//|\*\*|<<|>>)?=[^=]    # plain or augmented
        | :[^\n=]*=[^=]                        # with a declared type
        | (?:,[\w\s.,*\[\]]*)?[)\]]?\s*=[^=]   # among several targets
    ))""",
    re.VERBOSE,
)
_BOUND_BY_AS, _BOUND_BY_FOR = (re.compile(rf" {word} [\w.]+\.(\w+)") for word in ("as", "for"))
_REACHING_OUTSIDE = frozenset({"def", "lambda", "class", "global", "nonlocal", "import"})


class Skimmed(NamedTuple):
    mentions: frozenset[str]
    """The names that the body may use."""
    stores: frozenset[str]
    """The attributes that it may assign."""


def skim(body: str) -> Skimmed | None:
    """None if the body must be lowered now."""
    words = _LONG_STRING_OR_COMMENT.sub(_without_prose, body).translate(_SPACED).split()
    if not _REACHING_OUTSIDE.isdisjoint(words):
        return None
    stores = _ASSIGNED.findall(body) + _BOUND_BY_AS.findall(body) + _BOUND_BY_FOR.findall(f" {body}")
    hyphenated = _HYPHENATED.findall(body) if "-" in body else []
    return Skimmed(frozenset(map(intern, {*words, *hyphenated})), frozenset(stores))


def _without_prose(match: re.Match[str]) -> str:
    """A format string holds code."""
    prefix = match.string[max(match.start() - 2, 0) : match.start()].lower()
    return match[0] if prefix.endswith(_FORMAT_PREFIXES) else " "
