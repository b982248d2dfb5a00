"""Classes, namespaces and templates, and the scopes that they open."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from tree_sitter import Node

from vulnagent.analysis.ir import Expr
from vulnagent.languages.c.datatypes import CType
from vulnagent.languages.c.scopes import TAG, FileScope, Scope, Unit
from vulnagent.languages.c.symbols import Entry, Routine, Symbol

CONSTRUCTOR = "%constructor"
DESTRUCTOR = "%destructor"
CONVERSION = "%conversion"
ASSIGNMENT = "operator="
THIS = "this"
STANDARD = "std::"


@dataclass(slots=True, eq=False)
class Braces(Expr):
    """A list in braces, until it is known what it initialises. It never reaches the IR."""

    values: Sequence[Expr]


@dataclass(slots=True, eq=False)
class Namespace(Symbol):
    prefix: str


@dataclass(slots=True, eq=False)
class Field(Symbol):
    name: str
    """Among the members of the whole object, where a base may have taken the plain name."""
    type: CType
    owner: Class
    default: Node | None = None


@dataclass(slots=True, eq=False)
class Template(Symbol):
    name: str
    node: Node
    """The class, function or alias inside the template."""
    parameters: list[Node]
    scope: Scope
    pattern: Node | None = None
    """A specialisation's arguments."""
    instances: dict[tuple[object, ...], Symbol | None] = field(default_factory=dict, repr=False)
    placeholders: list[Symbol] = field(default_factory=list, repr=False)
    is_function: bool = False


@dataclass(slots=True, eq=False)
class Class:
    name: str
    type: CType
    node: Node
    scope: Scope = field(init=False, repr=False)
    read_bases: Callable[[], list[CType]] | None = field(default=None, repr=False)
    entries: dict[str, list[Entry]] = field(default_factory=dict, repr=False)
    parts: list[tuple[Node, Entry | None]] = field(default_factory=list, repr=False)
    """The declarator of each field, or the specifier of an anonymous record, in order."""
    virtual_names: list[str] = field(default_factory=list, repr=False)
    derived: list[Class] = field(default_factory=list, repr=False)
    template: Template | None = None
    arguments: Sequence[Symbol] = ()
    private: set[int] = field(default_factory=set, repr=False)
    """The offsets of the declarations that are."""
    definitions: list[Callable[[], object]] = field(default_factory=list, repr=False)
    """Each has a member lowered, whether or not anything uses it."""
    is_closure: bool = False
    plain: dict[str, bool] = field(default_factory=dict, repr=False)
    implicit: dict[str, list[Routine]] = field(default_factory=dict, repr=False)
    _base_types: list[CType] = field(default_factory=list, repr=False)

    def join_bases(self) -> None:
        """A virtual call must know every class that derives."""
        if self.read_bases:
            read, self.read_bases = self.read_bases, None
            found = read()
            self._base_types = [each for each in found if not (each.definition and each.definition.is_a(self))]
            for base in self.bases:
                base.derived.append(self)

    @property
    def base_types(self) -> list[CType]:
        self.join_bases()
        return self._base_types

    @property
    def bases(self) -> list[Class]:
        return [base.definition for base in self.base_types if base.definition]

    def lineage(self) -> Iterator[Class]:
        yield self
        for base in self.bases:
            yield from base.lineage()

    def is_a(self, other: Class | None) -> bool:
        return any(each is other for each in self.lineage())

    @property
    def is_polymorphic(self) -> bool:
        return any(each.virtual_names for each in self.lineage())

    @property
    def fields(self) -> list[Field]:
        return [entry.symbol for _, entry in self.parts if entry and isinstance(entry.symbol, Field)]

    def declared(self, name: str) -> list[Symbol]:
        entries = self.entries.get(name) or self.entries.get(TAG + name, [])
        found = [symbol for entry in entries if (symbol := entry.symbol)]
        return [each for symbol in found for each in (symbol.symbols if isinstance(symbol, Used) else [symbol])]

    def routines(self, name: str) -> list[Routine]:
        return [symbol for symbol in self.declared(name) if isinstance(symbol, Routine)]

    def member(self, name: str) -> list[Symbol]:
        return next((found for each in self.lineage() if (found := each.declared(name))), [])


@dataclass(slots=True, eq=False)
class Used(Symbol):
    """What a `using` declaration brings in."""

    symbols: Sequence[Symbol]


class ClassScope(Scope):
    def __init__(self, parent: Scope, owner: Class) -> None:
        super().__init__(parent, parent.unit, parent.shift)
        self.owner = owner

    def own(self, name: str) -> Sequence[Symbol]:
        return self.owner.member(name)

    def bind(self, name: str, symbol: Symbol) -> None:
        """The class's index has these names already."""


class NamespaceScope(FileScope):
    def own(self, name: str) -> Sequence[Symbol]:
        found = in_namespace(self.unit, self.prefix, name)
        if not found and self.parent is None:
            # A fragment may have lost its `using namespace std`.
            library = in_namespace(self.unit, STANDARD, name)
            return [each for each in library if not isinstance(each, Routine) and not is_function_template(each)]
        return found


def is_function_template(symbol: Symbol) -> bool:
    return isinstance(symbol, Template) and symbol.is_function


def in_namespace(unit: Unit, prefix: str, name: str) -> list[Symbol]:
    tree, found = unit.tree, list[Symbol]()
    for each in unit.opened.get(prefix) or _opened(unit, prefix):
        if f"{each}{name}::" in tree.namespaces:
            found.append(Namespace(f"{each}{name}::"))
        for symbol in [*tree.symbols(unit, each + name), *tree.symbols(unit, each + TAG + name)]:
            found += symbol.symbols if isinstance(symbol, Used) else [symbol]
    return found


def _opened(unit: Unit, prefix: str) -> list[str]:
    """The namespace, and those that its `using` directives name."""
    opened = unit.opened[prefix] = [prefix]
    for each in opened:
        directives = unit.tree.directives.get(each, {})
        for name in (name for path in (unit.path, *unit.includes) for name in directives.get(path, ())):
            target = namespace_named(unit, each, name, opened)
            if target and target not in opened:
                opened.append(target)
    return opened


def namespace_named(unit: Unit, prefix: str, name: str, opened: Sequence[str] = ()) -> str | None:
    outer = prefix.split("::")[:-1]
    starts = ["".join(f"{part}::" for part in outer[:count]) for count in range(len(outer), -1, -1)]
    candidates = (f"{start}{name.removeprefix('::')}::" for start in (*starts, *opened))
    return next((candidate for candidate in candidates if candidate in unit.tree.namespaces), None)


def seen_from(inner: Scope, site: Scope) -> Scope:
    """The names of `inner` and of all around it, for text that stands at `site`."""
    scope = site
    for each in reversed(list(inner.chain())):
        if isinstance(each, ClassScope):
            scope = ClassScope(scope, each.owner)
        elif not isinstance(each, FileScope):
            scope = scope.child()
            scope.names = each.names
        elif each.prefix:
            scope = NamespaceScope(scope, site.unit, site.shift, each.prefix)
    return scope


def class_around(scope: Scope) -> Class | None:
    """The innermost that is not a lambda's."""
    owners = (each.owner for each in scope.chain() if isinstance(each, ClassScope))
    return next((owner for owner in owners if not owner.is_closure), None)
