"""The triage file: what a team has decided, as one line of JSON for each decision.

Lines stand alone and their order means nothing, so git can merge two versions by keeping the lines of both. Where that
leaves two decisions about one thing, the later holds.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from vulnagent.analysis.trust import Passes, Trusted
from vulnagent.core.errors import UsageError
from vulnagent.memory import TRIAGE_FILE
from vulnagent.workspace.atomic import replace_file
from vulnagent.workspace.files import MAX_FILE_BYTES, TOO_LARGE, Unreadable, decode, read_bytes
from vulnagent.workspace.snapshot import Snapshot

FILE = TRIAGE_FILE
VERSION = 1
_HEADER = {"format": "vulnagent-triage", "version": VERSION}
_ATTRIBUTES = "triage.jsonl merge=union\n"

Ruling = Literal["false-positive", "accepted-risk", "confirmed"]


class Decision(BaseModel):
    """About a finding, or about a function. A field that a later release adds is kept as it is."""

    model_config = ConfigDict(frozen=True, extra="allow")

    path: str = ""
    """Empty for a function from outside the tree."""
    function: str
    rule: str
    decision: Ruling | Literal["sanitiser", "guard"]
    passes: Passes | None = None
    reason: Annotated[str, Field(pattern=r"\S")]
    date: AwareDatetime
    id: str
    code: str = ""
    basis: tuple[str, ...] = ()
    """Hashes of the code that it rests on."""

    @property
    def trusted(self) -> Trusted | None:
        if self.decision not in ("sanitiser", "guard"):
            return None
        passes = (self.passes or "true") if self.decision == "guard" else None
        return Trusted(self.function, self.rule, self.reason, passes, "".join(self.basis) if self.path else None)

    @property
    def summary(self) -> str:
        if trusted := self.trusted:
            return trusted.summary
        return f"{self.rule} in `{self.function}` is marked as {self.decision}: {self.reason}"


def read(root: Path, tree: Snapshot | None = None, when: str = "") -> list[Decision]:
    """From the folder, or from a snapshot of it."""
    name = f"{root / FILE}{when}"
    if not (FILE in tree.entries if tree else os.path.lexists(root / FILE)):
        return []
    try:
        return _parse(decode(tree.read(FILE) if tree else read_bytes(root / FILE, root)), name)
    except Unreadable as error:
        raise UsageError(f"{name}: {error.reason}") from error


def latest(decisions: Iterable[Decision]) -> list[Decision]:
    """One for each id. Of two from the same second, one that keeps the finding in sight wins."""
    ordered = sorted(decisions, key=lambda each: (each.date, each.decision == "confirmed", each.decision, each.reason))
    return sorted({each.id: each for each in ordered}.values(), key=lambda each: (each.path, each.function, each.id))


def _parse(text: str, name: str) -> list[Decision]:
    decisions, has_version = [], False
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        if line.startswith(("<<<<<<<", "=======", ">>>>>>>", "|||||||")):
            raise UsageError(f"{name}:{number}: a merge conflict; delete the marker lines and keep all the others")
        try:
            entry = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise UsageError(f"{name}:{number}: damaged: not a line of JSON; mend or delete the line") from error
        if isinstance(entry, dict) and "version" in entry:
            _check_version(entry["version"], f"{name}:{number}")
            has_version = True
        else:
            decisions.append((number, entry))
    if not has_version:
        raise UsageError(f"{name}: damaged: it lacks its first line, {json.dumps(_HEADER)}")
    return latest(_decision(entry, f"{name}:{number}") for number, entry in decisions)


def _check_version(version: object, where: str) -> None:
    if type(version) is not int or version < 1:
        raise UsageError(f"{where}: damaged: the version is {version!r}")
    if version > VERSION:
        raise UsageError(f"{where}: format version {version} is newer than this program's {VERSION}; upgrade vulnagent")


def _decision(entry: object, where: str) -> Decision:
    try:
        return Decision.model_validate(entry)
    except ValidationError as error:
        fault = error.errors()[0]
        field = f"{fault['loc'][0]}: " if fault["loc"] else ""
        raise UsageError(f"{where}: damaged: {field}{fault['msg']}") from error


@contextmanager
def editing(root: Path) -> Iterator[list[Decision]]:
    """The decisions, to be changed in place. They are saved unless the block raises."""
    file = root / FILE
    if os.path.islink(file.parent) or os.path.islink(file):
        raise UsageError(f"{file}: it is reached through a link, and is not written")
    try:
        with _locked(root):
            yield (decisions := read(root))
            entries = [_HEADER, *(each.model_dump(mode="json", exclude_defaults=True) for each in latest(decisions))]
            text = "".join(f"{_line(entry)}\n" for entry in entries)
            if len(text.encode()) > MAX_FILE_BYTES:
                raise UsageError(f"{file}: it would be {TOO_LARGE}; delete decisions that you no longer need")
            file.parent.mkdir(exist_ok=True)
            if not os.path.lexists(attributes := file.with_name(".gitattributes")):
                replace_file(attributes, _ATTRIBUTES)
            replace_file(file, text)
    except OSError as error:
        raise UsageError(f"{file}: cannot be written: {error.strerror}") from error


def _line(entry: object) -> str:
    """Readable in any script, unless it holds something that a reviewer could not see."""
    line = json.dumps(entry, ensure_ascii=False)
    return line if line.isprintable() else json.dumps(entry)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """So that two commands at once lose neither's decision. Windows has no such lock."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
