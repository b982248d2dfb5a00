"""Questions about the trees of JavaScript and TypeScript."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from vulnagent.languages.common.syntax import field, parts, text, unescape

FUNCTIONS = frozenset({"function_expression", "arrow_function", "generator_function"})
FUNCTION_DECLARATIONS = frozenset({"function_declaration", "generator_function_declaration"})
CLASS_DECLARATIONS = frozenset({"class_declaration", "abstract_class_declaration"})
VARIABLE_DECLARATIONS = frozenset({"lexical_declaration", "variable_declaration"})
TRANSPARENT = frozenset({
    "parenthesized_expression", "await_expression", "as_expression", "satisfies_expression", "non_null_expression",
    "instantiation_expression", "jsx_expression", "computed_property_name", "template_substitution", "decorator",
})  # fmt: skip
_HOLD_STATEMENTS = frozenset({
    "statement_block", "if_statement", "else_clause", "for_statement", "for_in_statement", "while_statement",
    "do_statement", "try_statement", "catch_clause", "finally_clause", "switch_statement", "switch_body", "switch_case",
    "switch_default", "labeled_statement", "with_statement",
})  # fmt: skip


def bare(node: Node) -> Node:
    """Without the brackets, `await`s and type assertions around it."""
    while node.type in TRANSPARENT and (inner := parts(node)):
        node = inner[0]
    return node


def literal(node: Node) -> str | None:
    """The text of a string that has no substitutions."""
    is_plain = node.type == "template_string" and b"${" not in (node.text or b"")
    return unescape(text(node)[1:-1]) if node.type == "string" or is_plain else None


def key_name(node: Node) -> str | None:
    """A property's name. None if it is computed."""
    if node.type in ("string", "computed_property_name"):
        return literal(bare(node))
    return text(node).replace("#", "_", 1)


def entries(listed: Node) -> Iterator[tuple[str, Node]]:
    """The members of an object or its pattern whose names are written out, each with its value."""
    for entry in parts(listed):
        key = entry.child_by_field_name("key") or entry.child_by_field_name("name") or entry
        if key.type not in ("spread_element", "rest_pattern") and (name := key_name(key)):
            yield name, entry.child_by_field_name("value") or entry


def dotted(node: Node) -> str:
    """Empty unless it is a short chain of names, such as `module.exports`."""
    if node.type in ("identifier", "this", "null", "undefined"):
        return text(node)
    if node.type != "member_expression" or node.end_byte - node.start_byte > 120:
        return ""
    owner = dotted(field(node, "object"))
    return owner and f"{owner}.{text(field(node, 'property'))}"


def arguments_of(call: Node) -> list[Node]:
    listed = call.child_by_field_name("arguments")
    return parts(listed) if listed and listed.type == "arguments" else []


def method_call(node: Node) -> tuple[Node, str] | None:
    """The receiver and the method's name."""
    callee = node.child_by_field_name("function") if node.type == "call_expression" else None
    if callee is None or callee.type != "member_expression":
        return None
    return field(callee, "object"), text(field(callee, "property"))


def required(node: Node) -> str | None:
    """The module that `require("…")` names."""
    is_require = node.type == "call_expression" and dotted(field(node, "function")) == "require"
    return literal(given[0]) if is_require and (given := arguments_of(node)) else None


def assignment_in(statement: Node) -> tuple[Node, Node] | None:
    inner = statement.named_child(0) if statement.type == "expression_statement" and not statement.has_error else None
    if inner is None or inner.type != "assignment_expression":
        return None
    return field(inner, "left"), field(inner, "right")


def declaration_in(statement: Node) -> Node:
    """What an `export` declares, or else the statement itself."""
    return (statement.type == "export_statement" and statement.child_by_field_name("declaration")) or statement


def signatures(interface: Node) -> list[Node]:
    return [member for member in parts(field(interface, "body")) if member.type == "method_signature"]


def is_type_only(declaration: Node) -> bool:
    """An interface with no method only describes data."""
    if declaration.type == "interface_declaration":
        return declaration.has_error or not signatures(declaration)
    return declaration.type in ("type_alias_declaration", "ambient_declaration", "function_signature", "import_alias")


def parameters_of(function: Node) -> list[Node]:
    if only := function.child_by_field_name("parameter"):
        return [only]
    listed = function.child_by_field_name("parameters")
    return parts(listed) if listed else []


def bound_names(pattern: Node | None) -> Iterator[str]:
    if pattern is None:
        return
    if pattern.type in ("identifier", "shorthand_property_identifier_pattern", "type_identifier"):
        yield text(pattern)
    elif pattern.type in ("object_pattern", "array_pattern", "rest_pattern", *VARIABLE_DECLARATIONS):
        for part in parts(pattern):
            yield from bound_names(part)
    else:
        inner = (pattern.child_by_field_name(name) for name in ("name", "pattern", "left", "value"))
        yield from bound_names(next(filter(None, inner), None))


def nested_vars(statements: list[Node]) -> Iterator[str]:
    """The names that `var` declares inside these statements, which belong to the whole function."""
    pending = [statement for statement in statements if statement.type in _HOLD_STATEMENTS]
    while pending:
        node = pending.pop()
        if node.type == "for_in_statement" and (kind := node.child_by_field_name("kind")) and kind.type == "var":
            yield from bound_names(node.child_by_field_name("left"))
        for inner in node.named_children:
            if inner.type == "variable_declaration":
                yield from bound_names(inner)
            elif inner.type in _HOLD_STATEMENTS:
                pending.append(inner)


def uses(function: Node, kind: str, word: bytes) -> bool:
    """Whether its own code, with that of the arrow functions in it, holds `this` or `arguments`."""
    written, offset = function.text or b"", -1
    while (offset := written.find(word, offset + 1)) >= 0:
        start = function.start_byte + offset
        node = function.descendant_for_byte_range(start, start + len(word))
        if node and node.type == kind and node.text == word:
            while node and node != function and node.type not in _WITH_OWN_THIS:
                node = node.parent
            if node is None or node == function:
                return True
            offset = node.end_byte - function.start_byte
    return False


_WITH_OWN_THIS = (FUNCTIONS | FUNCTION_DECLARATIONS | {"method_definition", "class_body"}) - {"arrow_function"}
