"""Lowers what gives variables their values, one or several at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Op
from vulnagent.core.source import Span
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import child, field, parts, text
from vulnagent.languages.go.calls import Calls
from vulnagent.languages.go.imports import OWN_PACKAGE
from vulnagent.languages.go.types import names_in

_ADDRESS = re.compile(rb"(?<!&)&(\w+)")


def addressed_in(node: Node) -> frozenset[str]:
    return frozenset(name.decode() for name in _ADDRESS.findall(node.text or b""))


def specs(declaration: Node) -> Iterator[Node]:
    for part in parts(declaration):
        yield from specs(part) if part.type == "var_spec_list" else [part]


class Assignments(Calls):
    addressed: frozenset[str] = frozenset()
    """The names whose address the present function takes."""

    def _on_short_var_declaration(self, node: Node) -> None:
        targets = parts(field(node, "left"))
        self.assign_all(node.byte_range, targets, self.values(field(node, "right"), len(targets)), declares=True)

    def _on_receive_statement(self, node: Node) -> None:
        left = node.child_by_field_name("left")
        values = [self.expression(field(node, "right")), building.unknown(node.byte_range)]
        self.assign_all(node.byte_range, parts(left) if left else [], values, child(node, ":=") is not None)

    def _on_assignment_statement(self, node: Node) -> None:
        span, symbol, targets = node.byte_range, text(field(node, "operator")), parts(field(node, "left"))
        values = self.values(field(node, "right"), len(targets))
        if symbol == "=":
            self.assign_all(span, targets, values, declares=False)
        else:
            self.emit(self.update(span, self.place(targets[0]), partial(self._applied, symbol[:-1], values[0], span)))

    def _on_inc_statement(self, node: Node) -> None:
        span, symbol = node.byte_range, text(node)[-1]
        change = partial(self._applied, symbol, ir.Constant(span, 1), span)
        self.emit(self.update(span, self.place(parts(node)[0]), change))

    _on_dec_statement = _on_inc_statement

    def _applied(self, symbol: str, operand: ir.Expr, span: Span, old: ir.Expr) -> ir.Expr:
        return self.binary(span, symbol, old, operand)

    def _on_send_statement(self, node: Node) -> None:
        span, channel = node.byte_range, self.expression(field(node, "channel"))
        if isinstance(channel, ir.Attribute):
            self.scope.stores.add(channel.name)
        self.emit(building.call(span, ir.Attribute(span, channel, "<send>"), self.expression(field(node, "value"))))

    def _on_var_declaration(self, node: Node) -> None:
        for spec in specs(node):
            self.declare_variables(spec)

    def _on_const_declaration(self, node: Node) -> None:
        for spec, iota, given in constants_in(node):
            self.declare_constants(spec, iota, given)

    def declare_constants(self, spec: Node, iota: int, given: Node) -> None:
        self.iota = iota
        self.assign_all(spec.byte_range, list(names_in(spec)), list(map(self.expression, parts(given))), declares=True)

    def declare_variables(self, spec: Node) -> None:
        names, kind, given = list(names_in(spec)), spec.child_by_field_name("type"), spec.child_by_field_name("value")
        if given:
            values = [self.as_type(value, kind) if kind else value for value in self.values(given, len(names))]
        elif self.scope is self.top:  # it is set somewhere else
            values = [self.any_value(name.byte_range, field(spec, "type")) for name in names]
        else:
            values = [self.zero(name.byte_range, field(spec, "type"), text(name) in self.addressed) for name in names]
        if self.scope is self.top:
            values = [_changeable(value) if _is_switch(value) else value for value in values]
        self.assign_all(spec.byte_range, names, values, declares=True)

    def values(self, listed: Node, count: int) -> list[ir.Expr]:
        """For so many targets. All are evaluated before any is assigned."""
        nodes = parts(listed)
        values = list(map(self.expression, nodes))
        if count == 1:
            return values
        if len(values) > 1:
            return [value if isinstance(value, ir.Constant) else self.hold(value) for value in values]
        value, span = values[0], listed.byte_range
        if isinstance(value, ir.Item):
            item = ir.Item(span, self._steady(value.base), self._steady(value.key))
            return [item, self.hold(self.has(item))]
        if nodes[0].type != "call_expression" and not isinstance(value, ir.Call):
            return [value, building.unknown(span)]
        results = self.hold(value)
        first, *later = (ir.Operation(span, Op.RESULT, (results, ir.Constant(span, index))) for index in range(count))
        kind = _type_argument(nodes[0])
        return [self.as_type(first, kind) if kind else first, *later]

    def _steady(self, value: ir.Expr) -> ir.Expr:
        return value if isinstance(value, ir.Local | ir.Constant) else self.hold(value)

    def assign_all(self, span: Span, targets: Sequence[Node], values: Sequence[ir.Expr], declares: bool) -> None:
        for target, value in zip(targets, values, strict=False):
            name = text(target)
            if name == "_":
                if not (isinstance(value, ir.Operation) and value.op is Op.RESULT):
                    self.emit(value)
            elif declares:
                may_change = isinstance(value, ir.Constant) and name in self.addressed
                variable = self.scope.declare(name, target.byte_range)
                self.emit(ir.Assign(span, variable, _changeable(value) if may_change else value))
            elif target.type == "unary_expression" and name.startswith("*"):
                self.emit(building.call(span, building.builtin(span, "<store>"), self.expression(target), value))
            else:
                self.emit(self.store(span, self.place(target), value))

    def place(self, node: Node) -> ir.Expr:
        span, name = node.byte_range, text(node)
        if node.type != "identifier":
            place = self.expression(node)
            if isinstance(place, ir.Item) and isinstance(place.base, ir.Attribute):
                self.scope.stores.add(place.base.name)
            elif isinstance(place, ir.Item) and isinstance(place.base, ir.Local) and self.is_global(place.base.name):
                self.scope.rebind(place.base.name, span)  # so that whoever reads the table has this function run
            return place
        if self.scope.holder(name):
            return self.scope.rebind(name, span)
        return self.attribute(span, ir.Import(span, OWN_PACKAGE), name)


def constants_in(declaration: Node) -> Iterator[tuple[Node, int, Node]]:
    """Each with its `iota` and its values. One that has none repeats those above it."""
    given = None
    for iota, spec in enumerate(parts(declaration)):
        if given := spec.child_by_field_name("value") or given:
            yield spec, iota, given


def _type_argument(call: Node) -> Node | None:
    """A call spells one out when its arguments do not show it, so it is most likely the result's type."""
    callee = call.child_by_field_name("type") or call
    listed = callee.child_by_field_name("type_arguments")
    return parts(listed)[0] if listed and len(parts(listed)) == 1 else None


def _is_switch(value: ir.Expr) -> bool:
    """Another file, a flag or the linker may set it."""
    return isinstance(value, ir.Constant) and not (isinstance(value.value, str) and value.value)


def _changeable(value: ir.Expr) -> ir.Expr:
    return building.either(value.span, [value, building.unknown(value.span)])
