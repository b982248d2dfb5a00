"""What the stages of one scan hand to each other."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from vulnagent.agents import Panel
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.context import ContextAgent
from vulnagent.core.clock import Clock
from vulnagent.core.model import ModelUsage
from vulnagent.core.region import Region
from vulnagent.core.settings import Settings
from vulnagent.fusion import Verdict, confidence_of, score
from vulnagent.memory.triage import Decision
from vulnagent.screening.neighbourhood import Neighbourhood
from vulnagent.screening.target import Target
from vulnagent.workspace.comparison import FileChange
from vulnagent.workspace.discovery import Workspace

Progress = Callable[[str, int, int], None]


@dataclass
class Audit:
    settings: Settings
    workspace: Workspace
    target: Target
    regions: Mapping[Function, Region]
    analysis: Analysis
    context: ContextAgent
    panel: Panel
    clock: Clock
    progress: Progress
    verdicts: list[Verdict] = field(default_factory=list)
    remembered: dict[str, list[str]] = field(default_factory=dict)
    """What the team has decided about a file's code, in sentences, by path."""
    counts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """What the later stages add to the report's counts, by stage."""
    warnings: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    model: ModelUsage | None = None
    neighbourhood: Neighbourhood | None = None
    """Where analysis started, if not everywhere."""
    changes: Sequence[FileChange] = ()
    """In a scan of a change, what it did to each file."""
    decisions: list[Decision] = field(default_factory=list)
    """The triage decisions that have met no finding yet."""
    settled: list[Verdict] = field(default_factory=list)
    """Silenced by triage. They are reported as suppressed, and neither reviewed nor tested."""
    left_out: list[Verdict] = field(default_factory=list)
    """Not new."""
    known: int = 0
    """How many of those would have been reported."""
    ways: dict[str, list[tuple[str, Verdict]]] = field(default_factory=dict)
    """By id: the case from each source that reaches the finding, after that source's fingerprint."""
    secrets: set[str] = field(default_factory=set)

    def judge(self, claim: Claim) -> Verdict:
        """Accepts or dismisses a claim at once or, between the thresholds, after one wider review."""
        settings = self.settings
        claim, shown = self.context.expand(claim)
        self.clock.lap("context")
        terms = score(claim, settings)
        uncertain = settings.stages.escalation and settings.tau_low <= confidence_of(terms) < settings.tau_high
        if uncertain:
            claim, shown = self.context.expand(claim, wide=True)
            claim = self.panel.reconsider(claim)
            terms = score(claim, settings)
            self.clock.lap("escalation")
        return Verdict(claim, terms, shown, uncertain)
