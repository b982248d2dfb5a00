"""A change to some files, in their own encoding and with their own line ends."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher, unified_diff
from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from vulnagent.core.errors import UsageError
from vulnagent.workspace.atomic import replace_file
from vulnagent.workspace.files import Unreadable, decode, read_bytes

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_BOM = "\ufeff"


class NoPatch(Exception):
    def __init__(self, reason: str, is_incomplete: bool = False) -> None:
        super().__init__(reason)
        self.is_incomplete = is_incomplete
        """A sandbox or a model that was asked for did not work."""


class Proposal(NamedTuple):
    how: str
    texts: Mapping[str, str]
    """Each changed file as analysis would read it, by its path."""


@dataclass(frozen=True)
class Patch:
    root: Path
    how: str
    files: Mapping[str, tuple[bytes, bytes]]
    """Each file's bytes, before and after."""
    is_tested: bool = False

    @classmethod
    def of(cls, proposal: Proposal, root: Path) -> Patch:
        try:
            before = {path: read_bytes(root / path, root) for path in proposal.texts}
            files = {path: (before[path], _saved_like(before[path], text)) for path, text in proposal.texts.items()}
        except (Unreadable, UnicodeError) as error:
            raise NoPatch(f"it cannot be written in the file's own encoding ({error})") from error
        return cls(root, proposal.how, files)

    def diff(self) -> bytes:
        """For `git apply` or `patch -p1`, at the root. They take no UTF-16, which is shown as UTF-8."""
        return b"".join(line for path, versions in self.files.items() for line in _diff(path, *versions))

    def apply(self, root: Path | None = None) -> None:
        targets = {(root or self.root) / path: versions for path, versions in self.files.items()}
        try:
            for file, (before, _) in targets.items():
                with file.open("r+b") as stream:
                    if stream.read() != before:
                        raise UsageError(f"{file} changed while its patch was being checked; nothing was written")
            for file, (_, after) in targets.items():
                replace_file(file.resolve(), after)
        except OSError as error:
            raise UsageError(f"{error.filename}: {error.strerror}") from error


def _saved_like(original: bytes, text: str) -> bytes:
    """The lines that did not change keep their very bytes."""
    encoding = UnicodeDammit(original, user_encodings=["utf-8"]).original_encoding or "utf-8"
    whole = original.decode(encoding)
    mark = _BOM if whole.startswith(_BOM) else ""
    saved, old, new = _LINE.findall(whole.removeprefix(mark)), _LINE.findall(decode(original)), _LINE.findall(text)
    lines = [mark]
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        near = re.search(r"\r\n|\r|\n", "".join(saved[max(start - 1, 0) : start + 1]))
        fresh = (line.replace("\n", near[0] if near else "\n") for line in new[new_start:new_end])
        lines += saved[start:end] if change == "equal" else fresh
    return "".join(lines).encode(encoding)


def _diff(path: str, *versions: bytes) -> Iterator[bytes]:
    plain = (decode(data).encode() if b"\0" in data else data for data in versions)
    before, after = (re.findall(r"[^\n]*\n|[^\n]+", data.decode("latin-1")) for data in plain)
    name = path.encode().decode("latin-1") + ("\t" if " " in path else "")
    for line in unified_diff(before, after, f"a/{name}", f"b/{name}"):
        yield (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n").encode("latin-1")
