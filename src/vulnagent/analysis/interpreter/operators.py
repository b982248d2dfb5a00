"""Evaluates operations on numbers, text and collections."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from vulnagent.analysis import ir, text
from vulnagent.analysis.folding import FOLDS, fold
from vulnagent.analysis.interpreter import conditions, containers, declarations, guards, library, members
from vulnagent.analysis.interpreter.state import OWN_EXCEPTION, RAISED
from vulnagent.analysis.ir import Op
from vulnagent.analysis.taint import ALL, Label, Taints, common, merge
from vulnagent.analysis.values import (
    HOLE,
    NONE,
    NOTHING,
    UNKNOWN,
    Const,
    Instance,
    Text,
    Value,
    constant,
    join,
    union,
    unknown,
)
from vulnagent.knowledge.api import Api

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame


def operate(frame: Frame, node: ir.Operation) -> Value:
    op = node.op
    if op is Op.AND or op is Op.OR:
        return conditions.short_circuit(frame, node)
    if op is Op.AS:
        return declarations.cast(frame, frame.evaluate(node.operands[0]), node.operands[1], frame.site(node))
    return apply(frame, node, [frame.evaluate(operand) for operand in node.operands])


def apply(frame: Frame, node: ir.Operation, operands: Sequence[Value]) -> Value:
    op = node.op
    if op is Op.THEN:
        return operands[-1]
    folded = fold(FOLDS[op], operands) if op in FOLDS else None
    if folded and (len(folded.atoms) == 1 or op not in (Op.IS, Op.EQUAL)):
        return folded
    if handler := _HANDLERS.get(op):
        return handler(frame, node, *operands)
    return _derived(node, operands) if op is Op.UNKNOWN else text.numeric(union(operands), frame.site(node))


def _derived(node: ir.Expr, operands: Sequence[Value]) -> Value:
    taints: Taints = ()
    for operand in operands:
        taints = merge(taints, containers.parts_of(operand.content(), node.span))
    return unknown(taints)


def _add(frame: Frame, node: ir.Operation, left: Value, right: Value) -> Value:
    if result := members.operator(frame, left, "+", [right], node):
        return result
    if containers.is_a(left, "list", "tuple"):
        return containers.extend(left.with_identity(node), right, node)
    if containers.is_a(right, "list", "tuple"):
        return containers.extend(containers.shuffled(right).with_identity(node), left, node)
    is_number = any(type(atom) is Const and type(atom.value) in (int, float) for atom in (*left.atoms, *right.atoms))
    if is_number and not (frame.dialect.implicit_receiver and (_is_text(left) or _is_text(right))):
        return text.numeric(join(left, right), frame.site(node))
    built = text.concat([left, right], frame.site(node))
    return built if _is_text(left) or _is_text(right) else unknown(built.taints)


def _is_text(value: Value) -> bool:
    return any(type(atom) is Text or (type(atom) is Const and type(atom.value) is str) for atom in value.atoms)


def _modulo(frame: Frame, node: ir.Operation, template: Value, given: Value) -> Value:
    site = frame.site(node)

    def argument(key: int | str) -> Value:
        if isinstance(key, str) or containers.is_a(given, "tuple"):
            return containers.get(given, constant(key), node)
        return given

    if result := members.operator(frame, template, "%", [given], node):
        return result
    if template.tainted or text.patterns(template) == [HOLE]:
        return unknown(text.concat([template, given], site).taints)
    return union(text.printf(pattern, argument, site) for pattern in text.patterns(template))


def _divide(frame: Frame, node: ir.Operation, left: Value, right: Value) -> Value:
    return members.operator(frame, left, "/", [right], node) or _derived(node, [left, right])


def _merge(frame: Frame, node: ir.Operation, left: Value, right: Value) -> Value:
    if containers.is_a(left, "dict"):
        return containers.update(left.with_identity(node), right)
    return _derived(node, [left, right])


def _slice(frame: Frame, node: ir.Operation, value: Value, *bounds: Value) -> Value:
    elements = containers.in_order(value)
    limits: list[Any] = [known[0] for bound in bounds if (known := bound.constants) and len(known) == 1]
    is_fixed = len(limits) == len(bounds)
    is_valid = is_fixed and all(type(n) in (int, type(None)) for n in limits) and limits[2] != 0
    if elements is not None and is_valid:
        return containers.holding(value.with_identity(node), elements[slice(*limits)])
    if value.items():
        return containers.shuffled(value).derived(node.span).with_identity(node)
    start = min((pattern.partition(HOLE)[0] for pattern in text.patterns(value)), key=len)
    if len(value.atoms) == 1 and is_fixed and type(limits[1]) is int and 0 <= limits[1] <= len(start):
        return fold(FOLDS[Op.SLICE], [constant(start), *bounds]) or UNKNOWN
    # Text without its quotes is still the same input, so a check of it tells about the whole.
    return unknown(value.taints) if limits == [1, -1, None] else _derived(node, [value])


def _intersect(frame: Frame, node: ir.Operation, left: Value, right: Value) -> Value:
    label = Label("only fixed values are kept", frame.site(node), ALL, lasting=True)
    taints = _derived(node, [left, right]).taints
    is_filter = not (guards.is_input(left) and guards.is_input(right))
    return unknown(tuple(taint.labelled(label) for taint in taints) if is_filter else taints)


def _subtract(frame: Frame, node: ir.Operation, left: Value, right: Value) -> Value:
    if not containers.is_a(left, "list"):
        return text.numeric(join(left, right), frame.site(node))
    return containers.shuffled(left).with_identity(node).implying(guards.within(left, right, frame.site(node)), ())


def _result(frame: Frame, node: ir.Operation, results: Value, position: Value) -> Value:
    several = frame.builtin("tuple")
    found = containers.get(results, position, node) if several in results.atoms else NOTHING
    if others := tuple(atom for atom in results.atoms if atom is not several):
        first = results.with_atoms(others)
        found = join(found, _later_result(frame, node, first, position) if position.truth else first)
    return frame.checked(found) if found.atoms else UNKNOWN


def _later_result(frame: Frame, node: ir.Operation, first: Value, position: Value) -> Value:
    """A library's rows describe it as the attribute `<1>`, `<2>`... of the first."""
    name = f"<{text.patterns(position)[0]}>"
    described = [atom.member(name) for atom in first.atoms if type(atom) is Api]
    return (
        union(library.read(frame, api, first, node) for api in described if api.reads)
        if any(api.reads for api in described)
        else UNKNOWN
    )


