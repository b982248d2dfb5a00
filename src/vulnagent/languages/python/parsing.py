"""Parses Python, working round the places where the grammar lags the language. Offsets are never moved."""

from __future__ import annotations

import re
from collections.abc import Iterator

import tree_sitter_python
from tree_sitter import Language, Node, Parser

_PARSER = Parser(Language(tree_sitter_python.language()))

_LAZY_IMPORT = re.compile(rb"(?m)^([ \t]*)lazy( +)(import|from)\b")
_TYPE_PARAMETERS = re.compile(rb"(?m)^([ \t]*(?:async +def|def|class|type) +\w+)(\[(?:[^\[\]]|\[[^\[\]]*\])*\])")
_TOKEN = re.compile(
    rb"""(?sx) \"\"\"(?:\\.|[^\\])*?\"\"\" | '''(?:\\.|[^\\])*?''' | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
    | (?P<blank>\#[^\n]*|\\?\n) | (?P<opens>[(\[{]) | (?P<closes>[)\]}])"""
)


def parse(data: bytes) -> tuple[Node, Node]:
    """The tree to lower, and one that is sure to have all the comments."""
    root = _PARSER.parse(data).root_node
    if not root.has_error:
        return root, root
    # Neither `lazy` nor type parameters, which may have defaults, mean anything to us.
    data = _LAZY_IMPORT.sub(rb"\1\3    \2", data)
    data = _TYPE_PARAMETERS.sub(lambda match: match[1] + b" " * len(match[2]), data)
    root = _PARSER.parse(data).root_node
    joined = _PARSER.parse(_join_bracketed_lines(data)).root_node if root.has_error else root
    return root if joined.has_error else joined, root


def errors(node: Node) -> Iterator[Node]:
    if node.is_error or node.is_missing:
        yield node
    for child in node.children:
        if child.has_error:
            yield from errors(child)


def _join_bracketed_lines(data: bytes) -> bytes:
    """The grammar takes a line inside brackets that is indented less than its block for the block's end."""
    depth = 0

    def joined(token: re.Match[bytes]) -> bytes:
        nonlocal depth
        depth = max(0, depth + bool(token["opens"]) - bool(token["closes"]))
        return b" " * len(token[0]) if depth and token["blank"] else token[0]

    return _TOKEN.sub(joined, data)
