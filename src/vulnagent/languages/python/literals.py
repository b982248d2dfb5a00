"""Reads Python's literals."""

from __future__ import annotations

import codecs
import re

_ESCAPE = re.compile(r"""\\([\n\\'"abfnrtv]|[0-3]?[0-7]{1,2}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5})""")


def unescape(content: str) -> str:
    """Leaves unknown escapes alone, as Python does."""
    return _ESCAPE.sub(lambda escape: codecs.decode(escape[0], "unicode_escape"), content)


def number(literal: str) -> int | float | None:
    for parse in (lambda digits: int(digits, 0), float):
        try:
            return parse(literal.rstrip("lL"))
        except ValueError:
            continue
    return None
