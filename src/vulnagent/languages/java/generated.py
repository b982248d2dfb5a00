"""The code that is not in the source: what the compiler, Lombok, Spring Data and MyBatis write."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.java.classes import Classes
from vulnagent.languages.java.names import dotted, type_arguments
from vulnagent.languages.java.outline import Field, Modifiers, Outline, name_of

_LOGS = ("Slf4j", "Log", "Log4j", "Log4j2", "CommonsLog", "XSlf4j", "JBossLog")
_STATEMENTS = ("Select", "Insert", "Update", "Delete")
_INHERITED_QUERIES = {
    **dict.fromkeys(("findAll", "findAllById"), "<many>"),
    **dict.fromkeys(("getById", "getOne", "findOne", "getReferenceById"), "<one by key>"),
    **dict.fromkeys(("save", "saveAll", "saveAndFlush", "insert"), "<save>"),
    "findById": "<many by key>",
    "deleteById": "<delete by key>",
}
_HOLDS_SEVERAL = re.compile(r"(List|Set|Collection|Iterable|Optional|Page|Slice|Stream)\b")


class Generated(Classes):
    def define_class(self, outline: Outline) -> ir.Expr:
        if outline.modifiers.named(*_LOGS) and "log" not in outline.fields:
            outline.fields["log"] = Field("log", outline.node.children[0], None, Modifiers(), is_static=True)
        if outline.modifiers.named("Accessors") and "fluent" in text(
            outline.modifiers.named("Accessors") or outline.node
        ):
            outline.methods |= dict.fromkeys(outline.fields.keys() - outline.methods.keys(), False)
        return super().define_class(outline)

    def first_value(self, own: Field) -> ir.Expr | None:
        if own.declarator.type == "modifiers":
            return self.type_named(["org", "slf4j", "Logger"], own.declarator.byte_range)
        return super().first_value(own)

    def implied_fields(self, outline: Outline) -> list[list[Field]]:
        fields, has = _of_objects(outline), outline.modifiers.named
        written = {len(parts(field(each, "parameters"))) for each in outline.of_kind("constructor_declaration")}
        found = [fields] if outline.components or has("AllArgsConstructor", "Value") else []
        if has("RequiredArgsConstructor") or (has("Data") and not written and not found):
            found.append([own for own in fields if "final" in own.modifiers.words and not own.value])
        if has("NoArgsConstructor"):
            found.append([])
        return [taken for taken in found if len(taken) not in written] if any(found) or written else []

    def generated(self, outline: Outline) -> Iterator[tuple[str, ir.Expr]]:
        written = {name_of(each) for each in outline.of_kind("method_declaration")}
        for own in _of_objects(outline):
            is_fluent, capital = own.name in self.shared_names, own.name[:1].upper() + own.name[1:]
            names = [own.name] if is_fluent and own.name not in written else []
            getters, setters = list(names), [] if outline.components else list(names)
            if outline.modifiers.named("Data", "Value", "Getter") or own.modifiers.named("Getter"):
                getters.append(f"{'is' if own.type and text(own.type) == 'boolean' else 'get'}{capital}")
            if outline.modifiers.named("Data", "Setter") or own.modifiers.named("Setter"):
                setters.append(f"set{capital}")
            yield from ((name, self._getter(outline, own, name)) for name in getters if name not in written)
            yield from (
                (name, self._setter(own, name, self.stored_as(own.name))) for name in setters if name not in written
            )
        if outline.modifiers.named("Builder", "SuperBuilder") and "builder" not in written:
            yield "builder", self._builder(outline)
        if entity := self._entity_of(outline):
            for name in sorted(_INHERITED_QUERIES.keys() - written):
                yield name, self._query(entity.byte_range, _INHERITED_QUERIES[name], entity)

    def _getter(self, outline: Outline, own: Field, name: str) -> ir.Expr:
        span = own.declarator.byte_range
        with self.method(span, name) as function:
            function.returns = self.annotation(own.type)
            self.write_return(span, self.attribute(span, self.object_of(outline, span), self.stored_as(own.name)))
        return ir.Define(span, function)

    def _setter(self, own: Field, name: str, stored_as: str) -> ir.Expr:
        """It gives its object back, as one in a chain does."""
        span = own.declarator.byte_range
        with self.method(span, name) as function:
            function.private = False
            receiver = ir.Local(span, function.parameters[0].name)
            value = self.parameter(ir.Parameter(span, own.name, annotation=self.annotation(own.type)))
            self.emit(self.store(span, self.attribute(span, receiver, stored_as), value))
            self.write_return(span, receiver)
        return ir.Define(span, function)

    def _builder(self, outline: Outline) -> ir.Expr:
        """A class, which `builder()` makes an object of."""
        span, fields = field(outline.node, "name").byte_range, _of_objects(outline)
        with self.defining(span, f"{outline.name}Builder", Kind.CLASS) as builder:
            with self.method(span, "build") as build:
                made = self.hold(building.call(span, self.class_of(outline, span)))
                for own in fields:
                    kept = ir.Attribute(span, ir.Local(span, outline.receiver), f"{own.name}%")
                    self.emit(self.store(span, self.attribute(span, made, self.stored_as(own.name)), kept))
                self.write_return(span, made)
            methods = {own.name: self._setter(own, own.name, f"{own.name}%") for own in fields}
            for name, definition in {**methods, "build": ir.Define(span, build)}.items():
                self.emit(ir.Assign(span, self.scope.declare(name, span), definition))
        return ir.Define(span, builder)

    def _entity_of(self, outline: Outline) -> Node | None:
        """What a Spring Data repository holds."""
        bases = (base for base in outline.supertypes if "".join(dotted(base)).endswith("Repository"))
        is_spring = any(name.startswith("org.springframework.data") for name in self.module.dependencies)
        listed = next(filter(None, map(type_arguments, bases)), None)
        return listed[0] if listed and is_spring and outline.is_interface else None

    def define_method(self, node: Node) -> ir.Expr:
        entity = self._entity_of(self.outline) if self.outline else None
        if entity is None or node.child_by_field_name("body"):
            return super().define_method(node)
        name, returned = name_of(node), text(field(node, "type"))
        kind = "<many>" if _HOLDS_SEVERAL.match(returned) else "<one>"
        if name.startswith(("delete", "remove")) or Modifiers.of(node).named("Modifying"):
            kind = "<change>"
        return self._query(node.byte_range, _INHERITED_QUERIES.get(name, kind), entity)

    def _query(self, span: Span, kind: str, entity: Node) -> ir.Expr:
        """A library's function and no body, so that a finding lies where it is called."""
        query = self.type_named(["org", "springframework", "data", "repository", "Repository", kind], span)
        return building.call(span, building.builtin(span, "<partial>"), query, self.type_of(entity))

    def generated_body(self, method: Node) -> bool:
        """A MyBatis statement stands in an annotation, or in a file that is named after the interface."""
        assert self.outline
        annotation, function = Modifiers.of(method).named(*_STATEMENTS), self.scope.function
        uses_mybatis = any(name.startswith(("org.apache.ibatis", "com.baomidou")) for name in self.module.dependencies)
        is_plain_mapper = self.outline.name.endswith("Mapper") and not self.outline.supertypes
        if not (self.outline.is_interface and (uses_mybatis or is_plain_mapper)):
            return False
        span = (annotation or field(method, "name")).byte_range
        if annotation and isinstance(marker := self.marker(annotation), ir.Call) and marker.arguments:
            statement = marker.arguments[0].value
        else:
            place = (ir.Constant(span, each) for each in (f"{self.outline.name}.xml", function.name))
            statement = building.call(span, building.builtin(span, "<resource>"), *place)
        written = (each for each in parts(field(method, "parameters")) if each.type == "formal_parameter")
        values = (ir.Argument(self.scope.use(name_of(each), span), _bound_as(each)) for each in written)
        run = self.type_named(["org", "apache", "ibatis", "session", "SqlSession", "<run>"], span)
        filled = ir.Call(span, building.builtin(span, "<interpolate>"), (ir.Argument(statement), *values))
        given = (self.scope.use(parameter.name, span) for parameter in function.parameters[1:])
        self.write_return(span, building.call(span, run, filled, *given))
        return True


def _of_objects(outline: Outline) -> list[Field]:
    return [own for own in outline.fields.values() if not own.is_static]


def _bound_as(parameter: Node) -> str:
    named = Modifiers.of(parameter).named("Param")
    quoted = re.search(r'"(\w+)"', text(named)) if named else None
    return quoted[1] if quoted else name_of(parameter)
