"""Writes the methods that Spring Data gives a repository, and MyBatis or MapStruct a mapper."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.java.accessors import Accessors
from vulnagent.languages.java.names import dotted, type_arguments
from vulnagent.languages.java.outline import Modifiers, Outline, name_of

_STATEMENTS = ("Select", "Insert", "Update", "Delete")
_INHERITED_QUERIES = {
    **dict.fromkeys(("findAll", "findAllById"), "<many>"),
    **dict.fromkeys(("getById", "getOne", "findOne", "getReferenceById"), "<one by key>"),
    **dict.fromkeys(("save", "saveAll", "saveAndFlush", "insert"), "<save>"),
    "findById": "<many by key>",
    "deleteById": "<delete by key>",
}
_HOLDS_SEVERAL = re.compile(r"(List|Set|Collection|Iterable|Optional|Page|Slice|Stream)\b")


class Repositories(Accessors):
    def generated(self, outline: Outline) -> Iterator[tuple[str, ir.Expr]]:
        yield from super().generated(outline)
        if entity := self._entity_of(outline):
            for name in sorted(_INHERITED_QUERIES.keys() - outline.methods.keys()):
                yield name, self._query(entity.byte_range, _INHERITED_QUERIES[name], entity)

    def _entity_of(self, outline: Outline) -> Node | None:
        """What a Spring Data repository holds."""
        bases = (base for base in outline.supertypes if "".join(dotted(base)).endswith("Repository"))
        listed = next(filter(None, map(type_arguments, bases)), None)
        return listed[0] if listed and outline.is_interface and self._imports("org.springframework.data") else None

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
        assert self.outline
        if self._imports("org.mapstruct"):
            span = field(method, "name").byte_range
            copy = self.type_named(["org", "mapstruct", "Mapper", "<map>"], span)
            self.write_return(span, building.call(span, copy, *self._parameters(span)))
            return True
        is_plain_mapper = self.outline.name.endswith("Mapper") and not self.outline.supertypes
        if self.outline.is_interface and (is_plain_mapper or self._imports("org.apache.ibatis", "com.baomidou")):
            self._run_statement(method, f"{self.outline.name}.xml")
            return True
        return False

    def _imports(self, *packages: str) -> bool:
        return any(name.startswith(packages) for name in self.module.dependencies)

    def _parameters(self, span: Span) -> list[ir.Expr]:
        return [self.scope.use(parameter.name, span) for parameter in self.scope.function.parameters[1:]]

    def _run_statement(self, method: Node, file: str) -> None:
        """A MyBatis statement stands in an annotation, or in a file that is named after the interface."""
        annotation = Modifiers.of(method).named(*_STATEMENTS)
        span = (annotation or field(method, "name")).byte_range
        if annotation and isinstance(marker := self.marker(annotation), ir.Call) and marker.arguments:
            statement = marker.arguments[0].value
        else:
            place = (ir.Constant(span, each) for each in (file, name_of(method)))
            statement = building.call(span, building.builtin(span, "<resource>"), *place)
        written = (each for each in parts(field(method, "parameters")) if each.type == "formal_parameter")
        values = (ir.Argument(self.scope.use(name_of(each), span), _bound_as(each)) for each in written)
        run = self.type_named(["org", "apache", "ibatis", "session", "SqlSession", "<run>"], span)
        filled = ir.Call(span, building.builtin(span, "<interpolate>"), (ir.Argument(statement), *values))
        self.write_return(span, building.call(span, run, filled, *self._parameters(span)))


def _bound_as(parameter: Node) -> str:
    named = Modifiers.of(parameter).named("Param")
    quoted = re.search(r'"(\w+)"', text(named)) if named else None
    return quoted[1] if quoted else name_of(parameter)
