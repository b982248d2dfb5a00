"""What is known at one point in a function."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from vulnagent.analysis.taint import Facts, Taint, Taints, both, common
from vulnagent.analysis.values import Value, changed_taints, join

RAISED = "%raised"
"""The variable that carries an exception to its handler."""
OWN_EXCEPTION = "#own"
"""On that variable: the exception may be of one of the project's classes."""


class Unreachable(Exception):
    """Control does not get past the expression that is being evaluated."""


@dataclass(slots=True)
class State:
    variables: dict[str, Value]
    facts: Facts = ()

    def copy(self) -> State:
        return State(self.variables.copy(), self.facts)

    def absorb(self, other: State, widen: bool = False, depth: int | None = None) -> bool:
        """Joins in the state of another path, and says whether that changed anything.

        With a depth, the variables that differ lose their structure below it.
        """
        facts = common(self.facts, other.facts)
        ours, self.facts = self.facts, facts
        changed = facts != ours
        variables = self.variables
        joins: dict[tuple[Value, Value], Value] = {}  # aliases hold the same pair
        for name, new in other.variables.items():
            old = variables.get(name)
            if old is not new:
                if depth is not None and old is not None and max(old.depth, new.depth) > depth:
                    old, new = old.cut(depth), new.cut(depth)
                if old is not None and ours != other.facts and not widen and old.truth != new.truth:
                    # As in `error = None` on one path and `error = "…"` on the other: it tells which was taken.
                    old, new, changed = old.implying_also(ours), new.implying_also(other.facts), True
                if (joined := new if old is None else joins.get((old, new))) is None:
                    assert old is not None
                    joined = joins[old, new] = join(old, new, widen)
                variables[name] = joined
                changed = changed or joined is not old
        return changed

    def assume(self, facts: Facts) -> None:
        if facts:
            self.facts = both(self.facts, facts)
            check = _checker(facts)
            for name, value in self.variables.items():
                if value.tainted:
                    self.variables[name] = value.map_taints(check)

    def retire(self, step: tuple[Hashable, ...]) -> None:
        """Sets apart what earlier rounds of a loop took, which a check of this round's element does not cover."""
        earlier = (*step, "earlier")

        def retired(taint: Taint) -> Taint:
            if step not in taint.path:
                return taint
            return taint._replace(path=tuple(earlier if each == step else each for each in taint.path))

        for name, value in self.variables.items():
            if value.tainted:
                self.variables[name] = value.map_taints(lambda taints: changed_taints(taints, retired))

    def replace(self, identity: Hashable, change: Callable[[Value], Value]) -> None:
        for name, value in self.variables.items():
            if not value.plain:
                self.variables[name] = value.replacing(identity, change)


def checked(value: Value, facts: Facts) -> Value:
    if not facts:
        return value
    return value.map_taints(lambda taints: changed_taints(taints, lambda taint: taint.under(facts)))


def _checker(facts: Facts) -> Callable[[Taints], Taints]:
    """Like `checked`, and quicker for many values."""
    about: dict[Hashable, Facts] = {}
    for fact in facts:
        about[fact.source] = (*about.get(fact.source, ()), fact)

    def check(taints: Taints) -> Taints:
        for taint in taints:
            if taint.source in about:
                return changed_taints(taints, lambda each: each.under(about.get(each.source, ())))
        return taints

    return check
