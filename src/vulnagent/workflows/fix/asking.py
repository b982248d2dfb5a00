"""Asks a model for a patch. It passes the same checks as any other."""

from __future__ import annotations

from pydantic import BaseModel, Field

from vulnagent.analysis.claim import Claim
from vulnagent.analysis.results import Analysis
from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.llm import PROMPTS, Unanswered
from vulnagent.pipeline.audit import Audit
from vulnagent.pipeline.consulting import consult
from vulnagent.verification.dossier import dossier
from vulnagent.workflows.fix.checking import Checker
from vulnagent.workflows.fix.patch import NoPatch, Patch, Proposal


class Replacement(BaseModel):
    path: str = Field(description="one of the files that were shown")
    first_line: int
    last_line: int = Field(description="the last line to replace; one less than first_line only inserts")
    code: str = Field(description="the new lines, indented as they will stand, without line numbers")


class Mending(BaseModel):
    replacements: list[Replacement] = Field(description="empty if the flaw cannot be mended in the code shown")


def ask_for_patch(audit: Audit, claim: Claim, checker: Checker) -> Patch:
    material = dossier(claim, audit.analysis, audit.settings.b) | {"Advice": weaknesses()[claim.rule].advice}
    reason = "sandbox.repairs is 0"
    with consult(audit) as client:
        for attempt in range(1, audit.settings.sandbox.repairs + 1):
            try:
                reply = client.ask(PROMPTS / "patch.md", material, Mending, subject=claim.site.path, stage="fix")
            except Unanswered as error:
                raise NoPatch(client.usage.problem or error.reason, is_incomplete=True) from error
            try:
                return checker.accept(_proposal(reply, claim, audit.analysis))
            except NoPatch as refusal:
                reason = str(refusal)
                material[f"Attempt {attempt}, which was refused"] = f"{reply.model_dump_json()}\nWhy: {reason}"
    raise NoPatch(f"the model's patch was refused: {reason}")


def _proposal(reply: Mending, claim: Claim, analysis: Analysis) -> Proposal:
    allowed = {claim.site.path, *(site.path for site, _ in claim.steps)}
    files: dict[str, list[str]] = {}
    ends: dict[str, int] = {}
    for each in sorted(reply.replacements, key=lambda each: -each.first_line):
        if each.path not in allowed:
            raise NoPatch("it changes a file that the finding's flow does not pass through")
        lines = files.setdefault(each.path, analysis.program.modules[each.path].source.data.decode().split("\n"))
        if not 0 <= each.first_line - 1 <= each.last_line <= ends.get(each.path, len(lines)):
            raise NoPatch("its line numbers overlap, or lie outside the file")
        old, ends[each.path] = slice(each.first_line - 1, each.last_line), each.first_line - 1
        if each.code.count("***") > "\n".join(lines[old]).count("***"):
            raise NoPatch("it writes over a secret with the mask that hid it; leave that line alone")
        lines[old] = each.code.splitlines()
    if not files:
        raise NoPatch("it changes nothing")
    return Proposal("a model's patch", {path: "\n".join(lines) for path, lines in files.items()})
