"""Says what a name means: a variable, a member of a class around it, a type or a package."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import reduce

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.dialect import SLASH_COMMENTS, Dialect
from vulnagent.analysis.ir import Op
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.lowering import Lowering
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.java.outline import OUTER, Outline

_PRIMITIVES = {"int": "int", "long": "int", "short": "int", "float": "float", "double": "float", "boolean": "bool"}
_MEASURES = re.compile(r"\w+\.(length|size|lastIndexOf)\b")
_SAY_NOTHING = frozenset({"var", "Object", "void", "char", "byte"})


def dotted(node: Node) -> list[str]:
    """The words of a name such as `a.b.C`. Empty for any other expression."""
    if node.type in ("identifier", "type_identifier"):
        return [text(node)]
    if node.type == "generic_type":
        return dotted(parts(node)[0])
    if node.type in ("scoped_identifier", "scoped_type_identifier", "field_access"):
        inner = parts(node)
        before, last = dotted(inner[0]), dotted(inner[-1])
        return before + last if before and last else []
    return []


def type_arguments(node: Node) -> list[Node]:
    listed = child(node, "type_arguments")
    return parts(listed) if listed else []


class Names(Lowering):
    language = "java"
    dialect = Dialect(
        SLASH_COMMENTS,
        implicit_receiver=True,
        callbacks=True,
        overloads=True,
        static_types=True,
        declares_visibility=True,
        packages=True,
        annotations=True,
    )

    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        self.outline: Outline | None = None
        """The class that is being lowered."""
        self.classes: dict[str, Outline] = {}
        """Those at the top of the file, and those that stand in a body."""
        self.static_imports: dict[str, list[str]] = {}
        self.static_wildcards: list[list[str]] = []
        self.shared_names: set[str] = set()
        self.variable_types: dict[str, Node | None] = {}
        self._first_values: dict[str, str] = {}

    def enclosing(self) -> list[Outline]:
        return list(self.outline.enclosing()) if self.outline else []

    def stored_as(self, name: str) -> str:
        """A field and a method may share a name, which the IR does not allow."""
        return f"{name}%" if name in self.shared_names else name

    def declare(self, name: Node, declared: Node | None) -> ir.Local:
        variable = self.scope.declare(text(name), name.byte_range)
        self.variable_types[variable.name] = declared
        return variable

    def note_first_value(self, variable: ir.Local, value: Node | None) -> None:
        """Until it is assigned again, a variable that holds a length or a position stands for that code."""
        self._first_values.pop(variable.name, None)
        if value and value.type in ("method_invocation", "field_access") and _MEASURES.match(text(value)):
            self._first_values[variable.name] = text(value)

    def spelled_out(self, code: str) -> str:
        return self._first_values.get(self.scope.use(code, (0, 0)).name, code) if self.is_variable(code) else code

    def declared_type(self, node: Node) -> Node | None:
        """Of a variable, or of a field of a class around it."""
        if node.type == "field_access" and field(node, "object").type == "this":
            return self._type_of_field(text(field(node, "field")))
        return self.type_of_name(text(node)) if node.type == "identifier" else None

    def type_of_name(self, name: str) -> Node | None:
        if self.is_variable(name):
            return self.variable_types.get(self.scope.use(name, (0, 0)).name)
        return self._type_of_field(name)

    def _type_of_field(self, name: str) -> Node | None:
        return next((each.fields[name].type for each in self.enclosing() if name in each.fields), None)

    def annotation(self, node: Node | None) -> ir.Expr | None:
        """A declared type, unless it says nothing."""
        if node is None or (written := text(node)) in _SAY_NOTHING:
            return None
        span = node.byte_range
        if written in _PRIMITIVES:
            return building.builtin(span, _PRIMITIVES[written])
        if node.type in ("wildcard", "annotated_type"):
            return self.annotation(parts(node)[-1]) if parts(node) else None
        if node.type == "array_type":
            element = field(node, "element")
            if text(element) in ("byte", "char"):
                return None  # it holds a text, as often as not
            return ir.Item(span, building.builtin(span, "list"), self.annotation(element) or building.unknown(span))
        if not (words := dotted(node)):
            return None
        held = self.annotation(arguments[-1]) if (arguments := type_arguments(node)) else None
        return ir.Item(span, self.type_named(words, span), held) if held else self.type_named(words, span)

    def typed(self, value: ir.Expr, declared: Node | None) -> ir.Expr:
        annotation = None if isinstance(value, ir.Constant) else self.annotation(declared)
        return ir.Operation(value.span, Op.AS, (value, annotation)) if annotation else value

    def type_of(self, node: Node) -> ir.Expr:
        """The class itself, without its arguments."""
        words = dotted(node)
        return self.type_named(words, node.byte_range) if words else building.unknown(node.byte_range)

    def type_named(self, words: Sequence[str], span: Span) -> ir.Expr:
        first = 0 if self.class_named(words[0]) else next((n for n, w in enumerate(words) if w[:1].isupper()), -1)
        if package := ".".join(words[:first]):
            self.module.dependencies.add(package)
            found: ir.Expr = self.attribute(span, ir.Import(span, package), words[first])
        else:
            own = self.class_named(words[first])
            found = self.class_of(own, span) if own else self._of_the_file(words[first], span)
        inner = words[first + 1 :] if first >= 0 else ()
        return reduce(lambda outer, name: self.attribute(span, outer, name), inner, found)

    def class_named(self, name: str) -> Outline | None:
        return next((each.nested[name] for each in self.enclosing() if name in each.nested), self.classes.get(name))

    def class_of(self, outline: Outline, span: Span) -> ir.Expr:
        if outline.is_local and outline.function:
            return ir.Define(span, outline.function)
        if outline.parent:
            return self.attribute(span, self.class_of(outline.parent, span), outline.name)
        return self._of_the_file(outline.name, span)

    def _of_the_file(self, name: str, span: Span) -> ir.Expr:
        if name in self.static_imports:
            return self.attribute(span, self.type_named(self.static_imports[name], span), name)
        self.scope.mentions.add(name)
        return ir.Local(span, name)

    def object_of(self, wanted: Outline, span: Span) -> ir.Expr:
        """`Wanted.this` or, in static code, the class."""
        found: ir.Expr | None = None
        for outline in self.enclosing():
            if self.scope.holder(outline.receiver):
                found = self.scope.use(outline.receiver, span)
            if outline is wanted:
                break
            found = ir.Attribute(span, found, OUTER) if found and outline.is_inner else None
        return found or self.class_of(wanted, span)

    def value_named(self, name: str, span: Span, is_qualifier: bool = False) -> ir.Expr:
        """A qualifier, which stands before a dot, may also be a type."""
        if self.is_variable(name):
            return self.scope.use(name, span)
        for outline in self.enclosing():
            if (own := outline.fields.get(name)) is None:
                continue
            if own.is_static and self.scope.function is outline.function:
                return self.scope.use(self.stored_as(name), span)
            owner = self.class_of(outline, span) if own.is_static else self.object_of(outline, span)
            return self.attribute(span, owner, self.stored_as(name))
        is_type = is_qualifier and name[0].isupper()
        if name in self.static_imports or (is_type and not self._may_be_a_constant(name)):
            return self.type_named([name], span)
        owners = self._possible_owners(span)
        if not owners:
            return self._of_the_file(name, span)
        if not is_type:
            return self.attribute(span, self._first_with(name, owners), name)
        found = self._of_the_file(name, span)
        for owner in reversed(owners):
            found = ir.Choice(span, self._has(owner, name), self.attribute(span, owner, name), found)
        return found

    def method_named(self, name: str, span: Span) -> ir.Expr:
        for outline in self.enclosing():
            if name in outline.methods:
                owner = self.class_of(outline, span) if outline.methods[name] else self.object_of(outline, span)
                return self.attribute(span, owner, name)
        if name in self.static_imports:
            return self._of_the_file(name, span)
        owners = self._possible_owners(span) or [self.object_of(each, span) for each in self.enclosing()[:1]]
        return self.attribute(span, self._first_with(name, owners or [building.unknown(span)]), name)

    def is_declared(self, name: str) -> bool:
        is_field = any(name in outline.fields for outline in self.enclosing())
        return is_field or self.is_variable(name) or name in self.static_imports

    def is_variable(self, name: str) -> bool:
        holder = self.scope.holder(name)
        if holder is None or holder.function.kind is ir.Kind.MODULE:
            return False
        return holder.function.kind is not ir.Kind.CLASS or self.scope.use(name, (0, 0)).name != name

    def _may_be_a_constant(self, name: str) -> bool:
        return name.isupper() and name not in self.module.imports and not self.class_named(name)

    def _possible_owners(self, span: Span) -> list[ir.Expr]:
        """Of a member that this file does not declare."""
        inheriting = [self.object_of(outline, span) for outline in self.enclosing() if outline.inherits]
        return inheriting + [self.type_named(words, span) for words in self.static_wildcards]

    def _first_with(self, name: str, owners: Sequence[ir.Expr]) -> ir.Expr:
        """The first is also the last resort, since a library's class has members that we do not know."""
        found = owners[0]
        for owner in reversed(owners) if len(owners) > 1 else ():
            found = ir.Choice(owner.span, self._has(owner, name), owner, found)
        return found

    def _has(self, owner: ir.Expr, name: str) -> ir.Expr:
        return building.call(owner.span, building.builtin(owner.span, "<has>"), owner, ir.Constant(owner.span, name))
