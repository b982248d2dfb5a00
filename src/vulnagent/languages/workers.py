"""Shares the lowering of many files among processes.

This process works too, since what it lowers need not be pickled. Each takes the number of its next batch from one pipe.
"""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, NoReturn, TypeVar

from vulnagent.languages.packing import pack

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_FILES_PER_WORKER = 100
"""With fewer, starting a worker costs more than it saves."""
_FILES_PER_BATCH = 8
_TICKET_BYTES = 2
_MOST_BATCHES = 2000
"""All their tickets fit in the smallest pipe."""
_PIPE_BYTES = 2**20
"""Room for several results, so that a worker does not wait while this process is busy."""

_Result = TypeVar("_Result")


def in_order(work: Callable[[str], _Result], paths: Sequence[str], jobs: int | None) -> Iterator[_Result]:
    """Workers are forked, since any other start would import the caller's main module again. That needs Linux."""
    done = 0
    if sys.platform == "linux":
        count = min(jobs or len(os.sched_getaffinity(0)), len(paths) // _FILES_PER_WORKER)
        for result in _shared(work, paths, count - 1) if count > 1 else ():
            yield result
            done += 1
    yield from map(work, paths[done:])


def _shared(work: Callable[[str], _Result], paths: Sequence[str], workers: int) -> Iterator[_Result]:
    """Gives nothing if no worker can be started. What a worker leaves undone when it dies is done here."""
    from multiprocessing.connection import wait

    size = max(_FILES_PER_BATCH, len(paths) // _MOST_BATCHES + 1)
    count = -(-len(paths) // size)

    def batch(number: int) -> list[_Result]:
        return [work(path) for path in paths[number * size : (number + 1) * size]]

    with ExitStack() as stack:
        living: list[Connection] = []
        try:
            tickets = stack.enter_context(_tickets(count))
            for _ in range(workers):
                living.append(stack.enter_context(_worker(batch, tickets, living)))
        except OSError:
            return
        ready: dict[int, list[_Result]] = {}
        for wanted in range(count):
            while wanted not in ready:
                if not (senders := wait(living, timeout=0)):
                    if (number := next(tickets, None if living else wanted)) is not None:
                        ready[number] = batch(number)
                        continue
                    senders = wait(living)
                for sender in [each for each in living if each in senders]:
                    try:
                        ready.update(sender.recv())
                    except (EOFError, OSError):
                        living.remove(sender)
            yield from ready.pop(wanted)


@contextmanager
def _tickets(count: int) -> Iterator[Iterator[int]]:
    """The numbers up to the count. Each goes to just one of the processes that ask."""
    reader, writer = os.pipe()
    os.write(writer, b"".join(number.to_bytes(_TICKET_BYTES) for number in range(count)))
    os.close(writer)
    try:
        yield map(int.from_bytes, iter(lambda: os.read(reader, _TICKET_BYTES), b""))
    finally:
        os.close(reader)


@contextmanager
def _worker(batch: Callable[[int], object], tickets: Iterator[int], others: list[Connection]) -> Iterator[Connection]:
    import fcntl
    from multiprocessing import Pipe

    reader, writer = Pipe(duplex=False)
    with suppress(OSError):
        fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    if not (process := os.fork()):
        _serve(batch, tickets, writer, [reader, *others])
    try:
        writer.close()
        yield reader
    finally:
        reader.close()
        with suppress(ProcessLookupError, ChildProcessError):  # the caller may have its children reaped for it
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)


def _serve(
    batch: Callable[[int], object], tickets: Iterator[int], writer: Connection, readers: list[Connection]
) -> NoReturn:
    """Only the parent holds the pipes' other ends, so a worker that outlives it fails at its next result."""
    try:
        for reader in readers:
            reader.close()
        for number in tickets:
            writer.send_bytes(pack({number: batch(number)}))
    finally:
        os._exit(0)