def _yield(frame: Frame, node: ir.Operation, value: Value = NONE) -> Value:
    if not frame.dead:
        facts = frame.state.facts
        frame.facts_at_yield = common(frame.facts_at_yield, facts) if frame.yielded.atoms else facts
        frame.yielded = join(frame.yielded, value)
    return UNKNOWN


def _caught(frame: Frame, _: ir.Operation, declared: Value) -> Value:
    raised = frame.state.variables.pop(RAISED, NOTHING)
    takes_only_own = all(type(atom) is Instance for atom in declared.atoms)
    return declared if takes_only_own and OWN_EXCEPTION not in raised.fields else join(declared, raised)


def _each(frame: Frame, node: ir.Operation, items: Value) -> Value:
    if items.tainted and frame.is_repeating:
        frame.state.retire((containers.EACH, node.span))
    return frame.checked(members.each(frame, items, node))


def _concat(frame: Frame, node: ir.Operation, *parts: Value) -> Value:
    return text.concat([members.as_text(frame, part, node) for part in parts], frame.site(node))


_HANDLERS: dict[Op, Callable[..., Value]] = {
    Op.NOT: conditions.negate,
    Op.EQUAL: conditions.compare,
    Op.IS: conditions.compare,
    Op.IN: conditions.compare,
    Op.LESS: conditions.compare,
    Op.LESS_OR_EQUAL: conditions.compare,
    Op.ADD: _add,
    Op.MODULO: _modulo,
    Op.DIVIDE: _divide,
    Op.BIT_OR: _merge,
    Op.BIT_AND: _intersect,
    Op.SUBTRACT: _subtract,
    Op.MULTIPLY: lambda _, node, *operands: _derived(node, operands),
    Op.SLICE: _slice,
    Op.CONCAT: _concat,
    Op.EITHER: lambda _, __, *options: union(options) if options else UNKNOWN,
    Op.RESULT: _result,
    Op.YIELD: _yield,
    Op.CAUGHT: _caught,
    Op.FILLED: conditions.filled,
    Op.MORE: conditions.more,
    Op.EACH: _each,
    Op.ENTER: lambda frame, node, value: members.enter(frame, value, node),
    Op.EXIT: lambda frame, node, value: members.leave(frame, value, node),
}
