"""Finds an alert's file in the tree, and its place in that file. Nothing outside the root is opened."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from vulnagent.core.source import SourceFile, Span
from vulnagent.workflows.review.alerts import Alert, is_absolute
from vulnagent.workflows.review.sarif import Region


class Locator:
    def __init__(self, root: Path, folders: Iterable[Path], alerts: Sequence[Alert]) -> None:
        """`folders` are those that the scanner may have run in, likeliest first."""
        self._root = root
        names = {alert.names: None for alert in alerts}
        # A scanner runs in one folder, so the one that explains the most alerts comes first.
        self._folders = sorted(
            dict.fromkeys(folder.resolve() for folder in folders),
            key=lambda folder: -sum(any(self._inside(folder / name) for name in each) for each in names),
        )
        strays = (each[0] for each in names if each and is_absolute(each[0]) and not self._here(each))
        votes = Counter(move for name in strays if not os.path.lexists(name) for move in self._moves(name))
        self.moved = votes.most_common(1)[0][0] if votes else None
        """For a log from another machine: the folder there, and the one here that stands for it."""

    def path(self, alert: Alert) -> str | None:
        """Relative to the root."""
        if (path := self._here(alert.names)) or not (self.moved and alert.names):
            return path
        there, here = self.moved
        return self._inside(here / alert.names[0].removeprefix(there)) if alert.names[0].startswith(there) else None

    def _here(self, names: Sequence[str]) -> str | None:
        return next(filter(None, (self._inside(folder / name) for name in names for folder in self._folders)), None)

    def _moves(self, name: str) -> Iterator[tuple[str, Path]]:
        for slash in re.finditer("/", name):
            for folder in self._folders:
                if self._inside(folder / name[slash.end() :]):
                    yield name[: slash.end()], folder

    def _inside(self, file: Path) -> str | None:
        if not os.path.isfile(file) or not (real := file.resolve()).is_relative_to(self._root):
            return None
        return real.relative_to(self._root).as_posix()


def span_of(source: SourceFile, alert: Alert) -> Span | None:
    """None if the file does not have the code that the alert is about."""
    region = alert.region
    start, end = source.span_of(region.start_line)
    line = source.locate((start, end))
    # For a call of several lines, Bandit quotes the wrong one in the region, and the right ones in the context.
    quoting = alert.context if alert.context.snippet.text and alert.context.start_line > 0 else region
    if line.line != region.start_line or start == end or not _is_quoted(source, quoting):
        return None
    margin = start - len(line.text[: line.column - 1].encode())
    first, last = (margin + _offset(line.text, n, alert.column_kind) for n in (region.start_column, region.end_column))
    start = first if start < first < end else start
    if region.end_line > region.start_line:
        return start, source.span_of(region.end_line)[1]
    return start, last if start < last < end else end


def _offset(line: str, column: int, kind: str) -> int:
    """In bytes, or 0 if the log does not say whether it counts those, UTF-16's units or characters."""
    before = max(column - 1, 0)
    if kind == "utf16CodeUnits":
        return len(line.encode("utf-16-le")[: 2 * before].decode("utf-16-le", "ignore").encode())
    return len(line[:before].encode()) if kind == "unicodeCodePoints" or line.isascii() else 0


def _is_quoted(source: SourceFile, region: Region) -> bool:
    quoted = enumerate(region.snippet.text.split("\n"), region.start_line)
    return all(_letters(text) in _letters(source.text(source.span_of(line))) for line, text in quoted)


def _letters(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "", text)
