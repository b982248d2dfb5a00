"""Tells the parts of a file that do something from those that are only there to be read."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.analysis.ir import Module
from vulnagent.core.source import Span

_LIVE_MARKUP = re.compile(
    rb"(?is)<script\b.*?(?:</script>|\Z)|\{\{.*?(?:\}\}|\Z)|\{%.*?(?:%\}|\Z)"
    rb"|</?form\b|<(?:input|textarea|select|iframe)\b|\$\{|<%|\son[a-z]{4,12}="
)
_MARKUP_COMMENT = re.compile(rb"(?s)\{#.*?(?:#\}|\Z)")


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
    data = module.source.data
    if module.typed:
        from vulnagent.languages.c.parsing import LITERAL

        tokens = re.finditer(rb"(?P<comment>//[^\n]*|/\*(?s:.*?)(?:\*/|\Z))|\b\d[\w']*|" + LITERAL, data)
        yield from (token.span() for token in tokens if token["comment"])
    elif module.language == "python":
        from vulnagent.languages.python.parsing import parse

        root, end = parse(data).commented, 0
        for mark in re.finditer(b"#", data):
            node = root.descendant_for_byte_range(*mark.span()) if mark.start() >= end else None
            if node and node.type == "comment":
                end = node.end_byte
                yield node.byte_range
    else:
        yield from (match.span() for match in _MARKUP_COMMENT.finditer(data) if match[0].endswith(b"#}"))
