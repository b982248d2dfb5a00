"""The variables of a template or macro, and the calls that stand for the template engine."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from vulnagent.analysis import ir
from vulnagent.analysis.cfg import GraphBuilder
from vulnagent.core.source import Span

VARIABLES, ESCAPES = "variables", "escapes"

_FROM_FRAMEWORK = ("request", "session", "config", "g", "handler")
_MAX_PASSED_ON = 64


def builtin(span: Span, dotted_name: str) -> ir.Expr:
    """Something that template.yaml describes."""
    found: ir.Expr = ir.Import(span, "template")
    for name in dotted_name.split("."):
        found = ir.Attribute(span, found, name)
    return found


def call_builtin(span: Span, dotted_name: str, *values: ir.Expr) -> ir.Call:
    return ir.Call(span, builtin(span, dotted_name), tuple(map(ir.Argument, values)))


class Scope:
    """A template or macro while it is being lowered."""

    def __init__(self, function: ir.Function, parent: Scope | None = None) -> None:
        self.function = function
        self.graph = GraphBuilder((function.span[1], function.span[1]))
        self.marked_safe: set[str] = parent.marked_safe if parent else set()
        """The locals that were given a value which escaping leaves alone."""
        self.imported: set[str] = parent.imported if parent else set()
        """Names for macros of other files."""
        self._parent = parent
        self._locals: dict[str, str] = {}
        """Each visible variable, and the local that holds it."""
        self._own: set[str] = set()
        self._defaults: list[ir.Expr] = []

    def read(self, name: str, span: Span) -> ir.Expr:
        if name in self._locals:
            return ir.Local(span, self._locals[name])
        if self._parent:
            return self._parent.read(name, span)
        passed = ir.Item(span, ir.Local(span, VARIABLES), ir.Constant(span, name))
        if name in _FROM_FRAMEWORK:
            return ir.Operation(span, ir.Op.OR, (passed, builtin(span, name)))
        return passed

    def declare(self, name: str, span: Span) -> ir.Local:
        """A new local, which hides any other variable of that name."""
        taken = name in self._own or name in (VARIABLES, ESCAPES)
        hides = taken or isinstance(self.read(name, span), ir.Local)
        local = self._locals[name] = f"{name}%{len(self._own)}.{span[0]}" if hides else name
        self._own.add(local)
        return ir.Local(span, local)

    def assignable(self, name: str, span: Span) -> ir.Local:
        """The local that `set` writes. On a path that skips the `set`, it holds what the name held before."""
        if name not in self._locals:
            before = self.read(name, span)
            self._defaults.append(ir.Assign(span, self.declare(name, span), before))
        return ir.Local(span, self._locals[name])

    @contextmanager
    def hiding(self, names: list[str], span: Span) -> Iterator[list[ir.Local]]:
        """Declares variables that last for one block."""
        hidden = {name: self._locals[name] for name in names if name in self._locals}
        yield [self.declare(name, span) for name in names]
        for name in names:
            self._locals.pop(name, None)
        self._locals.update(hidden)

    def visible(self, span: Span) -> list[ir.Element]:
        """The entries of a map of all that an included template can see."""
        latest = islice(reversed(self._locals.items()), _MAX_PASSED_ON)
        return [
            ir.Element(ir.Local(span, VARIABLES), spread="**"),
            *(ir.Element(ir.Local(span, local), ir.Constant(span, name)) for name, local in latest),
        ]

    def finish(self) -> None:
        function = self.function
        function.graph = self.graph.finish()
        function.blocks[0].body[:0] = self._defaults
        own = self._own | {parameter.name for parameter in function.parameters}
        used: set[str] = set()
        mentions: set[str] = set()
        for expr in ir.expressions(function):
            match expr:
                case ir.Local(name=name):
                    used.add(name)
                case ir.Define(definition=macro):
                    used.update(macro.captures)
                case ir.Attribute(name=name) | ir.Import(module=name):
                    mentions.add(name)
                case ir.Item(key=ir.Constant(value=str(name))):
                    mentions.add(name)
        function.captures = tuple(sorted(used - own))
        function.variables = frozenset(own | used)
        function.mentions = frozenset(mentions)
