"""Looks for the inputs that reach a finding's line. It keeps the attempts that run new code, and varies them."""

from __future__ import annotations

import heapq
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from .clients import TOKEN
from .injections import ObjectJudge
from .inputs import ABSENT, Attempt, Step
from .markers import Markers
from .payloads import encoded
from .runner import Distance, Over, Runner
from .watch import PLAIN

_ATTEMPTS = 2500
_AS_A_STRANGER = 400
_MOST_ARRIVALS = 4
"""How many different paths to the sink must turn every marker away."""
_URLS = (f"http://{PLAIN}.invalid/", f"https://{PLAIN}.invalid/")
_USUAL = ("1", PLAIN, 1, ABSENT, "true", *_URLS, "127.0.0.1", f"{PLAIN}.txt", "ABC", "{}")


class Search:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._door, self._markers = runner, runner.door, Markers(runner)
        self._queue: list[tuple[Distance, int, Attempt]] = []
        self._order = count()
        self._seen: set[Any] = set()
        self._pending: dict[str, Iterator[Attempt]] = {}
        """The changes that are still to be tried on each attempt."""
        self._arrivals = 0

    def run(self) -> list[Step]:
        """The steps in which a marker got out, if any did."""
        report = self._runner.report
        with suppress(Over):
            self._sow()
            is_turned_away = not report["reachable"] and report["status"] in (302, 303, 401, 403)
            self._explore(_AS_A_STRANGER // 5 if is_turned_away else _AS_A_STRANGER)
            if not self._arrivals and self._door.prepare():
                self._sow()
            self._explore(_ATTEMPTS)
        return self._markers.found

    def _sow(self) -> None:
        for known in (self._queue, self._seen, self._pending):
            known.clear()
        is_blind = isinstance(self._runner.watch.judge, ObjectJudge)  # it sees no ordinary input arrive
        for seed in list(self._door.seeds()):
            self._consider(seed)
            nearest, _, attempt = self._queue[0]
            if not (nearest.line_is_missed if is_blind else nearest.input_is_missing):
                self._mark(attempt)  # the other seeds may never be needed
        for _, _, seed in sorted(self._queue)[:20]:
            self._send_otherwise(seed)

    def _explore(self, attempts: int) -> None:
        while self._queue and self._runner.tried < attempts and self._arrivals < _MOST_ARRIVALS:
            attempt = self._door.completed(heapq.heappop(self._queue)[2])
            distance, key = self._send_otherwise(attempt), repr(attempt)
            if self._queue and self._queue[0][0] < distance and key not in self._seen:
                self._seen.add(key)  # it gives way only once
                self._keep(attempt, distance)
                continue
            self._mark(attempt)
            for changed in self._pending[key]:
                self._consider(changed)
                if self._runner.tried >= attempts or (self._queue and self._queue[0][0].stage < distance.stage):
                    self._keep(attempt, distance)
                    break

    def _mark(self, attempt: Attempt) -> None:
        if repr(attempt) not in self._pending:
            self._pending[repr(attempt)] = self._changes(attempt)
            self._arrivals += self._markers.send_with(attempt)

    def _send_otherwise(self, attempt: Attempt) -> Distance:
        distance = self._runner.measure(attempt)
        for other in list(self._door.others(attempt)):
            self._consider(other)
        return distance

    def _consider(self, attempt: Attempt) -> None:
        attempt = self._door.completed(attempt)
        distance = self._runner.measure(attempt)
        for _ in range(6):  # each input that it learns of may lead to code that reads more
            self._door.clues.learn()
            if (fuller := self._door.completed(attempt)) == attempt:
                break
            attempt, distance = fuller, self._runner.measure(fuller)
        way = tuple(map(str, attempt.way))
        style = attempt.style.replace("query", "form")  # it is news only if it runs other code
        traits = {(way, trait) for trait in (*self._runner.watch.lines, distance[:4], (distance.stage, style))}
        if traits - self._seen:
            self._seen |= traits
            self._keep(attempt, distance)

    def _keep(self, attempt: Attempt, distance: Distance) -> None:
        heapq.heappush(self._queue, (distance, next(self._order), attempt))

    def _changes(self, attempt: Attempt) -> Iterator[Attempt]:
        clues = self._door.clues
        words = [value for value in clues.values if isinstance(value, str)][:6]
        values: list[Any] = [text for part in clues.parts[:6] for text in (part, part + PLAIN, PLAIN + part)]
        for separator in clues.separators:
            values += (separator.join([attempt.filler] * size) for size in (2, 3))
            values += (PLAIN + separator + word for word in words)
        values += (*clues.values, *[value + 1 for value in clues.values if isinstance(value, int)][:4])
        others = [*values, *_USUAL, *list(encoded(PLAIN, clues))[1:]]
        names = {name: clues.ordinary(name, attempt.filler) for name in clues.keys["fields"]}
        for slot, old in self._runner.slots(attempt):
            more: list[Any] = [TOKEN, f"Token {TOKEN}"] if slot[0] == "headers" and self._door.client.token else []
            if slot[0] in ("fields", "arguments") and len(slot) < 4 and attempt.style not in ("form", "query"):
                more += [[old], names, [names]]
            elif slot[0] in ("fields", "cookies", "body") and "loads" in clues.names:
                more += encoded(json.dumps(names), clues)
            if slot[0] not in ("key", "any"):
                yield from (attempt.setting(slot, value) for value in (*others, *more) if value != old)
