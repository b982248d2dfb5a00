"""Instantiates a template by reading it again with its parameters bound."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from vulnagent.analysis.types import Sort
from vulnagent.languages.c.datatypes import LONG, UNKNOWN, CType, decayed, pointer_to
from vulnagent.languages.c.scopes import Scope
from vulnagent.languages.c.symbols import Enumerator, Routine, Symbol, TypeName
from vulnagent.languages.c.syntax import RECORDS, child_of_type, declared_name, field, parts, text
from vulnagent.languages.cpp.model import Template

MAX_INSTANCES = 400
"""Of one template. Past it, or past the longest name, the one with unknown types serves."""
MAX_NAME_LENGTH = 300

Bindings = dict[Symbol, Symbol]


class InstanceScope(Scope):
    def __init__(self, template: Template, arguments: Sequence[Symbol]) -> None:
        super().__init__(template.scope, template.scope.unit, template.scope.shift)
        self.template = template
        self.arguments = list(arguments[: len(template.parameters)])
        for index, parameter in enumerate(template.parameters):
            if index == len(self.arguments):
                default = _default(parameter)
                self.arguments.append(argument(self, default) if default else placeholders(template)[index])
            self.bind(_name(parameter), self.arguments[index])


def _default(parameter: Node) -> Node | None:
    return parameter.child_by_field_name("default_type") or parameter.child_by_field_name("default_value")


def _name(parameter: Node) -> str:
    if "type_parameter" in parameter.type:
        return text(parameter.child_by_field_name("name") or child_of_type(parameter, "type_identifier"))
    return text(declared_name(parameter.child_by_field_name("declarator")))


def argument(scope: Scope, node: Node) -> Symbol:
    reader = scope.reader()
    if node.type == "type_descriptor" and not node.child_by_field_name("declarator"):
        node = field(node, "type")
    if node.type in ("type_identifier", "identifier", "qualified_identifier"):
        found = reader.meanings(node)
        if found and isinstance(found[0], Enumerator | TypeName):
            return found[0]
        if not found or not reader.is_value(found[0]):
            return TypeName(reader.specifier(node))
    elif not node.type.endswith(("expression", "literal")) and node.type not in ("true", "false"):
        return TypeName(reader.specifier(node))
    return Enumerator(reader.constant(node), LONG)


def placeholders(template: Template) -> list[Symbol]:
    if not template.placeholders:
        template.placeholders = [
            TypeName(CType(Sort.UNKNOWN, _name(each) or "?")) if "type_param" in each.type else Enumerator(None, LONG)
            for each in template.parameters
        ]
    return template.placeholders


def spelled(symbol: Symbol) -> str:
    if isinstance(symbol, TypeName):
        return symbol.type.name
    return str(symbol.value) if isinstance(symbol, Enumerator) and symbol.value is not None else "?"


def _identity(symbol: Symbol) -> object:
    if not isinstance(symbol, TypeName):
        return symbol if spelled(symbol) == "?" else spelled(symbol)
    core = symbol.type
    while core.target:
        core = core.inner
    return symbol.type.name, core


def generic(template: Template) -> Symbol | None:
    return instance(template, placeholders(template))


def instance(template: Template, arguments: Sequence[Symbol], stated: Sequence[Symbol] = ()) -> Symbol | None:
    """`stated` are the arguments as a use of a specialisation writes them."""
    if arguments is not template.placeholders and (
        len(template.instances) > MAX_INSTANCES or sum(len(spelled(each)) for each in arguments) > MAX_NAME_LENGTH
    ):
        known = template.instances.get(tuple(map(_identity, arguments)))
        return known or generic(template)
    scope = InstanceScope(template, arguments)
    key = tuple(map(_identity, scope.arguments))
    if key not in template.instances:
        template.instances[key] = None
        scope.arguments = list(stated) or scope.arguments
        reader, node = scope.reader(), template.node
        if node.type in RECORDS:
            template.instances[key] = TypeName(reader.tagged(node))
        elif template.is_function:
            template.instances[key] = reader.routine(node, field(node, "declarator"))
        else:
            template.instances[key] = TypeName(reader.base_type(node))
    return template.instances[key]


def class_instance(rivals: Sequence[Template], arguments: Sequence[Symbol]) -> Symbol | None:
    primary = next((template for template in rivals if not template.pattern), None)
    if primary and len(rivals) > 1:
        arguments = InstanceScope(primary, arguments).arguments
    for template in rivals:
        if template.pattern:
            scope, bindings = InstanceScope(template, placeholders(template)), Bindings()
            patterns = [argument(scope, each) for each in parts(template.pattern)]
            if all(_match(template, each, given, bindings) for each, given in zip(patterns, arguments, strict=False)):
                return instance(template, [bindings.get(each, each) for each in placeholders(template)], arguments)
    return instance(primary, arguments) if primary else None


def deduced(template: Template, stated: Sequence[Symbol], types: Sequence[tuple[CType, bool]]) -> Routine | None:
    """The instance for a call. Each argument's type comes with whether it is an lvalue."""
    pattern = generic(template)
    if not isinstance(pattern, Routine):
        return None
    bindings = dict(zip(placeholders(template), stated, strict=False))
    for formal, (type, is_lvalue) in zip(pattern.type.formals, types, strict=False):
        wanted = formal.type.referent
        if not formal.type.reference:
            type = decayed(type)
        elif formal.type.reference == "&&" and is_lvalue and _placeholder(template, wanted):
            type = pointer_to(type, "&")
        if not _unify(template, wanted, type, bindings) and _is_dependent(template, wanted):
            return None
        length = re.search(r"\[\s*(\w+)\s*\]", text(formal.node)) if type.sort is Sort.ARRAY else None
        for parameter, placeholder in zip(template.parameters, placeholders(template), strict=True):
            if length and _name(parameter) == length[1]:
                bindings.setdefault(placeholder, Enumerator(type.length, LONG))
    arguments = [bindings.get(each) for each in placeholders(template)]
    while arguments and arguments[-1] is None:
        arguments.pop()
    found = instance(template, [each or TypeName(UNKNOWN) for each in arguments])
    return found if isinstance(found, Routine) else None


