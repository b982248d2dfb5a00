"""Lowers a Python file: its definitions, its imports and its comments."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind, Op
from vulnagent.core.source import SourceFile
from vulnagent.languages.common.syntax import errors, field, parts, text
from vulnagent.languages.python.expressions import spread_of
from vulnagent.languages.python.parsing import parse, parse_definition
from vulnagent.languages.python.scope import Scope
from vulnagent.languages.python.skimming import Skimmed, skim
from vulnagent.languages.python.statements import Statements
from vulnagent.languages.suppressions import read_suppression

_DIRECTIVE = re.compile(rb"#[^\n]*?vulnagent:")
_DESCRIPTORS = {
    "staticmethod": Kind.FUNCTION,
    "classmethod": Kind.CLASS_METHOD,
    "property": Kind.PROPERTY,
    "cached_property": Kind.PROPERTY,
}


def lower(source: SourceFile) -> ir.Module:
    """Raises SyntaxError if no part of the file is Python."""
    root, commented, is_as_written = parse(source.data)
    module = ir.Module(source, "python")
    module.functions.append(ir.Function("<module>", Kind.MODULE, (0, len(source.data)), module))
    _Lowering(Scope(module.body), may_wait=is_as_written).run(root)
    if root.has_error:
        line = source.line_of(next(errors(root), root).start_byte)
        if len(module.functions) == 1 and all(child.has_error for child in parts(root)):
            raise SyntaxError(f"not valid Python, from line {line}")
        module.warnings.append(f"{source.path}:{line}: syntax error; the rest of the file was analysed")
    for directive in _DIRECTIVE.finditer(source.data):
        comment = commented.descendant_for_byte_range(directive.end() - 1, directive.end())
        if comment and comment.type == "comment":
            read_suppression(text(comment), _statement_of(comment, root, source), module, comment.start_byte)
    return module


def _lower_late(function: ir.Function) -> None:
    definition = parse_definition(function.module.source.data, function.span)
    scope = Scope(function, bound={parameter.name for parameter in function.parameters})
    _Lowering(scope).block(field(definition, "body"))
    scope.resolve()


def _statement_of(comment: Node, root: Node, source: SourceFile) -> tuple[int, int]:
    """The statement that a comment ends, sits in or stands above. Of a compound one, only the heading."""
    line_start = source.data.rfind(b"\n", 0, comment.start_byte) + 1
    code = re.compile(rb"(?:\s|#[^\n]*)*").match(source.data, line_start)
    start = code.end() if code else line_start
    node = root.descendant_for_byte_range(start, start + 1) or root
    while node.parent and node.parent.type not in ("block", "module") and not _body_of(node):
        node = node.parent
    if node.parent and node.parent.type == "decorated_definition":
        node = node.parent
    if node is root or node.parent is None:
        return comment.byte_range
    body = _body_of(node.child_by_field_name("definition") or node)
    return node.start_byte, body.start_byte if body else node.end_byte


def _body_of(node: Node) -> Node | None:
    return next((child for child in node.children if child.type == "block"), None)


class _Lowering(Statements):
    def __init__(self, scope: Scope, may_wait: bool = False) -> None:
        self.scope = scope
        self.module = scope.function.module
        self.data = self.module.source.data
        self.may_wait = may_wait

    def run(self, root: Node) -> None:
        self.block(root)
        self.scope.resolve()
        # An import is followed only when its name is used, unless the module also assigns that name.
        body, imports = self.module.body, self.module.imports
        rebound = [(name, imports.pop(name)) for name in sorted(body.variables & imports.keys())]
        body.blocks[0].body[:0] = [ir.Assign(v.span, ir.Local(v.span, name), v) for name, v in rebound]

    def statement(self, node: Node) -> None:
        if not node.has_error:
            return super().statement(node)
        scope, graph = self.scope, self.scope.graph
        around = graph.handler, graph.scopes, list(scope.loops), scope.cleanups
        try:
            return super().statement(node)
        except (SyntaxError, IndexError, ValueError, TypeError):
            # Error recovery can leave a node without its parts. The file's warning covers the lost statement.
            self.scope = scope
            graph.handler, graph.scopes, scope.loops, scope.cleanups = around
            graph.start(graph.label())
            return None

    def define(self, node: Node, name: str, kind: Kind, body: Callable[[], None]) -> ir.Define:
        outer = self.scope
        function = ir.Function(name, kind, node.byte_range, self.module, outer.function)
        self.module.functions.append(function)
        if listed := node.child_by_field_name("parameters"):
            function.parameters = tuple(self.parameters(listed))
        if returns := node.child_by_field_name("return_type"):
            function.returns = self.annotation(returns)
        if bases := node.child_by_field_name("superclasses"):
            function.bases = tuple(a.value for a in map(self.argument, parts(bases)) if a.name is None)
        names = {parameter.name for parameter in function.parameters}
        renamed = {name: unique for name, unique in outer.renamed.items() if name not in names}
        if skimmed := self.can_wait(node, function):
            function.mentions, function.stores = skimmed.mentions | names, skimmed.stores
            function.graph = partial(_lower_late, function)
        else:
            self.scope = Scope(function, outer, renamed, bound=names)
            body()
            self.scope = outer
        return ir.Define(node.byte_range, function)

    def can_wait(self, node: Node, function: ir.Function) -> Skimmed | None:
        """Most functions are never run. One that shares no variable with another can be lowered by itself."""
        outer = function.parent
        while outer and outer.kind in (Kind.CLASS, Kind.MODULE):
            outer = outer.parent
        if outer or node.type != "function_definition" or not self.may_wait:
            return None
        return skim(self.module.source.text(field(node, "body").byte_range))

    def parameters(self, listed: Node) -> Iterator[ir.Parameter]:
        keyword_only = False
        for node in parts(listed):
            if node.type == "identifier":  # the common case, in short
                yield ir.Parameter(node.byte_range, self.name(node.byte_range), "", keyword_only)
                continue
            target = node.child_by_field_name("name") or (parts(node)[0] if node.type == "typed_parameter" else node)
            spread = spread_of(target)
            if target.type == "identifier" or spread:
                default, annotation = node.child_by_field_name("value"), node.child_by_field_name("type")
                yield ir.Parameter(
                    target.byte_range,
                    text(target).lstrip("* "),
                    spread,
                    keyword_only,
                    self.expression(default) if default else None,
                    self.annotation(annotation) if annotation else None,
                )
            keyword_only |= spread == "*" or node.type == "keyword_separator"

    def _lambda(self, node: Node) -> ir.Expr:
        def body() -> None:
            value = self.expression(field(node, "body"))
            self.scope.graph.close(ir.Return(value.span, value))

        return self.define(node, "<lambda>", Kind.FUNCTION, body)

    def _on_decorated_definition(self, node: Node) -> None:
        definition = node.child_by_field_name("definition") or node
        name, in_class = text(field(definition, "name")), self.scope.function.kind is Kind.CLASS
        kind = Kind.CLASS if definition.type == "class_definition" else Kind.METHOD if in_class else Kind.FUNCTION
        decorators = []
        for decorator in (child for child in parts(node) if child.type == "decorator"):
            last_word = text(parts(decorator)[0]).rpartition(".")[2]
            if in_class and last_word in _DESCRIPTORS:
                kind = _DESCRIPTORS[last_word]
            elif in_class and last_word in ("setter", "deleter"):
                name += "=" if last_word == "setter" else " deleter"
            else:
                decorators.append((decorator.byte_range, self.expression(parts(decorator)[0])))
        value: ir.Expr = self.define(definition, name, kind, lambda: self.block(field(definition, "body")))
        for span, callee in reversed(decorators):
            value = ir.Call(span, callee, (ir.Argument(value),), decorates=True)
        target = self.scope.bind(name, field(definition, "name").byte_range)
        self.scope.graph.emit(ir.Assign(target.span, target, value))

    _on_function_definition = _on_class_definition = _on_decorated_definition

    def _on_import_statement(self, node: Node) -> None:
        for imported in node.children_by_field_name("name"):
            name, alias = self.imported(imported)
            self.module.dependencies.add(name)
            target = name if alias else name.partition(".")[0]
            self.bind_import(alias or target, ir.Import(node.byte_range, target))

    def _on_import_from_statement(self, node: Node) -> None:
        origin = ir.Import(node.byte_range, "".join(text(field(node, "module_name")).split()))
        self.module.dependencies.add(origin.module)
        if parts(node)[-1].type == "wildcard_import":
            self.module.wildcards.append(origin)
        for imported in node.children_by_field_name("name"):
            name, alias = self.imported(imported)
            self.scope.mentions.add(name)
            self.module.dependencies.add(origin.module + "." * (not origin.module.endswith(".")) + name)
            self.bind_import(alias or name, ir.Attribute(node.byte_range, origin, name))

    def imported(self, node: Node) -> tuple[str, str | None]:
        if node.type == "aliased_import":
            return text(field(node, "name")), text(field(node, "alias"))
        return text(node), None

    def bind_import(self, name: str, value: ir.Expr) -> None:
        span, imports = value.span, self.module.imports
        if self.scope.parent:
            self.scope.graph.emit(ir.Assign(span, self.scope.bind(name, span), value))
        elif name in imports:
            imports[name] = ir.Choice(span, ir.Operation(span, Op.UNKNOWN), imports[name], value)
        else:
            imports[name] = value
