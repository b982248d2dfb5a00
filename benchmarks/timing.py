"""Times a command, and takes its peak memory. Needs Linux or macOS."""

import os
import sys
import time
from pathlib import Path
from typing import NamedTuple

_RSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10


class Run(NamedTuple):
    seconds: float
    mib: float
    exit_code: int

    def __str__(self) -> str:
        return f"{self.seconds:6.1f} s  {self.mib:5.0f} MiB  exit {self.exit_code}"


def measure(*command: str | Path) -> Run:
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    return Run(time.perf_counter() - start, usage.ru_maxrss / _RSS_PER_MIB, os.waitstatus_to_exitcode(status))


def failures(limits: dict[str, bool]) -> int:
    """Names each limit that was passed, and gives the exit code."""
    for problem in filter(limits.get, limits):
        print(f"failed: {problem}", file=sys.stderr)
    return int(any(limits.values()))
