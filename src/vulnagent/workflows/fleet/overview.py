"""The fleet's one overview. It is also the state from which a run resumes."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Severity
from vulnagent.core.report import Report

FILE = "overview.json"


class Entry(BaseModel):
    name: str
    source: str
    status: Literal["complete", "incomplete", "failed", "pending"] = "pending"
    exit_code: int | None = None
    """That of its scan."""
    report: str | None = None
    """Relative to the overview."""
    error: str | None = None
    files: int = 0
    findings: dict[Severity, int] = {}
    rules: dict[str, int] = {}
    stamp: str = ""

    def counting(self, report: Report) -> Entry:
        missed = (f"{each.path}: {each.reason}" for each in report.skipped if each.incomplete)
        return self.model_copy(
            update={
                "status": "complete" if report.complete else "incomplete",
                "error": next(iter((*report.problems, *missed)), None),
                "files": report.files,
                "findings": dict(Counter(finding.severity for finding in report.findings)),
                "rules": dict(Counter(finding.rule for finding in report.findings).most_common()),
            }
        )


class Overview(BaseModel):
    schema_version: Literal[1] = 1
    repositories: list[Entry]

    @classmethod
    def read(cls, folder: Path) -> Overview:
        try:
            return cls.model_validate(json.loads((folder / FILE).read_bytes()))
        except FileNotFoundError:
            return cls(repositories=[])
        except OSError as error:
            raise UsageError(f"{folder / FILE}: {error.strerror}") from error
        except (ValueError, RecursionError) as error:
            raise UsageError(f"{folder / FILE}: not a fleet's overview; remove it, or name another --output") from error

    def as_json(self) -> str:
        return json.dumps(self.model_dump(), indent=2) + "\n"

    @property
    def exit_code(self) -> int:
        codes = {None if entry.status == "pending" else entry.exit_code for entry in self.repositories}
        return 2 if codes == {2} else 3 if codes - {0, 1} else int(1 in codes)
