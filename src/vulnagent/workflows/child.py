"""Runs a scan in a process of its own, so that a crash, a hang or a huge tree costs its caller nothing."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock
from typing import Self

_PROGRAM = """
import os, runpy, threading
threading.Thread(target=lambda: (os.read(0, 1), os._exit(130)), daemon=True).start()
runpy.run_module("vulnagent", run_name="__main__")
"""
"""It ends when its standard input does, and so never outlives its caller, however that dies."""
_HAS_A_REPORT = (0, 1, 3)


class ScanFailed(Exception):
    def __init__(self, reason: str, *, was_killed: bool = False) -> None:
        super().__init__(reason)
        self.was_killed = was_killed


class Child:
    """Leaving its `with` block ends the scan, from any thread."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._lifeline: int | None = None
        self._is_ended = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def end(self) -> None:
        with self._lock, suppress(OSError):
            self._is_ended, lifeline, self._lifeline = True, self._lifeline, None
            if lifeline is not None:
                os.close(lifeline)

    def scan(self, arguments: Sequence[str], seconds: float | None = None) -> tuple[str, int]:
        """The JSON report, with dismissed findings, and the exit code. Raises `ScanFailed` if there is none."""
        with self._lock:
            if self._is_ended:
                raise ScanFailed("interrupted")
            reader, self._lifeline = os.pipe()
        # -P keeps the current folder, which may be the scanned one, out of the path for imports.
        command = [sys.executable, "-P", "-c", _PROGRAM, "scan", "--format=json", "--show-dismissed", *arguments]
        try:
            done = subprocess.run(command, stdin=reader, capture_output=True, timeout=seconds)
        except subprocess.TimeoutExpired:
            raise ScanFailed(f"the scan took longer than {seconds:g} s") from None
        except (OSError, ValueError) as error:
            raise ScanFailed(f"the scan could not be started: {error}") from None
        finally:
            os.close(reader)
        if done.returncode < 0:
            raise ScanFailed(f"the scan was killed by signal {-done.returncode}", was_killed=True)
        if done.returncode not in _HAS_A_REPORT or not done.stdout:
            last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise ScanFailed(last.removeprefix("error: ") or f"the scan ended with exit code {done.returncode}")
        return done.stdout.decode(), done.returncode
