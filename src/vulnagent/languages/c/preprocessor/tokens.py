"""Preprocessing tokens. Text is decoded as Latin-1 throughout, so that an index is a byte offset."""

from __future__ import annotations

import re
from typing import NamedTuple

ENCODING = "latin-1"
GENERATED = -1

WORD = r"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*+"
NUMBER = r"\.?\d(?:[eEpP][+-]|'\w|[\w.])*+"
# Each literal starts with its quote and looks back for a prefix, which lets a search skip from quote to quote.
# A raw string that never closes takes the rest of the file, or every later one would search to the end again.
LITERAL = (
    r'"(?:(?<=\WR")|(?<=\W[uUL]R")|(?<=\Wu8R"))(?P<fence>[^\s()\\"]{0,16})\((?s:.*?)(?:\)(?P=fence)"|\Z)'
    r'|"(?:[^"\\\n]++|\\(?s:.))*+"?'
    r"|'(?:(?<![0-9a-fA-F]')|(?<=u8')|(?<=case'))(?:[^'\\\n]|\\(?s:.)){1,12}+'"
)
_OPERATOR = r"\.\.\.|<<=|>>=|<=>|->\*?|\#\#|::|\+\+|--|<<|>>|&&|\|\||\.\*|[-+*/%&|^!=<>]=|\S"

TOKEN = re.compile(
    rf"(?:\s|\\\n)*+(?P<token>(?:u8|[uUL])?R?(?:{LITERAL})|{WORD}(?:\\\n[\w$]++)*+|{NUMBER}|{_OPERATOR})", re.ASCII
)
_WORD = re.compile(WORD, re.ASCII)


class Token(NamedTuple):
    text: str
    origin: int = GENERATED
    """Its offset in the file being expanded."""
    spaced: bool = False
    """White space came before it, which `#` keeps."""
    final: bool = False
    """It must never be expanded: it named a macro inside that macro's own expansion."""


class LimitError(Exception):
    """The input asks for more work than honest code does. The message names the limit."""


def tokenize(text: str) -> list[Token]:
    """The tokens of a directive's text."""
    tokens, position = [], 0
    while match := TOKEN.match(text, position):
        tokens.append(Token(match["token"], GENERATED, match.start("token") > position))
        position = match.end()
    return tokens


def is_word(text: str) -> bool:
    return _WORD.fullmatch(text) is not None


def spell(tokens: list[Token]) -> str:
    return "".join(" " + token.text if token.spaced else token.text for token in tokens).lstrip(" ")
