"""Looks for the inputs that reach a finding's line, and then for a marker that changes the structure there."""

from __future__ import annotations

import copy
import heapq
import json
import os
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from .addresses import PathJudge
from .clients import TOKEN
from .doors import Door, RouteDoor
from .inputs import ABSENT, Attempt, Slot, Step, leaves
from .payloads import PAYLOADS, dressed, encoded
from .watch import MARK, PLAIN, Watch

_MOST_ATTEMPTS = 2500
_AS_A_STRANGER = 400
_MOST_ARRIVALS = 4
"""How many different paths to the sink must turn every marker away."""
_SECONDS_A_STEP = 4
_USUAL = ("1", PLAIN, 1, ABSENT, "true", f"http://{PLAIN}.invalid/", "127.0.0.1", f"{PLAIN}.txt", "ABC", "{}")


class Over(BaseException):
    """The search has found its test, or must end. The project's own handlers of errors do not catch it."""


class Search:
    def __init__(self, watch: Watch, door: Door, deadline: float) -> None:
        self._watch, self._door, self._deadline = watch, door, deadline
        self._payloads = PAYLOADS[type(watch.judge).__name__]
        self._queue: list[tuple[Any, int, Attempt]] = []
        self._order = count()
        self._seen: set[Any] = set()
        self._pending: dict[str, Iterator[Attempt]] = {}
        """The changes that are still to be tried on each attempt."""
        self._best: Any = ()
        self._arrivals = self._tried = self._hangs = 0
        self._reply: Any = None
        self.found: list[Step] = []
        self.report: dict[str, Any] = {"entered": False, "reachable": False, "reached": False}

    def run(self) -> None:
        with suppress(Over):
            self._sow()
            is_turned_away = not self.report["reachable"] and self.report["status"] in (302, 303, 401, 403)
            self._explore(_AS_A_STRANGER // 5 if is_turned_away else _AS_A_STRANGER)
            if isinstance(self._door, RouteDoor) and not self._arrivals and self._door.prepare():
                self._seen.clear()
                self._sow()
            self._explore(_MOST_ATTEMPTS)

    def _sow(self) -> None:
        self._queue.clear()
        for seed in list(self._door.seeds()):
            self._consider(seed)
        for _, _, seed in sorted(self._queue)[:20]:
            self._merit(seed)
            for other in list(self._door.others(seed)):
                self._consider(other)

    def _explore(self, attempts: int) -> None:
        while self._queue and self._tried < attempts and self._arrivals < _MOST_ARRIVALS:
            attempt = self._door.completed(heapq.heappop(self._queue)[2])
            self._merit(attempt)
            for other in list(self._door.others(attempt)):
                self._consider(other)
            if not self._is_outdone(attempt):
                if repr(attempt) not in self._pending:
                    self._strike(attempt)
                self._vary(attempt, attempts)

    def _vary(self, attempt: Attempt, attempts: int) -> None:
        """Stops at a change that gets nearer to the sink, which is then followed first."""
        merit = self._merit(attempt)
        changes = self._pending.setdefault(repr(attempt), self._changes(attempt))
        for changed in changes:
            self._consider(changed)
            if self._tried >= attempts or (self._queue and self._queue[0][0][:3] < merit[:3]):
                heapq.heappush(self._queue, (merit, next(self._order), attempt))
                return

    def _is_outdone(self, attempt: Attempt) -> bool:
        """Puts it back, once, if a better one is waiting."""
        merit = self._merit(attempt)
        if self._queue and self._queue[0][0] < merit and (key := repr(attempt)) not in self._seen:
            self._seen.add(key)
            heapq.heappush(self._queue, (merit, next(self._order), attempt))
            return True
        return False

    def _consider(self, attempt: Attempt) -> None:
        """Keeps an attempt that ran something new."""
        attempt = self._door.completed(attempt)
        merit = self._merit(attempt)
        for _ in range(6):
            self._door.clues.learn()
            if (fuller := self._door.completed(attempt)) == attempt:
                break
            attempt, merit = fuller, self._merit(fuller)
        way = [str(route) for route in attempt.way or ()]
        style = attempt.style.replace("query", "form")  # it is news only if it runs other code
        traits = {(repr(way), line) for line in (*self._watch.lines, merit[:4], (merit[:3], style))}
        if traits - self._seen:
            self._seen |= traits
            heapq.heappush(self._queue, (merit, next(self._order), attempt))

    def _merit(self, attempt: Attempt) -> tuple[int, ...]:
        """Lower is better."""
        watch = self._watch
        steps = self._door.steps(attempt)
        # What an earlier attempt stored must not pass for this one's input.
        watch.plain = f"{PLAIN}{self._tried}x" if len(attempt.way or ()) > 1 else PLAIN
        self._take([Step(*step) for step in json.loads(json.dumps(steps).replace(PLAIN, watch.plain))])
        status = self._reply.status if self._reply else 0
        merit = (-watch.arrived, -watch.fired, -watch.reached, status >= 400, -len(watch.lines))
        if not self._best or merit < self._best:
            self._best = merit
            self.report.update(entry=self._door.title(attempt), status=status, error=watch.error)
        return merit

    def _changes(self, attempt: Attempt) -> Iterator[Attempt]:
        clues = self._door.clues
        numbers = [value + 1 for value in clues.values if isinstance(value, int)][:4]
        parts = [text for part in clues.parts[:6] for text in (part, part + PLAIN, PLAIN + part)]
        parts += [separator.join([attempt.filler] * size) for separator in clues.separators for size in (2, 3)]
        parts += [
            PLAIN + each + value for each in clues.separators for value in clues.values[:6] if isinstance(value, str)
        ]
        names = {name: clues.ordinary(name, attempt.filler) for name in clues.keys["fields"]}
        for slot, old in self._slots(attempt):
            values = [*parts, *clues.values, *numbers, *_USUAL, *list(encoded(PLAIN, clues))[1:]]
            if slot[0] == "headers" and self._door.client.token:
                values += [TOKEN, f"Token {TOKEN}"]
            if slot[0] in ("fields", "arguments") and len(slot) < 4 and attempt.style not in ("form", "query"):
                values += [[old], names, [names]]
            elif slot[0] in ("fields", "cookies", "body") and "loads" in clues.names:
                values += encoded(json.dumps(names), clues)
            if slot[0] not in ("key", "any"):
                yield from (attempt.setting(slot, value) for value in values if value != old)

    def _slots(self, attempt: Attempt) -> list[tuple[Slot, Any]]:
        """Those that the attempt's own code reads."""
        self._merit(attempt)
        known = {
            (part, name)
            for route in attempt.way or ()
            for part, names in route.inputs.items()
            if part != "json"
            for name in names
        }
        return [
            (slot, value)
            for slot, value in leaves(attempt.inputs)
            if slot[:2] in known or not self._door.clues.is_idle(slot[0], slot[:2][-1])
        ]

    def _strike(self, attempt: Attempt) -> None:
        """Each marker goes into each input that arrives at the sink. The others get the likeliest few."""
        watch, clues = self._watch, self._door.clues
        usable = (each for each in self._slots(attempt) if self._door.takes_markers(each[0][0], each[1]))
        slots = {slot: old if PLAIN in str(old) else PLAIN for slot, old in usable}
        quiet = attempt._replace(inputs=json.loads(json.dumps(attempt.inputs).replace(PLAIN, "ordinary")))
        if not self._merit(attempt)[2]:  # only a marker's own form could still open the way
            for slot in slots if len(slots) < 6 else ():
                self._send(attempt, slot, list(encoded(self._payloads[0], clues)))
            return
        arriving = []
        for slot, plain in slots.items():
            self._merit(quiet.setting(slot, plain))
            arriving += [slot] if watch.arrived else []
        payloads = [text for payload in self._payloads for text in encoded(payload, clues)]
        for slot in arriving:
            # In place of the ordinary word too, since what stands round that has passed the checks.
            self._send(attempt, slot, [*payloads, *(slots[slot].replace(PLAIN, text) for text in payloads)])
        for slot in slots:
            if slot not in arriving and len(attempt.way or ()) < 2 and self._send(attempt, slot, payloads):
                arriving.append(slot)
        for slot in arriving or (slots if len(slots) < 6 and len(attempt.way or ()) < 2 else ()):
            self._send(attempt, slot, [text for payload in self._payloads for text in dressed(payload, clues)])
            if isinstance(watch.judge, PathJudge) and watch.judge.folder:
                beside = f"../{os.path.basename(watch.judge.folder)}-{MARK}/file"
                self._send(attempt, slot, [beside], self._door.steps(attempt.setting(slot, PLAIN)))
        self._arrivals += bool(arriving)

    def _send(self, attempt: Attempt, slot: Slot, payloads: list[str], before: list[Step] | None = None) -> bool:
        """Whether any of them was seen at the sink."""
        watch, has_arrived = self._watch, False
        for payload in dict.fromkeys(payloads):
            marked = attempt.setting(slot, payload)
            steps = self._door.steps(marked)
            self._take(steps)
            if watch.escape:
                if "session" in marked.inputs:  # perhaps a stranger can do the same
                    plain = marked._replace(inputs={k: v for k, v in marked.inputs.items() if k != "session"})
                    self.found = steps
                    self._take(self._door.steps(plain))
                    marked = plain if watch.escape and len(plain.way) == 1 else marked
                    steps = self._door.steps(marked)
                self.report.update(entry=self._door.title(marked))
                self.found = [*(before or ()), *steps]
                raise Over
            if watch.marked:
                has_arrived = self.report["reached"] = True
        return has_arrived

    def _take(self, steps: list[Step]) -> None:
        watch = self._watch
        if time.monotonic() > self._deadline or self._tried > _MOST_ATTEMPTS * 1.5 or self._hangs > 1:
            raise Over
        self._tried += 1
        watch.forget()
        self._reply = None
        signal.signal(signal.SIGALRM, _interrupt)
        signal.setitimer(signal.ITIMER_REAL, _SECONDS_A_STEP, 1)
        try:
            self._reply = self._door.take(steps)
        except Over:
            self._hangs += 1
            self.report["hung"] = _SECONDS_A_STEP
        except Exception:
            pass  # a session that cannot be made
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
        self.report["entered"] |= bool(watch.lines)
        self.report["reachable"] |= watch.reached

    def shortened(self) -> list[Step]:
        """The steps that were found, less each input that they can do without."""
        steps, self._deadline, self._tried = self.found, self._deadline + 2, 0
        with suppress(Over):
            for index, step in enumerate(steps):
                parts = [name for name in step.arguments if name not in ("method", "path", "session")]
                if step.method == "send" and step.arguments["method"] != "GET":
                    parts.reverse()
                for part in reversed(parts):
                    value = step.arguments[part]
                    for slot in [(part,), *((part, key) for key in (value if isinstance(value, dict) else ()))]:
                        steps = self._without(steps, index, slot)
        return steps

    def _without(self, steps: list[Step], index: int, slot: Slot) -> list[Step]:
        fewer = copy.deepcopy(steps)
        holder = fewer[index].arguments if len(slot) == 1 else fewer[index].arguments.get(slot[0], {})
        if slot[-1] not in holder:
            return steps
        del holder[slot[-1]]
        self._take(steps)
        lines, status = self._watch.lines, self._reply and self._reply.status
        self._take(fewer)
        # What an earlier step stored is still there, so its loss would not show.
        is_kept = index == len(steps) - 1 or (lines == self._watch.lines and MARK in repr(fewer[index]).lower())
        is_kept = is_kept and status == (self._reply and self._reply.status)
        return fewer if self._watch.escape and is_kept else steps


def _interrupt(*_: object) -> None:
    raise Over
