"""One repository's scan, as a worker runs it."""

from __future__ import annotations

import hashlib
import json
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from vulnagent.workflows.child import Child, ScanFailed
from vulnagent.workspace import git

_URL = re.compile(r"(https?|ssh|git|file)://|[\w.-]+@[\w.-]+:")
_CREDENTIALS = re.compile(r"(?<=http://)[^/\s]*@|(?<=https://)[^/\s]*@")
_CLONED_COMMITS = 200
"""Screening reads the recent history."""
_running: set[Child] = set()


@dataclass(frozen=True, slots=True)
class Job:
    source: str
    """An absolute path, or a git URL."""
    options: tuple[str, ...]
    jobs: int
    seconds: float
    output: str
    """The reports' folder, which may lie inside the repository."""
    stamp: str = ""
    """That of the report which the fleet has already."""


class Outcome(NamedTuple):
    stamp: str = ""
    """Of all that the report depends on."""
    report: str = ""
    """Empty if the earlier one still holds, or the scan failed."""
    exit_code: int = 2
    error: str = ""


def is_url(source: str) -> bool:
    return _URL.match(source) is not None


def public(text: str) -> str:
    return _CREDENTIALS.sub("", text)


def run(job: Job) -> Outcome:
    try:
        if (stamp := _stamp(job)) == job.stamp:
            return Outcome(stamp)
        with _checkout(job) as folder:
            text, exit_code = _scan(job, folder)
    except ScanFailed as error:
        return Outcome(error=public(str(error)))
    if is_url(job.source):
        text = json.dumps(json.loads(text) | {"root": public(job.source)}, indent=2) + "\n"
    return Outcome(stamp, text, exit_code)


def end_all() -> None:
    """Those that this process has started."""
    for child in list(_running):
        child.end()


def _scan(job: Job, folder: str, tries: int = 2) -> tuple[str, int]:
    """A scan that is killed may have been the victim of another's hunger for memory, so it is tried again."""
    with Child() as child:
        _running.add(child)
        try:
            return child.scan([*job.options, f"--jobs={job.jobs}", f"--root={folder}", folder], job.seconds)
        except ScanFailed as error:
            if tries == 1 or not error.was_killed:
                raise
        finally:
            _running.discard(child)
    return _scan(job, folder, tries - 1)


@contextmanager
def _checkout(job: Job) -> Iterator[str]:
    if not is_url(job.source):
        yield job.source
        return
    with TemporaryDirectory(prefix="vulnagent-") as folder:
        _git(job, "clone", "--quiet", f"--depth={_CLONED_COMMITS}", "--", job.source, folder)
        yield folder


def _git(job: Job, *arguments: str) -> str:
    quiet = os.environ | {"GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1"}
    try:
        done = subprocess.run(["git", *arguments], env=quiet, input=b"", capture_output=True, timeout=job.seconds)
    except subprocess.TimeoutExpired:
        raise ScanFailed(f"git {arguments[0]} took longer than {job.seconds:g} s") from None
    except OSError as error:
        raise ScanFailed(f"git cannot be run: {error.strerror}") from None
    if done.returncode:
        raise ScanFailed("git: " + done.stderr.decode(errors="replace").strip().partition("\n")[0])
    return done.stdout.decode(errors="replace")


def _stamp(job: Job) -> str:
    if not (is_url(job.source) or os.path.isdir(job.source)):
        raise ScanFailed("no such folder on the machine that was to scan it")
    state = [_git(job, "ls-remote", "--", job.source, "HEAD")] if is_url(job.source) else list(_state(job))
    return hashlib.sha256(ascii((version("vulnagent-x"), public(job.source), job.options, state)).encode()).hexdigest()


def _state(job: Job) -> Iterator[object]:
    """The commit, and each file's size and time."""
    yield git.is_top_level(Path(job.source)) and git.ask(Path(job.source), "rev-parse", "HEAD")
    for folder, folders, files in os.walk(job.source):
        folders[:] = sorted(name for name in folders if name != ".git" and os.path.join(folder, name) != job.output)
        for path in (os.path.join(folder, name) for name in sorted(files)):
            try:
                yield path, (status := os.lstat(path)).st_size, status.st_mtime_ns
            except OSError:
                yield path
