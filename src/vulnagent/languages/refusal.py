"""Keeps a file that cannot be lowered from stopping a scan, or from holding it up."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeVar

from vulnagent.core.report import Skipped
from vulnagent.core.source import SourceFile

SECONDS_PER_FILE = 10.0
_SECONDS_PER_MIB = 6
"""Of CPU time, so that a busy machine refuses nothing more. Ordinary code takes a small part of it."""

_Result = TypeVar("_Result")


class _Overdue(BaseException):
    """No handler of a front end takes it for a fault of one statement."""


def attempt(lower: Callable[[SourceFile], _Result], source: SourceFile) -> _Result | Skipped:
    seconds = SECONDS_PER_FILE + _SECONDS_PER_MIB * len(source.data) / 2**20
    try:
        with _deadline(seconds):
            return lower(source)
    except SyntaxError as error:
        reason = error.msg
    except RecursionError:
        reason = "its code is nested too deeply"
    except _Overdue:
        reason = f"reading it took over {seconds:.0f} s"
    except Exception as error:
        reason = f"reading it met a bug in vulnagent ({error!r})"
    return Skipped(source.path, reason, incomplete=True)


@contextmanager
def _deadline(seconds: float) -> Iterator[None]:
    """Only the main thread hears signals, and Windows has no such timer."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def expire(*_: object) -> NoReturn:
        raise _Overdue

    earlier = signal.signal(signal.SIGVTALRM, expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)
