"""Small questions about syntax trees."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

NAMES = frozenset(
    {"identifier", "field_identifier", "type_identifier", "primitive_type", "qualified_identifier"}
    | {"destructor_name", "operator_name", "operator_cast", "template_function", "structured_binding_declarator"}
)
RECORDS = frozenset({"struct_specifier", "union_specifier", "class_specifier"})
_QUALIFIERS = frozenset(
    {"storage_class_specifier", "type_qualifier", "virtual", "virtual_specifier", "explicit_function_specifier"}
)
_WRAPPERS = frozenset(
    {"parenthesized_declarator", "abstract_parenthesized_declarator", "reference_declarator"}
    | {"abstract_reference_declarator", "attributed_declarator", "variadic_declarator"}
)


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: Node, name: str) -> Node:
    """A part that the grammar requires. In broken code that lacks it, a token stands in, which lowers to nothing."""
    found = node.child_by_field_name(name)
    if found is None:
        found = node
        while found.child_count:
            found = found.children[0]
    return found


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra] if node else []


def child_of_type(node: Node, *types: str) -> Node | None:
    return next((child for child in node.children if child.type in types), None)


def unwrapped(node: Node) -> Node:
    while node.type == "parenthesized_expression" and len(inside := parts(node)) == 1:
        if inside[0].type == "compound_statement":
            break
        node = inside[0]
    return node


def inner_declarator(node: Node) -> Node | None:
    if node.type in _WRAPPERS:
        return next((part for part in parts(node) if part.type in NAMES or part.type.endswith("declarator")), None)
    return node.child_by_field_name("declarator")


def declared_name(declarator: Node | None) -> Node | None:
    while declarator and declarator.type not in NAMES:
        declarator = inner_declarator(declarator)
    return declarator


def function_declarator(declarator: Node | None) -> Node | None:
    """The parameters' part, if the name is a function's and not, say, a function pointer's."""
    nearest = None
    while declarator and declarator.type not in NAMES:
        if declarator.type not in ("parenthesized_declarator", "attributed_declarator", "init_declarator"):
            nearest = declarator
        declarator = inner_declarator(declarator)
    while declarator and declarator.type == "qualified_identifier":
        declarator = declarator.child_by_field_name("name")
    if declarator and declarator.type == "operator_cast":
        nearest = inner_declarator(declarator)
        while nearest and nearest.type != "abstract_function_declarator":
            nearest = inner_declarator(nearest)
        return nearest
    return nearest if nearest and nearest.type == "function_declarator" else None


def qualifiers(node: Node) -> set[str]:
    """Words such as `static` and `const` that stand directly in a declaration or a declarator."""
    return {text(child) for child in node.children if child.type in _QUALIFIERS}


def errors(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        # The grammar wants a name for every bit-field.
        if node.is_error or (node.is_missing and node.type != "field_identifier"):
            yield node
        else:
            pending += [child for child in reversed(node.children) if child.has_error]
