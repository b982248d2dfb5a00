"""Every value is a sum of symbols. A pointer is one whose sum holds the address of a block."""

from __future__ import annotations

from enum import IntEnum
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from vulnagent.analysis.taint import Facts, Site, Taints
from vulnagent.analysis.types import Sort, Type

if TYPE_CHECKING:
    from vulnagent.analysis.machine.blocks import Block

HUGE = 1 << 70
"""Beyond any machine's numbers."""
LONGEST = 1 << 30
"""No text or loop is taken to be longer, so that counting one never overflows."""

Range = tuple[int, int]
tick = count().__next__
"""Orders symbols and events by age."""


class Freedom(IntEnum):
    NONE = 0
    """We do not know it, and code that we cannot see may limit it."""
    MEASURE = 1
    """A length or a count. Every value that the path allows does occur."""
    INPUT = 2
    """Input or chance picks it."""


class Wrap(NamedTuple):
    """How a number came not to fit its type."""

    exact: Linear
    limits: Range
    rule: str
    site: Site
    message: str
    joins_bits: bool
    """It was shifted into place, so that what is added to it fills the bits below."""


class Symbol:
    """One unknown number. Its limits hold on every path; a path's own are in its `Constraints`."""

    freedom = Freedom.NONE
    taints: Taints = ()
    block: Block | None = None
    parents: tuple[Symbol, ...] = ()
    children: tuple[Symbol, ...] = ()
    """`parents` and `children` are tied to it in a way that no sum can say."""
    if_zero: tuple[Test, ...] = ()
    if_nonzero: tuple[Test, ...] = ()
    shows: tuple[Facts, Facts] | None = None
    """What is known of some input if it is zero, and if it is not."""
    wrap: Wrap | None = None
    bits: tuple[Linear, int, int] | None = None
    """It is another number with only these bits kept, and then these set."""
    unset: Site | None = None
    """It stands for the value of a variable that was declared here and never given one."""
    is_merged = False
    """It stands for the different values of several paths."""
    is_presumed = False
    """It is the length that comes with a buffer, or is read from one. In judging that buffer it counts as free."""
    is_character = False
    """Of some text."""
    at_end: int | None = None
    """What a read gives for ever once its input has run out."""

    def __init__(self, low: int = -HUGE, high: int = HUGE) -> None:
        self.serial = tick()
        self.limits = (low, high)
        self.value = Linear(0, ((self, 1),))

    def __repr__(self) -> str:
        return f"s{self.serial}"

    @property
    def is_untyped(self) -> bool:
        return self.limits == (-HUGE, HUGE) and not self.freedom

    @property
    def may_move(self) -> bool:
        return self.is_presumed or bool(self.freedom)

    def depends_on(self, *values: Linear) -> None:
        self.parents = tuple(symbol for value in values for symbol, _ in value.terms if symbol.may_move)
        for parent in self.parents:
            parent.children += (self,)


Terms = tuple[tuple[Symbol, int], ...]
"""Oldest symbol first."""


class Linear(NamedTuple):
    constant: int
    terms: Terms = ()

    @property
    def symbol(self) -> Symbol | None:
        """If it is just that."""
        return self.terms[0][0] if len(self.terms) == 1 and not self.constant and self.terms[0][1] == 1 else None

    @property
    def freedom(self) -> Freedom:
        return max([symbol.freedom for symbol, _ in self.terms], default=Freedom.NONE)

    @property
    def taints(self) -> Taints:
        return tuple([taint for symbol, _ in self.terms for taint in symbol.taints])

    def shifted(self, by: int) -> Linear:
        return Linear(self.constant + by, self.terms)

    def times(self, factor: int) -> Linear:
        if factor == 1:
            return self
        return Linear(self.constant * factor, tuple([(s, c * factor) for s, c in self.terms]) if factor else ())

    def plus(self, other: Linear, factor: int = 1) -> Linear:
        constant = self.constant + other.constant * factor
        if not other.terms:
            return Linear(constant, self.terms)
        sums = dict(self.terms)
        for symbol, coefficient in other.terms:
            sums[symbol] = sums.get(symbol, 0) + coefficient * factor
        terms = [term for term in sums.items() if term[1]]
        if len(terms) > 1:
            terms.sort(key=_age)
        return Linear(constant, tuple(terms))

    def minus(self, other: Linear) -> Linear:
        return self.plus(other, -1)

    def divided(self, divisor: int) -> Linear | None:
        """None unless it divides exactly."""
        if self.constant % divisor or any(coefficient % divisor for _, coefficient in self.terms):
            return None
        return Linear(self.constant // divisor, tuple([(s, c // divisor) for s, c in self.terms]))

    def replacing(self, values: dict[Symbol, Linear]) -> Linear:
        result = Linear(self.constant)
        for symbol, coefficient in self.terms:
            result = result.plus(values.get(symbol, symbol.value), coefficient)
        return result


ZERO, ONE = Linear(0), Linear(1)


class Sign(IntEnum):
    AT_MOST_ZERO = 0
    ZERO = 1
    NONZERO = 2


class Test(NamedTuple):
    value: Linear
    sign: Sign = Sign.AT_MOST_ZERO

    def negated(self) -> Test:
        if self.sign is Sign.AT_MOST_ZERO:
            return Test(ONE.minus(self.value))
        return Test(self.value, Sign.NONZERO if self.sign is Sign.ZERO else Sign.ZERO)


def at_most(lesser: Linear, greater: Linear) -> Test:
    return Test(lesser.minus(greater))


def limits_of(of: Type) -> Range:
    if of.sort is Sort.POINTER:
        return 0, (1 << 64) - 1
    if of.sort is not Sort.INTEGER or not of.size:
        return -HUGE, HUGE
    bits = 8 * of.size
    return (-(1 << bits - 1), (1 << bits - 1) - 1) if of.signed else (0, (1 << bits) - 1)


def free(low: int, high: int, freedom: Freedom, taints: Taints = ()) -> Symbol:
    symbol = Symbol(low, high)
    symbol.freedom, symbol.taints = freedom, taints
    return symbol


def _age(term: tuple[Symbol, int]) -> int:
    return term[0].serial
