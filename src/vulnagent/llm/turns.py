"""Lets several jobs wait for the network at once, while only one at a time runs any code."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


class Turns:
    """Jobs share the analysis, which lowers code on demand and is not safe for threads. So they need no locks."""

    def __init__(self) -> None:
        self._turn = threading.Condition()
        self._own = threading.local()
        self._queue: set[int] = set()
        self.away = 0
        """How many jobs are waiting for the network."""

    def run(
        self, work: Callable[[_Job], _Result], jobs: Sequence[_Job], threads: int, abandon: Callable[[], None]
    ) -> list[_Result]:
        def take_turn(rank: int) -> _Result:
            with self._turn:
                self._own.rank = rank
                try:
                    return work(jobs[rank])
                finally:
                    self._turn.notify_all()

        with ThreadPoolExecutor(threads) as pool:
            try:
                return list(pool.map(take_turn, range(len(jobs))))
            except BaseException:
                pool.shutdown(wait=False, cancel_futures=True)
                abandon()
                raise

    def queue(self, is_ready: Callable[[], bool]) -> None:
        """Returns when it is ready and no earlier job is queueing."""
        if (rank := getattr(self._own, "rank", None)) is None:
            is_ready()  # a lone caller has nobody to wait for
            return
        self._queue.add(rank)
        self._turn.wait_for(lambda: rank == min(self._queue) and is_ready())
        self._queue.remove(rank)
        self._turn.notify_all()

    @contextmanager
    def aside(self) -> Iterator[None]:
        if not hasattr(self._own, "rank"):
            yield
            return
        self.away += 1
        self._turn.notify_all()
        self._turn.release()
        try:
            yield
        finally:
            self._turn.acquire()
            self.away -= 1
            self._turn.notify_all()
