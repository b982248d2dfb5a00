"""Finds values for undecided macros that give conditions the wanted outcomes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from vulnagent.languages.c.preprocessor.conditions import Node, holds
from vulnagent.languages.c.preprocessor.platform import NATIVE

MAX_STEPS = 200_000
MAX_SOLUTIONS = 6
LATEST_VERSION = 1 << 31

Choice = dict[str, int | None]
"""None leaves a name undefined."""


@dataclass(slots=True)
class Condition:
    node: Node
    natural: Choice
    undecided: frozenset[str]

    def holds(self, node: Node, choice: Choice) -> bool:
        return holds(
            node, lambda name: choice[name] if name in self.undecided and name in choice else self.natural[name]
        )


class Goal(NamedTuple):
    test: Condition
    node: Node
    """The condition, or a part of it."""
    outcome: bool


class Solver:
    """Greedy and incomplete. Once its steps are spent it finds nothing more."""

    def __init__(self) -> None:
        self.steps = MAX_STEPS

    def avoid(self, goals: list[Goal], choice: Choice) -> Choice | None:
        """Extends the choice, if need be, so that not all of the goals are met."""
        self.steps -= len(goals)
        if not goals or any(test.holds(node, choice) != outcome for test, node, outcome in goals):
            return choice
        escapes = (self._solve(test, node, not outcome, choice) for test, node, outcome in reversed(goals))
        return next(chain.from_iterable(escapes), None)

    def meet(self, goals: list[Goal], choice: Choice) -> list[Choice]:
        """A few ways to extend the choice so that every goal is met."""
        solutions = [choice]
        # What fixes a value goes first: `defined` and a failed comparison are content with many values.
        for goal in sorted(goals, key=lambda goal: (_asks_defined(goal.node), not goal.outcome)):
            extended = (found for solution in solutions for found in self._solve(*goal, solution))
            solutions = list(islice(extended, MAX_SOLUTIONS))
        return solutions

    def _solve(self, test: Condition, node: Node, outcome: bool, choice: Choice) -> Iterator[Choice]:
        self.steps -= 1
        if self.steps < 0:
            return
        if node.kind == "!":
            yield from self._solve(test, node.operands[0], not outcome, choice)
        elif node.kind == ("&&" if outcome else "||"):
            yield from self.meet([Goal(test, operand, outcome) for operand in node.operands], choice)
        elif node.kind in ("&&", "||"):
            for operand in sorted(node.operands, key=lambda operand: test.holds(operand, choice) != outcome):
                yield from self._solve(test, operand, outcome, choice)
        else:
            yield from islice(self._solve_comparison(test, node, outcome, choice), 1 if node.kind == "defined" else 3)

    def _solve_comparison(self, test: Condition, node: Node, outcome: bool, choice: Choice) -> Iterator[Choice]:
        """Changes at most one name, to a value at the edge of a constant that it is compared with."""
        leaves = list(node.leaves())
        free = {leaf.name: test.natural[leaf.name] for leaf in leaves if leaf.name in test.undecided}
        free = {name: value for name, value in free.items() if name not in choice}
        kept = choice | free if free else choice
        if test.holds(node, kept) == outcome:
            yield kept
        edges = [leaf.number.value + step for leaf in leaves if leaf.kind == "number" for step in (0, 1, -1)]
        latest = [LATEST_VERSION] if node.kind in ("<", "<=", ">", ">=") else []  # it also passes later version tests
        for name in free:
            for value in (None,) if name in NATIVE else (*latest, *edges, 1, 0, LATEST_VERSION):
                self.steps -= len(leaves)
                if self.steps < 0:
                    return
                if test.holds(node, changed := kept | {name: value}) == outcome and value != kept[name]:
                    yield changed


def _asks_defined(node: Node) -> bool:
    return _asks_defined(node.operands[0]) if node.kind == "!" else node.kind == "defined"
