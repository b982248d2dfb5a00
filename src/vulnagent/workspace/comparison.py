"""Finds the files and the lines that differ between two snapshots."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from vulnagent.workspace.files import Unreadable, source_text
from vulnagent.workspace.snapshot import Snapshot

_LEAST_LIKENESS = 0.5
"""The share of its lines that a renamed file keeps, as in git."""
_MOST_HOLDERS = 20
"""A line that more of the deleted files hold says nothing about a rename."""


class Edit(NamedTuple):
    """A run of lines that replaces another. Lines count from 1."""

    removed: range
    added: range


@dataclass(frozen=True)
class FileChange:
    old: str | None
    new: str | None
    """Its paths; None where it does not exist."""
    before: Sequence[str] = ()
    after: Sequence[str] = ()
    """Its lines."""

    @property
    def path(self) -> str:
        return self.new or self.old or ""

    @cached_property
    def edits(self) -> list[Edit]:
        before, after = self.before, self.after
        start = _common_start(before, after)
        end = _common_start(before[start:][::-1], after[start:][::-1])
        matcher = SequenceMatcher(None, before[start : len(before) - end], after[start : len(after) - end])
        return [
            Edit(range(start + a + 1, start + b + 1), range(start + c + 1, start + d + 1))
            for tag, a, b, c, d in matcher.get_opcodes()
            if tag != "equal"
        ]

    @cached_property
    def added(self) -> frozenset[int]:
        """Without those whose indentation alone has changed."""
        found: set[int] = set()
        for edit in self.edits:
            kept = {self.before[line - 1].strip() for line in edit.removed}
            found.update(line for line in edit.added if self.after[line - 1].strip() not in kept)
        return frozenset(found)

    def moved(self, line: int) -> int | None:
        """Where an old line is now. None if it was edited or removed."""
        shift = 0
        for edit in self.edits:
            if line < edit.removed.start:
                break
            if line in edit.removed:
                return None
            shift = edit.added.stop - edit.removed.stop
        return line + shift


def compare(before: Snapshot, after: Snapshot, old: Collection[str], new: Collection[str]) -> list[FileChange]:
    """`old` and `new` are the paths of interest on each side. Line ends and encodings make no difference."""
    before.prefetch(old)
    after.prefetch(new)
    changes = []
    for path in (path for path in sorted(new) if path in old and before.differs(after, path)):
        change = FileChange(path, path, _lines(before, path), _lines(after, path))
        if change.before != change.after or not change.after:
            changes.append(change)
    gone = {path: _lines(before, path) for path in sorted(old) if path not in new}
    fresh = {path: _lines(after, path) for path in sorted(new) if path not in old}
    for source, target in _renames(gone, fresh):
        if source in gone and target in fresh:
            changes.append(FileChange(source, target, gone.pop(source), fresh.pop(target)))
    changes += (FileChange(path, None, before=lines) for path, lines in gone.items())
    changes += (FileChange(None, path, after=lines) for path, lines in fresh.items())
    return sorted(changes, key=lambda change: change.path)


def _lines(tree: Snapshot, path: str) -> list[str]:
    try:
        return source_text(tree.read(path), path).removesuffix("\n").split("\n")
    except Unreadable:
        return []


def _common_start(one: Sequence[str], other: Sequence[str]) -> int:
    shared = min(len(one), len(other))
    return next((index for index in range(shared) if one[index] != other[index]), shared)


def _renames(gone: dict[str, list[str]], fresh: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    """The most alike first."""
    distinct = {path: set(map(str.strip, lines)) - {""} for path, lines in (gone | fresh).items()}
    holders = defaultdict(list)
    for path in gone:
        for line in distinct[path]:
            holders[line].append(path)
    pairs = []
    for target in fresh:
        telling = [line for line in distinct[target] if len(holders[line]) <= _MOST_HOLDERS]
        for source in Counter(path for line in telling for path in holders[line]):
            likeness = len(distinct[source] & distinct[target]) / max(len(distinct[source]), len(distinct[target]))
            if likeness >= _LEAST_LIKENESS:
                pairs.append((-likeness, source.rpartition("/")[2] != target.rpartition("/")[2], source, target))
    return ((source, target) for *_, source, target in sorted(pairs))
