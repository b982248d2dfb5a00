"""What the engine needs from the interpreter that runs it."""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STACK = 12_000
"""Each call that the solver follows takes a few dozen of Python's own frames."""
_STACK_BYTES = 64 * 2**20
_OBJECTS_BETWEEN_TIDYING = 200_000


atexit.register(gc.freeze)  # else the interpreter spends seconds at exit on what a scan has left


@contextmanager
def room_to_work() -> Iterator[None]:
    """A deep stack, and no cycle collection: a scan makes millions of objects and keeps most to the end."""
    limit, collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(limit, _STACK))
    gc.disable()
    try:
        with _large_stack():
            yield
    finally:
        sys.setrecursionlimit(limit)
        if collecting:
            gc.freeze()  # with the next line, ages what the scan made without walking it
            gc.unfreeze()
            gc.enable()


@contextmanager
def _large_stack() -> Iterator[None]:
    """Recursion through a built-in function uses the machine's stack too. Linux lets the main thread's grow."""
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
    if 0 <= soft < _STACK_BYTES and not 0 <= hard < _STACK_BYTES:
        resource.setrlimit(resource.RLIMIT_STACK, (_STACK_BYTES, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_STACK, (soft, hard))


def with_room_for_frames(work: Callable[[], None]) -> None:
    """Python keeps frames in chunks of 16 KiB, and maps and unmaps one whenever recursion crosses an edge.

    A frame that needs just over half of a large chunk leaves the rest of it to the frames above.
    """
    work()


with_room_for_frames.__code__ = with_room_for_frames.__code__.replace(co_stacksize=2**17)


def on_a_new_stack(work: Callable[[], None]) -> None:
    """Lets recursion go on where one stack would overflow. The caller waits, so nothing runs at the same time."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as thread:
        thread.submit(work).result()


def tidy() -> None:
    """Frees the cycles among the objects that were made since the last call, without walking the older ones."""
    if gc.get_count()[0] > _OBJECTS_BETWEEN_TIDYING:
        gc.collect(0)
