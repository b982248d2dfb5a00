"""Makes one attempt at a time, within the search's limits, and keeps the record of how far they got."""

from __future__ import annotations

import json
import signal
import time
from contextlib import suppress
from typing import Any, NamedTuple

from .doors import Door
from .inputs import Attempt, Slot, Step, leaves
from .watch import PLAIN, Watch

MOST_ATTEMPTS = 4000
_SECONDS_A_STEP = 4
_MOST_HANGS = 2


class Over(BaseException):
    """The search must end. The project's own handlers of errors do not catch it."""


class Distance(NamedTuple):
    """From the sink. Less is better, field by field."""

    input_is_missing: bool
    sink_is_idle: bool
    line_is_missed: bool
    is_refused: bool
    lines_not_run: int

    @property
    def stage(self) -> tuple[bool, ...]:
        return self[:3]


class Runner:
    def __init__(self, watch: Watch, door: Door, deadline: float) -> None:
        self.watch, self.door, self.deadline = watch, door, deadline
        self.tried = self.status = self._hangs = 0
        self._least: Distance | None = None
        self.report: dict[str, Any] = {"entered": False, "reachable": False, "reached": False, "status": 0}

    def take(self, steps: list[Step]) -> None:
        if time.monotonic() > self.deadline:
            self.report["is_cut_short"] = True
            raise Over
        if self.tried >= MOST_ATTEMPTS or self._hangs >= _MOST_HANGS:
            raise Over
        self.tried, self.status = self.tried + 1, 0
        self.watch.forget()
        signal.signal(signal.SIGALRM, _interrupt)
        signal.setitimer(signal.ITIMER_REAL, _SECONDS_A_STEP, 1)
        try:
            with suppress(Exception):  # a session that cannot be made
                self.status = getattr(self.door.take(steps), "status", 0)
        except Over:
            self._hangs += 1
            self.report["hung"] = _SECONDS_A_STEP
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
        self.report["entered"] |= bool(self.watch.lines)
        self.report["reachable"] |= self.watch.reached

    def measure(self, attempt: Attempt) -> Distance:
        watch = self.watch
        # What an earlier attempt stored must not pass for this one's input.
        watch.plain = f"{PLAIN}{self.tried}x" if attempt.is_in_two_steps else PLAIN
        self.take([Step(*step) for step in replaced(self.door.steps(attempt), PLAIN, watch.plain)])
        distance = Distance(
            not watch.arrived, not watch.fired, not watch.reached, self.status >= 400, -len(watch.lines)
        )
        if self._least is None or distance < self._least:
            self._least = distance
            self.report.update(entry=self.door.title(attempt), status=self.status, error=watch.error)
        return distance

    def slots(self, attempt: Attempt) -> list[tuple[Slot, Any]]:
        """The inputs that the attempt's own code or its framework reads, with their values."""
        self.measure(attempt)
        parts = (each for route in attempt.way for each in route.inputs.items() if each[0] != "json")
        known = {(part, name) for part, names in parts for name in names}
        is_idle = self.door.clues.is_idle
        return [each for each in leaves(attempt.inputs) if each[0][:2] in known or not is_idle(*each[0][:2])]


def replaced(tree: Any, old: str, new: str) -> Any:
    return json.loads(json.dumps(tree).replace(old, new))


def _interrupt(*_: object) -> None:
    raise Over
