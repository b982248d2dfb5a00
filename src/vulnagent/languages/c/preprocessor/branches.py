"""Chooses values for undecided macros, to reach code that the configurations so far leave out.

A choice is only ever a set of `-D` and `-U` options, so each macro has one state throughout the file.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from vulnagent.languages.c.preprocessor.choices import Choice, Condition, Goal, Solver
from vulnagent.languages.c.preprocessor.conditions import integer
from vulnagent.languages.c.preprocessor.directives import ALTERNATIVES, OPENERS, Directive, Outline
from vulnagent.languages.c.preprocessor.macros import Macro, MacroTable
from vulnagent.languages.c.preprocessor.platform import NATIVE, foreign_platform
from vulnagent.languages.c.preprocessor.walk import Walk

WORTHWHILE_LINES = 12
WORTHWHILE_SHARE = 0.02
"""In a small file, fewer lines will do."""
MAX_TESTS = 48
"""On the way to one branch."""

_CODE_LINE = re.compile(r"\w.*")

_Route = tuple[tuple[int, bool], ...]
"""The directives whose conditions decide a chunk, each with the outcome that it needs."""


class Branches:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._tests: dict[int, Condition] = {}
        self._natural: Choice = {}
        self._called: set[str] = set()
        self._uncovered: dict[int, int] = {}
        """Lines of code, by chunk."""
        self._enough = 1.0
        self._errors: list[int] = []
        self._routes: dict[int, _Route] = {}
        self._solver = Solver()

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

    def _test(self, directive: Directive, walk: Walk) -> Condition:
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
        return Condition(node, natural, frozenset(undecided))

    def _choose(self, foreign: bool) -> tuple[Choice, list[int]]:
        by_route: dict[_Route, list[int]] = {}
        for chunk in self._uncovered:
            if chunk in self._routes:
                by_route.setdefault(self._routes[chunk], []).append(chunk)
        choice: Choice = {}
        reached: list[int] = []
        for route, chunks in sorted(by_route.items(), key=lambda item: -sum(map(self._uncovered.__getitem__, item[1]))):
            found = (self._avoid_errors(solution) for solution in self._solver.meet(self._goals(route), choice))
            solution = next((one for one in found if one is not None and _fits_platform(one, foreign)), None)
            if solution is not None:
                choice = solution
                reached += chunks
        return choice, reached

    def _goals(self, route: _Route) -> list[Goal]:
        return [Goal(self._tests[index], self._tests[index].node, outcome) for index, outcome in route]

    def _avoid_errors(self, choice: Choice) -> Choice | None:
        """A feature often has demands of its own, as in `#if VERSION < 3` and then `#error`."""
        self._solver.steps -= len(choice) // 8
        for error in self._errors:
            if (safe := self._solver.avoid(self._goals(self._routes.get(error, ())), choice)) is None:
                return None
            choice = safe
        return choice


def _fits_platform(choice: Choice, foreign: bool) -> bool:
    """It stays on our platform or, if it may leave, moves to just one other."""
    platforms = {foreign_platform(name) for name, value in choice.items() if value is not None} - {None}
    if foreign:
        return len(platforms) <= 1
    return not platforms and all(choice.get(name, 1) is not None for name in NATIVE)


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
