"""Reads unified diffs: those of `git diff` and `diff -u`, and the mails of `git format-patch`."""

from __future__ import annotations

import codecs
import email
import os
import posixpath
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from vulnagent.core.errors import UsageError
from vulnagent.workspace.files import Unreadable, decode

MAX_PATCH_BYTES = 64 * 2**20
_LAST_LINE = 2_000_000

_MAIL = re.compile(rb"(?m)^From (?:[0-9a-f]{40,64}|\S+@\S+) \w{3} \w{3} .*\n")
_HEADING = re.compile(r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@ ?(.*)")
_QUOTED = r'"(?:\\.|[^"\\])*"'
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_RENAMING = re.compile(r"(rename|copy) (from|to) (.+)")


@dataclass
class Hunk:
    old_start: int
    new_start: int
    """Lines count from 0."""
    heading: str
    """The definition that it lies in, as the maker of the patch guessed."""
    lines: list[str] = field(default_factory=list)
    """Each starts with a space, `-` or `+`."""

    def side(self, mark: str) -> list[str]:
        return [line[1:] for line in self.lines if line[0] in (" ", mark)]


@dataclass
class FilePatch:
    old: str | None
    new: str | None
    """None where the file does not exist."""
    hunks: list[Hunk] = field(default_factory=list)
    is_copy: bool = False
    is_binary: bool = False
    is_special: bool = False
    """A link or a submodule."""

    @property
    def path(self) -> str:
        return self.new or self.old or ""


def read(file: Path) -> list[FilePatch]:
    """`-` is the standard input."""
    try:
        data = _bytes_of(file) if os.path.isfile(file) else _bytes_once(file)
        # A patch of CRLF files that was itself saved with CRLF has both.
        texts = [decode(body) for body in _bodies(re.sub(rb"(?<!\r)\r+\n", b"\n", data))]
        patches = [patch for text in texts for patch in _Parser(text).files()]
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}") from error
    except (Unreadable, ValueError) as error:
        raise UsageError(f"{file}: {error}") from error
    if not patches and any(map(str.strip, texts)):
        raise UsageError(f"{file}: not a unified diff; make one with `git diff`, `git format-patch` or `diff -u`")
    return patches


def _bytes_of(file: Path) -> bytes:
    with open(sys.stdin.fileno() if str(file) == "-" else file, "rb", closefd=str(file) != "-") as stream:
        data = stream.read(MAX_PATCH_BYTES + 1)
    if len(data) > MAX_PATCH_BYTES:
        raise ValueError(f"too large (over {MAX_PATCH_BYTES // 2**20} MiB)")
    return data


_bytes_once = cache(_bytes_of)
"""A pipe is asked for its settings and then for its code, and can be read only once."""


def _bodies(data: bytes) -> Iterator[bytes]:
    """What follows each mail's commit message, which may itself quote a diff."""
    plain, *mails = _MAIL.split(data)
    yield plain
    for mail in mails:
        for part in email.message_from_bytes(mail).walk():
            if isinstance(body := part.get_payload(decode=True), bytes):
                start = re.search(rb"(?m)^(---\r?$|diff --git )", body)
                yield body[start.start() :] if start else body


