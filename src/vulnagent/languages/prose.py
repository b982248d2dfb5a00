"""Tells the parts of a file that do something from those that are only there to be read."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.analysis.ir import Module
from vulnagent.core.source import Span
from vulnagent.languages.suffixes import LANGUAGE_OF

_LIVE_MARKUP = re.compile(
    rb"(?is)<script\b.*?(?:</script>|\Z)|\{\{.*?(?:\}\}|\Z)|\{%.*?(?:%\}|\Z)"
    rb"|</?form\b|<(?:input|textarea|select|iframe)\b|\$\{|<%|\son[a-z]{4,12}="
)
_QUOTED = rb""""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`[^`]*`?"""
_MARKUP = re.compile(rb"(?s)(?P<comment>\{#.*?#\})|\{#.*")
_PYTHON = re.compile(
    rb"""(?sx) \"\"\"(?:\\.|[^\\])*?(?:\"\"\"|\Z) | """ + rb"'{3}(?:\\.|[^\\])*?(?:'{3}|\Z)"
    rb"""| "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'? | (?<!["'])(?P<comment>\#[^\n]*)"""
)


def without_comments(module: Module) -> bytes:
    """The source with spaces in their place, so that every offset still holds."""
    data = bytearray(module.source.data)
    for start, end in _comments(module):
        data[start:end] = re.sub(rb"[^\n]", b" ", data[start:end])
    return bytes(data)


def live_lines(template: Module) -> set[int]:
    """The lines of a template that hold a tag of its language, a script or a form."""
    line_of = template.source.line_of
    found = _LIVE_MARKUP.finditer(template.source.data)
    return {line for match in found for line in range(line_of(match.start()), line_of(match.end() - 1) + 1)}


def _comments(module: Module) -> Iterator[Span]:
    """Texts are matched too, so that what looks like a comment inside one is passed over."""
    if module.typed:
        from vulnagent.languages.c.parsing import LITERAL

        tokens = re.compile(rb"(?P<comment>//[^\n]*|/\*(?s:.*?)(?:\*/|\Z))|\b\d[\w']*|" + LITERAL)
    elif module.language in LANGUAGE_OF.values():
        tokens = re.compile(rb"(?P<comment>%b)|%b" % (module.dialect.comments.encode(), _QUOTED))
    else:
        tokens = _PYTHON if module.language == "python" else _MARKUP
    return (token.span() for token in tokens.finditer(module.source.data) if token["comment"])
