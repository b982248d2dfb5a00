"""Finds a finding's lines again, after the file may have been edited."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Sequence


def fingerprint(lines: Sequence[bytes]) -> str:
    """Of the code's visible ASCII, so that it outlasts a change of layout or encoding, and gives away no secret."""
    code = bytes(byte for byte in b"".join(lines) if 32 < byte < 127)
    return f"{hashlib.sha256(code).hexdigest()[:8]}+{len(lines)}"


def places_of(code: str, lines: Sequence[bytes]) -> list[range]:
    size = int(code.partition("+")[2])
    starts = (start for start in range(len(lines)) if fingerprint(lines[start : start + size]) == code)
    return [range(start + 1, start + 1 + size) for start in starts]


class Place:
    """The finding's own lines while they are unchanged. Once they are edited, all but the other findings' lines."""

    def __init__(self, path: str, code: str, twin: Sequence[int] = (1, 1), others: Sequence[str] = ()) -> None:
        """`twin` says which of how many places with the same code it is."""
        self.path, self._code, self._twin, self._others = path, code, twin, others
        self.root = ""
        self._known: dict[str, tuple[set[int], set[int]]] = {}

    @property
    def is_unchanged(self) -> bool:
        return bool(self._lines(self.path)[0])

    def holds(self, path: str, line: int) -> bool:
        own, others = self._lines(path)
        return line in own if self.is_unchanged else line not in others

    def _lines(self, path: str) -> tuple[set[int], set[int]]:
        if path not in self._known:
            self._known[path] = set(), set()
            if os.path.isfile(whole := os.path.join(self.root, path)):
                with open(whole, "rb") as file:
                    lines = file.read().splitlines()
                twins = places_of(self._code, lines) if path == self.path else []
                own = twins[self._twin[0] - 1] if len(twins) == self._twin[1] else ()
                others = (line for code in self._others for place in places_of(code, lines) for line in place)
                self._known[path] = set(own), {*others, *(line for place in twins for line in place)}
        return self._known[path]
