"""Chooses the grammar for a file, and reads the code in one that is itself a template."""

from __future__ import annotations

import re
from functools import cache

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser, Range

from vulnagent.core.source import Span

_GRAMMARS = {
    "javascript": tree_sitter_javascript.language,
    "typescript": tree_sitter_typescript.language_typescript,
    "tsx": tree_sitter_typescript.language_tsx,
}
_TEMPLATE_TAG = re.compile(rb"(?P<output>\{\{[^{}\n]*\}\}|<%[-=][^%]*%>)|\{%[^%]*%\}|<%[^%]*%>")


def parse(data: bytes, path: str = "") -> Node:
    if path.lower().endswith((".ts", ".mts", ".cts", ".tsx")):
        return _parse("tsx" if path[-1] in "xX" else "typescript", data)
    root = _parse("javascript", data)
    if root.has_error:  # it may have Flow's annotations, or be a template that a server fills in
        for grammar, code in (("tsx", data), ("javascript", without_template_tags(data))):
            if (grammar == "tsx" or code != data) and not (other := _parse(grammar, code)).has_error:
                return other
    return root


def parse_part(data: bytes, span: Span) -> Node:
    """The nodes keep their offsets in the whole."""
    only = Range((0, span[0]), (0, span[1]), *span)
    return Parser(_language("javascript"), included_ranges=[only]).parse(data).root_node


def without_template_tags(data: bytes) -> bytes:
    """Of the same length. A tag that prints something becomes a name, and any other a gap."""
    return _TEMPLATE_TAG.sub(lambda tag: (b"_" if tag["output"] else b" ") * len(tag[0]), data)


def _parse(grammar: str, data: bytes) -> Node:
    return Parser(_language(grammar)).parse(data).root_node


@cache
def _language(grammar: str) -> Language:
    return Language(_GRAMMARS[grammar]())
