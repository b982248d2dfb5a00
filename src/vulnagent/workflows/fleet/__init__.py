"""Scans many repositories, and keeps one report for each and one overview."""

from __future__ import annotations

import hashlib
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from vulnagent.core.errors import UsageError
from vulnagent.core.report import Report
from vulnagent.memory import saved_report
from vulnagent.workflows.fleet.job import Job, Outcome, is_url, public
from vulnagent.workflows.fleet.overview import FILE, Entry, Overview
from vulnagent.workspace.atomic import replace_file
from vulnagent.workspace.files import read_named

_REPORTS = "reports"
_LONGEST_NAME = 100


def listed(file: Path) -> Iterator[str]:
    """One a line. A relative path starts where the list is."""
    lines = read_named(file).splitlines()
    if any("\0" in line for line in lines):
        raise UsageError(f"{file}: not a list of repositories, one a line")
    for line in (line.strip().strip('"') for line in lines):
        if line and not line.startswith("#"):
            name = os.fsdecode(line.encode())  # as an argument would be, whatever the locale
            yield name if is_url(name) else str(file.parent / os.path.expanduser(name))


class Fleet:
    def __init__(self, sources: Sequence[str], folder: Path, writers: Mapping[str, Callable[[Report], str]]) -> None:
        """`writers` make further files of each report, by their ending."""
        self._folder, self._writers = folder, writers
        self._sources = list(dict.fromkeys(each if is_url(each) else os.path.abspath(each) for each in sources))
        earlier = {entry.name: entry for entry in Overview.read(folder).repositories}
        self.overview = Overview(repositories=[])
        for name, source in zip(_names(self._sources), self._sources, strict=True):
            old = earlier.get(name)
            stamp, exit_code = (old.stamp, old.exit_code) if old and self._kept(name) else ("", None)
            self.overview.repositories.append(Entry(name=name, source=public(source), stamp=stamp, exit_code=exit_code))
        self._write(FILE, self.overview.as_json())

    def jobs(self, like: Job, *, resume: bool) -> list[Job]:
        pairs = zip(self._sources, self.overview.repositories, strict=True)
        return [replace(like, source=source, stamp=entry.stamp if resume else "") for source, entry in pairs]

    def record(self, position: int, outcome: Outcome) -> Entry:
        """The report is written before the overview that vouches for it."""
        old = self.overview.repositories[position]
        entry, stem = Entry(name=old.name, source=old.source), f"{_REPORTS}/{old.name}"
        if outcome.error:
            entry.status, entry.exit_code, entry.error = "failed", 2, outcome.error
        else:
            entry.report, entry.exit_code = f"{stem}.json", outcome.exit_code if outcome.report else old.exit_code
            if outcome.report:
                self._write(entry.report, outcome.report)
            report = saved_report.load(self._folder / entry.report)
            for ending, write in self._writers.items():
                self._write(f"{stem}.{ending}", write(report))
            entry.stamp = outcome.stamp if report.complete else ""
            entry = entry.counting(report)
        self.overview.repositories[position] = entry
        self._write(FILE, self.overview.as_json())
        return entry

    def _kept(self, name: str) -> bool:
        try:
            return saved_report.load(self._folder / _REPORTS / f"{name}.json").complete
        except UsageError:
            return False

    def _write(self, name: str, text: str) -> None:
        try:
            (self._folder / _REPORTS).mkdir(parents=True, exist_ok=True)
            replace_file(self._folder / name, text)
        except OSError as error:
            raise UsageError(f"--output {self._folder}: {error.strerror}") from error


def _names(sources: Sequence[str]) -> list[str]:
    """Each one's last part and, where two share that, a hash of the whole."""
    ends = (re.split(r"[/\\:]", public(source).rstrip("/"))[-1].removesuffix(".git") for source in sources)
    names = [re.sub(r"[^\w.+-]", "_", end).lstrip(".")[:_LONGEST_NAME] or "repository" for end in ends]
    taken = Counter(name.casefold() for name in names)
    hashes = (hashlib.sha256(os.fsencode(public(source))).hexdigest()[:8] for source in sources)
    return [name if taken[name.casefold()] == 1 else f"{name}-{end}" for name, end in zip(names, hashes, strict=True)]
