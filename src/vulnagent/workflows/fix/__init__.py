"""Finds a patch for one finding, and checks it before it is offered."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Module
from vulnagent.analysis.runtime import room_to_work
from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Finding
from vulnagent.core.settings import Settings, ThreatModel
from vulnagent.knowledge.catalogue import family_of
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.pipeline.audit import Audit
from vulnagent.pipeline.stages import examine
from vulnagent.verification.sandbox import NoSandbox
from vulnagent.verification.sandbox.tree import TooLarge
from vulnagent.workflows.fix import commands, loaders, native, pages, sql
from vulnagent.workflows.fix.checking import Checker
from vulnagent.workflows.fix.patch import NoPatch, Patch, Proposal
from vulnagent.workflows.fix.source import Source
from vulnagent.workspace.discovery import discover

__all__ = ["NoPatch", "Patch", "mend"]

_REWRITES = {
    "sql-injection": sql.bind,
    "command-injection": commands.separate,
    "unsafe-deserialization": loaders.load_safely,
    "template-injection": pages.pass_as_variables,
    "xss": pages.escape,
}
_WIDER: tuple[ThreatModel, ...] = ("local", "library")


@room_to_work()
def mend(finding: Finding, paths: Sequence[Path], settings: Settings) -> Patch:
    """Changes no file. Raises `NoPatch`, which says what was tried."""
    if finding.review:
        raise UsageError(f"{finding.id} is an alert of {finding.review.tool}; scan, and name the finding of that scan")
    audit, claim = _find_again(finding, paths, settings)
    try:
        checker = Checker(audit, claim)
        refusals = []
        for proposal in _mechanical(claim, list(audit.analysis.program.modules.values())):
            try:
                return checker.accept(proposal)
            except NoPatch as refusal:
                refusals.append(f"{proposal.how}: {refusal}")
        if settings.model:
            from vulnagent.workflows.fix.asking import ask_for_patch

            return ask_for_patch(audit, claim, checker)
    except (NoSandbox, TooLarge) as error:
        raise NoPatch(str(error), is_incomplete=True) from error
    tried = f"a rewrite was refused ({refusals[-1]})" if refusals else "no mechanical rewrite is safe here"
    if family_of(claim.site.function.module.language) not in ("python", "c"):
        tried = "mechanical rewrites are for Python, C and C++"
    raise NoPatch(f"{tried}; name a --model, or mend it by hand: {finding.advice}")


def _find_again(finding: Finding, paths: Sequence[Path], settings: Settings) -> tuple[Audit, Claim]:
    """A report does not say whose input its scan distrusted, so the wider threat models are tried in turn."""
    workspace = discover(paths, settings, SUFFIXES)
    # A patch must add no finding anywhere.
    workspace = workspace if workspace.lone else replace(workspace, selection=frozenset({""}))
    for threats in (settings.threat_model, *(() if settings.threat_model else _WIDER)):
        audit = examine(workspace, settings.model_copy(update={"threat_model": threats}), lambda *_: None)
        for verdict in (*audit.verdicts, *audit.settled):
            if verdict.claim.id == finding.id:
                return audit, verdict.claim
    if any(evidence.from_model for evidence in finding.evidence):
        raise NoPatch("only a model made this finding, so no rescan could show that a patch clears it")
    raise UsageError(f"{finding.id} is no longer found in {finding.path}; scan again")


def _mechanical(claim: Claim, modules: Sequence[Module]) -> Iterator[Proposal]:
    module = claim.site.function.module
    if module.typed:
        yield from native.rewrite(claim)
    elif module.language == "template":
        yield from pages.escape_in_template(claim) if claim.rule == "xss" else ()
    elif module.language == "python" and claim.rule in _REWRITES and (source := Source.of(module, modules)):
        yield from _REWRITES[claim.rule](claim, source)
