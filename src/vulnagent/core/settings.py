"""Everything that a user can set."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from vulnagent.core.change import ChangeKind
from vulnagent.core.finding import Severity
from vulnagent.core.model import ModelSettings
from vulnagent.core.section import Section
from vulnagent.core.verification import SandboxSettings

Fraction = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, allow_inf_nan=False)]
ThreatModel = Literal["remote", "local", "library"]


class Stages(Section):
    screening: bool = True
    context: bool = True
    agents: bool = True
    fusion: bool = True
    escalation: bool = True
    memory: bool = True


class Agents(Section):
    router: bool = True
    semantic: bool = True
    security: bool = True
    logic: bool = True
    sceptic: bool = True


class Weights(Section):
    """Named as in the paper's three formulas."""

    alpha: Weight = 0.5
    beta: Weight = 0.3
    gamma: Weight = 0.2
    lambda1: Weight = 0.3
    lambda2: Weight = 0.5
    lambda3: Weight = 0.2
    w1: Weight = 0.10
    w2: Weight = 0.60
    w3: Weight = 0.18
    w4: Weight = 0.12
    w5: Weight = 0.40
    w6: Weight = 0.80


class Settings(Section):
    root: Path | None = None
    function: str | None = None
    """`FILE:NAME`: report only on this function."""
    diff: str | None = None
    """Report what changed since the merge base with this revision."""
    commit: str | None = None
    staged: bool = False
    patch: Path | None = None
    whole: bool = False
    """Analyse all of a large tree before and after a change, and not only the code around the change."""
    baseline: Path | None = None
    """An earlier JSON report, whose findings are left out."""
    threat_model: ThreatModel | None = None
    """None takes each language's default."""
    exclude: tuple[str, ...] = ()
    """Patterns in the style of `.gitignore`."""
    disable: tuple[str, ...] = ()
    """Rule names."""
    libraries: tuple[Path, ...] = ()
    """The user's own library files."""
    min_confidence: Fraction | None = None
    """None means `tau_low`."""
    min_severity: Severity | None = None
    """None keeps low findings in the report, and counts them in one line of text."""
    fail_on: Severity = Severity.MEDIUM
    jobs: Annotated[int, Field(ge=1)] | None = None
    cache: bool = True
    model: str | None = None
    """`PROVIDER:NAME`."""
    base_url: str | None = None
    max_tokens: Annotated[int, Field(ge=0)] = 2_000_000
    max_cost: Weight | None = None
    """In US dollars."""
    dry_run: bool = False
    batch: Path | None = None
    verify: bool = False
    """Test the severe findings that are still uncertain."""
    verify_all: bool = False
    python: Path | None = None
    """The interpreter that has the scanned project's packages."""
    preset: Literal["paper"] | None = None
    k: Annotated[int, Field(ge=1)] = 8
    b: Annotated[int, Field(ge=0)] = 6000
    tau_high: Fraction = 0.82
    tau_low: Fraction = 0.48
    stages: Stages = Stages()
    agents: Agents = Agents()
    weights: Weights = Weights()
    llm: ModelSettings = ModelSettings()
    sandbox: SandboxSettings = SandboxSettings()

    @property
    def least_confidence(self) -> float:
        return self.tau_low if self.min_confidence is None else self.min_confidence

    @property
    def consults_a_model(self) -> bool:
        return bool(self.model or self.batch or self.dry_run)

    @property
    def verifies(self) -> bool:
        return self.verify or self.verify_all

    @property
    def change_kind(self) -> ChangeKind | None:
        """The flag that asks for a scan of a change."""
        return next((kind for kind in get_args(ChangeKind) if getattr(self, kind) not in (None, False)), None)

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        chosen = [name for name in (*get_args(ChangeKind), "function") if getattr(self, name) not in (None, False)]
        if len(chosen) > 1:
            raise ValueError(f"--{chosen[0]} and --{chosen[1]} cannot be used together")
        return self

    @model_validator(mode="after")
    def _thresholds_in_order(self) -> Self:
        if self.tau_low > self.tau_high:
            raise ValueError("tau_low must not exceed tau_high")
        return self
