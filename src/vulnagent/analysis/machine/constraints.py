"""What one path knows about its symbols, and the two questions that it answers.

`highest` is a bound that no run passes, and proves code safe. `reach` is a value that some run attains, and proves it
unsafe. What lies between the two is merely unproven.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import gcd

from vulnagent.analysis.interpreter.state import Unreachable
from vulnagent.analysis.machine.linear import LONGEST, Freedom, Linear, Range, Sign, Symbol, Terms, Test

_MOST_RELATIONS = 32
_LONGEST_PROOF = 3
_MOST_ELIMINATIONS = 5
_MOST_TRIES = 48
"""Substitutions for one question. Their number grows as a power of the relations'."""

Direction = tuple[Symbol, bool]
"""A symbol, and whether it rises."""


class Constraints:
    __slots__ = ("_tries", "nonzero", "ranges", "relations", "vetted")

    def __init__(self) -> None:
        self.ranges: dict[Symbol, Range] = {}
        self.relations: dict[Terms, int] = {}
        """Each sum of several symbols is at most this."""
        self.nonzero: dict[Linear, None] = {}
        self.vetted: frozenset[Direction] = frozenset()
        """Something that we could not keep limits these, so their bounds need not be attained."""
        self._tries = 0

    def copy(self) -> Constraints:
        other = Constraints.__new__(Constraints)
        other.ranges, other.relations = self.ranges.copy(), self.relations.copy()
        other.nonzero, other.vetted = self.nonzero.copy(), self.vetted
        return other

    def range_of(self, symbol: Symbol) -> Range:
        return self.ranges.get(symbol) or symbol.limits

    def interval(self, value: Linear) -> Range:
        """From each symbol's own range."""
        low = high = value.constant
        for symbol, coefficient in value.terms:
            least, most = self.ranges.get(symbol) or symbol.limits
            if coefficient < 0:
                least, most = most, least
            low += coefficient * least
            high += coefficient * most
        return low, high

    def bounds(self, value: Linear) -> Range:
        if not (value.terms and self.relations):
            return self.interval(value)
        return self.lowest(value), self.highest(value)

    def lowest(self, value: Linear) -> int:
        return -self.highest(value.times(-1))

    def highest(self, value: Linear, without: tuple[Symbol, ...] = ()) -> int:
        best = self.interval(value)[1]
        self._tries = self._tries + 1 if without else 0
        # The ranges already hold what the relations say of a lone symbol.
        if self.relations and len(value.terms) > 1 and len(without) < _LONGEST_PROOF and self._tries < _MOST_TRIES:
            for symbol, coefficient in value.terms:
                for rest, scale in self._eliminating(value, symbol, coefficient, without):
                    if len(rest.terms) <= len(value.terms):
                        best = min(best, self.highest(rest, (*without, symbol)) // scale)
        elif self.relations and value.terms and not without:
            for rest, scale in self._eliminating(value, *value.terms[0], without):
                best = min(best, self.interval(rest)[1] // scale)
        return best

    def reach(self, value: Linear) -> int:
        """Free symbols go as far as the path lets them, and all others go against us."""
        least = self.lowest(value)
        return max(least, self._reach(value, (), _MOST_TRIES)) if value.freedom else least

    def presumed_reach(self, value: Linear) -> int:
        return self._reach(value, (), _MOST_TRIES, presumes=True)

    def _reach(self, value: Linear, without: tuple[Symbol, ...], tries: int, presumes: bool = False) -> int:
        movable = [(s, c) for s, c in value.terms if (s.may_move if presumes else s.freedom)]
        movable = [(s, c) for s, c in movable if (s, c > 0) not in self.vetted]
        if not movable or len(without) >= _MOST_ELIMINATIONS or not tries:
            return self.lowest(value)
        symbol, coefficient = movable[-1]
        gone = (*without, symbol)
        extreme = self.range_of(symbol)[coefficient > 0]
        limited = list(self._eliminating(value, symbol, coefficient, without))
        if not (limited and symbol.freedom is Freedom.MEASURE and extreme == LONGEST):  # that limit is only ours
            limited.append((value.plus(symbol.value, -coefficient).shifted(coefficient * extreme), 1))
        return min(self._reach(rest, gone, tries // len(limited), presumes) // scale for rest, scale in limited)

    def _eliminating(
        self, value: Linear, symbol: Symbol, coefficient: int, without: tuple[Symbol, ...]
    ) -> Iterator[tuple[Linear, int]]:
        """For each relation that bounds the symbol: a multiple of the value, with that bound in the symbol's place."""
        for terms, bound in self.relations.items():
            for other, weight in terms:
                if other is symbol:
                    if (weight > 0) == (coefficient > 0) and not (without and any(s in without for s, _ in terms)):
                        yield value.times(abs(weight)).plus(Linear(-bound, terms), -abs(coefficient)), abs(weight)
                    break

    def is_related(self, symbol: Symbol) -> bool:
        return any(other is symbol and weight > 0 for terms in self.relations for other, weight in terms)

    def is_kept_up(self, symbol: Symbol) -> bool:
        """Whether some test has kept it from being as small as it likes."""
        is_related = any(other is symbol and weight < 0 for terms in self.relations for other, weight in terms)
        return is_related or self.range_of(symbol)[0] > 0

    def can_be_zero(self, value: Linear) -> bool:
        """Whether some run makes it so."""
        if self.decides(Test(value, Sign.ZERO)) is False:
            return False
        return self.reach(value) >= 0 and self.reach(value.times(-1)) >= 0

    def decides(self, test: Test) -> bool | None:
        value, sign = test
        low, high = self.interval(value)
        if low <= 0 <= high and low != high and self.relations:
            low, high = self.bounds(value)
        if sign is Sign.AT_MOST_ZERO:
            return True if high <= 0 else False if low > 0 else None
        if low == high == 0:
            return sign is Sign.ZERO
        if low > 0 or high < 0 or (normal := _normal(value)) is None or normal in self.nonzero:
            return sign is Sign.NONZERO
        return None

    def proves(self, lesser: Linear, greater: Linear, gap: int = 0) -> bool:
        return self.highest(lesser.minus(greater)) <= -gap

    def assume(self, test: Test) -> None:
        """Raises Unreachable if the path contradicts it."""
        known = self.decides(test)
        if known is False:
            raise Unreachable
        if known:
            return
        value, sign = test
        if sign is Sign.NONZERO:
            self._exclude(value)
        else:
            self._bound(value)
            if sign is Sign.ZERO:
                self._bound(value.times(-1))

    def _exclude(self, value: Linear) -> None:
        low, high = self.bounds(value)
        if low == 0 or high == 0:
            self._bound(value.times(-1 if low == 0 else 1).shifted(1))
        elif normal := _normal(value):
            self.nonzero[normal] = None
            if len(value.terms) == 1:
                self._follow(value.terms[0][0])
            elif not all(symbol.freedom or symbol.block for symbol, _ in value.terms):
                # The unknown value that it differs from may well be its lowest, as an error code is.
                self.vet((symbol, False) for symbol, _ in value.terms)

    def _bound(self, value: Linear) -> None:
        """The value is at most zero."""
        if len(value.terms) > 1:
            divisor = gcd(*[coefficient for _, coefficient in value.terms])
            terms, bound = tuple([(s, c // divisor) for s, c in value.terms]), -value.constant // divisor
            if self.nonzero and _normal(Linear(-bound, terms)) in self.nonzero:
                bound -= 1
            self.relations[terms] = min(bound, self.relations.get(terms, bound))
            if len(self.relations) > _MOST_RELATIONS:
                del self.relations[oldest := next(iter(self.relations))]
                self.vet((symbol, coefficient > 0) for symbol, coefficient in oldest)
            for symbol, _ in terms:
                self._vet_kin(symbol)
        least = self.interval(value)[0]
        if least > 0:
            raise Unreachable
        limits = [(symbol, coefficient, *self.range_of(symbol)) for symbol, coefficient in value.terms]
        for symbol, coefficient, low, high in limits:
            room = -least // abs(coefficient)
            if room < high - low:
                self.narrow(symbol, *((low, low + room) if coefficient > 0 else (high - room, high)))

    def narrow(self, symbol: Symbol, low: int, high: int) -> None:
        before = self.range_of(symbol)
        low, high = max(low, before[0]), min(high, before[1])
        while self.nonzero and symbol.value.shifted(-low) in self.nonzero:
            low += 1
        while self.nonzero and symbol.value.shifted(-high) in self.nonzero:
            high -= 1
        if low > high:
            raise Unreachable
        if (low, high) != before:
            self.ranges[symbol] = (low, high)
            self._follow(symbol)

    def _follow(self, symbol: Symbol) -> None:
        """Draws what follows from news about a symbol."""
        low, high = self.range_of(symbol)
        self._vet_kin(symbol)
        if symbol.if_zero or symbol.if_nonzero:
            is_nonzero = low > 0 or high < 0 or symbol.value in self.nonzero
            for test in symbol.if_nonzero if is_nonzero else symbol.if_zero if low == high else ():
                self.assume(test)
        if wrap := symbol.wrap:
            least, most = self.interval(wrap.exact)
            modulus = wrap.limits[1] - wrap.limits[0] + 1
            if least + modulus > high and most - modulus < low:  # only the unwrapped value is left
                self.assume(Test(wrap.exact.shifted(-high)))
                self.assume(Test(Linear(low).minus(wrap.exact)))

    def _vet_kin(self, symbol: Symbol) -> None:
        if symbol.parents or symbol.children:
            self.vet((other, rises) for other in (*symbol.parents, *symbol.children) for rises in (False, True))

    def vet(self, directions: Iterable[Direction]) -> None:
        self.vetted = self.vetted.union(direction for direction in directions if direction[0].may_move)

    def unwrapped(self, value: Linear) -> Linear:
        """A later check may show that a number did not wrap after all."""
        for symbol, _ in value.terms:
            if wrap := symbol.wrap:
                low, high = self.bounds(exact := self.unwrapped(wrap.exact))
                if wrap.limits[0] <= low and high <= wrap.limits[1]:
                    value = value.replacing({symbol: exact})
        return value


def hull(paths: Sequence[Constraints], is_exact: bool) -> Constraints:
    """What holds on all. Unless the paths differ in nothing else, each lost limit may have gone with some value."""
    joined, lost = Constraints(), list[Direction]()
    for symbol in {symbol: None for path in paths for symbol in path.ranges}:
        ranges = [path.ranges.get(symbol) or symbol.limits for path in paths]
        low, high = min([each[0] for each in ranges]), max([each[1] for each in ranges])
        if (low, high) != symbol.limits:
            joined.ranges[symbol] = (low, high)
        if symbol.may_move:
            lost += [(symbol, True) for each in ranges if each[1] != high]
            lost += [(symbol, False) for each in ranges if each[0] != low]
    for terms in {terms: None for path in paths for terms in path.relations}:
        found = [path.relations.get(terms) for path in paths]
        if None in found or len(set(found)) > 1:
            lost += [(symbol, coefficient > 0) for symbol, coefficient in terms]
        form = Linear(0, terms)
        bounds = [path.interval(form)[1] if bound is None else bound for path, bound in zip(paths, found, strict=True)]
        if max(bounds) < joined.interval(form)[1]:
            joined.relations[terms] = max(bounds)
    for value in {value: None for path in paths for value in path.nonzero}:
        if all(value in path.nonzero or path.decides(Test(value, Sign.NONZERO)) for path in paths):
            joined.nonzero[value] = None
        else:
            lost += [(symbol, False) for symbol, _ in value.terms]
    joined.vetted = frozenset().union(*[path.vetted for path in paths])
    if not is_exact:
        joined.vet(lost)
    return joined


def _normal(value: Linear) -> Linear | None:
    """The same equation, in its one spelling. None if no whole numbers solve it."""
    divisor = gcd(*[coefficient for _, coefficient in value.terms]) or 1
    if value.terms and value.terms[-1][1] < 0:
        divisor = -divisor
    return value if divisor == 1 else value.divided(divisor)