def _placeholder(template: Template, type: CType) -> Symbol | None:
    return next((each for each in placeholders(template) if isinstance(each, TypeName) and each.type is type), None)


def _is_dependent(template: Template, type: CType) -> bool:
    inner = [each.type for each in type.definition.arguments if isinstance(each, TypeName)] if type.definition else []
    inner += [type.inner] if type.target else []
    return bool(_placeholder(template, type)) or any(_is_dependent(template, each) for each in inner)


def _match(template: Template, pattern: Symbol, given: Symbol, bindings: Bindings) -> bool:
    if isinstance(pattern, TypeName) and isinstance(given, TypeName):
        is_alike = _placeholder(template, pattern.type) or pattern.type.sort is given.type.sort
        return bool(is_alike) and _unify(template, pattern.type, given.type, bindings)
    if pattern in placeholders(template):
        bindings.setdefault(pattern, given)
        return True
    return spelled(pattern) == spelled(given)


def _unify(template: Template, pattern: CType, given: CType, bindings: Bindings) -> bool:
    if placeholder := _placeholder(template, pattern):
        bindings.setdefault(placeholder, TypeName(given))
        return True
    if pattern.target and given.target:
        return _unify(template, pattern.inner, given.inner, bindings)
    if (wanted := pattern.definition) and wanted.template and given.definition:
        for each in given.definition.lineage():
            if each.template and each.template.name == wanted.template.name:
                pairs = zip(wanted.arguments, each.arguments, strict=False)
                return all(_match(template, first, second, bindings) for first, second in pairs)
    return pattern.name == given.name or (given.sort is Sort.UNKNOWN and template.is_function and not given.name[1:])