class _Parser:
    def __init__(self, text: str) -> None:
        self._lines = (_COLOUR.sub("", text) if "\n\x1b[" in f"\n{text}" else text).removesuffix("\n").split("\n")
        self._next = 0

    def files(self) -> list[FilePatch]:
        found: list[FilePatch] = []
        in_header = False
        while self._next < len(self._lines):
            line = self._take()
            if line.startswith(("diff --cc ", "diff --combined ")):
                raise ValueError("this is a merge's combined diff; use --commit, or `git diff MERGE^ MERGE`")
            if line.startswith("diff --git "):
                found.append(FilePatch(*_names(*_two_names(line.removeprefix("diff --git ").rstrip()))))
                in_header = True
            elif line.startswith("--- ") and self._peek().startswith("+++ "):
                names = _names(line[4:], self._take()[4:])
                if in_header and None in names:
                    names = names[0] and found[-1].path, names[1] and found[-1].path
                if not in_header:
                    found.append(FilePatch(names[0] and (names[1] or names[0]), names[1]))  # `x.orig` is `x`
                else:
                    found[-1].old, found[-1].new = names
                in_header = False
            elif line.startswith("@@ "):
                if not found:
                    raise ValueError(f"line {self._next}: a hunk comes before any `---` and `+++` lines name its file")
                found[-1].hunks.append(self._hunk(line))
            elif in_header:
                in_header = _read_header(line.rstrip(), found[-1])
        return found

    def _hunk(self, line: str) -> Hunk:
        if (heading := _HEADING.match(line)) is None:
            raise ValueError(f"line {self._next}: the heading of this hunk is damaged")
        old, new = int(heading[2] or 1), int(heading[4] or 1)
        # An empty side is numbered by the line before it.
        hunk = Hunk(max(int(heading[1]) - bool(old), 0), max(int(heading[3]) - bool(new), 0), heading[5].rstrip())
        if max(hunk.old_start, hunk.new_start) > _LAST_LINE:
            raise ValueError(f"line {self._next}: this hunk starts past line {_LAST_LINE:,}")
        while old or new:
            if self._next >= len(self._lines) and old == new <= 3 and hunk.lines:
                hunk.lines += [" "] * old  # an editor has dropped the blank lines at the end
                break
            text = (self._take() or " ") if self._next < len(self._lines) else "?"
            if text[0] != "\\":
                old, new = old - (text[0] in " -"), new - (text[0] in " +")
                if text[0] not in " -+" or min(old, new) < 0:
                    raise ValueError(f"line {self._next}: the hunk `{heading[0][:40]}` is cut short or damaged")
                hunk.lines.append(text[0] + text[1:].removeprefix("\ufeff"))
        return hunk

    def _peek(self) -> str:
        return self._lines[self._next] if self._next < len(self._lines) else ""

    def _take(self) -> str:
        self._next += 1
        return self._lines[self._next - 1]


def _read_header(line: str, patch: FilePatch) -> bool:
    """Says whether the header goes on."""
    patch.is_special |= line.endswith((" 120000", " 160000"))
    if renaming := _RENAMING.fullmatch(line):
        setattr(patch, "old" if renaming[2] == "from" else "new", _inside(_unquoted(renaming[3])))
        patch.is_copy = renaming[1] == "copy"
    elif line.startswith(("new file", "deleted file")):
        setattr(patch, "old" if line.startswith("new") else "new", None)
    elif line.startswith(("GIT binary patch", "Binary files")):
        patch.is_binary = True
    return not patch.is_binary


def _two_names(text: str) -> tuple[str, str]:
    """Names may hold spaces. If they differ, later lines name them again."""
    if quoted := re.fullmatch(rf"({_QUOTED}) (.*)|(.*) ({_QUOTED})", text):
        return quoted[1] or quoted[3], quoted[2] or quoted[4]
    half = len(text) // 2
    old, _, new = text.partition(" b/" if " b/" in text else " ")
    return (text[:half], text[half + 1 :]) if text[half : half + 1] == " " else (old, f"b/{new}")


def _names(old: str, new: str) -> tuple[str | None, str | None]:
    """Without the folders that only tell the two sides apart, such as `a/` and `b/`."""
    names = [_unquoted(name.partition("\t")[0].rstrip()) for name in (old, new)]
    firsts = {name.partition("/")[0] for name in names if name != "/dev/null"}
    has_prefix = all("/" in name for name in names) and (len(firsts) == 2 or firsts <= set("abciwo"))
    first, second = (
        None if name == "/dev/null" else _inside(name.partition("/")[2] if has_prefix else name) for name in names
    )
    return first, second


def _unquoted(name: str) -> str:
    if not re.fullmatch(_QUOTED, name):
        return name
    return os.fsdecode(codecs.decode(name[1:-1].encode(), "unicode_escape").encode("latin-1"))


def _inside(name: str) -> str:
    path = posixpath.normpath(name).lstrip("/")
    if path.partition("/")[0] == ".." or "\0" in path:
        raise ValueError(f"it names {name!r}, which lies outside the tree")
    return path
