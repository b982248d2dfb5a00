"""The tokens of C-like code, and the terms that the learned scorer makes of them. Layout and comments are ignored."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Set
from functools import lru_cache
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

COMMENT = r"/\*[\s\S]*?(?:\*/|\Z)|//[^\n]*"
LITERAL = r""""(?:\\[ \t]*\n|\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n]){1,10}'"""
_TOKEN = re.compile(rf"{COMMENT}|({LITERAL}|\.?\d[\w.]*|\w+|->|::|\+\+|--|&&|\|\||<<=?|>>=?|[-+*/%&|^=!<>]=|[^\s\\])")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_KEPT_IN_SHAPES = frozenset({
    "if", "else", "for", "while", "do", "switch", "case", "default", "goto", "return", "break", "continue", "sizeof",
    "new", "delete", "static", "const", "unsigned", "signed", "int", "char", "long", "short", "void", "struct",
    "size_t", "NULL", "nullptr", "true", "false", "0", "1",
})  # fmt: skip


class Reading(NamedTuple):
    terms: Mapping[str, Set[str]]
    """By family."""
    counts: Mapping[str, int]


def tokens(code: str) -> list[str]:
    return list(filter(None, _TOKEN.findall(code)))


def read(code: str) -> Reading:
    found = tokens(code)
    plain = ['"' if token[0] == '"' else token for token in found]
    shapes = list(map(_shape, plain))
    heading = list(takewhile(lambda token: token != "(", plain[:12]))
    terms = {
        "token": set(plain),
        "pair": set(map(" ".join, pairwise(plain))),
        "word": set(chain.from_iterable(map(_words, set(found)))),
        "heading": set(chain(heading, *map(_words, heading))),
        "shape pair": set(map(" ".join, pairwise(shapes))),
        "shape triple": set(map(" ".join, zip(shapes, shapes[1:], shapes[2:], strict=False))),
    }
    return Reading(terms, {**Counter(plain), "all tokens": len(plain), "distinct tokens": len(terms["token"])})


@lru_cache(maxsize=2**16)
def _shape(token: str) -> str:
    if token in _KEPT_IN_SHAPES:
        return token
    if token[0] == "'" or token[0].isdigit():
        return "9"
    return token if not token.isidentifier() else "A" if token.isupper() else "a"


@lru_cache(maxsize=2**16)
def _words(token: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(token))
