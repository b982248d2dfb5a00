"""Evaluates operations: folds constants, builds text, and learns from comparisons."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any

from vulnagent.analysis import ir, text
from vulnagent.analysis.interpreter import containers, guards, members
from vulnagent.analysis.interpreter.state import RAISED, State, Unreachable
from vulnagent.analysis.ir import Op
from vulnagent.analysis.summary import Slot
from vulnagent.analysis.taint import ALL, Label, Taints, merge
from vulnagent.analysis.values import (
    FALSE,
    HOLE,
    NONE,
    NOTHING,
    TRUE,
    UNKNOWN,
    Const,
    Text,
    Value,
    constant,
    join,
    union,
    unknown,
)

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

_MOST_COMBINATIONS = 32
_LARGEST = 1 << 64
_LONGEST_TEXT = 4000
_FOLDS: dict[Op, Callable[..., Any]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: lambda a, b: a * b if str not in (type(a), type(b)) else NotImplemented,
    Op.DIVIDE: operator.truediv,
    Op.FLOOR_DIVIDE: operator.floordiv,
    Op.MODULO: lambda a, b: a % b if type(a) is not str else NotImplemented,
    Op.POWER: lambda a, b: a**b if abs(b) <= 64 else NotImplemented,
    Op.BIT_AND: operator.and_,
    Op.BIT_OR: operator.or_,
    Op.BIT_XOR: operator.xor,
    Op.SHIFT_LEFT: lambda a, b: a << b if b <= 64 else NotImplemented,
    Op.SHIFT_RIGHT: operator.rshift,
    Op.EQUAL: operator.eq,
    Op.IS: lambda a, b: a == b and type(a) is type(b),
    Op.LESS: operator.lt,
    Op.LESS_OR_EQUAL: operator.le,
    Op.IN: lambda a, b: a in b,
    Op.SLICE: lambda value, *bounds: value[slice(*bounds)],
}


def fold(function: Callable[..., Any], operands: Sequence[Value]) -> Value | None:
    """The function's results on constants, if the operands are all constant and the results are small."""
    options = [known for value in operands if (known := value.constants)]
    if len(options) < len(operands) or prod(map(len, options)) > _MOST_COMBINATIONS:
        return None
    try:
        results = [function(*combination) for combination in product(*options)]
    except (TypeError, ValueError, ArithmeticError, LookupError, AttributeError):
        return None
    return union(map(constant, results)) if all(map(_is_small, results)) else None


def _is_small(result: object) -> bool:
    if isinstance(result, str):
        return len(result) <= _LONGEST_TEXT
    return result is None or (isinstance(result, int | float) and abs(result) < _LARGEST)


def choose(frame: Frame, test: ir.Expr, then: Callable[[Value], Value], otherwise: Callable[[Value], Value]) -> Value:
    """Evaluates each arm that can run under what the test shows, and joins them."""
    value = frame.evaluate(test)
    before, result = frame.state, NOTHING
    after: State | None = None
    for outcome, arm in ((True, then), (False, otherwise)):
        if value.truth not in (None, outcome):
            continue
        frame.state = before.copy()
        frame.assume(test, value, outcome)
        try:
            got = arm(_narrowed(frame.checked(value), outcome))
        except Unreachable:
            continue
        got = got.implying_also(guards.implied(value, outcome, frame.site(test)))
        result = join(result, got)
        if after is None:
            after = frame.state
        else:
            after.absorb(frame.state)
    if after is None:
        raise Unreachable
    frame.state = after
    return result


def _narrowed(value: Value, outcome: bool) -> Value:
    atoms = tuple(atom for atom in value.atoms if type(atom) is not Const or bool(atom.value) == outcome)
    if outcome:
        return value.with_atoms(atoms)
    # A false value is empty, so it carries no input.
    return Value(atoms if value.constants else (*NONE.atoms, Const("", ""), *FALSE.atoms), implies=value.implies)


