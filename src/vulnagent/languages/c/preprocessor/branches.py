"""Chooses values for undecided macros, to reach code that the configurations so far leave out.

A choice is only ever a set of `-D` and `-U` options, so each macro has one state throughout the file.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from vulnagent.languages.c.preprocessor.conditions import Node, holds, integer
from vulnagent.languages.c.preprocessor.directives import ALTERNATIVES, OPENERS, Directive, Outline
from vulnagent.languages.c.preprocessor.macros import Macro, MacroTable
from vulnagent.languages.c.preprocessor.platform import NATIVE, foreign_platform
from vulnagent.languages.c.preprocessor.walk import Walk

WORTHWHILE_LINES = 12
WORTHWHILE_SHARE = 0.02
"""In a small file, fewer lines will do."""
MAX_STEPS = 200_000
MAX_TESTS = 48
"""On the way to one branch."""
MAX_SOLUTIONS = 6

_CODE_LINE = re.compile(r"\w.*")

Choice = dict[str, int | None]
"""None leaves a name undefined."""


@dataclass(slots=True)
class _Test:
    node: Node
    natural: Choice
    undecided: frozenset[str]

    def holds(self, node: Node, choice: Choice) -> bool:
        return holds(
            node, lambda name: choice[name] if name in self.undecided and name in choice else self.natural[name]
        )


_Route = tuple[tuple[int, bool], ...]
"""The directives whose conditions decide a chunk, each with the outcome that it needs."""


class Branches:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._tests: dict[int, _Test] = {}
        self._natural: Choice = {}
        self._called: set[str] = set()
        self._uncovered: dict[int, int] = {}
        """Lines of code, by chunk."""
        self._enough = 1.0
        self._errors: list[int] = []
        self._routes: dict[int, _Route] = {}
        self._steps = MAX_STEPS

    def observe(self, walk: Walk) -> Iterator[int]:
        """Passes on the chunks of the natural configuration, and notes what each condition rests on."""
        directives, seen, live = self._outline.directives, 0, set()
        for chunk in walk.chunks(self._outline):
            for index in range(seen, chunk):
                if directives[index].kind in OPENERS or directives[index].kind in ALTERNATIVES:
                    self._tests[index] = self._test(directives[index], walk)
            seen = chunk
            live.add(chunk)
            yield chunk
        if len(live) <= len(directives):
            lines = {chunk: self._lines(chunk) for chunk in range(len(directives) + 1)}
            self._uncovered = {chunk: count for chunk, count in lines.items() if count and chunk not in live}
            self._enough = min(WORTHWHILE_LINES, max(1, sum(lines.values()) * WORTHWHILE_SHARE))
            self._errors = [i for i, directive in enumerate(directives) if directive.kind == "error" and i not in live]
            self._routes = _routes(directives) if self._uncovered else {}

    def propose(self) -> tuple[MacroTable, list[int]] | None:
        """Assumptions, and the chunks that they should uncover. Features come before other platforms."""
        for foreign in (False, True):
            choice, reached = self._choose(foreign)
            if self._worthwhile(reached):
                changed = {name: value for name, value in choice.items() if value != self._natural[name]}
                return {name: _assumed(name, value, name in self._called) for name, value in changed.items()}, reached
        return None

    def accept(self, live: list[int], intended: list[int]) -> bool:
        """Judges what a proposal really switched on, since a header may overrule or add to it."""
        accepted = self._worthwhile(live) and set(live).isdisjoint(self._errors)
        for chunk in live if accepted else intended:
            self._uncovered.pop(chunk, None)
        return accepted

    def _lines(self, chunk: int) -> int:
        return len(_CODE_LINE.findall(self._outline.text, *self._outline.chunk(chunk)))

    def _worthwhile(self, chunks: Iterable[int]) -> bool:
        return sum(self._uncovered.get(chunk, 0) for chunk in chunks) >= self._enough

    def _test(self, directive: Directive, walk: Walk) -> _Test:
        macros = walk.macros
        node = walk.condition(
            directive, lambda name: None if _default(macros.get(name)) is not None else macros.get(name)
        )
        natural: Choice = {}
        undecided = set()
        for leaf in node.leaves():
            if name := leaf.name:
                default = _default(macros.get(name))
                natural[name] = walk.value(name, self._outline.path) if default is None else default
                if default is not None or name in NATIVE or (name not in macros and natural[name] is None):
                    undecided.add(name)
                    self._natural.setdefault(name, natural[name])
                if leaf.kind == "call":
                    self._called.add(name)
        return _Test(node, natural, frozenset(undecided))

    def _choose(self, foreign: bool) -> tuple[Choice, list[int]]:
        by_route: dict[_Route, list[int]] = {}
        for chunk in self._uncovered:
            if chunk in self._routes:
                by_route.setdefault(self._routes[chunk], []).append(chunk)
        choice: Choice = {}
        reached: list[int] = []
        for route, chunks in sorted(by_route.items(), key=lambda item: -sum(map(self._uncovered.__getitem__, item[1]))):
            goals = [(self._tests[index], self._tests[index].node, outcome) for index, outcome in route]
            allowed = (solution for solution in self._all(goals, choice) if self._allowed(solution, foreign))
            if (solution := next(allowed, None)) is not None:
                choice = solution
                reached += chunks
        return choice, reached

    def _allowed(self, choice: Choice, foreign: bool) -> bool:
        self._steps -= len(choice) // 8 + len(self._errors)
        platforms = {foreign_platform(name) for name, value in choice.items() if value is not None} - {None}
        if len(platforms) > foreign or (not foreign and any(choice.get(name, 1) is None for name in NATIVE)):
            return False
        return not any(
            all(self._tests[index].holds(self._tests[index].node, choice) == outcome for index, outcome in route)
            for route in (self._routes[error] for error in self._errors if error in self._routes)
        )

    def _all(self, goals: list[tuple[_Test, Node, bool]], choice: Choice) -> list[Choice]:
        """A few ways to extend the choice so that every goal is met."""
        solutions = [choice]
        # What fixes a value goes first: `defined` and a failed comparison are content with many values.
        for goal in sorted(goals, key=lambda goal: (goal[1].kind == "defined", not goal[2])):
            extended = (found for solution in solutions for found in self._solve(*goal, solution))
            solutions = list(islice(extended, MAX_SOLUTIONS))
        return solutions

    def _solve(self, test: _Test, node: Node, outcome: bool, choice: Choice) -> Iterator[Choice]:
        self._steps -= 1
        if self._steps < 0:
            return
        if node.kind == "!":
            yield from self._solve(test, node.operands[0], not outcome, choice)
        elif node.kind == ("&&" if outcome else "||"):
            yield from self._all([(test, operand, outcome) for operand in node.operands], choice)
        elif node.kind in ("&&", "||"):
            for operand in sorted(node.operands, key=lambda operand: test.holds(operand, choice) != outcome):
                yield from self._solve(test, operand, outcome, choice)
        else:
            yield from islice(self._solve_comparison(test, node, outcome, choice), 1 if node.kind == "defined" else 3)

    def _solve_comparison(self, test: _Test, node: Node, outcome: bool, choice: Choice) -> Iterator[Choice]:
        """Changes at most one name, to a value at the edge of a constant that it is compared with."""
        leaves = list(node.leaves())
        free = {leaf.name: test.natural[leaf.name] for leaf in leaves if leaf.name in test.undecided}
        free = {name: value for name, value in free.items() if name not in choice}
        kept = choice | free if free else choice
        if test.holds(node, kept) == outcome:
            yield kept
        edges = [leaf.number.value + step for leaf in leaves if leaf.kind == "number" for step in (0, 1, -1)]
        for name in free:
            for value in (None,) if name in NATIVE else (*edges, 1, 0, 1 << 31):
                self._steps -= len(leaves)
                if self._steps < 0:
                    return
                if test.holds(node, changed := kept | {name: value}) == outcome and value != kept[name]:
                    yield changed


def _routes(directives: list[Directive]) -> dict[int, _Route]:
    """By chunk. One that lies behind too many tests is left out."""
    routes: dict[int, _Route] = {}
    route: list[tuple[int, bool]] = []
    starts: list[int] = []
    for index, directive in enumerate(directives):
        if directive.kind in OPENERS:
            starts.append(len(route))
            route.append((index, True))
        elif directive.kind in ALTERNATIVES:
            route[-1:] = [(route[-1][0], False), (index, True)]
        elif directive.kind == "endif":
            del route[starts.pop() :]
        if len(route) <= MAX_TESTS:
            routes[index + 1] = tuple(route)
    return routes


def _default(macro: Macro | None) -> int | None:
    number = integer(macro.text) if macro and macro.default and macro.parameters is None else None
    return number.value if number else None


@lru_cache(maxsize=4096)
def _assumed(name: str, value: int | None, called: bool) -> Macro | None:
    """Cached, so that a header's effect under the same assumption is found again."""
    if value is None:
        return None
    return Macro(name, str(value), ("__VA_ARGS__",) if called else None, variadic=called, assumed=True)
