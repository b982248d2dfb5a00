"""Decides whether a patch may be offered: by a rescan of a patched copy and, if asked, by the finding's test."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from pathlib import Path

from vulnagent.analysis.claim import Claim
from vulnagent.fusion import Verdict, confidence_of
from vulnagent.pipeline.audit import Audit
from vulnagent.pipeline.background import Background
from vulnagent.pipeline.stages import examine
from vulnagent.pipeline.verifying import bench_for, files_to_copy, try_all
from vulnagent.verification.sandbox.tree import copy_of
from vulnagent.workflows.fix.patch import NoPatch, Patch, Proposal
from vulnagent.workflows.fix.source import parsed


class Checker:
    def __init__(self, audit: Audit, claim: Claim) -> None:
        self._audit, self._claim = audit, claim
        self._least = min(audit.settings.tau_low, *(confidence_of(v.terms) for v in _all(audit) if v.claim is claim))
        if not self._least:
            raise NoPatch("analysis has refuted this finding, so there is nothing to mend")
        self._test = self._entry = ""
        if audit.settings.verifies:
            with bench_for(audit, self._open(audit)) as self._bench:
                (trial,) = try_all([claim], self._bench, audit)
            if not trial.test:
                raise NoPatch(f"no test confirms the finding ({trial.reason}); leave out --verify to trust the rescan")
            self._test, self._entry = trial.test, trial.entry

    def accept(self, proposal: Proposal) -> Patch:
        """Raises `NoPatch`, with the reason."""
        audit = self._audit
        for path, text in proposal.texts.items():
            module = audit.analysis.program.modules[path]
            if module.language == "python" and parsed(module.source.data.decode()) and not parsed(text):
                raise NoPatch(f"{path} is then no longer valid Python")
        patch = Patch.of(proposal, audit.workspace.root)
        with copy_of(audit.workspace.root, audit.settings.sandbox.disk_mb, files_to_copy(audit)) as tree:
            patch.apply(tree)
            self._rescan(tree)
            if self._test:
                trial = replace(self._bench, tree=tree).judge(self._test, self._entry)
                if trial.result != "not-reproduced":
                    raise NoPatch(f"the finding's test still fails: {trial.reason}")
        return replace(patch, is_tested=bool(self._test))

    def _rescan(self, tree: Path) -> None:
        before = self._audit
        background = Background.of(before.workspace.root, before.settings)
        after = examine(before.workspace.moved_to(tree), before.settings, lambda *_: None, background)
        if _trouble(after) > _trouble(before):
            raise NoPatch("the patched code can no longer be fully analysed")
        old, new = self._open(before), self._open(after)
        if Counter(map(_kind, new))[_kind(self._claim)] >= Counter(map(_kind, old))[_kind(self._claim)]:
            raise NoPatch("a rescan still reports the finding")
        for rule, path, _ in Counter(map(_kind, new)) - Counter(map(_kind, old)):
            raise NoPatch(f"a rescan reports {rule} in {path}, which is new")
        # One fewer may also mean that another finding of the function was mended.
        code = self._claim.site.text()
        if len(alike := [each for each in old if _kind(each) == _kind(self._claim)]) > 1:
            left = sum(each.site.text() == code for each in new if _kind(each) == _kind(self._claim))
            if left >= sum(each.site.text() == code for each in alike):
                raise NoPatch("a rescan still reports the finding")

    def _open(self, audit: Audit) -> list[Claim]:
        """Suppressed and triaged ones too: a comment mends nothing."""
        return [verdict.claim for verdict in _all(audit) if confidence_of(verdict.terms) >= self._least]


def _all(audit: Audit) -> list[Verdict]:
    return [*audit.verdicts, *audit.settled]


def _kind(claim: Claim) -> tuple[str, str, str]:
    return claim.rule, claim.site.path, claim.site.function.qualified_name


def _trouble(audit: Audit) -> int:
    unread = [each for each in audit.target.skipped if each.incomplete]
    return len(unread) + len(audit.target.warnings) + len(audit.analysis.failures)
