"""What the benchmarks of changes share."""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Scan(NamedTuple):
    seconds: float
    cpu_seconds: float
    exit_code: int
    report: dict


def git(folder: Path, *arguments: str | Path) -> str:
    command = ["git", "-C", folder, "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def borrow(clone: Path, folder: Path) -> Path:
    """An empty repository that reads a clone's objects, so that the clone stays as it is."""
    objects = git(clone, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    folder.mkdir()
    git(folder, "init")
    (folder / ".git/objects/info/alternates").write_text(objects)
    return folder


def scan(folder: Path, cache: Path, *arguments: str) -> Scan:
    """The report is empty after a usage error."""
    command = [sys.executable, "-m", "vulnagent", "scan", folder, "--format", "json", *arguments]
    start, used = time.perf_counter(), _cpu_seconds()
    done = subprocess.run(command, capture_output=True, env=os.environ | {"XDG_CACHE_HOME": str(cache)})
    report = json.loads(done.stdout or "{}")
    return Scan(time.perf_counter() - start, _cpu_seconds() - used, done.returncode, report)


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
