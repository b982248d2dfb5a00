"""How a finding is tested, and what the test showed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from vulnagent.core.section import Section

Verification = Literal["confirmed", "not-reproduced", "unsupported", "not-run"]


class SandboxSettings(Section):
    """The `sandbox` table."""


@dataclass(frozen=True, slots=True)
class Trial:
    result: Verification
    reason: str
