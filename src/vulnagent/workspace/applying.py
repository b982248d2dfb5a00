"""Applies a patch in memory or, where there is nothing to apply it to, lays its hunks out as files."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from vulnagent.workspace.files import Unreadable, decode
from vulnagent.workspace.patches import FilePatch, Hunk
from vulnagent.workspace.snapshot import Snapshot

_BINARY = b"\0"
"""Stands for content that the patch does not spell out."""
_PROSE = re.compile(r"(?i)\.(?:md|rst|txt|lock)$|(?:^|/)(?:changes|changelog|news)$")
"""No scan reads these, and they are the first to stop a patch from applying."""


class Mismatch(Exception):
    """The message names the file."""


def apply(patches: Sequence[FilePatch], tree: Snapshot) -> Snapshot:
    """Raises `Mismatch`."""
    edits: dict[str, bytes | None] = {}

    def content(path: str) -> bytes | None:
        if path in edits or path not in tree.entries:
            return edits.get(path)
        try:
            return tree.read(path)
        except Unreadable:
            return _BINARY

    for patch in (patch for patch in patches if not (patch.is_special or _PROSE.search(patch.path))):
        data = content(patch.old) if patch.old else b""
        if data is None and patch.hunks and not any(hunk.side("-") for hunk in patch.hunks):
            data = b""  # `diff -N` shows a new file as one that was empty
        if data is None:
            raise Mismatch(f"{patch.old} does not exist")
        if patch.new and patch.new != patch.old and content(patch.new):
            raise Mismatch(f"{patch.new} exists already")
        if patch.is_binary or data is _BINARY:
            data = _BINARY if data is not _BINARY else _BINARY * 2
        elif patch.hunks:
            data = _patched(data, patch)
        if patch.old and not patch.is_copy:
            edits[patch.old] = None
        if patch.new:
            edits[patch.new] = data
    return tree.edited(edits)


def backwards(patches: Sequence[FilePatch]) -> list[FilePatch]:
    marks = {"+": "-", "-": "+", " ": " "}

    def turned(patch: FilePatch) -> FilePatch:
        if patch.is_copy:
            return FilePatch(patch.new, None)
        hunks = [
            Hunk(hunk.new_start, hunk.old_start, hunk.heading, [marks[line[0]] + line[1:] for line in hunk.lines])
            for hunk in patch.hunks
        ]
        return replace(patch, old=patch.new, new=patch.old, hunks=hunks)

    return [turned(patch) for patch in reversed(patches)]


def _patched(data: bytes, patch: FilePatch) -> bytes:
    try:
        lines = decode(data).removesuffix("\n").split("\n") if data else []
    except Unreadable as error:
        raise Mismatch(f"{patch.old}: {error.reason}") from error
    bare = [line.rstrip() for line in lines]
    result: list[str] = []
    done = shift = 0
    for hunk in patch.hunks:
        old = [line.rstrip() for line in hunk.side("-")]
        start = _place(hunk, old, bare, done, hunk.old_start + shift)
        if start is None:
            raise Mismatch(f"{patch.old} lacks the lines that the hunk at line {hunk.old_start + 1} expects")
        result += lines[done:start] + hunk.side("+")
        done, shift = start + len(old), start - hunk.old_start
    return "".join(f"{line}\n" for line in result + lines[done:]).encode(errors="replace")


def _place(hunk: Hunk, old: list[str], lines: list[str], first: int, expected: int) -> int | None:
    """The nearest place where the hunk fits. One with context on one side only belongs at an end of the file."""
    last = len(lines) - len(old)
    has_context = any(line[0] == " " for line in hunk.lines)
    if has_context and hunk.lines[-1][0] != " ":
        first = max(first, last)
    if has_context and hunk.lines[0][0] != " " and not hunk.old_start:
        last = min(last, 0)
    if first <= expected <= last and lines[expected : expected + len(old)] == old:
        return expected
    starts = (at for at in range(first, last + 1) if old and lines[at] == old[0] and lines[at : at + len(old)] == old)
    return min(starts, key=lambda start: abs(start - expected), default=None)


@dataclass
class Fragment:
    """What hunks show of a file. Lines count from 0."""

    lines: dict[int, str] = field(default_factory=dict)
    headings: dict[int, str] = field(default_factory=dict)
    """By the first line of their hunk."""
    is_whole: bool = False


def lay_out(patches: Sequence[FilePatch]) -> dict[str, Fragment]:
    """The files as the last of the patches leaves them."""
    files: dict[str, Fragment] = {}
    for patch in (patch for patch in patches if not patch.is_special):
        known = files.pop(patch.old or "", Fragment(is_whole=patch.old is None))
        if patch.new:
            lines, headings = _shifted(known.lines, patch.hunks), _shifted(known.headings, patch.hunks)
            for hunk in patch.hunks:
                lines.update(enumerate(hunk.side("+"), hunk.new_start))
                headings |= {hunk.new_start: hunk.heading} if hunk.heading else {}
            files[patch.new] = Fragment({0: _BINARY.decode()} if patch.is_binary else lines, headings, known.is_whole)
    return files


def _shifted(lines: dict[int, str], hunks: Sequence[Hunk]) -> dict[int, str]:
    """Those that no hunk covers, at their new places."""
    for hunk in reversed(hunks):
        end, growth = hunk.old_start + len(hunk.side("-")), len(hunk.side("+")) - len(hunk.side("-"))
        lines = {n + growth * (n >= end): line for n, line in lines.items() if not hunk.old_start <= n < end}
    return lines
