"""`import` and `require` at the top of a file."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import Span
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.javascript.statements import Statements
from vulnagent.languages.javascript.syntax import VARIABLE_DECLARATIONS, entries, key_name, literal, required

DEFAULT = "default"


class Imports(Statements):
    def link(self, statement: Node) -> None:
        """An import is followed only when its name is used, which also lets files import each other."""
        found: list[tuple[str, ir.Expr]] = []
        if statement.type == "import_statement":
            found += self.import_clauses(statement)
        for declarator in parts(statement) if statement.type in VARIABLE_DECLARATIONS else ():
            names = self.required_names(declarator)
            if names and self.only_exported.isdisjoint(name for name, _ in names):
                found += names
                self.done.add(declarator.id)
        for name, value in found:
            self.module.imports[name] = value
            self.only_exported.discard(name)

    def import_clauses(self, statement: Node) -> Iterator[tuple[str, ir.Expr]]:
        span, clause = statement.byte_range, child(statement, "import_clause", "import_require_clause")
        source = literal(statement.child_by_field_name("source") or field(clause or statement, "source")) or ""
        whole = self.imported(span, source)
        for part in parts(clause) if clause else ():
            if part.type == "identifier":
                yield text(part), self.member_of(span, source, DEFAULT)
            elif part.type == "namespace_import":
                yield text(parts(part)[0]), whole
            for each in parts(part) if part.type == "named_imports" else ():
                yield text(parts(each)[-1]), self.member_of(span, source, key_name(field(each, "name")) or "")

    def member_of(self, span: Span, source: str, name: str) -> ir.Expr:
        return (
            self.imported(span, source, DEFAULT)
            if name == DEFAULT
            else ir.Attribute(span, self.imported(span, source), name)
        )

    def required_names(self, declarator: Node) -> list[tuple[str, ir.Expr]]:
        pattern, value = field(declarator, "name"), declarator.child_by_field_name("value")
        member = value.child_by_field_name("property") if value and value.type == "member_expression" else None
        if value is None or (source := required(field(value, "object") if member else value)) is None:
            return []
        span = declarator.byte_range
        whole = self.member_of(span, source, text(member)) if member else self.imported(span, source)
        if pattern.type == "identifier":
            return [(text(pattern), whole)]
        named = list(entries(pattern)) if pattern.type == "object_pattern" else []
        is_flat = len(named) == len(parts(pattern)) and all("identifier" in each.type for _, each in named)
        return [(text(each), ir.Attribute(span, whole, name)) for name, each in named] if is_flat else []
