"""Lowers a file: its imports, its classes and their members."""

from __future__ import annotations

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import child, field, parts
from vulnagent.languages.java.construction import Construction
from vulnagent.languages.java.linker import OWN_FOLDER
from vulnagent.languages.java.names import dotted
from vulnagent.languages.java.outline import OUTER, TYPES, Field, Modifiers, Outline, name_of

Members = dict[str, list[tuple[ir.Expr, Modifiers]]]
"""The definitions under each name."""


class Classes(Construction):
    def file(self, root: Node) -> None:
        found = list(_declarations(root))
        package = next((dotted(parts(each)[-1]) for each in found if each.type == "package_declaration"), [])
        self._import_all("java.lang")
        for node in (each for each in found if each.type == "import_declaration"):
            self._import(node)
        self._import_all(".".join(package) or OWN_FOLDER)
        outlines = [Outline(name_of(each), each, None) for each in found if each.type in TYPES]
        if any(each.type == "method_declaration" for each in found):  # Java 25 needs no class around them
            outlines = [Outline("<class>", root, None)]
        self.classes = {outline.name: outline for outline in outlines}
        members: Members = {each.name: [(self.define_class(each), each.modifiers)] for each in outlines}
        self._bind(members)
        self._annotate(members)

    def _import(self, node: Node) -> None:
        if words := dotted(parts(node)[0]) if parts(node) else []:
            self.import_named(words, node.byte_range, bool(child(node, "asterisk")), bool(child(node, "static")))

    def import_named(self, words: list[str], span: Span, is_wildcard: bool, is_static: bool = False) -> None:
        if is_wildcard and (is_static or any(word[:1].isupper() for word in words)):
            self.static_wildcards.append(words)
        elif is_wildcard:
            self._import_all(".".join(words))
        elif is_static and len(words) > 1:
            self.static_imports[words[-1]] = words[:-1]
        elif len(words) > 1:
            self.module.imports[words[-1]] = self.type_named(words, span)

    def _import_all(self, package: str) -> None:
        self.module.dependencies.add(package)
        self.module.wildcards.append(ir.Import((0, 0), package))

    def _on_class_declaration(self, node: Node) -> None:
        """One that stands in a body."""
        self.classes[name_of(node)] = outline = Outline(name_of(node), node, self.outline, is_local=True)
        self.emit(self.define_class(outline))

    _on_record_declaration = _on_enum_declaration = _on_interface_declaration = _on_class_declaration

    def define_class(self, outline: Outline) -> ir.Expr:
        span, outer = outline.node.byte_range, self.outline
        self.shared_names |= outline.shared_names()
        bases = [self.type_of(each) for each in outline.supertypes]
        if outline.node.type == "enum_declaration":
            bases.append(self.type_named(["java", "lang", "Enum"], span))
        elif outline.node.type == "enum_constant" and outer:
            bases.append(self.class_of(outer, span))
        with self.defining(span, outline.name, Kind.CLASS) as function:
            outline.function, function.bases, self.outline = function, tuple(bases), outline
            try:
                self._class_body(outline, function)
            finally:
                self.outline = outer
        return ir.Define(span, function)

    def _class_body(self, outline: Outline, function: ir.Function) -> None:
        """Static initialisers may call any method, and an annotation may name any constant. Hence the order."""
        span = function.span
        for own in outline.fields.values():
            if own.is_static:
                self.scope.declare(self.stored_as(own.name), span)
            if not self._is_fixed(own) and not child(own.declarator, "dimensions"):
                declared = self.marked(self.annotation(own.type), [*filter(None, [own.modifiers.named("Pattern")])])
                function.declared[self.stored_as(own.name)] = declared or building.unknown(span)
        if outline.is_inner and outline.parent:
            function.declared[OUTER] = self.class_of(outline.parent, span)
        members: Members = defaultdict(list)
        for nested in outline.nested.values():
            members[nested.name].append((self.define_class(nested), nested.modifiers))
        for node in outline.of_kind("method_declaration"):
            if name_of(node) == "toString" and not node.child_by_field_name("body"):
                continue  # every object has it already
            with self.tolerating(node):
                members[name_of(node)].append((self.define_method(node), Modifiers.of(node)))
        for name, definition in (*self.generated(outline), *self.constructors(outline)):
            members[name].append((definition, Modifiers()))
        self._bind(members)
        statics = [own for own in outline.fields.values() if own.is_static]
        for part in self.in_order(statics, outline.of_kind("static_initializer")):
            with self.tolerating(part.declarator if isinstance(part, Field) else part):
                self._initialise(outline, part) if isinstance(part, Field) else self.statements(part)
        self._annotate(members)

    def _is_fixed(self, own: Field) -> bool:
        """Its first value is its only one."""
        assert self.outline
        is_final = "final" in own.modifiers.words or self.outline.is_interface
        return own.type is None or (own.is_static and is_final and own.value is not None)

    def _initialise(self, outline: Outline, own: Field) -> None:
        span, name = own.declarator.byte_range, self.stored_as(own.name)
        if own.declarator.type == "enum_constant":
            value: ir.Expr | None = self.construct(own.declarator, self.class_of(outline, span))
        else:
            value = self.first_value(own)
        if own.value and own.value.type == "object_creation_expression":
            self.scope.stores.add(name)  # methods change what it holds
        self.emit(ir.Assign(span, self.scope.use(name, span), value or building.unknown(span)))

    def _bind(self, members: Members) -> None:
        for name, definitions in members.items():
            self._assign(name, [definition for definition, _ in definitions])

    def _annotate(self, members: Members) -> None:
        for name, definitions in members.items():
            if any(modifiers.annotations for _, modifiers in definitions):
                with self.tolerating(*(each for _, modifiers in definitions for each in modifiers.annotations)):
                    marked = [building.decorated(d, list(map(self.marker, m.annotations))) for d, m in definitions]
                    self._assign(name, marked)

    def _assign(self, name: str, definitions: list[ir.Expr]) -> None:
        span = definitions[0].span
        self.emit(ir.Assign(span, self.scope.declare(name, span), building.either(span, definitions)))

    def define_method(self, node: Node) -> ir.Expr:
        assert self.outline
        span, modifiers, body = node.byte_range, Modifiers.of(node), node.child_by_field_name("body")
        with self.method(span, name_of(node), is_static="static" in modifiers.words) as function:
            function.private = not self.is_exported(modifiers)
            self.parameters(field(node, "parameters"))
            returned = field(node, "type")
            function.returns = self.annotation(returned)
            if modifiers.annotations or returned.type == "integral_type":
                self.returned_as[function] = returned  # a framework tells a page from data by its type
            if function.name == "main" and function.kind is Kind.FUNCTION and function.parameters:
                self._take_command_line(function.parameters[0])
            if modifiers.annotations and body:
                self._take_caller(field(node, "parameters"))
            if body is None:
                function.abstract = not self.generated_body(node)
            elif "synchronized" in modifiers.words:
                self.locked(field(node, "name").byte_range, body)
            else:
                self.statements(body)
        return ir.Define(span, function)

    def _take_command_line(self, parameter: ir.Parameter) -> None:
        span = parameter.span
        given = building.call(span, self.attribute(span, ir.Import(span, "builtins"), "<arguments>"))
        self.emit(ir.Assign(span, self.scope.rebind(parameter.name, span), given))

    def _take_caller(self, parameters: Node) -> None:
        for node in parts(parameters):
            if marker := Modifiers.of(node).named("AuthenticationPrincipal"):
                caller = self.typed(self.marker(marker), node.child_by_field_name("type"))
                self.emit(ir.Assign(node.byte_range, self.scope.rebind(name_of(node), node.byte_range), caller))

    @abstractmethod
    def generated(self, outline: Outline) -> Iterator[tuple[str, ir.Expr]]:
        """The members that the compiler or a framework adds."""

    @abstractmethod
    def generated_body(self, method: Node) -> bool:
        """Writes the body that a framework gives an abstract method, and says whether there is one."""


def _declarations(node: Node) -> Iterator[Node]:
    for each in parts(node):
        yield from _declarations(each) if each.type == "ERROR" else [each]
