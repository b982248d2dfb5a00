"""Takes C++'s names apart."""

from __future__ import annotations

import re

from tree_sitter import Node

from vulnagent.languages.c.syntax import field, parts, text
from vulnagent.languages.cpp.model import CONVERSION, DESTRUCTOR

_TEMPLATE_IDS = ("template_type", "template_function", "template_method")


def split(node: Node) -> tuple[list[Node | None], Node]:
    """The qualifiers and the last part. None stands for a leading `::`."""
    path: list[Node | None] = []
    while True:
        if node.type in ("dependent_name", "dependent_type") and parts(node):
            node = parts(node)[0]
        elif node.type == "qualified_identifier":
            path.append(node.child_by_field_name("scope"))
            node = node.children_by_field_name("name")[-1]
        else:
            return path, node


def simple_name(node: Node) -> str:
    """The name that the last part is declared under."""
    node = split(node)[1]
    if node.type in _TEMPLATE_IDS:
        node = field(node, "name")
    if node.type == "destructor_name":
        return DESTRUCTOR
    if node.type == "operator_cast":
        return CONVERSION
    return "".join(text(node).split()) if node.type == "operator_name" else text(node)


def template_arguments(node: Node) -> Node | None:
    node = split(node)[1]
    return node.child_by_field_name("arguments") if node.type in _TEMPLATE_IDS else None


def without_arguments(name: str) -> str:
    name = "".join(name.split())
    while (shorter := re.sub(r"<[^<>]*>", "", name)) != name:
        name = shorter
    return name.removeprefix("typename").removeprefix("::")
