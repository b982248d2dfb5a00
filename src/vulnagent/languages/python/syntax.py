"""Small readers of tree-sitter's Python nodes."""

from __future__ import annotations

import codecs
import re

from tree_sitter import Node

_ESCAPE = re.compile(r"""\\([\n\\'"abfnrtv]|[0-3]?[0-7]{1,2}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5})""")


def text(node: Node) -> str:
    return (node.text or b"").decode("utf-8", "replace")


def parts(node: Node) -> list[Node]:
    """The named children, without comments and line continuations."""
    children = node.named_children
    for child in children:
        if child.is_extra:
            return [child for child in children if not child.is_extra or child.is_error]
    return children


def field(node: Node, name: str) -> Node:
    """A child that the grammar requires. Error recovery stands in a missing node, never nothing."""
    child = node.child_by_field_name(name)
    if child is None:
        raise SyntaxError(f"{node.type} has no {name}")
    return child


def unescape(content: str) -> str:
    """Leaves unknown escapes alone, as Python does."""
    return _ESCAPE.sub(lambda escape: codecs.decode(escape[0], "unicode_escape"), content)


def number(literal: str) -> int | float | None:
    for parse in (lambda digits: int(digits, 0), float):
        try:
            return parse(literal.rstrip("lL"))
        except ValueError:
            continue
    return None
