"""Whether each lock is held, and what it is to take or release it out of turn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vulnagent.analysis import ir
from vulnagent.analysis.hazard import Proof
from vulnagent.analysis.machine import memory
from vulnagent.analysis.machine.blocks import Storage, base_of
from vulnagent.analysis.machine.lifetimes import event
from vulnagent.analysis.machine.linear import ZERO, Linear, Sign, Test
from vulnagent.analysis.machine.reporting import line, quoted, report
from vulnagent.analysis.machine.state import Outcome, State

if TYPE_CHECKING:
    from vulnagent.analysis.machine.frame import Frame


def change(frame: Frame, lock: Linear, takes: bool, call: str, node: ir.Expr, written: ir.Expr | None) -> None:
    state = frame.state
    frame.run.note_write(frozenset([memory.LOCKS]))
    if (last := state.locks.get(lock)) and last[0] == takes and lock not in state.spoilt:
        state.spoilt |= {lock}
        did, since = "taken" if takes else "released", last[1]
        message = f"{quoted(frame, written, 'The lock')} is {did} twice, first at {line(since.site, frame)}."
        report(frame, "lock-misuse", node, message, Proof.CERTAIN, (since.site, f"first {did}"), since=since.when)
    change = event(frame, node, call)._replace(ends=last[1].site if last and last[0] else None)
    state.locks = {**state.locks, lock: (takes, change)}


def check_exits(frame: Frame, outcomes: Sequence[Outcome]) -> None:
    """A function may return with a lock held, if its result tells the caller so."""
    for state, result in outcomes:
        for lock, (is_held, taken) in state.locks.items():
            endings = ((other.locks.get(lock), value) for other, value in outcomes)
            others = [value for last, value in endings if last and not last[0] and last[1].ends == taken.site]
            if is_held and others and not _tells_apart(state, result, others):
                frame.state = state
                message = "The lock that is taken here is released on one way out of the function, and not on another."
                report(frame, "lock-misuse", taken.site, message, Proof.CERTAIN, since=taken.when)


def _tells_apart(state: State, held: Linear, released: list[Linear]) -> bool:
    """Success with the lock held is a convention: zero against errors, or an object against null."""
    if base_of(held) and state.known.decides(Test(held, Sign.ZERO)) is not True:
        return all(value == ZERO or ((b := base_of(value)) and b.storage is Storage.NULL) for value in released)
    return held == ZERO and all(not value.terms and value.constant < 0 for value in released)
