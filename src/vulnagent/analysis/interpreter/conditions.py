"""Evaluates tests: which way they can go, and what each way shows about the input that they test."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.folding import FOLDS
from vulnagent.analysis.interpreter import containers, guards, members
from vulnagent.analysis.ir import Op
from vulnagent.analysis.summary import Slot
from vulnagent.analysis.taint import GUARDED, Facts, Site, Taints
from vulnagent.analysis.values import (
    FALSE,
    NONE,
    TRUE,
    UNKNOWN,
    Const,
    Value,
    union,
)

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame

FOUND, FIRST = "#found", "#first"
"""On the position of one text in another: the test that it is there, and the test that it is at the start."""


def choose(frame: Frame, test: ir.Expr, then: Callable[[Value], Value], otherwise: Callable[[Value], Value]) -> Value:
    """Evaluates each arm that can run under what the test shows, and joins them."""
    value = frame.evaluate(test)

    def take(outcome: bool) -> Value:
        frame.assume(test, value, outcome)
        result = (then if outcome else otherwise)(_narrowed(frame.checked(value), outcome))
        return result.implying_also(guards.implied(value, outcome, frame.site(test)))

    return frame.either(partial(take, outcome) for outcome in (True, False) if value.truth in (None, outcome))


def alternative(value: Value, node: ir.Expr) -> Value:
    """Where an expression gives one of several inputs, a check of it is not a check of each."""
    inputs = {(taint.source, taint.path) for taint in value.taints if taint.kind in GUARDED}
    return value.derived(node.span) if len(inputs) > 1 else value


def _narrowed(value: Value, outcome: bool) -> Value:
    atoms = value.narrowed(outcome)
    if outcome:
        return value.with_atoms(atoms)
    # A false value is empty, so it carries no input.
    return Value(atoms if value.constants else (*NONE.atoms, Const("", ""), *FALSE.atoms), implies=value.implies)


def short_circuit(frame: Frame, node: ir.Operation) -> Value:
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
    return alternative(union(kept), node).implying(*(implies or ((), ())))


def negate(frame: Frame, node: ir.Operation, value: Value) -> Value:
    truth, site = value.truth, frame.site(node)
    if value.taints:
        frame.summary.comparisons[node] = value, FALSE
    result = UNKNOWN if truth is None else FALSE if truth else TRUE
    return result.implying(guards.implied(value, True, site), guards.implied(value, False, site))


def compare(frame: Frame, node: ir.Operation, left: Value, right: Value) -> Value:
    if not frame.dead:
        frame.summary.comparisons[node] = left, right
    if node.op is Op.IN:
        return _contains(frame, node, left, right)
    site = frame.site(node)
    if (FOUND in left.fields or FOUND in right.fields) and (tested := _of_position(node, left, right)):
        return tested
    if node.op not in (Op.EQUAL, Op.IS):
        is_subset_test = containers.is_a(left, "list")
        return guards.outcome(guards.within(left, right, site)) if is_subset_test else _bounded(node, left, right, site)
    for value, other in ((left, right), (right, left)):
        if value.implies and (known := other.constants) and len(known) == 1 and known[0] in (None, True, False):
            return UNKNOWN.implying(*(value.implies if known[0] else value.implies[::-1]))
    if_true: Facts = ()
    lefts, rights = containers.in_order(left), containers.in_order(right)
    for one, other in zip(lefts, rights, strict=False) if lefts and rights else [(left, right)]:
        if_true += guards.same_as(one, other, site) + guards.same_as(other, one, site)
    return guards.outcome(if_true, guards.other_character(left, right.strings if right.constants else [], site))


def _of_position(node: ir.Operation, left: Value, right: Value) -> Value | None:
    """As in `name.find("..") != -1`, where -1 or false says that it is not there."""
    position, other = (left, right) if FOUND in left.fields else (right, left)
    if len(known := other.constants or []) != 1 or not isinstance(bound := known[0], int):
        return None
    relation = FOLDS[Op.EQUAL if node.op is Op.IS else node.op]
    bound = -1 if bound is False else bound
    if_absent, if_first, if_later = (
        relation(at, bound) if position is left else relation(bound, at) for at in (-1, 0, abs(bound) + 1)
    )
    test = position.fields.get(FOUND if if_first == if_later else FIRST)
    if not (test and test.implies) or if_absent == if_first or bound not in (-1, 0):
        return None
    return UNKNOWN.implying(*(test.implies if if_first else test.implies[::-1]))


def _bounded(node: ir.Operation, left: Value, right: Value, site: Site) -> Value:
    """As in `ord(c) > 127` or `"a" <= c`."""
    value, bounds = (left, right.constants) if left.taints else (right, left.constants)
    if not (value.taints and bounds and len(bounds) == 1):
        return UNKNOWN
    bound, is_code = bounds[0], all("code-point" in taint.marks for taint in value.taints)
    if type(bound) is not (int if is_code else str):
        return UNKNOWN

    def passes(character: str) -> bool:
        own = ord(character) if is_code else character
        return bool(FOLDS[node.op](own, bound) if value is left else FOLDS[node.op](bound, own))

    passing = frozenset(filter(passes, guards.outside(frozenset())))
    return guards.outcome(*(guards.other_character(value, each, site) for each in (guards.outside(passing), passing)))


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
    if_false = guards.holds_none(container, needle.strings, site) if needle.constants else ()
    if needle.taints and not container.tainted:
        if_false = guards.other_character(needle, containers.element(container, node).strings, site)
    return guards.outcome(guards.one_of(needle, container, site), if_false)


def filled(frame: Frame, node: ir.Operation, items: Value) -> Value:
    if items.truth or guards.is_segments(items):
        return TRUE
    # An input that was only put in on some path is still there when the collection is empty.
    collected = tuple(taint for taint in _listed_inputs(items) if any(map(containers.is_element, taint.path)))
    held = items.with_taints(items.taints + collected)
    return guards.outcome(if_false=guards.implied(held, False, frame.site(node)))


def _listed_inputs(items: Value) -> Taints:
    """Those of the elements that a loop takes whole."""
    if not items.tainted or containers.is_a(items, "dict"):
        return ()
    return tuple(taint for element in items.items() if not element.fields for taint in element.taints)


def more(frame: Frame, node: ir.Operation, items: Value) -> Value:
    """When a loop ends, what held for its element at the end of every round holds for the whole."""
    # A loop over a map takes only its keys, and the request's own maps have no path.
    is_whole = containers.is_a(items, "str") or frame.dialect.static_types
    lists = {(t.source, t.path) for t in items.taints if is_whole or (t.path and "structured" not in t.marks)}
    lists |= {(taint.source, taint.path) for taint in items.taints if "address" in taint.marks}
    lists |= {(taint.source, taint.path) for taint in _listed_inputs(items)}
    step = (containers.EACH, node.span)
    own = tuple(f for f in frame.state.facts if f.path[-1:] == (step,) and (f.source, f.path[:-1]) in lists)
    return guards.outcome(if_false=guards.of_whole(own))
