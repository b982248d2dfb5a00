"""Puts markers into an attempt's inputs, until one changes the structure at the sink."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence

from .addresses import PathJudge
from .inputs import Attempt, Slot, Step
from .payloads import PAYLOADS, dressed, encoded
from .runner import Over, Runner, replaced
from .watch import MARK, PLAIN

_FEW_INPUTS = 5


class Markers:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._watch, self._door = runner, runner.watch, runner.door
        self._payloads = PAYLOADS[type(runner.watch.judge).__name__]
        self.found: list[Step] = []

    def send_with(self, attempt: Attempt) -> bool:
        """Whether any input arrives at the sink. Raises `Over` once a marker has got out."""
        runner, clues, judge = self._runner, self._door.clues, self._watch.judge
        usable = (each for each in runner.slots(attempt) if self._door.takes_markers(each[0][0], each[1]))
        slots = {slot: old if PLAIN in str(old) else PLAIN for slot, old in usable}
        guesses = list(slots) if len(slots) <= _FEW_INPUTS else []
        if not self._watch.reached:  # only a marker's own form could still open the way
            for slot in guesses:
                self._send(attempt, slot, encoded(self._payloads[0], clues))
            return False

        quiet = attempt._replace(inputs=replaced(attempt.inputs, PLAIN, "ordinary"))
        arriving = [
            slot for slot, old in slots.items() if not runner.measure(quiet.setting(slot, old)).input_is_missing
        ]
        payloads = [text for payload in self._payloads for text in encoded(payload, clues)]
        for slot in arriving:
            # In place of the ordinary word too, since what stands round that has passed the checks.
            self._send(attempt, slot, [*payloads, *(slots[slot].replace(PLAIN, text) for text in payloads)])
        if attempt.is_in_two_steps:  # a stored marker would seem to arrive from every input
            guesses = []
        else:
            arriving += [slot for slot in slots if slot not in arriving and self._send(attempt, slot, payloads)]
        for slot in arriving or guesses:
            self._send(attempt, slot, (text for payload in self._payloads for text in dressed(payload, clues)))
            if isinstance(judge, PathJudge) and judge.folder:
                beside = f"../{os.path.basename(judge.folder)}-{MARK}/file"
                self._send(attempt, slot, [beside], self._door.steps(attempt.setting(slot, PLAIN)))
        return bool(arriving)

    def _send(self, attempt: Attempt, slot: Slot, payloads: Iterable[str], before: Sequence[Step] = ()) -> bool:
        """Whether any of them was seen at the sink."""
        has_arrived = False
        for payload in dict.fromkeys(payloads):
            if self._gets_out(marked := attempt.setting(slot, payload), before):
                if "session" in marked.inputs and not marked.is_in_two_steps:  # perhaps a stranger can do the same
                    inputs = {part: value for part, value in marked.inputs.items() if part != "session"}
                    self._gets_out(marked._replace(inputs=inputs), before)
                raise Over
            if self._watch.marked:
                has_arrived = self._runner.report["reached"] = True
        return has_arrived

    def _gets_out(self, attempt: Attempt, before: Sequence[Step]) -> bool:
        self._runner.take(steps := self._door.steps(attempt))
        if self._watch.escape:
            self._runner.report["entry"] = self._door.title(attempt)
            self.found = [*before, *steps]
        return bool(self._watch.escape)
