"""The order and the limits of the search for a value's origins.

Where the analysis has resolved nothing, the search goes on by name, and each such step adds to its distance. Nearby,
whatever is out of sight counts as a way in. Further off only real input does, since there names meet by chance.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from itertools import count

from vulnagent.analysis.taint import Site
from vulnagent.core.finding import Evidence

NEAR, FAR = 1, 3
_MOST_PLACES = 20_000
_MOST_FAR_STEPS = 40


class Unsure(Exception):
    """Why an alert cannot be refuted."""

    def __init__(self, reason: str, site: Site | None = None) -> None:
        self.reason, self.site = reason, site


class OutOfSight(Unsure):
    """No input is seen there, but none could be."""


class Search:
    def __init__(self) -> None:
        self.defences: dict[Evidence, None] = {}
        self.trusted: dict[str, Site] = {}
        """The origins that are no constants, each in a few words."""
        self.horizon: Site | None = None
        """The first place past which it did not look."""
        self._seen: dict[Hashable, int] = {}
        self._pending: list[tuple[int, int, Site, Callable[[], None]]] = []
        self._order = count()

    def run(self) -> None:
        """Nearer origins come first, for they explain more."""
        far = 0
        while self._pending:
            distance, _, site, step = heappop(self._pending)
            if (far := far + (distance > NEAR)) > _MOST_FAR_STEPS:
                self.stop_at(site)
                return
            with self.tolerating(distance):
                step()

    def queue(self, distance: int, site: Site, step: Callable[[], None]) -> None:
        heappush(self._pending, (distance, next(self._order), site, step))

    def enters(self, key: Hashable, distance: int, site: Site) -> bool:
        """Whether the place is in range, and nearer than it was before."""
        if distance > FAR:
            self.stop_at(site)
        if self._seen.get(key, FAR + 1) <= distance:
            return False
        if len(self._seen) > _MOST_PLACES:
            raise Unsure("its value has too many origins to follow")
        self._seen[key] = distance
        return True

    def stop_at(self, site: Site | None) -> None:
        self.horizon = self.horizon or site

    @contextmanager
    def tolerating(self, distance: int) -> Iterator[None]:
        try:
            yield
        except OutOfSight as gap:
            if distance <= NEAR:
                raise
            self.stop_at(gap.site)
