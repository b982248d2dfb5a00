"""Reads what an annotated program expects of a scan.

A marker is a comment on the first line of the dangerous call or access, and names one or more rules:

    # finds: rule-a, rule-b    must be reported here
    # safe: rule               the safe twin, which must not be
    # misses: rule             a flaw that is known to go unreported
    # false-alarm: rule        safe code that is known to be reported

In a template it is written `{# finds: xss #}`, and in C and C++ `// finds: double-free`. A line may hold several
markers.

In C and C++ a flaw that spans lines is marked on:

    a leak                     the line that acquires the resource, in the function that loses it
    a lock left held           the line that takes it
    an escaping address        the return or the store
    a missing terminator       the call that reads the text
    an unchecked allocation    its first use
    unbounded recursion        the recursive call
    an endless loop            its condition
"""

import re
from dataclasses import dataclass
from pathlib import Path

_MARKER = re.compile(r"(?:#|//) (finds|safe|misses|false-alarm): ([\w-]+(?:, *[\w-]+)*)")
_THREAT_MODEL = re.compile(r"(?:#|//) threat-model: (\w+)")


@dataclass(frozen=True, order=True)
class Site:
    """A rule at a line of a file, whose path is relative to the case's root."""

    path: str
    line: int
    rule: str


@dataclass(frozen=True)
class Marker:
    kind: str
    site: Site

    @property
    def reported(self):
        return self.kind in ("finds", "false-alarm")


def read_markers(case: Path):
    """The markers of a lone file, or of every file in a folder."""
    root = case if case.is_dir() else case.parent
    return [
        Marker(kind, Site(file.relative_to(root).as_posix(), number, rule.strip()))
        for file in _files(case)
        for number, line in enumerate(read_lines(file), start=1)
        for kind, rules in _MARKER.findall(line)
        for rule in rules.split(",")
    ]


def read_threat_model(case: Path):
    """The threat model that the first line of one of the case's files names, or None."""
    for file in _files(case):
        if named := _THREAT_MODEL.match(read_lines(file)[0]):
            return named[1]
    return None


def read_lines(file: Path):
    return file.read_text(encoding="utf-8").split("\n")


def _files(case):
    if case.is_file():
        return [case]
    return sorted(file for file in case.rglob("*") if file.is_file() and file.suffix != ".pyc")
