"""A file: its exports and its wrappers. Each export is a variable of the module."""

from __future__ import annotations

import re

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.javascript import routes, syntax, visibility
from vulnagent.languages.javascript.imports import DEFAULT, Imports
from vulnagent.languages.javascript.names import EXPORTS, alias_of
from vulnagent.languages.javascript.syntax import (
    assignment_in,
    bound_names,
    dotted,
    entries,
    literal,
)
from vulnagent.languages.javascript.wrappers import Wrapper, wrapper_in

_REPLACED = re.compile(rb"^(?![ \t]*(?://|\*)).*?(?:\bmodule\.exports|^export)\s*=(?!=)", re.MULTILINE)
_USE_OF_EXPORTS = re.compile(rb"\bmodule\.exports\b|\bexports[.\[]")
_NAMED = re.compile(rb"\bexports\.(\w+)\s*=(?!=)(?!\s*\1\s*(?:[;\n]|$))")


class Modules(Imports):
    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        self.exported: dict[str, Span] = {}
        self.wrapper: tuple[int, bool] | None = None
        """Where a `return` from the wrapper goes, and whether it exports its value."""
        self.last: list[ir.Expr] = []

    def lower(self, root: Node) -> ir.Module:
        module = super().lower(root)
        self.closures.finish(module)
        rebound = [(name, module.imports.pop(name)) for name in sorted(module.body.variables & module.imports.keys())]
        module.body.blocks[0].body[:0] = [ir.Assign(v.span, ir.Local(v.span, name), v) for name, v in rebound]
        visibility.mark_public(module, {EXPORTS, *self.exported})
        return module

    def file(self, root: Node) -> None:
        statements, span = parts(root), (0, 0)
        self.survey(statements)
        for name in sorted(self.only_exported):
            self.scope.declare(name, span)
        if self.exports_value:
            self.emit(ir.Assign(span, self.scope.declare(EXPORTS, span), ir.Collection(span, "map")))
        for statement in (statement for statement in statements if not statement.has_error):
            self.link(statement)
        with self.scope.block():
            self.sequence(statements, is_body=True)
            for assignment in self.last:
                self.emit(assignment)
            routes.register(self, statements, self.exported)

    def survey(self, statements: list[Node]) -> None:
        data = self.module.source.data
        listed = [found[1] for each in statements if (found := assignment_in(each)) and _lists_exports(*found)]
        replaced = len(_REPLACED.findall(data)) if b"export" in data else 0
        self.exports_value = replaced > len(listed) or any(w and w.is_factory for w in map(wrapper_in, statements))
        if not self.exports_value and b"export" in data:
            self.only_exported = {name.decode() for name in _NAMED.findall(data)}
            self.only_exported |= {name for each in listed for name, value in entries(each) if name != text(value)}
        for clause in filter(None, (child(each, "export_clause") for each in statements)):
            self.only_exported |= {
                text(alias) for each in parts(clause) if (alias := each.child_by_field_name("alias"))
            }

    def declare(self, name: str, node: Node) -> None:
        holder = node.parent.parent if node.type == "variable_declarator" and node.parent else node.parent
        holder = holder.parent if holder and holder.type == "export_statement" else holder
        is_own = holder is not None and holder.type == "program" and name not in self.only_exported
        self.scope.declare(name, node.byte_range, whole_function=is_own)

    def export(self, name: str, span: Span, value: ir.Expr) -> ir.Expr:
        self.exported[name] = span
        if isinstance(value, ir.Local) and value.name == name:
            return value
        return ir.Assign(span, self.scope.declare(name, span, whole_function=True), value)

    def alias(self, name: str, value: ir.Expr) -> None:
        if isinstance(value, ir.Local) and value.name.isidentifier() and self.scope.holder(value.name):
            self.module.imports[alias_of(name)] = ir.Attribute(value.span, self.own_file(value.span), value.name)

    def _on_export_statement(self, node: Node) -> None:
        span, source = node.byte_range, node.child_by_field_name("source")
        if declaration := node.child_by_field_name("declaration"):
            if declaration.type not in syntax.FUNCTION_DECLARATIONS:
                self.statement(declaration)
            for name in bound_names(declaration) if not syntax.is_type_only(declaration) else ():
                self.emit(self.export(DEFAULT if child(node, DEFAULT) else name, span, self.variable(name, span)))
        elif source:
            self.export_from(node, literal(source) or "")
        elif clause := child(node, "export_clause"):
            for each in parts(clause):
                self.last.append(self.export(text(parts(each)[-1]), span, self.expression(field(each, "name"))))
        elif child(node, DEFAULT, "="):
            name, value = DEFAULT if child(node, DEFAULT) else EXPORTS, self.named(parts(node)[-1], DEFAULT)
            self.emit(self.export(name, span, value))
            self.alias(name, value)

    def export_from(self, node: Node, source: str) -> None:
        span, clause = node.byte_range, child(node, "export_clause", "namespace_export")
        if clause is None:
            self.module.wildcards.append(self.imported(span, source))
        for each in parts(clause) if clause else ():
            name, own = text((parts(each) or [each])[-1]), each.child_by_field_name("name")
            self.module.imports[name] = self.member_of(span, source, text(own)) if own else self.imported(span, source)
            self.only_exported.discard(name)

    def _assignment_expression(self, node: Node) -> ir.Expr:
        span, target, value = node.byte_range, dotted(field(node, "left")), field(node, "right")
        if not target.startswith(("exports", EXPORTS)) or (target[0] == "e" and self.scope.holder("exports")):
            return super()._assignment_expression(node)
        owner, _, name = target.removeprefix("module.").partition(".")
        if target == "exports":
            return self.expression(value)
        if target == EXPORTS and self.exports_value:
            made = ir.Assign(span, self.scope.rebind(EXPORTS, span), self.named(value, DEFAULT))
            if value.type == "identifier" and self.scope.parent is None:  # it may be given more members further down
                self.last.append(made)
                if len(_USE_OF_EXPORTS.findall(self.module.source.data)) == 1:
                    self.alias(EXPORTS, made.value)
            return made
        if owner != "exports" or self.exports_value or self.scope.parent or "." in name:
            return super()._assignment_expression(node)
        if name:
            return self.export(name, span, self.named(value, name))
        return building.in_turn(span, [self.export_entry(each) for each in parts(value)])

    def export_entry(self, node: Node) -> ir.Expr:
        entry = self.entry(node)
        if isinstance(entry.key, ir.Constant):
            return self.export(str(entry.key.value), node.byte_range, entry.value)
        spread = self.module.imports.get(getattr(entry.value, "name", ""), entry.value)
        self.module.wildcards += [spread] if isinstance(spread, ir.Import) else []
        return entry.value

    def _on_expression_statement(self, node: Node) -> None:
        is_top = node.parent is not None and node.parent.type == "program"
        if wrapper := wrapper_in(node) if is_top else None:
            self.unwrap(wrapper)
        else:
            super()._on_expression_statement(node)

    def unwrap(self, wrapper: Wrapper) -> None:
        """Its body is lowered as part of the module's, so that its functions are the module's too."""
        given = [
            self.imported(each.byte_range, literal(each) or "") if wrapper.is_amd else self.expression(each)
            for each in wrapper.given
        ]
        self.wrapper = self.scope.graph.label(), wrapper.is_factory
        with self.scope.block():
            for parameter, value in zip(syntax.parameters_of(wrapper.function), given, strict=False):
                for name in set(bound_names(parameter)) - {"exports", "window", "global", "require", "module"}:
                    self.emit(ir.Assign(value.span, self.scope.declare(name, parameter.byte_range), value))
            self.sequence(parts(field(wrapper.function, "body")), is_body=True)
        self.scope.graph.start(self.wrapper[0])
        self.wrapper = None

    def _on_return_statement(self, node: Node) -> None:
        if self.wrapper is None or self.scope.parent:
            return super()._on_return_statement(node)
        done, exports = self.wrapper
        for value in map(self.expression, parts(node)):
            self.emit(self.export(EXPORTS, node.byte_range, value) if exports else value)
        return self.scope.graph.close(ir.Jump(done))

    def _internal_module(self, node: Node) -> ir.Expr:
        """A namespace's exports are taken for the file's own."""
        self.later(node.child_by_field_name("body"))()
        return self.assign(node.byte_range, field(node, "name"), self.exports(node.byte_range))


def _lists_exports(target: Node, value: Node) -> bool:
    return value.type == "object" and dotted(target) == EXPORTS
