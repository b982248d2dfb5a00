"""Lowers a file: its functions and types first, then its constants and variables in the order they need each other."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.go.assignments import addressed_in, constants_in, specs
from vulnagent.languages.go.imports import OWN_PACKAGE, read_imports
from vulnagent.languages.go.services import procedures
from vulnagent.languages.go.statements import Statements
from vulnagent.languages.go.types import bare, names_in

_BROKEN = (SyntaxError, IndexError)
"""What a node that error recovery has left without its parts can raise. The file's warning covers the loss."""
_WORD = re.compile(r"\w+")


class Declarations(Statements):
    _is_importable = False

    def file(self, root: Node) -> None:
        read_imports(root, self.module)
        package = child(root, "package_clause")
        is_program = package is not None and text(package).split()[-1] == "main"
        self._is_importable = not is_program and "internal" not in self.module.path.split("/")
        found: dict[str, list[Node]] = defaultdict(list)
        for node in _declarations(root):
            found[node.type].append(node)
        types = [spec for node in found["type_declaration"] for spec in parts(node) if spec.type != "ERROR"]
        values = [spec for node in (*found["const_declaration"], *found["var_declaration"]) for spec in specs(node)]
        for name in (name for node in (*found["function_declaration"], *types, *values) for name in names_in(node)):
            self.scope.declare(text(name), name.byte_range)

        methods: dict[str, list[Node]] = defaultdict(list)
        for method in found["method_declaration"]:
            with suppress(*_BROKEN):
                methods[text(bare(field(parts(field(method, "receiver"))[0], "type")))].append(method)
        for node in found["function_declaration"]:
            self._attempt(node, partial(self._bind_function, node, Kind.FUNCTION))
        for spec in sorted(types, key=lambda spec: not _is_class(spec, methods)):
            self._attempt(spec, partial(self._bind_type, spec, methods))
        for receiver, added in methods.items():
            self._reopen(receiver, added)
        self._initialise(found["const_declaration"], found["var_declaration"])
        for procedure in procedures(self.module):
            self.scope.mentions.add("<procedure>")
            span = (procedure.span[0], procedure.span[0] + len("func"))
            self.emit(building.call(span, building.builtin(span, "<procedure>"), ir.Define(span, procedure)))

    def _attempt(self, node: Node, lower: Callable[[], None]) -> None:
        self.addressed, self.local_types = addressed_in(node), {}
        with suppress(*_BROKEN if node.has_error else ()):
            lower()

    def _bind(self, name: Node, value: ir.Expr) -> None:
        self.emit(ir.Assign(name.byte_range, self.scope.declare(text(name), name.byte_range), value))

    def _bind_function(self, node: Node, kind: Kind) -> None:
        name = field(node, "name")
        self._bind(name, self.function(node, text(name), kind, not (self._is_importable and text(name)[:1].isupper())))

    def _bind_methods(self, methods: list[Node]) -> None:
        for method in methods:
            self._attempt(method, partial(self._bind_function, method, Kind.METHOD))

    def _bind_type(self, spec: Node, methods: dict[str, list[Node]]) -> None:
        name, kind, span = field(spec, "name"), field(spec, "type"), spec.byte_range
        if not _is_class(spec, methods):
            self._bind(name, self._alias(kind))
            return
        with self.defining(span, text(name), Kind.CLASS) as cls:
            cls.private = True
            if kind.type == "struct_type":
                self.declare_fields(cls, kind)
            elif kind.type == "interface_type":
                cls.structural = True
                cls.bases = tuple(self.annotation(each) for each in parts(kind) if each.type == "type_elem")
                self._bind_methods([each for each in parts(kind) if each.type == "method_elem"])
            else:
                underlying = self.annotation(kind)
                cls.bases = (underlying.base if isinstance(underlying, ir.Item) else underlying,)
            self._bind_methods(methods.pop(text(name), []))
        self._bind(name, ir.Define(span, cls))

    def _alias(self, kind: Node) -> ir.Expr:
        annotation = self.annotation(kind)
        if isinstance(annotation, ir.Item):
            return self.any_value(kind.byte_range, kind)
        return building.builtin(kind.byte_range, "<same>") if isinstance(annotation, ir.Operation) else annotation

    def _reopen(self, receiver: str, methods: list[Node]) -> None:
        start = methods[0].start_byte
        with self.defining((start, start), receiver, Kind.CLASS) as cls:
            cls.reopens = cls.private = True
            cls.bases = (ir.Attribute(cls.span, ir.Import(cls.span, OWN_PACKAGE), receiver),)
            self._bind_methods(methods)

    def _on_type_declaration(self, node: Node) -> None:
        for spec in parts(node):
            name, kind = text(field(spec, "name")), field(spec, "type")
            self.local_types[name] = self.local_struct(kind, name) if kind.type == "struct_type" else self._alias(kind)

    def _initialise(self, constants: list[Node], variables: list[Node]) -> None:
        steps: dict[Node, Callable[[], None]] = {}
        for spec, iota, given in (each for node in constants for each in constants_in(node)):
            steps[spec] = partial(self.declare_constants, spec, iota, given)
        steps |= {spec: partial(self.declare_variables, spec) for node in variables for spec in specs(node)}
        givers = {text(name): spec for spec in steps for name in names_in(spec)}

        def take(spec: Node) -> None:
            if step := steps.pop(spec, None):
                value = spec.child_by_field_name("value")
                for needed in filter(None, map(givers.get, _WORD.findall(text(value)) if value else ())):
                    take(needed)
                self._attempt(spec, step)

        for spec in list(steps):
            take(spec)


def _declarations(node: Node) -> Iterator[Node]:
    for part in parts(node):
        yield from _declarations(part) if part.type == "ERROR" else [part]


def _is_class(spec: Node, methods: dict[str, list[Node]]) -> bool:
    """Any other type is just a second name for what it is made from."""
    name, kind = spec.child_by_field_name("name"), spec.child_by_field_name("type")
    return bool(name and kind and (kind.type in ("struct_type", "interface_type") or text(name) in methods))
