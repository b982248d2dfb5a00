"""The tokens of C-like code, and the terms that the learned scorer makes of them. Layout and comments are ignored."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

COMMENT = r"/\*[\s\S]*?(?:\*/|\Z)|//[^\n]*"
LITERAL = r""""(?:\\[ \t]*\n|\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n]){1,10}'"""
_TOKEN = re.compile(rf"{COMMENT}|({LITERAL}|\.?\d[\w.]*|\w+|->|::|\+\+|--|&&|\|\||<<=?|>>=?|[-+*/%&|^=!<>]=|[^\s\\])")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_STATEMENT_END = re.compile("[;{}]")
_LONGEST_HEADING = 60
_KEPT_IN_SHAPES = frozenset({
    "if", "else", "for", "while", "do", "switch", "case", "default", "goto", "return", "break", "continue", "sizeof",
    "new", "delete", "static", "const", "unsigned", "signed", "int", "char", "long", "short", "void", "struct",
    "size_t", "NULL", "nullptr", "true", "false", "0", "1",
})  # fmt: skip


class Reading(NamedTuple):
    terms: Mapping[str, Set[str]]
    """By family."""
    sizes: Mapping[str, int]
    """Few and strong, so they are fitted together with the terms."""
    counts: Mapping[str, int]


def tokens(code: str) -> list[str]:
    return list(filter(None, _TOKEN.findall(code)))


def read(code: str) -> Reading:
    found = tokens(code)
    plain = ['"' if token[0] == '"' else token for token in found]
    shapes = list(map(_shape, plain))
    names = list(map(_words, set(found)))
    heading = list(takewhile(lambda token: token != "{", plain[:_LONGEST_HEADING]))
    own = [word for token in takewhile(lambda token: token != "(", heading) for word in _words(token)]
    terms = {
        "token": set(plain),
        "pair": _runs(plain, 2),
        "statement": set(_STATEMENT_END.split("".join(plain))),
        "call": {name for name, after in pairwise(plain) if after == "("},
        "word": set(chain.from_iterable(names)),
        "word pair": {" ".join(pair) for words in names for pair in pairwise(words)},
        "prefix": {" ".join(words[:2]) for words in names},
        "name": {*own, *_runs(own, 2), *_runs(own, 3)},
        "heading": {*heading, *_runs(heading, 2), *_runs(heading, 3)},
        "shape pair": _runs(shapes, 2),
        "shape triple": _runs(shapes, 3),
        "shape run": _runs(shapes, 5),
        "shape statement": set(_STATEMENT_END.split(" ".join(shapes))),
    }
    sizes = {"all tokens": len(plain), "distinct tokens": len(terms["token"]), "statements": plain.count(";")}
    return Reading(terms, sizes, Counter(plain))


def _runs(items: Sequence[str], length: int) -> set[str]:
    return set(map(" ".join, zip(*(items[start:] for start in range(length)), strict=False)))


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
