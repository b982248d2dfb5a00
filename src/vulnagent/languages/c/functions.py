"""Makes a function's IR from its declaration. The body waits until it is first needed."""

from __future__ import annotations

import re
from functools import partial

from tree_sitter import Node

from vulnagent.analysis.ir import Block, Function, Kind, Local, Parameter, Return
from vulnagent.analysis.types import Sort
from vulnagent.languages.c.arithmetic import unknown
from vulnagent.languages.c.datatypes import BASIC, INT, VOID, CType, Formal, decayed, function_of, pointer_to
from vulnagent.languages.c.parsing import parse, with_types_marked
from vulnagent.languages.c.scopes import Scope
from vulnagent.languages.c.symbols import Routine, TypeName
from vulnagent.languages.c.syntax import child_of_type, parts, qualifiers, text
from vulnagent.languages.c.tree import tolerating

REST = "%rest"
_NO_RETURN = re.compile(r"noreturn", re.IGNORECASE)
_NAME = re.compile(r"\b(?:__builtin_)?([A-Za-z_]\w*)")
_STORED = re.compile(r"(?:\.|->)\s*(\w+)\s*(?:[-+*/|&^]?=(?!=)|\+\+|--)")
_TYPE_LIKE = re.compile(r"_t$|^LP[A-Z]+$|^[A-Z]*(?:VOID|STR|BYTE|WORD|HANDLE|_PTR)$")
_HEADING = b"void _()"


def routine_of(scope: Scope, node: Node, declarator: Node | None) -> Routine:
    found = scope.reader().declared(node, declarator)
    body = body_of(node)
    words = qualifiers(node)
    if _NO_RETURN.search(scope.attributes(node.start_byte, body.start_byte if body else node.end_byte)):
        words.add("noreturn")
    type = found.type if found.type.sort is Sort.FUNCTION else function_of(found.type)
    if body and not scope.unit.cplusplus:
        type = _with_old_style_types(scope, node, type)
    return Routine(text(found.name), type, scope, node, frozenset(words), has_body=body is not None)


def body_of(node: Node) -> Node | None:
    if node.type not in ("function_definition", "lambda_expression"):
        return None
    return node.child_by_field_name("body") or child_of_type(node, "try_statement")


def _with_old_style_types(scope: Scope, node: Node, type: CType) -> CType:
    stated: dict[str, CType] = {}
    for declaration in parts(node):
        for declarator in declaration.children_by_field_name("declarator") if declaration.type == "declaration" else ():
            found = scope.reader().declared(declaration, declarator)
            stated[text(found.name)] = decayed(found.type)
    formals = []
    for formal in type.formals:
        bare = not formal.name and formal.type.sort is Sort.UNKNOWN  # the grammar took the name for a type
        name = text(formal.node) if bare else formal.name
        formals.append(Formal(name, stated.get(name, INT if bare else formal.type), formal.node))
    return function_of(type.inner, tuple(formals), type.variadic)


def function_for(routine: Routine) -> Function:
    if routine.function:
        return routine.function
    scope, node = routine.scope, routine.node
    module = scope.unit.module
    span = scope.span(node) if node else (0, 0)
    if node and node.start_byte == 0 and scope.written(0, 3) != text(node)[:3]:  # recovery supplied its type
        span = scope.span(node.child_by_field_name("declarator") or node)[0], span[1]
    function = routine.function = Function(routine.name, Kind.FUNCTION, span, module, module.body)
    parameters = [
        Parameter(scope.span(each.node) if each.node else span, each.name or f"%unnamed {index}", type=each.type)
        for index, each in enumerate(routine.type.formals)
    ]
    if routine.type.variadic:
        parameters.append(Parameter(span, REST, "*", type=pointer_to(VOID)))
    function.parameters = tuple(parameters)
    function.returns = unknown(span, routine.type.inner)
    function.private = "static" in routine.words
    function.never_returns = "noreturn" in routine.words
    function.graph = partial(_lower_late, routine)
    module.functions.append(function)
    scope.unit.lowering.introduce(routine, function)
    return function


def skim(function: Function, body: Node) -> None:
    code = text(body)
    function.mentions |= frozenset(_NAME.findall(code))
    function.stores = frozenset(_STORED.findall(code))


def _lower_late(routine: Routine) -> None:
    lower(routine)
    routine.scope.unit.tree.settle()


def lower(routine: Routine) -> None:
    function = routine.function
    if function is None or not callable(function.graph):
        return
    # If lowering fails, the function is left as one that may do anything with its arguments.
    given = (Local(each.span, each.name, type=each.type) for each in function.parameters)
    function.graph = [Block(Return(function.span, unknown(function.span, routine.type.inner, *given)))]
    function.variables = frozenset(parameter.name for parameter in function.parameters)
    with tolerating(function.module, function.span[0], f"`{function.name}`"):
        assert routine.node
        scope, body = _unambiguous(routine, body_of(routine.node) or routine.node)
        lowering = scope.unit.lowering(scope, function)
        lowering.body(routine, body)
        function.graph, function.variables = lowering.graph.finish(), frozenset(lowering.variables)


def _unambiguous(routine: Routine, body: Node) -> tuple[Scope, Node]:
    """Only now is it known which names are types."""
    scope = routine.scope

    def is_type(name: str) -> bool:
        if name in BASIC or any(formal.name == name for formal in routine.type.formals):
            return False
        found = scope.lookup(name)
        return isinstance(found[0], TypeName) if found else bool(_TYPE_LIKE.search(name))

    marked = with_types_marked(body.text or b"", is_type) if body.type == "compound_statement" else None
    definitions = parts(parse(_HEADING + marked, scope.unit.cplusplus)) if marked else []
    again = body_of(definitions[0]) if len(definitions) == 1 else None
    if again is None or (again.has_error and not body.has_error):
        return scope, body
    return Scope(scope, scope.unit, scope.shift + body.start_byte - len(_HEADING)), again
