"""Finds the classes that are written as a constructor function and assignments to its prototype."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from vulnagent.languages.common import syntax
from vulnagent.languages.common.syntax import parts, text
from vulnagent.languages.javascript.syntax import (
    VARIABLE_DECLARATIONS,
    arguments_of,
    assignment_in,
    bare,
    declaration_in,
    dotted,
    entries,
    uses,
)


@dataclass
class Prototype:
    name: str
    constructor: Node
    members: list[tuple[str, Node]] = field(default_factory=list)
    bases: list[Node] = field(default_factory=list)
    statements: list[Node] = field(default_factory=list)
    """Those that say no more than the class does."""


def prototypes(statements: list[Node]) -> list[Prototype]:
    found = {name: Prototype(name, function) for name, function in _functions(statements)}
    for statement in statements if found else ():
        if statement.type == "expression_statement" and not statement.has_error:
            name, members, bases = _addition(statement)
            if (prototype := found.get(name)) and (members or bases):
                prototype.members += (member for member in members if member[0] != "constructor")
                prototype.bases += bases
                prototype.statements.append(statement)
    return [each for each in found.values() if each.statements or _constructs(each)]


def _constructs(candidate: Prototype) -> bool:
    return candidate.name[:1].isupper() and uses(candidate.constructor, "this", b"this")


def _functions(statements: list[Node]) -> Iterator[tuple[str, Node]]:
    for statement in map(declaration_in, statements):
        if statement.type == "function_declaration" and not statement.has_error:
            yield text(syntax.field(statement, "name")), statement
        elif statement.type in VARIABLE_DECLARATIONS and not statement.has_error:
            for declarator in parts(statement):
                value = declarator.child_by_field_name("value")
                while value and value.type == "assignment_expression":  # as in `var A = module.exports = function`
                    value = value.child_by_field_name("right")
                if value and value.type == "function_expression":
                    yield text(syntax.field(declarator, "name")), value


def _addition(statement: Node) -> tuple[str, list[tuple[str, Node]], list[Node]]:
    """The constructor that the statement adds to, and the members and bases that it adds."""
    if assignment := assignment_in(statement):
        target, value = assignment
        name, is_prototype, member = dotted(target).partition(".prototype")
        if not is_prototype or member.count(".") > 1:
            return "", [], []
        if member:
            return name, [(member[1:], value)], []
        if value.type == "new_expression":
            return name, [], [syntax.field(value, "constructor")]
        return name, _members(value), arguments_of(value)[:1] if value.type == "call_expression" else []
    call = parts(statement)[0]
    if call.type != "call_expression" or len(given := arguments_of(call)) != 2:
        return "", [], []
    action, (name, is_prototype, _) = dotted(syntax.field(call, "function")), dotted(given[0]).partition(".prototype")
    if action.endswith(("inherits", "setPrototypeOf")):
        return name, [], given[1:]
    return name, _members(given[1]) if is_prototype and action.endswith(("assign", "extend")) else [], []


def _members(value: Node) -> list[tuple[str, Node]]:
    return list(entries(bare(value))) if bare(value).type == "object" else []
