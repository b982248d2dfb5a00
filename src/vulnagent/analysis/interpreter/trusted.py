"""Labels what passes through a function that the team has marked, as a library's own sanitiser or guard would."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.interpreter import guards
from vulnagent.analysis.summary import Arguments
from vulnagent.analysis.taint import Label, both
from vulnagent.analysis.trust import Trusted
from vulnagent.analysis.values import NONE, UNKNOWN, Value

if TYPE_CHECKING:
    from vulnagent.analysis.interpreter.frame import Frame


def apply(frame: Frame, mark: Trusted, arguments: Arguments, result: Value, node: ir.Expr) -> Value:
    rules = guards.PATH_RULES if mark.rule in guards.PATH_RULES else frozenset({mark.rule})
    label = Label(mark.summary, frame.site(node), rules)
    if mark.passes is None:
        return result.map_taints(lambda taints: tuple(taint.labelled(label) for taint in taints))
    facts = tuple(fact for value in arguments.values() for fact in guards.facts(value, lambda _: label))
    if mark.passes == "returns" or result.atoms == NONE.atoms:  # with no result to test, it can only raise
        frame.state.assume(facts)
        return result
    if_false, if_true = result.implies or ((), ())
    if mark.passes == "true":
        return UNKNOWN.implying(if_false, both(if_true, facts))
    return UNKNOWN.implying(both(if_false, facts), if_true)
