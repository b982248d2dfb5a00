"""Variables, and the places that can be assigned. A variable keeps its `$`, and so does a property."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.common import building
from vulnagent.languages.common.scope import Scope
from vulnagent.languages.common.syntax import parts, text
from vulnagent.languages.php.names import Names
from vulnagent.languages.php.parsing import entries, unwrapped
from vulnagent.languages.php.rewriting import Rewrite

_WRITABLE_INPUT = frozenset({"$_GET", "$_POST", "$_REQUEST", "$_COOKIE"})
SUPERGLOBALS = _WRITABLE_INPUT | {"$_SERVER", "$_FILES", "$_SESSION", "$_ENV", "$GLOBALS"}


@dataclass
class Body:
    """What is particular to PHP about the function or the page that is being lowered."""

    uses: dict[str, bool] = field(default_factory=dict)
    """The variables that a closure takes from around it, and whether by reference."""
    is_arrow: bool = False
    shared: dict[str, ir.Expr] = field(default_factory=dict)
    """For a `global` or `static` variable, the place that outlives the call."""
    references: dict[str, ir.Expr] = field(default_factory=dict)
    """For one that `=&` has bound, the place that it stands for."""
    seen: set[str] = field(default_factory=set)
    preamble: dict[str, ir.Expr] = field(default_factory=dict)
    """What variables hold before the first statement."""
    is_open: bool = False
    """It can get variables that it does not assign by name."""
    returns_number: bool = False
    labels: dict[str, int] = field(default_factory=dict)


class Variables(Names):
    def __init__(self, source: SourceFile, rewrite: Rewrite | None = None) -> None:
        super().__init__(source, rewrite)
        self.bodies: dict[Scope, Body] = defaultdict(Body)
        self.preambles: dict[ir.Function, list[ir.Expr]] = defaultdict(list)
        self.nesting = 0
        """How many conditions and loops are around the present statement."""

    @property
    def body(self) -> Body:
        return self.bodies[self.scope]

    @property
    def in_page(self) -> bool:
        return self.scope.parent is None

    def variable(self, span: Span, name: str) -> ir.Expr:
        if name in SUPERGLOBALS:
            self.scope.mentions.add(name)
            return ir.Local(span, name) if name in _WRITABLE_INPUT else building.builtin(span, name)
        self.body.seen.add(name)
        if name in self.body.references:
            return self.body.references[name]
        scope = self.scope
        while scope.parent and scope.holder(name) is not scope and self._captures(scope, name):
            scope = scope.parent
        scope.declare(name, span, whole_function=True)
        return self.scope.rebind(name, span) if self.body.uses.get(name) else self.scope.use(name, span)

    def global_variable(self, span: Span, name: str) -> ir.Expr:
        if self.in_page or name in SUPERGLOBALS:
            return self.variable(span, name)
        return self.attribute(span, ir.Import(span, "builtins.$GLOBALS"), name)

    def assign(self, span: Span, target: Node, value: ir.Expr, unset: ir.Scalar = None) -> ir.Expr:
        """`unset` is what the variable counts as, on a path that does not assign it."""
        target = unwrapped(target)
        if target.type in ("list_literal", "array_creation_expression"):
            return self._destructure(span, target, value)
        if target.type == "dynamic_variable_name" and not isinstance(name := self.name_in(target), ir.Constant):
            self.body.is_open = True
            return self.construct(span, "<set variable>", name, _array_of(span, name, value))
        self.expect_write(target, unset)
        return self.put(span, self.expression(target), value)

    def expect_write(self, target: Node, unset: ir.Scalar) -> None:
        name = text(target) if target.type == "variable_name" else ""
        is_first = name and name not in self.body.seen and name not in SUPERGLOBALS
        if is_first and (self.nesting or unset is not None) and not (self.in_page or self._captures(self.scope, name)):
            span = self.span(target)
            self.body.preamble[name] = ir.Assign(span, ir.Local(span, name), ir.Constant(span, unset))

    def put(self, span: Span, place: ir.Expr, value: ir.Expr) -> ir.Expr:
        root = place
        while isinstance(root, ir.Item | ir.Attribute):
            if isinstance(root, ir.Attribute) and not isinstance(root.base, ir.Import):
                self.scope.stores.add(root.name)
            root = root.base
        if isinstance(place, ir.Call) and getattr(place.callee, "name", "") == "<member>":
            return self.construct(span, "<set member>", *(argument.value for argument in place.arguments), value)
        stored = ir.Assign(span, place, value) if isinstance(place, ir.Local | ir.Attribute | ir.Item) else value
        if isinstance(root, ir.Local) and root.name in _WRITABLE_INPUT:
            # From here on it is a variable like any other, which starts as the request left it.
            self.body.preamble.setdefault(root.name, ir.Assign(root.span, root, root))
        if isinstance(root, ir.Local) and (shared := self.body.shared.get(root.name)):
            return building.in_turn(span, [stored, ir.Assign(span, shared, root), place])
        return stored

    def finish_body(self) -> None:
        body = self.body
        for name, assignment in body.preamble.items():
            if name in _WRITABLE_INPUT or not (body.is_open or name in body.shared):
                self.scope.declare(name, assignment.span, whole_function=True)
                self.preambles[self.scope.function].append(assignment)

    def finish_file(self) -> None:
        """Once the graphs are complete."""
        for function, assignments in self.preambles.items():
            function.blocks[0].body[:0] = assignments

    def name_in(self, node: Node) -> ir.Expr:
        """Of the variable that `$$x` or `${x}` means."""
        inner = parts(node)[0]
        return ir.Constant(self.span(inner), text(inner)) if inner.type == "name" else self.expression(inner)

    def _captures(self, scope: Scope, name: str) -> bool:
        body = self.bodies[scope]
        return body.is_arrow or name in body.uses

    def _destructure(self, span: Span, pattern: Node, value: ir.Expr) -> ir.Expr:
        whole = self.scope.temporary(span)
        steps: list[ir.Expr] = [ir.Assign(span, whole, value)]
        for key, target in _targets(pattern):
            taken = ir.Constant(span, key) if isinstance(key, int) else self.key(key)
            steps.append(self.assign(span, target, ir.Item(span, whole, taken)))
        return building.in_turn(span, [*steps, whole])

    def _variable_name(self, node: Node) -> ir.Expr:
        return self.variable(self.span(node), text(node))

    def _dynamic_variable_name(self, node: Node) -> ir.Expr:
        span, name = self.span(node), self.name_in(node)
        if isinstance(name, ir.Constant):
            return self.variable(span, f"${name.value}")
        return ir.Item(span, self.construct(span, "get_defined_vars"), name)

    def _on_global_declaration(self, node: Node) -> None:
        for each in parts(node) if not self.in_page else ():
            if each.type == "variable_name":
                self._share(each, self.global_variable(self.span(each), text(each)))

    def _on_function_static_declaration(self, node: Node) -> None:
        for each in parts(node):
            name, *start = parts(each)
            owner = f"{self.module.path}:{self.scope.function.qualified_name}"
            place = ir.Attribute(
                self.span(name), ir.Import(self.span(name), "builtins.$GLOBALS"), f"{owner}:{text(name)}"
            )
            self._share(name, place, *map(self.expression, start))

    def _share(self, name: Node, place: ir.Expr, *start: ir.Expr) -> None:
        span = self.span(name)
        self.body.shared.pop(text(name), None)
        self.emit(self.put(span, self.variable(span, text(name)), building.either(span, [*start, place])))
        self.body.shared[text(name)] = place


def _targets(pattern: Node) -> Iterator[tuple[Node | int, Node]]:
    """The places in `list(…)` or `[…]`, each with its key or its position."""
    yield from ((key or position, target) for position, (key, target) in enumerate(entries(pattern)))
    position, key = 0, None
    for each in pattern.children if pattern.type == "list_literal" else ():
        position += each.type == ","
        if each.next_sibling and each.next_sibling.type == "=>":
            key = each
        elif each.is_named and not each.is_extra:
            yield key or position, each
            key = None


def _array_of(span: Span, key: ir.Expr, value: ir.Expr) -> ir.Expr:
    return ir.Collection(span, "list", (ir.Element(value, key),))
