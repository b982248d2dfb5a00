"""What a class declares. It is read before any body, since a body may use what is declared after it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from tree_sitter import Node

from vulnagent.analysis.ir import Function
from vulnagent.languages.common.syntax import child, parts, text

CONSTRUCTOR = "<init>"
OUTER = "%outer"
"""The field in which an inner class's object keeps the one that made it."""

TYPES = frozenset(f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type"))
_FIELDS = ("field_declaration", "constant_declaration")
_ONLY_FOR_THE_COMPILER = frozenset({
    "Override", "SuppressWarnings", "Deprecated", "FunctionalInterface", "SafeVarargs", "Nullable", "NonNull",
    "Nonnull", "NotNull", "CheckForNull", "SuppressFBWarnings",
})  # fmt: skip


@dataclass(frozen=True, slots=True)
class Modifiers:
    words: frozenset[str] = frozenset()
    annotations: tuple[Node, ...] = ()

    @classmethod
    def of(cls, declaration: Node) -> Modifiers:
        listed = child(declaration, "modifiers")
        if listed is None:
            return _NONE
        annotations = tuple(each for each in parts(listed) if annotation_name(each) not in _ONLY_FOR_THE_COMPILER)
        return cls(frozenset(each.type for each in listed.children), annotations)

    def named(self, *names: str) -> Node | None:
        return next((each for each in self.annotations if annotation_name(each) in names), None)


_NONE = Modifiers()


def annotation_name(annotation: Node) -> str:
    return name_of(annotation).rpartition(".")[2]


def name_of(declaration: Node) -> str:
    name = declaration.child_by_field_name("name")
    return text(name) if name else ""


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    declarator: Node
    type: Node | None
    modifiers: Modifiers
    is_static: bool
    """It is kept on the class, as is a constant that every object has."""

    @property
    def value(self) -> Node | None:
        return self.declarator.child_by_field_name("value")


@dataclass(eq=False)
class Outline:
    name: str
    node: Node
    parent: Outline | None
    is_local: bool = False
    """It stands inside a body, whose variables it can capture."""
    function: Function | None = None
    fields: dict[str, Field] = field(default_factory=dict)
    methods: dict[str, bool] = field(default_factory=dict)
    """Whether all of that name are static."""
    nested: dict[str, Outline] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for component in self.components:
            self._add_field(component, component, is_static=False)
            self.methods[name_of(component)] = False
        for member in self.members:
            if member.type in TYPES:
                self.nested[name_of(member)] = Outline(name_of(member), member, self)
            elif member.type == "method_declaration":
                is_static = "static" in Modifiers.of(member).words
                self.methods[name_of(member)] = is_static and self.methods.get(name_of(member), True)
            elif member.type == "enum_constant":
                self._add_field(member, member, is_static=True)
            elif member.type in _FIELDS:
                for declarator in member.children_by_field_name("declarator"):
                    self._add_field(member, declarator, is_static=self.is_interface)

    def _add_field(self, declaration: Node, declarator: Node, is_static: bool) -> None:
        modifiers, value = Modifiers.of(declaration), declarator.child_by_field_name("value")
        is_constant = "final" in modifiers.words and value is not None and value.type.endswith("_literal")
        is_static = is_static or is_constant or "static" in modifiers.words
        name = name_of(declarator)
        self.fields[name] = Field(name, declarator, declaration.child_by_field_name("type"), modifiers, is_static)

    @cached_property
    def members(self) -> list[Node]:
        body = self.node.child_by_field_name("body") or child(self.node, "class_body")
        body = self.node if self.node.type == "program" else body
        return list(_members(body)) if body else []

    @cached_property
    def modifiers(self) -> Modifiers:
        return Modifiers.of(self.node)

    @cached_property
    def components(self) -> list[Node]:
        """A record's."""
        listed = self.node.child_by_field_name("parameters")
        return [each for each in parts(listed) if name_of(each)] if listed else []

    @cached_property
    def superclass(self) -> Node | None:
        """For a class with no name, also its interface."""
        extended = self.node.child_by_field_name("superclass")
        return parts(extended)[-1] if extended else self.node.child_by_field_name("type")

    @cached_property
    def supertypes(self) -> list[Node]:
        interfaces = child(self.node, "super_interfaces", "extends_interfaces")
        return [*filter(None, [self.superclass]), *(parts(parts(interfaces)[0]) if interfaces else ())]

    @cached_property
    def receiver(self) -> str:
        """What `this` is called. A class inside a method can also reach that method's."""
        return f"this%{sum(1 for _ in self.enclosing())}" if self.parent else "this"

    @property
    def is_interface(self) -> bool:
        return self.node.type in ("interface_declaration", "annotation_type_declaration")

    @property
    def is_inner(self) -> bool:
        """Each of its objects belongs to one of the class around it."""
        is_member = self.parent is not None and not self.parent.is_interface and not self.is_local
        return is_member and self.node.type == "class_declaration" and "static" not in self.modifiers.words

    @property
    def inherits(self) -> bool:
        return bool(self.supertypes) or self.node.type.startswith("enum")

    def of_kind(self, *kinds: str) -> list[Node]:
        return [member for member in self.members if member.type in kinds]

    def enclosing(self) -> Iterator[Outline]:
        """Itself first."""
        outline: Outline | None = self
        while outline:
            yield outline
            outline = outline.parent

    def shared_names(self) -> set[str]:
        """Those that name both a field and a method, here or in a class inside."""
        return (self.fields.keys() & self.methods).union(*(each.shared_names() for each in self.nested.values()))


def _members(body: Node) -> Iterator[Node]:
    for member in parts(body):
        if member.type in ("enum_body_declarations", "ERROR"):
            yield from _members(member)
        else:
            yield member
