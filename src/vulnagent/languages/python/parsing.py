"""Parses Python, working round the places where the grammar lags the language. Offsets are never moved."""

from __future__ import annotations

import re
from typing import NamedTuple

import tree_sitter_python
from tree_sitter import Language, Node, Parser, Range

from vulnagent.core.source import Span

_LANGUAGE = Language(tree_sitter_python.language())
_PARSER = Parser(_LANGUAGE)
_LAST_ROW = 2**31

_MANY_COMMENTS = 200
_RUN_OF_COMMENTS = re.compile(rb"(?:\n\s*+#.*){%d,}+" % _MANY_COMMENTS)
_MERE_COMMENT = re.compile(rb"(?m)^[ \t]*#(?!.*(?:vulnagent:|\"{3}|'{3})).*")
_LAZY_IMPORT = re.compile(rb"(?m)^([ \t]*)lazy( +)(import|from)\b")
_TYPE_PARAMETERS = re.compile(rb"(?m)^([ \t]*(?:async +def|def|class|type) +\w+)(\[(?:[^\[\]]|\[[^\[\]]*\])*\])")
_TOKEN = re.compile(
    rb"""(?sx) \"\"\"(?:\\.|[^\\])*?\"\"\" | '''(?:\\.|[^\\])*?''' | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
    | (?P<blank>\#[^\n]*|\\?\n) | (?P<opens>[(\[{]) | (?P<closes>[)\]}])"""
)


class Parsed(NamedTuple):
    root: Node
    commented: Node
    """A tree that is sure to have all the comments."""
    is_as_written: bool


def parse(data: bytes) -> Parsed:
    runs = 0
    if data.count(b"#") >= _MANY_COMMENTS:  # before each comment of a run, the grammar reads all the rest of it
        data, runs = _RUN_OF_COMMENTS.subn(
            lambda run: _MERE_COMMENT.sub(lambda line: b" " * len(line[0]), run[0]), data
        )
    root = _PARSER.parse(data).root_node
    if not root.has_error:
        return Parsed(root, root, is_as_written=not runs)
    # Neither `lazy` nor type parameters, which may have defaults, mean anything to us.
    data = _LAZY_IMPORT.sub(rb"\1\3    \2", data)
    data = _TYPE_PARAMETERS.sub(lambda match: match[1] + b" " * len(match[2]), data)
    root = _PARSER.parse(data).root_node
    joined = _PARSER.parse(_join_bracketed_lines(data)).root_node if root.has_error else root
    return Parsed(root if joined.has_error else joined, root, is_as_written=False)


def parse_definition(data: bytes, span: Span) -> Node:
    """Parses one sound definition again. That is cheaper than keeping every file's tree in memory."""
    only = Range((0, 0), (_LAST_ROW, 0), *span)
    return Parser(_LANGUAGE, included_ranges=[only]).parse(data).root_node.named_children[0]


def _join_bracketed_lines(data: bytes) -> bytes:
    """The grammar takes a line inside brackets that is indented less than its block for the block's end."""
    depth = 0

    def joined(token: re.Match[bytes]) -> bytes:
        nonlocal depth
        depth = max(0, depth + bool(token["opens"]) - bool(token["closes"]))
        return b" " * len(token[0]) if depth and token["blank"] else token[0]

    return _TOKEN.sub(joined, data)
