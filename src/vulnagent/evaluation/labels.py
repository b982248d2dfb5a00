"""The label files of whole repositories and of commits."""

from __future__ import annotations

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Finding
from vulnagent.core.settings import ThreatModel
from vulnagent.workspace.files import read_named

_SLACK = 10
"""How many lines from a label a finding may lie, by RealVuln's rule."""
_Model = TypeVar("_Model", bound=BaseModel)


class _Lines(BaseModel):
    start_line: int | None = None
    end_line: int | None = None

    def holds(self, line: int, slack: int = 0) -> bool:
        first = self.start_line
        return first is None or first - slack <= line <= (self.end_line or first) + slack


class Label(BaseModel):
    file: str
    location: _Lines = _Lines()
    acceptable_cwes: list[str]
    is_vulnerable: bool = True
    """False for code that only looks so."""

    def fits(self, finding: Finding) -> bool:
        is_near = finding.path == self.file and self.location.holds(finding.line, _SLACK)
        return is_near and f"CWE-{finding.cwe}" in self.acceptable_cwes


class GroundTruth(BaseModel):
    findings: list[Label]


class Place(_Lines):
    path: str


class Case(BaseModel):
    id: str
    repo: str
    introduced_commit: str | None = None
    vulnerable_commit: str
    locations: list[Place]
    """As the vulnerable commit has them."""
    threat_model: ThreatModel | None = None


class Cases(BaseModel):
    cases: list[Case]


def read(file: Path, kind: type[_Model]) -> _Model:
    try:
        return kind.model_validate_json(read_named(file))
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError(": ".join(filter(None, (str(file), ".".join(map(str, first["loc"])), first["msg"])))) from None
