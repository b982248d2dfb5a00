"""Small readers of tree-sitter's nodes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

_ESCAPE = re.compile(r"(?s)\\(?:([0-7]{1,3})|x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,5})\}|(.))")
_NAMED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "\n": ""}


def text(node: Node) -> str:
    return (node.text or b"").decode("utf-8", "replace")


def parts(node: Node) -> list[Node]:
    """The named children, without comments and line continuations."""
    children = node.named_children
    for each in children:
        if each.is_extra:
            return [child for child in children if not child.is_extra or child.is_error]
    return children


def field(node: Node, name: str) -> Node:
    """A child that the grammar requires. Error recovery stands in a missing node, never nothing."""
    child = node.child_by_field_name(name)
    if child is None:
        raise SyntaxError(f"{node.type} has no {name}")
    return child


def child(node: Node, *kinds: str) -> Node | None:
    """The first child of one of these kinds, named or not."""
    return next((each for each in node.children if each.type in kinds), None)


def errors(node: Node) -> Iterator[Node]:
    if node.is_error or node.is_missing:
        yield node
    for each in node.children:
        if each.has_error:
            yield from errors(each)


def unescape(content: str) -> str:
    """Backslash escapes, as the languages that follow C write them. An unknown one stands for its character."""
    return _ESCAPE.sub(_escaped, content) if "\\" in content else content


def _escaped(escape: re.Match[str]) -> str:
    if escape[5] is not None:
        return _NAMED.get(escape[5], escape[5])
    code = int(escape[1], 8) if escape[1] else int(escape[2] or escape[3] or escape[4], 16)
    return "\ufffd" if 0xD800 <= code < 0xE000 else chr(code)


def number(literal: str) -> int | float | None:
    digits = literal.replace("_", "").rstrip("lLn")
    try:
        if digits.isdigit() or digits[:2].lower() in ("0x", "0o", "0b"):
            return int(digits, 8 if digits.isdigit() and digits[0] == "0" else 0)
        return float(digits.rstrip("fFdD"))
    except ValueError:
        return None
