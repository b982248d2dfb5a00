"""Chooses the two trees that `--diff`, `--commit`, `--staged` and `--patch` compare."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from vulnagent.core.errors import UsageError
from vulnagent.core.settings import Settings
from vulnagent.workspace import applying, git, patches, revisions
from vulnagent.workspace.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Sides:
    before: Snapshot
    after: Snapshot
    base: str | None = None
    """The commit before the change."""
    head: str | None = None
    """The commit after it, if it is one."""
    unapplied: tuple[patches.FilePatch, ...] = ()
    """A patch that has no tree around it. Both snapshots are then empty."""
    problem: str = ""
    """Why a patch that seems to be for this tree could not be judged in it."""

    def touched(self, paths: Sequence[str]) -> set[str]:
        """Which of these paths the change adds or alters."""
        for tree in (self.before, self.after):
            tree.prefetch(
                path for path in paths if self.before.entries.get(path) not in (None, self.after.entries[path])
            )
        return {path for path in paths if self.before.differs(self.after, path)}


def choose(root: Path, settings: Settings) -> Sides:
    try:
        if settings.patch is not None:
            return _of_patch(Snapshot(root), settings.patch)
        if git.top_level(root) is None:
            raise UsageError(f"--{settings.change_kind} needs a git repository, and {root} is in none")
        git.run(root, "rev-parse", "--git-dir")  # so that git's own complaint is shown, not a bad revision
        return _of_revisions(Snapshot(root), settings)
    except git.GitError as error:
        raise UsageError(f"--{settings.change_kind}: {error}") from error


def _of_revisions(tree: Snapshot, settings: Settings) -> Sides:
    root = tree.root
    if settings.commit is not None:
        head = revisions.resolve(root, settings.commit, "--commit")
        base = revisions.first_parent(root, head)
        return Sides(tree.at_commit(base), tree.at_commit(head), base, head)
    if settings.diff is not None:
        base = revisions.merge_base(root, settings.diff)
        return Sides(tree.at_commit(base), tree.on_disk(), base)
    base = revisions.find(root, "HEAD")
    return Sides(tree.at_commit(base), tree.in_index(), base)


def _of_patch(empty: Snapshot, file: Path) -> Sides:
    parts, root = patches.read(file), empty.root
    alone = Sides(empty, empty, unapplied=tuple(parts))
    in_git = git.top_level(root) is not None
    is_at_home = any(os.path.lexists(root / name) for part in parts for name in (part.old, part.new) if name)
    if not (is_at_home or in_git):
        return alone
    tree, base = empty.on_disk(), revisions.find(root, "HEAD") if in_git else None
    try:
        return Sides(tree, applying.apply(parts, tree), base)
    except applying.Mismatch as error:
        with suppress(applying.Mismatch):  # it may have been applied already
            return Sides(applying.apply(applying.backwards(parts), tree), tree, base)
        return replace(alone, problem=f"the patch does not apply to {root}: {error}") if is_at_home else alone
