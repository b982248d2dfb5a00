"""Reads the declarations of functions, and joins a member's to a definition that stands outside its class."""

from __future__ import annotations

from collections.abc import Callable

from tree_sitter import Node

from vulnagent.languages.c import functions
from vulnagent.languages.c.datatypes import VOID, CType, function_of
from vulnagent.languages.c.indexing import static_of
from vulnagent.languages.c.scopes import TAG, Scope
from vulnagent.languages.c.symbols import Entry, Routine, Static, Symbol, TypeName
from vulnagent.languages.c.syntax import child_of_type, declared_name, field, function_declarator, qualifiers, text
from vulnagent.languages.cpp import templates
from vulnagent.languages.cpp.model import (
    CONSTRUCTOR,
    CONVERSION,
    DESTRUCTOR,
    Class,
    Namespace,
    NamespaceScope,
    Template,
    seen_from,
)
from vulnagent.languages.cpp.names import holder_of
from vulnagent.languages.cpp.spelling import simple_name, split, without_arguments

Later = list[Callable[[], object]]


def routine_of(scope: Scope, node: Node, declarator: Node, owner: Class | None = None) -> Routine:
    routine = functions.routine_of(scope, node, declarator)
    name, signature = declared_name(declarator), function_declarator(declarator)
    words = set(routine.words) - {"const"} | (qualifiers(signature) if signature else set())
    routine.name, routine.owner = simple_name(name) if name else "", owner
    if name and signature and routine.name == CONVERSION:
        cast = split(name)[1]
        routine.type = scope.reader().declared(cast, cast.child_by_field_name("declarator")).type
    elif owner and not node.child_by_field_name("type"):
        routine.name = DESTRUCTOR if routine.name == DESTRUCTOR else CONSTRUCTOR
        routine.type = function_of(VOID, routine.type.formals, routine.type.variadic)
    if owner and "static" not in words:
        words.add("method")
    if child_of_type(node, "default_method_clause"):
        words.add("implicit")
        routine.has_body = True
    if child_of_type(node, "delete_method_clause"):
        words.add("deleted")
    if owner and node.start_byte in owner.private and scope is owner.scope:
        words.add("private")
    routine.words = frozenset(words)
    return routine


def title(routine: Routine, prefix: str = "") -> str:
    """Its name as a report should spell it."""
    owner = routine.owner
    if owner is None or owner.is_closure:
        return prefix + routine.name
    names = {CONSTRUCTOR: owner.name, DESTRUCTOR: f"~{owner.name}", CONVERSION: f"operator {routine.type.inner.name}"}
    return f"{owner.name}::{names.get(routine.name, routine.name)}"


def signature_of(routine: Routine) -> tuple[str, ...]:
    return tuple(formal.type.name for formal in routine.type.formals)


def best_match(routine: Routine, rivals: list[Routine]) -> Routine | None:
    """Types are not told apart by `const`, so the parameters' spelling settles a tie."""

    def likeness(other: Routine) -> tuple[int, bool, int]:
        pairs = list(zip(routine.type.formals, other.type.formals, strict=True))
        return (
            sum(mine.type.name == theirs.type.name for mine, theirs in pairs),
            ("const" in routine.words) == ("const" in other.words) and routine.type.inner.name == other.type.inner.name,
            sum(("const" in text(mine.node)) == ("const" in text(theirs.node)) for mine, theirs in pairs),
        )

    fitting = [other for other in rivals if len(other.type.formals) == len(routine.type.formals)]
    return max(fitting, key=likeness, default=None)


def define(symbol: Symbol | None) -> None:
    """Has a function, or all the functions of a class, lowered."""
    if isinstance(symbol, Routine) and symbol.has_body and "implicit" not in symbol.words:
        functions.function_for(symbol)
    elif isinstance(symbol, TypeName):
        define_class(symbol.type)


def define_class(type: CType) -> None:
    if (owner := type.definition) and not owner.scope.unit.module.is_model:
        owner.join_bases()
        while owner.definitions:
            owner.definitions.pop(0)()


