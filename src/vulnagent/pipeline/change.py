"""A change, as two trees to analyse, and what the difference between their findings means."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from vulnagent.analysis.ir import Kind
from vulnagent.core.change import Change, Scope
from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Finding
from vulnagent.core.report import Report, Skipped
from vulnagent.core.settings import Settings
from vulnagent.languages import fragments
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.pipeline import caching, policy, recognising, scoping
from vulnagent.pipeline.audit import Audit
from vulnagent.pipeline.background import Background
from vulnagent.pipeline.blame import Blame
from vulnagent.workspace import applying, sides
from vulnagent.workspace.comparison import compare
from vulnagent.workspace.discovery import discover_in, selection_of
from vulnagent.workspace.files import LeftOut, Unreadable
from vulnagent.workspace.git import GitError
from vulnagent.workspace.patches import FilePatch
from vulnagent.workspace.root import find_root
from vulnagent.workspace.sides import Sides
from vulnagent.workspace.snapshot import Snapshot

_NEED_WHOLE_FUNCTIONS = ("memory-leak", "handle-leak", "lock-misuse", "uninitialised-use", "missing-auth-check")
"""These rest on what is absent, which a hunk cannot show."""


@contextmanager
def open_change(paths: Sequence[Path], settings: Settings) -> Iterator[ChangeScan]:
    root = find_root(paths, settings.root)
    trees = sides.choose(root, settings)
    if trees.unapplied:
        before, after = applying.backwards(trees.unapplied), trees.unapplied
        trees = replace(trees, before=_of_hunks(trees.before, before), after=_of_hunks(trees.after, after))
        settings = settings.model_copy(update={"disable": settings.disable + _NEED_WHOLE_FUNCTIONS})
    try:
        with TemporaryDirectory() as folder:
            yield ChangeScan(trees, settings, paths, Path(folder))
    except GitError as error:
        raise UsageError(f"--{settings.change_kind}: {error}") from error


def _of_hunks(empty: Snapshot, patches: Sequence[FilePatch]) -> Snapshot:
    known = applying.lay_out([patch for patch in patches if os.path.splitext(patch.path)[1].lower() in SUFFIXES])
    return empty.edited({path: fragments.complete(path, each).encode(errors="replace") for path, each in known.items()})


class ChangeScan:
    def __init__(self, trees: Sides, settings: Settings, paths: Sequence[Path], scratch: Path) -> None:
        self._trees, self._libraries = trees, settings.libraries
        self.settings = policy.with_libraries_of(trees.before, settings, scratch)
        before, after = (discover_in(tree, trees.before, settings, SUFFIXES) for tree in (trees.before, trees.after))
        self._changes = compare(trees.before, trees.after, set(before.files), set(after.files))
        touched = trees.touched([each.path.rstrip("/") for each in after.skipped])
        self._passed_over = [each for each in after.skipped if each.path.rstrip("/") in touched]
        self._scoping = scoping.Scoping(before, after, self._changes, settings.whole)
        self.before, self.after = self._scoping.before, self._scoping.after
        root = after.root
        self._selects = replace(after, selection=selection_of(paths or [root], root)).selects
        self.background = Background.of(root, settings, trees.base, policy.decisions(trees, settings))
        self._blame = Blame(self._changes)
        self._fixed: list[Finding] = []
        self._scope: Scope = "hunks" if trees.unapplied else "neighbourhood" if self._scoping.is_partial else "tree"

    def examine_after(self, examine: Callable[..., Audit]) -> Audit | None:
        """None if the change touches no code."""
        return examine(self.after, focus=self._scoping.focus_after()) if self._changes else None

    def report_before(self, examine: Callable[..., Audit], conclude: Callable[[Audit], Report], after: Audit) -> Report:
        def scan() -> Report:
            return conclude(examine(self.before, focus=self._scoping.focus_before(after)))

        report = scan() if after.neighbourhood else caching.reuse(self.before, self.settings, self.background, scan)
        after.clock.lap("before")
        return report

    def narrow(self, audit: Audit, before: Report) -> None:
        """Leaves the audit with what the change introduces, and the regions that it touches or affects."""
        earlier = (*before.findings, *before.suppressed, *before.dismissed)
        gone = recognising.leave_out_known(audit, earlier, self._blame.moves, self._blame.touches)
        self._fixed = [old for old in gone if self._is_selected(old) and scoping.is_gone(old, audit, self._blame.moves)]
        wanted = {finding.id for finding in recognising.sorted_out(audit).all if self._is_selected(finding)}
        audit.verdicts = [verdict for verdict in audit.verdicts if verdict.claim.id in wanted]
        audit.settled = [verdict for verdict in audit.settled if verdict.claim.id in wanted]

        modules = audit.analysis.program.modules
        changed = {function for function in self._blame.functions(modules) if self._selects(function.module.path)}
        affected = {caller for function in changed for caller in audit.analysis.callers.get(function, ())}
        affected = {caller for caller in affected if caller.kind is not Kind.MODULE}
        affected.update(function for verdict in audit.verdicts for function in verdict.claim.functions)
        regions = [function for function in audit.regions if function in changed or function in affected]
        audit.target, audit.changes = replace(audit.target, regions=regions), self._changes

    def _is_selected(self, finding: Finding) -> bool:
        paths = (finding.path, *(step.location.path for step in finding.flow))
        return any(map(self._selects, paths)) or all(self._selects(change.path) for change in self._changes)

    def report(self, audit: Audit | None = None, report: Report | None = None, before: Report | None = None) -> Report:
        """Old trouble in a file that the change leaves alone is not the change's."""
        trees, blame = self._trees, self._blame.within(self._selects)
        report = report or Report(str(self.after.root), 0)
        earlier = before.warnings if before else ()
        stages = (*report.stages, audit.clock.stage("before", True, {"known": audit.known})) if audit else ()
        paths = {change.new for change in blame.changes if change.new}
        old_trouble = before.skipped if before and self._scope != "neighbourhood" else report.skipped
        trouble = [each for each in report.skipped if each.path in paths or each not in old_trouble]
        failed = {each.path: each for each in (*trouble, *self._unreadable()) if self._selects(each.path)}
        findings, lines = blame.judge(audit, report, self.background.history) if audit else ((), ())
        weights = [*(line.suspicion for line in lines), *map(blame.weight, findings)]
        change = Change(
            kind=self.settings.change_kind or "diff",
            base=trees.base,
            head=trees.head,
            scope=self._scope,
            files=len(blame.changes),
            risk=max(weights, default=0.0),
            lines=lines,
            fixed=len(self._fixed),
            suppressions=(*blame.added_suppressions(), *policy.added_decisions(trees)),
            similar=blame.similar(self.background.history),
        )
        passed_over = (each for each in self._passed_over if self._selects(each.path))
        return replace(
            report,
            files=len(paths - failed.keys()),
            findings=findings,
            skipped=tuple(sorted((*passed_over, *failed.values()), key=lambda each: each.path)),
            warnings=(*policy.warnings(trees, self._libraries), *self._own_warnings(report.warnings, earlier, paths)),
            stages=stages,
            problems=(*report.problems, *filter(None, [trees.problem])),
            change=change,
        )

    def _unreadable(self) -> Iterator[Skipped]:
        for change in (change for change in self._changes if change.new):
            for side, path, lines in ((self.before, change.old, change.before), (self.after, change.new, change.after)):
                try:
                    if path and not lines:
                        side.read(path)
                except Unreadable as error:
                    if side is self.after or not isinstance(error, LeftOut):
                        when = "" if side is self.after else "before the change, "
                        yield Skipped(change.path, when + error.reason, incomplete=True)

    def _own_warnings(self, warnings: Sequence[str], earlier: Sequence[str], paths: set[str]) -> Iterator[str]:
        if outside := [change.path for change in self._changes if not self._selects(change.path)]:
            yield f"{len(outside)} of the changed source files, such as {outside[0]}, lie outside the scanned paths"
        if unread := self._scoping.unread:
            yield f"flows through {len(unread)} of the source files cannot be followed, such as {unread[0]}"
        for warning in warnings:
            is_made_up = self._scope == "hunks" and "syntax error" in warning
            about = re.match(r"(.+?):(\d+:)? ", warning)
            if not is_made_up and (warning not in earlier or (about and about[1] in paths)):
                yield warning
