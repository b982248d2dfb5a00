"""Chooses the grammar for a file."""

from __future__ import annotations

from functools import cache

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

_GRAMMARS = {
    "javascript": tree_sitter_javascript.language,
    "typescript": tree_sitter_typescript.language_typescript,
    "tsx": tree_sitter_typescript.language_tsx,
}


def parse(data: bytes, path: str = "") -> Node:
    if path.lower().endswith((".ts", ".mts", ".cts", ".tsx")):
        return _parser("tsx" if path[-1] in "xX" else "typescript").parse(data).root_node
    root = _parser("javascript").parse(data).root_node
    if root.has_error and not (typed := _parser("tsx").parse(data).root_node).has_error:  # as with Flow's annotations
        return typed
    return root


@cache
def _parser(grammar: str) -> Parser:
    return Parser(Language(_GRAMMARS[grammar]()))
