"""What the server's tools answer. An agent pays for every word, so these are shorter than a report."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field

from vulnagent.core.finding import Finding, Severity
from vulnagent.core.report import Report

MOST_LISTED = 50
_LONGEST_LINE = 200


class Brief(BaseModel):
    id: str
    rule: str
    cwe: int
    severity: Severity
    confidence: float
    path: str
    line: int
    code: str
    message: str
    advice: str

    @classmethod
    def of(cls, finding: Finding) -> Self:
        copied = {name: getattr(finding, name) for name in cls.model_fields if name != "code"}
        return cls(**copied, code=finding.location.text.strip()[:_LONGEST_LINE])


class ScanResult(BaseModel):
    root: str = Field(description="The folder that paths are relative to.")
    files: int
    complete: bool = Field(description="If false, some code was not analysed, and `notes` says which.")
    findings: list[Brief] = Field(description="Most severe first.")
    unlisted: int = Field(description=f"Findings under min_severity, or past the first {MOST_LISTED}.")
    notes: list[str]

    @classmethod
    def of(cls, report: Report, least: Severity) -> Self:
        listed = [Brief.of(each) for each in report.findings if each.severity.rank >= least.rank][:MOST_LISTED]
        unlisted = len(report.findings) - len(listed)
        added = (
            (f"the change adds a suppression: {each}" for each in report.change.suppressions) if report.change else ()
        )
        notes = [*_troubles(report), *added][:MOST_LISTED]
        return cls(
            root=report.root,
            files=report.files,
            complete=report.complete,
            findings=listed,
            unlisted=unlisted,
            notes=notes,
        )


class FixCheck(BaseModel):
    result: Literal["fixed", "not-fixed", "silenced", "unknown"]
    reason: str
    findings: list[Brief] = Field(description="The flaw if it is still there, and those in its files not yet listed.")

    @classmethod
    def of(cls, old: Finding, before: Report, now: Report, covered: str) -> Self:
        """An edit changes a finding's id, so the flaw is also known by its rule with its function or its source.

        `covered` is the path that the earlier scan reported on. Outside it, the same code may always have been there.
        """
        others = {each.id for each in (*before.findings, *before.suppressed)} - {old.id}
        files = {old.path, *(step.location.path for step in old.flow)}

        def is_same(new: Finding) -> bool:
            is_there = new.path in files and new.function == old.function
            is_akin = is_there or (
                new.fingerprints.code == old.fingerprints.code and Path(new.path).is_relative_to(covered)
            )
            is_akin |= not set(new.fingerprints.sources).isdisjoint(old.fingerprints.sources)
            return new.id == old.id or (new.rule == old.rule and new.id not in others and is_akin)

        near = [Brief.of(f) for f in now.findings if is_same(f) or (f.path in files and f.id not in others)][
            :MOST_LISTED
        ]
        if still := next(filter(is_same, now.findings), None):
            return cls(result="not-fixed", reason=f"it is still reported, at {still.path}:{still.line}", findings=near)
        if silenced := next(filter(is_same, now.suppressed), None):
            return cls(
                result="silenced", reason=f"it is still there, and silenced: {silenced.dismissal}", findings=near
            )
        # Code that no longer parses has no findings either.
        earlier = set(_troubles(before))
        left_out = (f"{each.path}: {each.reason}" for each in now.skipped if each.path in files)
        troubles = (each for each in _troubles(now) if each.partition(":")[0] in files and each not in earlier)
        if trouble := next((each for found in (left_out, troubles) for each in found), None):
            return cls(result="unknown", reason=f"its code was not fully analysed: {trouble}", findings=near)
        why = next((f"it is dismissed: {each.dismissal}" for each in now.dismissed if is_same(each)), "it is gone")
        return cls(result="fixed", reason=why, findings=near)


def _troubles(report: Report) -> list[str]:
    missed = (f"{each.path}: {each.reason}" for each in report.skipped if each.incomplete)
    return [*report.problems, *missed, *report.warnings]
