"""The library files of a scan. Each family of languages has its own names, and is indexed when first needed."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from vulnagent.knowledge.api import Knowledge
from vulnagent.knowledge.catalogue import families_of, family_of, libraries, users_libraries


class Shelf:
    def __init__(self, users: Iterable[Path] = ()) -> None:
        self._users = users_libraries(users)
        self._indexed: dict[str, Knowledge] = {}

    def of(self, language: str) -> Knowledge:
        family = family_of(language)
        if family not in self._indexed:
            added = [library for library in self._users if family in families_of(library.language)]
            self._indexed[family] = Knowledge([*libraries(family), *added]) if added else _shipped(family)
        return self._indexed[family]


@cache
def _shipped(family: str) -> Knowledge:
    """Indexing it takes longer than analysing a lone function."""
    return Knowledge(libraries(family))
