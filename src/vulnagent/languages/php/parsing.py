"""The grammar, and small readers of its nodes."""

from __future__ import annotations

import re
from collections.abc import Iterator

import tree_sitter_php
from tree_sitter import Language, Node, Parser

from vulnagent.languages.common.syntax import parts, text

LANGUAGE = Language(tree_sitter_php.language_php())
_PARSER = Parser(LANGUAGE)

_OLD_INDEX = re.compile(rb"(\$[\w>-]{1,60}(?:\[[^][\n]{1,40}\])?)\{(\d+|\$[\w$+-]{1,40})\}")
"""`$text{0}`, which PHP 8 dropped."""
_KEYWORD_AS_KEY = re.compile(rb"(\$\w{1,60}\[)(?=(?:as|default|function|class|list|and|or|new|array)\])\w")
"""`"$row[as]"`."""

NAMES = ("name", "qualified_name", "relative_name")
STRINGS = ("string", "encapsed_string")


def parse(data: bytes) -> Node:
    """What the grammar cannot read is respelt, in as many bytes."""
    data = data.replace(b"<?xml", b"<!xml")  # it would pass for a short opening tag
    root = _PARSER.parse(data).root_node
    respelt = _KEYWORD_AS_KEY.sub(rb"\1_", _OLD_INDEX.sub(rb"\1[\2]", data)) if root.has_error else data
    return root if respelt == data else _PARSER.parse(respelt).root_node


def unwrapped(node: Node) -> Node:
    while node.type in ("parenthesized_expression", "error_suppression_expression", "by_ref") and parts(node):
        node = parts(node)[0]
    return node


def plain_text(node: Node | None) -> str | None:
    """What a quoted text says, if it holds no variable."""
    if node is None or node.type not in STRINGS:
        return None
    is_plain = all(part.type in ("string_content", "escape_sequence") for part in node.named_children)
    return text(node)[1:-1].replace("\\\\", "\\") if is_plain else None


def given(call: Node) -> list[Node]:
    """The expressions that a call is passed."""
    listed = next((each for each in call.named_children if each.type == "arguments"), None)
    return [parts(each)[-1] for each in (parts(listed) if listed else ()) if parts(each)]


def entries(array: Node) -> Iterator[tuple[Node | None, Node]]:
    """The keys and values of an array's literal. Nothing for any other node."""
    for element in parts(array) if array.type == "array_creation_expression" else ():
        if pair := parts(element):
            yield pair[0] if len(pair) > 1 else None, pair[-1]


def called(node: Node) -> str:
    """In lower case, the global function that a node calls. Empty if it calls none."""
    callee = node.child_by_field_name("function") if node.type == "function_call_expression" else None
    return text(callee).lstrip("\\").lower() if callee and callee.type in NAMES else ""


def chain(call: Node) -> Iterator[Node]:
    """The call of a method, and those that its receiver comes from."""
    link: Node | None = call
    while link and link.type in ("member_call_expression", "scoped_call_expression"):
        yield link
        link = link.child_by_field_name("object")
