"""Shares the lowering of many files among processes."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar

_FILES_PER_WORKER = 100
"""With fewer, starting a worker costs more than it saves."""
_FILES_PER_BATCH = 16

_Result = TypeVar("_Result")
_inherited: list[Callable[[str], Any]] = []


def in_order(work: Callable[[str], _Result], paths: Sequence[str], jobs: int | None) -> Iterator[_Result]:
    """Workers are forked, since any other start would import the caller's main module again. That needs Linux."""
    count = min(jobs or os.cpu_count() or 1, len(paths) // _FILES_PER_WORKER)
    done = 0
    if count > 1 and sys.platform == "linux" and not multiprocessing.current_process().daemon:
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start, (work,))
        try:
            with suppress(BrokenProcessPool, OSError, RecursionError):  # this process then does the rest
                for result in pool.map(_do, paths, chunksize=_FILES_PER_BATCH):
                    yield result
                    done += 1
        finally:
            pool.shutdown(cancel_futures=True)
    yield from map(work, paths[done:])


def _start(work: Callable[[str], Any]) -> None:
    """The work may hold a whole tree's text. A fork inherits it, where each batch would carry a copy."""
    _inherited.append(work)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles it


def _do(path: str) -> Any:
    return _inherited[-1](path)
