"""How a finding is tested, and what the test showed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from vulnagent.core.section import Section

Verification = Literal["confirmed", "not-reproduced", "unsupported", "not-run"]
_Limit = Annotated[int, Field(ge=1, le=1_000_000)]


class SandboxSettings(Section):
    """The `sandbox` table. Each limit holds for one run, with all the processes that it starts."""

    seconds: _Limit = 30
    memory_mb: _Limit = 2048
    disk_mb: _Limit = 512
    """For the copy of the tree and all that the run writes."""
    processes: _Limit = 128
    """Threads count too."""
    output_kb: _Limit = 1024
    repairs: Annotated[int, Field(ge=0, le=10)] = 2
    """How often a model may try one test, or one patch."""


@dataclass(frozen=True, slots=True)
class Trial:
    result: Verification
    reason: str
    entry: str = ""
    """The route or the function through which the test went in."""
    reached: bool = False
    """The finding's line ran while the test's marker was being sent."""
    test: str = ""
    """For a confirmed finding: a Python file that needs only the project's own packages."""
    from_model: bool = False
    """A model chose the test's inputs."""
