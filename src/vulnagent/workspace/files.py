"""Reads one file of the scanned tree, and judges whether it is worth reading."""

from __future__ import annotations

import errno
import logging
import os
import stat
from pathlib import Path

from bs4.dammit import UnicodeDammit

MAX_FILE_BYTES = 2 * 1024 * 1024
TOO_LARGE = f"too large (over {MAX_FILE_BYTES // 2**20} MiB)"
_MINIFIED_LINE_LENGTH = 1000
_MINIFIED_LINE_STATEMENTS = 20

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
    """The content of a regular file inside the root. Nothing else is opened: a pipe would block."""
    target = follow(path, root)
    try:
        status = target.stat()
        if not stat.S_ISREG(status.st_mode):
            raise LeftOut("not a regular file")
        if status.st_size > MAX_FILE_BYTES:
            raise LeftOut(TOO_LARGE)
        return target.read_bytes()
    except OSError as error:
        raise Unreadable(describe(error)) from error


def read_source(path: Path, root: Path) -> str:
    return source_text(read_bytes(path, root), path.name)


def source_text(data: bytes, name: str) -> str:
    text = decode(data)
    if "\0" in text:
        raise LeftOut("binary")
    if os.path.splitext(name)[0].endswith(".min") or _is_minified(text):
        raise LeftOut("minified")
    return text


def decode(data: bytes) -> str:
    """The text, with LF line ends and no byte-order mark."""
    decoded = UnicodeDammit(data, user_encodings=["utf-8"])
    text = decoded.unicode_markup or ""
    if text and decoded.contains_replacement_characters and "\0" not in text:
        raise Unreadable("cannot be decoded: its bytes fit no known text encoding")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def describe(error: OSError) -> str:
    return f"cannot be read: {(error.strerror or str(error)).lower()}"


def _is_minified(text: str) -> bool:
    """Long lines packed with statements or tags. One long literal in ordinary code is not that."""
    lines = max(text.count("\n"), 1)
    return (
        len(text) > lines * _MINIFIED_LINE_LENGTH
        and text.count(";") + text.count("><") > lines * _MINIFIED_LINE_STATEMENTS
    )
