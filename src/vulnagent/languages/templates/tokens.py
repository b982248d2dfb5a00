"""Splits a template into text, outputs, tags and comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from vulnagent.core.source import SourceFile, Span


class Form(Enum):
    TEXT = auto()
    OUTPUT = auto()
    TAG = auto()
    COMMENT = auto()


@dataclass(frozen=True, slots=True)
class Token:
    form: Form
    span: Span
    content: Span
    """What is left without the delimiters and a tag's name."""
    name: str = ""


_BRACES = re.compile(rb"\{[{%#](?!!)")
_MAKO = re.compile(rb"(?m)\$\{|^[ \t]*(?:%(?!%)|##)")
_DELIMITERS = {
    b"{{": (Form.OUTPUT, b"}}"),
    b"{%": (Form.TAG, b"%}"),
    b"{#": (Form.COMMENT, b"#}"),
    b"${": (Form.OUTPUT, b"}"),
    b"%": (Form.TAG, b"\n"),
    b"##": (Form.COMMENT, b"\n"),
}
_TAG_NAME = re.compile(rb"\s*(\w*)\s*")
_UNREAD_UNTIL = {
    name: re.compile(rb"\{%[-+]?\s*end" + name.encode() + rb"\b[^%]*%\}") for name in ("raw", "verbatim", "comment")
}


def tokenize(source: SourceFile) -> Iterator[Token]:
    """A delimiter that is never closed is text."""
    data = source.data
    openers = _MAKO if source.path.endswith(".mako") else _BRACES
    absent: set[bytes | str] = set()  # Looking for a missing closer only once keeps this linear.
    done = position = 0
    while opener := openers.search(data, position):
        form, closer = _DELIMITERS[opener[0].lstrip()]
        position = opener.end()
        if closer in absent or (close := data.find(closer, position)) < 0:
            absent.add(closer)
            continue
        yield _text(done, opener.start())
        token = _delimited(data, form, (opener.start(), close + len(closer.strip())), (position, close))
        done = position = token.span[1]
        if not _stops_reading(token) or token.name in absent:
            yield token
        elif end := _UNREAD_UNTIL[token.name].search(data, position):
            if token.name != "comment":
                yield _text(position, end.start())
            done = position = end.end()
        else:
            absent.add(token.name)
    yield _text(done, len(data))


def _text(start: int, end: int) -> Token:
    return Token(Form.TEXT, (start, end), (start, end))


def _delimited(data: bytes, form: Form, span: Span, inside: Span) -> Token:
    start, end = inside
    start += data.startswith((b"-", b"+"), start, end)
    end -= data.endswith((b"-", b"+"), start, end)
    if form is Form.TAG and (name := _TAG_NAME.match(data, start, end)):
        return Token(form, span, (name.end(), end), name[1].decode())
    return Token(form, span, (start, end))


def _stops_reading(token: Token) -> bool:
    """Tornado's `raw` has an expression to write; Jinja's has none, and opens a literal block."""
    return token.name in _UNREAD_UNTIL and (token.name != "raw" or token.content[0] == token.content[1])
