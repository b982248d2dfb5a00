"""Leaves out of a test each input that it can do without."""

from __future__ import annotations

import copy
from contextlib import suppress

from .inputs import Slot, Step
from .runner import Over, Runner
from .watch import MARK

_SECONDS = 2


def shortened(steps: list[Step], runner: Runner) -> list[Step]:
    runner.deadline, runner.tried = runner.deadline + _SECONDS, 0
    with suppress(Over):
        for index, step in enumerate(steps):
            parts = [name for name in step.arguments if name not in ("method", "path", "session")]
            # Where either would do, a GET keeps its query, and other requests their body.
            for part in reversed(parts) if step.arguments.get("method", "GET") == "GET" else parts:
                value = step.arguments[part]
                for slot in [(part,), *((part, key) for key in (value if isinstance(value, dict) else ()))]:
                    steps = _without(steps, index, slot, runner)
    return steps


def _without(steps: list[Step], index: int, slot: Slot, runner: Runner) -> list[Step]:
    fewer = copy.deepcopy(steps)
    holder = fewer[index].arguments if len(slot) == 1 else fewer[index].arguments.get(slot[0], {})
    if slot[-1] not in holder:
        return steps
    del holder[slot[-1]]
    runner.take(steps)
    lines, status = runner.watch.lines, runner.status
    runner.take(fewer)
    # What an earlier step stored is still there, so its loss would not show.
    is_kept = index == len(steps) - 1 or (lines == runner.watch.lines and MARK in repr(fewer[index]).lower())
    return fewer if runner.watch.escape and is_kept and status == runner.status else steps
