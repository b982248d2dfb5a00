"""What a sandbox is asked to do, and what it answers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

KIT = "/vulnagent"
"""The folder in which a job finds its own files."""


class NoSandbox(Exception):
    """Nothing can be run on this machine. The message says how to mend that."""


@dataclass(frozen=True, slots=True)
class Job:
    command: Sequence[str]
    tree: Path | None = None
    """The command starts in a copy of it, which is thrown away."""
    files: Mapping[str, str] = field(default_factory=dict)
    """Texts by their path under `KIT`."""
    mounts: Mapping[Path, Path] = field(default_factory=dict)
    """Paths in the sandbox, and the host's files or folders that they show read-only."""
    sanitised: bool = False
    """It runs under AddressSanitizer, which reserves far more memory than it uses."""


@dataclass(frozen=True, slots=True)
class Outcome:
    status: int
    output: str
    """What it printed. Scanned code can print anything, so no verdict rests on this."""
    reports: tuple[dict[str, Any], ...] = ()
    """What the observer sent, on a channel of its own and under a key that it read before any scanned code ran."""
    stopped: str = ""
    """The limit that ended it."""


class Sandbox(Protocol):
    def run(self, job: Job) -> Outcome: ...
