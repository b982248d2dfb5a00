"""What a scan knows before it reads any code."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vulnagent.analysis.trust import Trust
from vulnagent.core.finding import Finding
from vulnagent.core.history import History
from vulnagent.core.settings import Settings
from vulnagent.memory import history, saved_report, triage
from vulnagent.memory.cache import Cache
from vulnagent.memory.triage import Decision


@dataclass(frozen=True, slots=True)
class Background:
    history: History
    decisions: Sequence[Decision]
    baseline: Sequence[Finding]

    @classmethod
    def of(
        cls, root: Path, settings: Settings, commit: str | None = "HEAD", decisions: Sequence[Decision] | None = None
    ) -> Background:
        """History ends at the commit. The decisions are by default those in the folder."""
        if not settings.stages.memory:
            decisions = ()
        return cls(
            history.read(root, commit, Cache(settings.cache)),
            triage.read(root) if decisions is None else decisions,
            saved_report.load(settings.baseline).findings if settings.baseline is not None else (),
        )

    @property
    def trust(self) -> Trust:
        return Trust(decision.trusted for decision in self.decisions if decision.trusted)
