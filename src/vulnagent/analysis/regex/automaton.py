"""A pattern's position automaton, which also counts the ways in which each step can be taken."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from vulnagent.analysis.regex.syntax import Atomic, Characters, Either, Lookaround, Node, Repeat, Series

_MAX_STEPS = 50_000
_MAX_STATES = 2_000
_FEW_REPEATS = 10
"""A repeat with more optional rounds than this backtracks as badly as one with no bound."""


class TooComplexError(Exception):
    """The analysis of one pattern has used up its steps."""


@dataclass(frozen=True, slots=True)
class _Fragment:
    """In how many ways a part of the pattern starts at each state, ends at each, and matches nothing."""

    first: Counter[int] = field(default_factory=Counter)
    last: Counter[int] = field(default_factory=Counter)
    empty: int = 1


class Automaton:
    """Each state reads one character.

    An assertion, a reference or an atomic group reads a symbol of its own instead. Two paths then count as
    matching the same text only if they pass it together, which may hide an ambiguity but invents none.
    """

    def __init__(self, tree: Node) -> None:
        self.reads: list[frozenset[str]] = []
        self.follows: list[Counter[int]] = []
        self.loop_heads: set[int] = set()
        self.nested: dict[int, Node] = {}
        """The bodies of lookarounds and atomic groups, which backtrack on their own."""
        self._steps = 0
        self.accepting = set(self._add(tree).last)

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MAX_STEPS or len(self.reads) > _MAX_STATES:
            raise TooComplexError

    def _add(self, node: Node) -> _Fragment:
        self.spend(1)
        match node:
            case Characters(members):
                return self._state(members)
            case Series(parts):
                whole = _Fragment()
                for part in parts:
                    whole = self._chain(whole, self._add(part))
                return whole
            case Either(options):
                return _either([self._add(option) for option in options])
            case Repeat():
                return self._repeat(node)
            case Atomic(body) | Lookaround(body):
                self.nested[id(body)] = body
        return self._state(frozenset({f"<{len(self.reads)}>"}))

    def _state(self, members: frozenset[str]) -> _Fragment:
        only = Counter([len(self.reads)])
        self.reads.append(members)
        self.follows.append(Counter())
        return _Fragment(only, only, 0)

    def _repeat(self, node: Repeat) -> _Fragment:
        required = node.least
        if node.most - node.least > _FEW_REPEATS:
            rest = self._add(node.body)
            self._link(rest, rest)
            self.loop_heads.update(rest.first)
            if required:
                required -= 1
            else:
                rest = _either([rest, _Fragment()])
        else:
            rest = _Fragment()
            for _ in range(node.most - node.least):
                rest = _either([self._chain(self._add(node.body), rest), _Fragment()])
        for _ in range(required):
            rest = self._chain(self._add(node.body), rest)
        return rest

    def _chain(self, before: _Fragment, after: _Fragment) -> _Fragment:
        self._link(before, after)
        return _Fragment(
            before.first + _times(after.first, before.empty),
            after.last + _times(before.last, after.empty),
            min(before.empty * after.empty, 2),
        )

    def _link(self, before: _Fragment, after: _Fragment) -> None:
        self.spend(len(before.last) * len(after.first))
        for state, ways in before.last.items():
            self.follows[state].update(_times(after.first, ways))


def _either(options: list[_Fragment]) -> _Fragment:
    first, last = Counter[int](), Counter[int]()
    for option in options:
        first.update(option.first)
        last.update(option.last)
    return _Fragment(first, last, sum(option.empty for option in options))


def _times(counts: Counter[int], factor: int) -> Counter[int]:
    """Counting stops at two: all that matters is whether there is a second way."""
    return Counter({state: min(ways * factor, 2) for state, ways in counts.items() if factor})
