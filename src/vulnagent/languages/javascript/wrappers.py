"""Finds the function that a file wraps its code in: one that is called at once, or a UMD or AMD factory."""

from __future__ import annotations

from typing import NamedTuple

from tree_sitter import Node

from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.javascript.syntax import FUNCTIONS, arguments_of, bare, dotted, method_call, parameters_of


class Wrapper(NamedTuple):
    function: Node
    given: list[Node]
    """Its arguments. For AMD they are the names of modules."""
    is_factory: bool = False
    """What it returns is what the file exports."""
    is_amd: bool = False


def wrapper_in(statement: Node) -> Wrapper | None:
    if statement.type != "expression_statement" or statement.has_error:
        return None
    call = bare(parts(statement)[0])
    call = bare(field(call, "argument")) if call.type == "unary_expression" else call
    if call.type != "call_expression":
        return None
    callee, given = bare(field(call, "function")), [bare(each) for each in arguments_of(call)]
    if (method := method_call(call)) and method[1] == "call":
        callee, given = bare(method[0]), given[1:]
    if dotted(callee) == "define" and given and _has_body(given[-1]):
        return Wrapper(given[-1], [name for each in given if each.type == "array" for name in parts(each)], True, True)
    if not _has_body(callee):
        return None
    for parameter, argument in zip(parameters_of(callee), given, strict=False):
        if _has_body(argument) and b"exports" in (callee.text or b""):
            return Wrapper(argument, _given_to(text(parameter), callee), is_factory=True)
    return Wrapper(callee, given)


def _has_body(node: Node) -> bool:
    return node.type in FUNCTIONS and field(node, "body").type == "statement_block"


def _given_to(factory: str, loader: Node) -> list[Node]:
    """What the loader passes under CommonJS."""
    pending, calls = [loader], []
    while pending:
        pending += (node := pending.pop()).named_children
        if node.type == "call_expression" and dotted(field(node, "function")) == factory:
            calls.append(node)
    chosen = max(
        calls, key=lambda call: (b"require" in (call.text or b""), b"exports" in (call.text or b"")), default=None
    )
    return arguments_of(chosen) if chosen else []
