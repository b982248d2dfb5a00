"""Decides how much is analysed on each side of a change: all of a small tree, and in a large one what is near."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from vulnagent.analysis.program import Program
from vulnagent.core.finding import Finding
from vulnagent.languages.loading import is_compiled
from vulnagent.languages.suffixes import family_of_suffix, languages_in
from vulnagent.memory.matching import Moves
from vulnagent.pipeline.audit import Audit
from vulnagent.pipeline.focus import Focus
from vulnagent.screening import compiled
from vulnagent.screening.neighbourhood import Neighbourhood
from vulnagent.workspace.comparison import FileChange
from vulnagent.workspace.discovery import Workspace
from vulnagent.workspace.files import LeftOut, Unreadable

LARGE_TREE_BYTES = 1_500_000
_WEIGHT_OF_C = 3
"""A byte of it takes far longer to analyse."""
_MOST_CHANGED = 50
"""With more changed files, and a quarter of all, analysing everything costs little more."""


class Scoping:
    def __init__(self, before: Workspace, after: Workspace, changes: Sequence[FileChange], whole: bool) -> None:
        self._changes = changes
        self._opened: list[str] = []
        self.unread: list[str] = []
        # No call leads from one family of languages to another.
        sides = ((side, path) for change in changes for side, path in ((before, change.old), (after, change.new)))
        languages = languages_in([*before.files, *after.files])
        families = {family_of_suffix(side.suffix_of(path), languages) for side, path in sides if path}

        def is_related(side: Workspace, path: str) -> bool:
            return family_of_suffix(side.suffix_of(path), languages) in families

        contents = {}
        for path in (path for path in after.files if is_related(after, path)):
            try:
                contents[path] = after.read_bytes(path)
            except Unreadable as error:
                self.unread += [] if isinstance(error, LeftOut) else [f"{path}: {error.reason}"]
        is_sweeping = len(changes) > max(_MOST_CHANGED, len(contents) // 4)
        size = sum(len(data) * (_WEIGHT_OF_C if is_compiled(path) else 1) for path, data in contents.items())
        self.is_partial = size > LARGE_TREE_BYTES and not (whole or is_sweeping)

        # Only names are looked for, so any decoding will do.
        texts = {
            path: data.decode("latin-1") for path, data in contents.items() if self.is_partial and is_compiled(path)
        }
        distant = texts.keys() - compiled.around([change for change in changes if is_compiled(change.path)], texts)
        self.before, self.after = (
            replace(side, files=tuple(p for p in side.files if is_related(side, p) and p not in distant), skipped=())
            for side in (before, after)
        )

    def focus_after(self) -> Focus:
        def grown(program: Program) -> Neighbourhood:
            (around := Neighbourhood(program, self.after)).grow_from(self._changes)
            self._opened = list(program.modules)
            return around

        return Focus(grown if self.is_partial else None)

    def focus_before(self, audit: Audit) -> Focus:
        """An old finding must be seen to be old, so analysis starts where it did after, and at each finding."""
        old_paths = {change.new: change.old for change in self._changes}
        lowered = {path: module for path, module in audit.analysis.program.modules.items() if path not in old_paths}
        if audit.neighbourhood is None:
            return Focus(lowered=lowered)
        claims = [way.claim for ways in audit.ways.values() for _, way in ways]
        claims += (verdict.claim for verdict in (*audit.verdicts, *audit.settled) if verdict.claim.fingerprints.basis)
        # With nothing that could be new, only the fixes remain to be counted.
        starts = audit.neighbourhood.starts if claims else audit.neighbourhood.affected(audit.analysis)

        def alike(program: Program) -> Neighbourhood:
            around = Neighbourhood(program, self.before)
            for path in self._opened if claims else ():
                program.module(old_paths.get(path, path) or "")
            for change in self._changes:
                around.add_lines(change.old or "", (line for edit in change.edits for line in edit.removed))
            for function, distance in (starts | {f: 1 for claim in claims for f in claim.functions}).items():
                path = function.module.path
                around.add_named(old_paths.get(path, path) or "", function.qualified_name, distance)
            return around

        return Focus(alike, lowered)


def is_gone(old: Finding, audit: Audit, moves: Moves) -> bool:
    """In a large tree a finding may only have dropped out of sight, and still be reached from elsewhere."""
    if audit.neighbourhood is None:
        return True
    path, line = moves(old.path, old.line)
    module = audit.analysis.program.modules.get(path)
    if line is None or module is None:
        return line is None
    function = module.function_at(module.source.span_of(line))
    return function in audit.neighbourhood.starts or audit.neighbourhood.has_covered(function, audit.analysis)
