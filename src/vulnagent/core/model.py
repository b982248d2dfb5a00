"""How a language model is used, and what it cost."""

from __future__ import annotations

from dataclasses import dataclass

from vulnagent.core.section import Section


class ModelSettings(Section):
    """The `llm` table."""


@dataclass(frozen=True, slots=True)
class ModelUsage:
    name: str