def _scope_of(site: Scope, holder: Symbol) -> tuple[Scope, Class | None]:
    if isinstance(holder, Namespace):
        scope = site
        names = holder.prefix.split("::")[:-1]
        for count in range(len(names)):
            scope = NamespaceScope(scope, site.unit, site.shift, "::".join(names[: count + 1]) + "::")
        return scope, None
    owner = holder.type.definition if isinstance(holder, TypeName) else None
    return seen_from(owner.scope, site) if owner else site, owner


def attach_function(site: Scope, node: Node, name: Node, later: Later) -> None:
    holder = holder_of(site, split(name)[0])
    scope, owner = _scope_of(site, holder)
    routine = routine_of(scope, node, field(node, "declarator"), owner)
    if isinstance(holder, Namespace):
        site.unit.tree.declare(site.unit, holder.prefix + routine.name, Entry(site.unit, lambda: routine, defines=True))
    elif owner is None:  # the class is not in the tree
        routine.name, routine.words = without_arguments(text(name)), routine.words | {"method"}
    elif declared := best_match(routine, owner.routines(routine.name)):
        routine.words = declared.words - {"implicit"} | routine.words & {"implicit"}
        if declared.definition is None and not declared.has_body:
            declared.definition = routine
    else:
        owner.entries.setdefault(routine.name, []).append(Entry(site.unit, lambda: routine))
    later.append(lambda: define(routine))


def attach_class(site: Scope, node: Node, name: Node, later: Later) -> None:
    holder = holder_of(site, split(name)[0])
    scope, owner = _scope_of(site, holder)
    entry = Entry(site.unit, lambda: TypeName(scope.reader().tagged(node)))
    if owner:
        owner.entries.setdefault(TAG + simple_name(name), []).append(entry)
    else:
        site.unit.tree.declare(site.unit, scope.prefix + TAG + simple_name(name), entry)
    later.append(lambda: define(entry.symbol))


def attach_variable(site: Scope, node: Node, declarator: Node, name: Node) -> None:
    scope, owner = _scope_of(site, holder_of(site, split(name)[0]))
    declared = next(iter(owner.declared(simple_name(name))), None) if owner else None
    if not isinstance(declared, Static):
        symbol = static_of(scope, node, declarator, simple_name(name))
        site.unit.tree.declare(
            site.unit, scope.prefix + simple_name(name), Entry(site.unit, lambda: symbol, defines=True)
        )
    elif declared.variable.module is None:
        variable, reader = declared.variable, scope.reader()
        variable.module, variable.span = site.unit.module, scope.span(name)
        site.unit.module.globals.append(variable)
        site.unit.tree.later.append(
            (site.unit.module, lambda: reader.initialise_static(variable, reader.declared(node, declarator)))
        )


def outside_definition(declared: Routine) -> Routine | None:
    """Of a member of a class template, for the instance that declares it."""
    owner = declared.owner
    if owner is None or declared.definition:
        return declared.definition
    bound = next((each for each in owner.scope.chain() if isinstance(each, templates.InstanceScope)), None)
    rivals = []
    for template in declared.scope.unit.tree.outside.get((owner.name, declared.name), ()) if bound else ():
        assert bound
        scope = seen_from(owner.scope, template.scope).child()
        scope.names = templates.InstanceScope(template, bound.arguments).names
        rivals.append(routine_of(scope, template.node, field(template.node, "declarator"), owner))
    if found := best_match(declared, [each for each in rivals if each.has_body]):
        found.words, declared.definition = declared.words, found
    return found


def define_outside_template(template: Template, name: Node) -> None:
    """Once, with unknown types."""
    scope = templates.InstanceScope(template, templates.placeholders(template))
    holder = holder_of(scope, split(name)[0])
    inner, owner = _scope_of(scope, holder)
    define(routine_of(inner, template.node, field(template.node, "declarator"), owner))
