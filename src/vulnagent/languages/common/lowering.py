"""The base of a front end: a file, its definitions, and the choice of a method for each node."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.dialect import Dialect
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.control import Control, Write
from vulnagent.languages.common.scope import Scope
from vulnagent.languages.common.syntax import errors, parts, text
from vulnagent.languages.suppressions import read_suppression

_LONGEST_KEY = 120
_DIRECTIVE = re.compile(rb"vulnagent:")


class Lowering(Control):
    """A statement of kind `k` goes to the method `_on_k`, and an expression to `_k`.

    A statement with no method is taken for an expression, and an expression with none passes on its parts' taint.
    """

    language: ClassVar[str]
    dialect: ClassVar[Dialect]
    blocks: ClassVar[frozenset[str]]
    """The kinds of node whose children are statements, or a class's members."""
    transparent: ClassVar[frozenset[str]] = frozenset({"parenthesized_expression"})
    """Expressions that mean the same as their first part."""
    ignored: ClassVar[frozenset[str]] = frozenset()
    """Statements that do nothing."""
    keywords: ClassVar[dict[str, ir.Scalar]] = {}

    def __init__(self, source: SourceFile) -> None:
        self.module = ir.Module(source, self.language, dialect=self.dialect)
        self.module.functions.append(ir.Function("<module>", ir.Kind.MODULE, (0, len(source.data)), self.module))
        self.scope = Scope(self.module.body)

    def lower(self, root: Node) -> ir.Module:
        """Raises SyntaxError if no part of the file can be read."""
        module, source = self.module, self.module.source
        self.file(root)
        self.scope.resolve()
        if root.has_error:
            line = source.line_of(next(errors(root), root).start_byte)
            if len(module.functions) == 1 and all(child.has_error for child in parts(root)):
                raise SyntaxError(f"its syntax is not valid, from line {line}")
            module.warnings.append(f"{source.path}:{line}: syntax error; the rest of the file was analysed")
        for directive in _DIRECTIVE.finditer(source.data):
            comment = root.descendant_for_byte_range(*directive.span())
            if comment and comment.type.endswith("comment"):
                words = text(comment).removesuffix("*/")
                read_suppression(words, self._statement_of(comment, root), module, comment.start_byte)
        return module

    def file(self, root: Node) -> None:
        self.statements(root)

    def statements(self, node: Node) -> None:
        for child in parts(node):
            self.statement(child)

    def statement(self, node: Node) -> None:
        if not node.has_error:
            return self._dispatch(node)
        scope, graph = self.scope, self.scope.graph
        around = graph.handler, graph.scopes, scope.targets, scope.cleanups
        try:
            return self._dispatch(node)
        except (SyntaxError, IndexError, ValueError, TypeError, StopIteration):
            # Error recovery can leave a node without its parts. The file's warning covers the lost statement.
            graph.handler, graph.scopes, scope.targets, scope.cleanups = around
            return graph.start(graph.label())

    def _dispatch(self, node: Node) -> None:
        kind = node.type
        if lower := getattr(self, f"_on_{kind}", None):
            lower(node)
        elif kind == "ERROR":
            self.statements(node)
        elif kind in self.blocks:
            with self.scope.block():
                self.statements(node)
        elif kind not in self.ignored:
            self.emit(self.expression(node))

    def later(self, node: Node | None) -> Write:
        """The statement, to be written when its turn comes."""
        return lambda: self.statement(node) if node else None

    def expression(self, node: Node) -> ir.Expr:
        kind = node.type
        if lower := getattr(self, f"_{kind}", None):
            lowered: ir.Expr = lower(node)
            return lowered
        if kind in self.keywords:
            return ir.Constant(node.byte_range, self.keywords[kind])
        inner = parts(node)
        if kind in self.transparent and inner:
            return self.expression(inner[0])
        return building.unknown(node.byte_range, *map(self.expression, inner))

    def key(self, node: Node) -> ir.Expr:
        """An argument or an index. If it is a short text, screening may look at it."""
        key = self.expression(node)
        if type(key) is ir.Constant and type(key.value) is str and len(key.value) < _LONGEST_KEY:
            self.scope.mentions.add(key.value)
        return key

    def attribute(self, span: Span, base: ir.Expr, name: str) -> ir.Attribute:
        self.scope.mentions.add(name)
        return ir.Attribute(span, base, name)

    def store(self, span: Span, place: ir.Expr, value: ir.Expr) -> ir.Expr:
        """Assigns to a place that was lowered as an expression. A variable's comes from `declare` or `rebind`."""
        if isinstance(place, ir.Attribute):
            self.scope.stores.add(place.name)
        return ir.Assign(span, place, value) if isinstance(place, ir.Local | ir.Attribute | ir.Item) else value

    def update(self, span: Span, place: ir.Expr, operation: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
        """As in `n += 1`."""
        stored = self.store(span, place, operation(place))
        if isinstance(stored, ir.Assign):
            stored.updates = True
        return stored

    @contextmanager
    def defining(self, span: Span, name: str, kind: ir.Kind) -> Iterator[ir.Function]:
        """What is lowered inside is its body. `ir.Define` then makes a value of it."""
        outer = self.scope
        function = ir.Function(name, kind, span, self.module, outer.function)
        self.module.functions.append(function)
        self.scope = Scope(function, outer)
        try:
            yield function
        finally:
            self.scope = outer

    def parameter(self, parameter: ir.Parameter) -> ir.Local:
        """Adds it to the function that is being defined. A method's first is its receiver."""
        variable = self.scope.declare(parameter.name, parameter.span, whole_function=True)
        self.scope.mentions.add(parameter.name)
        parameter.name = variable.name
        self.scope.function.parameters += (parameter,)
        return variable

    def _statement_of(self, comment: Node, root: Node) -> Span:
        """The statement that a comment ends, sits in or stands above. Of a compound one, only the heading."""
        data = self.module.source.data
        blank = re.compile(rb"(?:\s|<\?php|%b)*" % self.dialect.comments.encode())
        code = blank.match(data, data.rfind(b"\n", 0, comment.start_byte) + 1)
        start = code.end() if code else comment.start_byte
        node = root.descendant_for_byte_range(start, start + 1) or root
        while node.parent and node.parent != root and node.parent.type not in self.blocks:
            node = node.parent
        if node == root:
            return comment.byte_range
        body = next((child for child in node.children if child.type in self.blocks), None)
        return node.start_byte, body.start_byte if body else node.end_byte
