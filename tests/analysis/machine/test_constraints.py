"""Holds `highest` and `reach` to an enumeration of every point."""

import random
from itertools import product

import pytest

from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.machine import linear
from vulnagent.analysis.machine.constraints import Constraints, hull
from vulnagent.analysis.machine.linear import Freedom, Linear, Sign, Symbol, at_most, free

SPAN = range(-4, 5)


def at(value, point):
    return value.constant + sum(weight * point[symbol] for symbol, weight in value.terms)


def holds(test, point):
    number = at(test.value, point)
    return {Sign.AT_MOST_ZERO: number <= 0, Sign.ZERO: number == 0, Sign.NONZERO: number != 0}[test.sign]


def any_sum(chance, symbols):
    value = Linear(chance.randint(-4, 4))
    for symbol in chance.sample(symbols, chance.randint(1, len(symbols))):
        value = value.plus(symbol.value, chance.choice([-2, -1, 1, 2]))
    return value


def any_path(chance, symbols):
    """What it knows, or None if it calls itself impossible, and the points that truly lie on it."""
    tests = [linear.Test(any_sum(chance, symbols), chance.choice([*Sign, Sign.AT_MOST_ZERO])) for _ in range(3)]
    points = (dict(zip(symbols, numbers, strict=True)) for numbers in product(SPAN, repeat=len(symbols)))
    points = [point for point in points if all(holds(test, point) for test in tests)]
    known = Constraints()
    try:
        for test in tests:
            known.assume(test)
    except Unreachable:
        return None, points
    return known, points


@pytest.mark.parametrize("seed", range(4))
def test_no_point_passes_a_bound_on_one_path_or_on_two_merged(seed):
    chance = random.Random(seed)
    for _ in range(60):
        symbols = [Symbol(SPAN[0], SPAN[-1]) for _ in range(3)]
        paths = [any_path(chance, symbols) for _ in range(2)]
        assert all(known or not points for known, points in paths)
        if all(known for known, _ in paths):
            paths.append((hull([known for known, _ in paths], False), paths[0][1] + paths[1][1]))
        for known, points in paths:
            value = any_sum(chance, symbols)
            assert all(known.lowest(value) <= at(value, point) <= known.highest(value) for point in points)


def test_input_reaches_as_far_as_its_checks_allow():
    index, known = free(0, 1000, Freedom.INPUT).value, Constraints()
    known.assume(at_most(index, Linear(10)))
    assert known.reach(index) == 10


def test_an_unknown_number_is_not_taken_to_reach_its_bound():
    index = Symbol(0, 1000).value
    assert (Constraints().reach(index), Constraints().highest(index)) == (0, 1000)


def test_a_counter_reaches_an_unknown_limit_whatever_that_is():
    size, known = Symbol(0, 1000).value, Constraints()
    counter = free(0, linear.LONGEST, Freedom.MEASURE).value
    known.assume(at_most(counter, size))
    assert known.reach(counter.minus(size)) == known.highest(counter.minus(size)) == 0


def test_a_check_on_a_derived_value_leaves_its_source_unproven():
    index, known = free(0, 1000, Freedom.INPUT), Constraints()
    mixed = Symbol(0, 1000)
    mixed.depends_on(index.value)
    known.assume(at_most(mixed.value, Linear(3)))
    assert known.reach(index.value) == 0
