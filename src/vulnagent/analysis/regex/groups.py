"""The groups of a pattern, each as a pattern of its own."""

from __future__ import annotations

import re
from functools import lru_cache

_TOKEN = re.compile(r"(?s)\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]|\(\?P?<\w+>|\(\??|\)")
_FLAGS = re.compile(r"(?:\(\?#\w*\))?(\(\?[a-z]+\))?")


@lru_cache(maxsize=256)
def captured(pattern: str) -> dict[int, str]:
    """By number. Each starts with the flags that the whole does."""
    start = _FLAGS.match(pattern)
    flags, found, count = (start and start[1]) or "", {}, 0
    open_groups: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(pattern):
        if token[0][0] == "(":
            count += token[0] != "(?"
            open_groups.append((0 if token[0] == "(?" else count, token.end()))
        elif token[0] == ")" and open_groups and (group := open_groups.pop())[0]:
            found[group[0]] = flags + pattern[group[1] : token.start()]
    return found
