"""Finds what a name means, with its qualifiers and template arguments."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from vulnagent.languages.c.datatypes import UNKNOWN
from vulnagent.languages.c.scopes import Scope
from vulnagent.languages.c.symbols import Symbol, TypeName
from vulnagent.languages.cpp import templates
from vulnagent.languages.cpp.model import STANDARD, Namespace, Template, in_namespace
from vulnagent.languages.cpp.spelling import simple_name, split, template_arguments


def resolve(scope: Scope, node: Node, name: str = "") -> Sequence[Symbol]:
    """A class template comes back instantiated; a function template waits for the call's arguments."""
    path, last = split(node)
    holder = holder_of(scope, path) if path else None
    return _step(scope, holder, last, name or simple_name(last))


def holder_of(scope: Scope, path: Sequence[Node | None]) -> Symbol:
    """The namespace or the type that the qualifiers name."""
    holder: Symbol | None = None
    for part in path:
        if part is None:
            holder = Namespace("")
        elif part.type == "decltype":
            holder = TypeName(scope.reader().specifier(part))
        else:
            found = _step(scope, holder, part, simple_name(part), only_holders=True)
            holder = next((each for each in found if isinstance(each, Namespace | TypeName)), TypeName(UNKNOWN))
    return holder or Namespace("")


def _step(scope: Scope, holder: Symbol | None, node: Node, name: str, only_holders: bool = False) -> Sequence[Symbol]:
    if only_holders and holder is None:  # a value never hides what stands before `::`
        levels = ([each for each in outer.own(name) if _may_hold(each)] for outer in scope.chain())
        found: Sequence[Symbol] = next(filter(None, levels), [])
    else:
        found = _inside(scope, holder, name)
    arguments = template_arguments(node)
    if arguments is None or not found:
        return found
    first = found[0]
    if isinstance(first, TypeName) and (owner := first.type.definition) and owner.template:
        around = owner.template.scope  # inside a template, its name also means the instance
        found = around.lookup(name)
    rivals = [each for each in found if isinstance(each, Template) and not each.is_function]
    if not rivals:
        return found
    instance = templates.class_instance(rivals, read_arguments(scope, arguments))
    return [instance] if instance else []


def _may_hold(symbol: Symbol) -> bool:
    return not symbol.is_function if isinstance(symbol, Template) else isinstance(symbol, Namespace | TypeName)


def _inside(scope: Scope, holder: Symbol | None, name: str) -> Sequence[Symbol]:
    if isinstance(holder, Namespace):
        found = in_namespace(scope.unit, holder.prefix, name)
        # The C library is in `std` too.
        return found or (scope.unit.tree.library_symbols(name) if holder.prefix == STANDARD else ())
    if isinstance(holder, TypeName):
        type = holder.type
        if type.definition:
            return type.definition.member(name) or ([holder] if name == type.definition.name else [])
        return [type.enumerators[name]] if name in type.enumerators else []
    return scope.lookup(name)


def read_arguments(scope: Scope, node: Node | None) -> list[Symbol]:
    return [templates.argument(scope, each) for each in (node.named_children if node else ()) if not each.is_extra]
