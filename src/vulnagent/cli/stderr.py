"""Errors, warnings and progress. None of them mixes with the report."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from vulnagent.reports.printable import printable

QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1


def error(message: str) -> None:
    _say(f"error: {message}")


def warning(message: str) -> None:
    _say(f"warning: {message}")


def note(message: str) -> None:
    _say(message)


def _say(line: str) -> None:
    with suppress(OSError):
        print(printable(line), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    """A bar that appears only on a terminal, once a scan has proved long, and leaves nothing behind."""
    if not sys.stderr.isatty():
        yield None
        return

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    # No refresh thread: it would compete with the scan for the interpreter.
    bar = Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("")
    due = time.monotonic() + QUIET_SECONDS

    def advance(phase: str, done: int, total: int) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + _REDRAW_SECONDS
            bar.update(task, description=phase, completed=done, total=total)
            bar.start()
            bar.refresh()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
