"""Reads one file of the scanned tree, and judges whether it is worth reading."""

from __future__ import annotations

import errno
import logging
import os
import stat
from contextlib import suppress
from pathlib import Path

from vulnagent.core.errors import UsageError
from vulnagent.workspace import conflicts, foreign, notebooks, shebang

MAX_FILE_BYTES = 5 * 2**20
MAX_NOTEBOOK_BYTES = 50 * 2**20
"""Most of a notebook is its pictures."""
MAX_NAMED_BYTES = 500 * 2**20
TOO_LARGE = f"too large (over {MAX_FILE_BYTES // 2**20} MiB)"

# It would warn on stderr of every empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Unreadable(Exception):
    """A file gives no source text."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class LeftOut(Unreadable):
    """A stated policy leaves the file out."""


def follow(path: Path, root: Path) -> Path:
    """Where the path leads, which must be inside the root."""
    try:
        target = Path(os.path.realpath(path, strict=True))
    except OSError as error:
        if not os.path.islink(path):
            raise Unreadable(describe(error)) from error
        raise LeftOut("a link that loops" if error.errno == errno.ELOOP else "a link that dangles") from error
    if not target.is_relative_to(root):
        raise LeftOut("a link that leaves the tree")
    return target


def read_bytes(path: Path, root: Path) -> bytes:
    """The content of a regular file inside the root."""
    return read_regular(os.fspath(follow(path, root)))


def read_regular(file: str) -> bytes:
    """For a file that is known to lie inside the root. Nothing but a regular one is opened: a pipe would block."""
    try:
        status = os.stat(file)
        if not stat.S_ISREG(status.st_mode):
            raise LeftOut("not a regular file")
        if refusal := too_large(file, status.st_size):
            raise refusal
        with open(file, "rb", buffering=0) as stream:
            return stream.readall()
    except OSError as error:
        raise Unreadable(describe(error)) from error


def too_large(path: str, size: int) -> LeftOut | None:
    limit = MAX_NOTEBOOK_BYTES if is_notebook(path) else MAX_FILE_BYTES
    return LeftOut(f"too large (over {limit // 2**20} MiB)") if size > limit else None


def is_notebook(path: str) -> bool:
    return path.lower().endswith(notebooks.SUFFIX)


def script_suffix(file: str) -> str:
    """What its first line says of a file that has no extension."""
    if os.path.isfile(file):
        with suppress(OSError), open(file, "rb") as stream:
            return shebang.suffix(stream.read(shebang.HEAD_BYTES))
    return ""


def read_source(path: Path, root: Path) -> str:
    return source_text(read_bytes(path, root), path.name)


def source_text(data: bytes, name: str) -> str:
    """The code in a file, with each line where the file has it."""
    return code_in(decode(data), name)


def code_in(text: str, name: str) -> str:
    if "\0" in text:
        raise LeftOut("binary")
    text = conflicts.without_markers(text)
    if is_notebook(name) and text.strip():
        try:
            return notebooks.script(text)
        except notebooks.OtherLanguage as error:
            raise LeftOut("a notebook that is not in Python") from error
        except ValueError as error:
            raise Unreadable(f"not a valid notebook: {error}") from error
    if reason := foreign.why_not_text(text, name):
        raise LeftOut(reason)
    return text


def decode(data: bytes) -> str:
    """The text, with LF line ends and no byte-order mark."""
    from bs4.dammit import UnicodeDammit  # slow to import, and an answer from the cache may need no text

    decoded = UnicodeDammit(data, user_encodings=["utf-8"])
    text = decoded.unicode_markup or ""
    if text and decoded.contains_replacement_characters and "\0" not in text:
        raise Unreadable("cannot be decoded: its bytes fit no known text encoding")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def describe(error: OSError) -> str:
    return f"cannot be read: {(error.strerror or str(error)).lower()}"


def read_named(file: Path) -> str:
    """The text of a file that the user names, which may be a pipe. Any fault is a usage error."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_NAMED_BYTES + 1)
        if len(data) > MAX_NAMED_BYTES:
            raise UsageError(f"{file}: larger than {MAX_NAMED_BYTES // 2**20} MB")
        return decode(data)
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}") from error
    except Unreadable as error:
        raise UsageError(f"{file}: {error.reason}") from error