def operate(frame: Frame, node: ir.Operation) -> Value:
    op = node.op
    if op is Op.AND or op is Op.OR:
        return _short_circuit(frame, node)
    operands = [frame.evaluate(operand) for operand in node.operands]
    if op is Op.THEN:
        return operands[-1]
    folded = fold(_FOLDS[op], operands) if op in _FOLDS else None
    if folded and (len(folded.atoms) == 1 or op not in (Op.IS, Op.EQUAL)):
        return folded
    if handler := _HANDLERS.get(op):
        return handler(frame, node, *operands)
    return _derived(node, operands) if op is Op.UNKNOWN else text.numeric(union(operands), frame.site(node))


def _short_circuit(frame: Frame, node: ir.Operation) -> Value:
    first, second = node.operands
    if node.op is Op.AND:
        return choose(frame, first, lambda _: frame.evaluate(second), lambda value: value)

    kept: list[Value] = []

    def keep(value: Value) -> Value:
        kept.append(value)
        return TRUE.implying(*(value.implies or ((), ())))

    def other(_: Value) -> Value:
        kept.append(value := frame.evaluate(second))
        return value

    # The first operand is only kept when it is true, which its value alone does not say.
    implies = choose(frame, first, keep, other).implies
    return union(kept).implying(*(implies or ((), ())))


def _derived(node: ir.Expr, operands: Sequence[Value]) -> Value:
    taints: Taints = ()
    for operand in operands:
        taints = merge(taints, containers.parts_of(operand.content(), node.span))
    return unknown(taints)


def _not(frame: Frame, node: ir.Operation, value: Value) -> Value:
    truth, site = value.truth, frame.site(node)
    if value.taints:
        frame.summary.comparisons[node] = value, FALSE
    result = UNKNOWN if truth is None else FALSE if truth else TRUE
    return result.implying(guards.implied(value, True, site), guards.implied(value, False, site))


def _compare(frame: Frame, node: ir.Operation, left: Value, right: Value) -> Value:
    if not frame.dead:
        frame.summary.comparisons[node] = left, right
    if node.op is Op.IN:
        return _contains(frame, node, left, right)
    site = frame.site(node)
    if node.op not in (Op.EQUAL, Op.IS):
        return guards.outcome(guards.within(left, right, site)) if containers.is_a(left, "list") else UNKNOWN
    for value, other in ((left, right), (right, left)):
        if value.implies and (known := other.constants) and len(known) == 1 and known[0] in (None, True, False):
            return UNKNOWN.implying(*(value.implies if known[0] else value.implies[::-1]))
    if_true = guards.same_as(left, right, site) + guards.same_as(right, left, site)
    return guards.outcome(if_true, guards.other_character(left, right.strings if right.constants else [], site))


def _contains(frame: Frame, node: ir.Operation, needle: Value, container: Value) -> Value:
    site = frame.site(node)
    if (wanted := needle.constants) and (elements := containers.in_order(container)):
        known = union(elements).constants
        if known and all([each] in [e.constants for e in elements] for each in wanted):
            return TRUE
        fixed = type(container.identity) is not Slot or containers.is_a(container, "tuple")
        if known and fixed and not any(each in known for each in wanted):
            return FALSE
    if tested := members.operator(frame, container, "in", [needle], node):
        return guards.outcome(*reversed(tested.implies or ((), ())))
    if_false = guards.lacks(container, needle.strings, site) if needle.constants else ()
    if needle.taints and not container.tainted:
        if_false = guards.other_character(needle, containers.element(container, node).strings, site)
    return guards.outcome(guards.one_of(needle, container, site), if_false)


