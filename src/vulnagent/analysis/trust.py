"""The functions that a team has marked as sanitisers or guards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from vulnagent.analysis.grounds import definition_digest
from vulnagent.analysis.ir import Function

Passes = Literal["true", "false", "returns"]


class Trusted(NamedTuple):
    name: str
    """Qualified, or for a library's function dotted."""
    rule: str
    reason: str
    passes: Passes | None
    """How a guard says that its arguments are safe. None for a sanitiser."""
    digest: str | None
    """Of the code that was trusted. None for a function from outside the tree."""

    @property
    def summary(self) -> str:
        role = "a guard" if self.passes else "a sanitiser"
        return f"`{self.name}` is marked as {role} for {self.rule}: {self.reason}"


class Trust:
    def __init__(self, marks: Iterable[Trusted] = ()) -> None:
        self._by_word: dict[str, list[Trusted]] = defaultdict(list)
        for mark in marks:
            self._by_word[mark.name.rpartition(".")[2]].append(mark)
        self._found: dict[Function, list[Trusted]] = {}

    def __bool__(self) -> bool:
        return bool(self._by_word)

    def of(self, callee: Function | str) -> list[Trusted]:
        """A function of the tree is known by its name and its code, so it may move but not change."""
        if isinstance(callee, str):
            marks = self._by_word.get(callee.rpartition(".")[2], ())
            return [mark for mark in marks if mark.digest is None and f".{callee}".endswith(f".{mark.name}")]
        if callee.name not in self._by_word:
            return []
        if callee not in self._found:
            code = definition_digest(callee)
            self._found[callee] = [mark for mark in self._by_word[callee.name] if mark.digest == code]
        return self._found[callee]
