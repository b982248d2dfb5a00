"""What the latest commits say about each file."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True, slots=True)
class PastChange:
    commit: str
    subject: str
    is_security_fix: bool
    """Its message says so."""
    paths: tuple[str, ...]


@dataclass(frozen=True)
class History:
    changes: tuple[PastChange, ...] = ()
    """Newest first."""

    def __bool__(self) -> bool:
        return bool(self.changes)

    def of(self, path: str) -> list[PastChange]:
        return self._by_path.get(path, [])

    def fixes(self, path: str) -> int:
        return sum(change.is_security_fix for change in self.of(path))

    def unrest(self, path: str) -> float:
        """From 0 to 1: half for how often the file changes, and half for its security fixes."""
        changes, fixes = len(self.of(path)), self.fixes(path)
        return (changes / (changes + 10) + fixes / (fixes + 1)) / 2

    def companions(self, path: str) -> dict[str, float]:
        """The files that change with this one, each with the share of its changes that they take part in."""
        together = Counter(other for change in self.of(path) for other in change.paths)
        return {other: count / len(self.of(path)) for other, count in together.most_common()}

    def like(self, paths: Collection[str]) -> list[tuple[float, PastChange]]:
        """The commits that touched some of these files, by how far the two sets of files agree."""
        wanted = set(paths)
        touching = [change for change in self.changes if not wanted.isdisjoint(change.paths)]
        scored = [(len(wanted & set(each.paths)) / len(wanted | set(each.paths)), each) for each in touching]
        return sorted(scored, key=lambda pair: -pair[0])

    @cached_property
    def _by_path(self) -> dict[str, list[PastChange]]:
        found = defaultdict(list)
        for change in self.changes:
            for path in change.paths:
                found[path].append(change)
        return found