def _add(frame: Frame, node: ir.Operation, left: Value, right: Value) -> Value:
    if result := members.operator(frame, left, "+", [right], node):
        return result
    if containers.is_a(left, "list", "tuple"):
        return containers.extend(left.with_identity(node), right, node)
    if containers.is_a(right, "list", "tuple"):
        return containers.extend(containers.shuffled(right).with_identity(node), left, node)
    if any(type(atom) is Const and type(atom.value) in (int, float) for atom in (*left.atoms, *right.atoms)):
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
    if (
        elements is not None
        and len(limits) == 3
        and all(type(n) in (int, type(None)) for n in limits)
        and limits[2] != 0
    ):
        return containers.holding(value.with_identity(node), elements[slice(*limits)])
    if value.items():
        return containers.shuffled(value).with_identity(node)
    start = min((pattern.partition(HOLE)[0] for pattern in text.patterns(value)), key=len)
    if len(value.atoms) == 1 and len(limits) == 3 and type(limits[1]) is int and 0 <= limits[1] <= len(start):
        return fold(_FOLDS[Op.SLICE], [constant(start), *bounds]) or UNKNOWN
    # Text without its quotes is still the same input, so a check of it tells about the whole.
    return unknown(value.taints) if limits == [1, -1, None] else _derived(node, [value])


def _filled(frame: Frame, node: ir.Operation, items: Value) -> Value:
    return TRUE if items.truth else guards.outcome(if_false=guards.implied(items, False, frame.site(node)))


def _more(frame: Frame, node: ir.Operation, items: Value) -> Value:
    """When a loop ends, what held for its element at the end of every round holds for the whole."""
    # A loop over a map takes only its keys, and the request's own maps have no path.
    lists = {(taint.source, taint.path) for taint in items.taints if taint.path and "structured" not in taint.marks}
    step = (containers.EACH, node.span)
    own = tuple(f for f in frame.state.facts if f.path[-1:] == (step,) and (f.source, f.path[:-1]) in lists)
    return guards.outcome(if_false=guards.of_whole(own))


def _intersect(frame: Frame, node: ir.Operation, left: Value, right: Value) -> Value:
    label = Label("only fixed values are kept", frame.site(node), ALL, lasting=True)
    taints = _derived(node, [left, right]).taints
    is_filter = not (guards.is_input(left) and guards.is_input(right))
    return unknown(tuple(taint.labelled(label) for taint in taints) if is_filter else taints)


def _subtract(frame: Frame, node: ir.Operation, left: Value, right: Value) -> Value:
    if not containers.is_a(left, "list"):
        return text.numeric(join(left, right), frame.site(node))
    return containers.shuffled(left).with_identity(node).implying(guards.within(left, right, frame.site(node)), ())


def _yield(frame: Frame, node: ir.Operation, value: Value = NONE) -> Value:
    if not frame.dead:
        frame.yielded = join(frame.yielded, value)
    return UNKNOWN


def _concat(frame: Frame, node: ir.Operation, *parts: Value) -> Value:
    return text.concat([members.as_text(frame, part, node) for part in parts], frame.site(node))


_HANDLERS: dict[Op, Callable[..., Value]] = {
    Op.NOT: _not,
    Op.EQUAL: _compare,
    Op.IS: _compare,
    Op.IN: _compare,
    Op.LESS: _compare,
    Op.LESS_OR_EQUAL: _compare,
    Op.ADD: _add,
    Op.MODULO: _modulo,
    Op.DIVIDE: _divide,
    Op.BIT_OR: _merge,
    Op.BIT_AND: _intersect,
    Op.SUBTRACT: _subtract,
    Op.MULTIPLY: lambda _, node, *operands: _derived(node, operands),
    Op.SLICE: _slice,
    Op.CONCAT: _concat,
    Op.YIELD: _yield,
    Op.CAUGHT: lambda frame, _, value: join(value, frame.state.variables.pop(RAISED, NOTHING)),
    Op.FILLED: _filled,
    Op.MORE: _more,
    Op.EACH: lambda frame, node, value: frame.checked(members.each(frame, value, node)),
    Op.ENTER: lambda frame, node, value: members.enter(frame, value, node),
    Op.EXIT: lambda frame, node, value: members.leave(frame, value, node),
}
