"""Keeps results between runs, as compressed JSON files in the user's cache folder.

An entry is named by a hash of all that it was made from, and is written whole or not at all. So runs need no lock,
and an entry that is missing or damaged is simply made again.
"""

from __future__ import annotations

import hashlib
import json
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from importlib.util import find_spec
from tempfile import mkstemp
from typing import TypeVar

from pydantic import TypeAdapter

from vulnagent.core.folders import cache_folder

MAX_BYTES = 128 * 2**20
MAX_ENTRIES = 2000
_GRAMMARS = ("python", "c", "cpp", "javascript", "typescript", "java", "go", "php")
_READERS = ("tree_sitter", *(f"tree_sitter_{name}" for name in _GRAMMARS), "bs4", "chardet", "yaml")
"""The packages whose behaviour a result depends on."""

_Value = TypeVar("_Value")


class Cache:
    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self._folder = cache_folder() / "analysis"

    def key(self, *parts: object) -> str:
        """The parts must have a `repr` that shows all of them, and is the same in every run."""
        return hashlib.sha256(ascii((_program(), parts)).encode()).hexdigest() if self.enabled else ""

    def get(self, key: str, kind: type[_Value]) -> _Value | None:
        if self.enabled:
            with suppress(OSError, zlib.error, ValueError, RecursionError):
                written_for, value = json.loads(zlib.decompress((self._folder / key).read_bytes()))
                if written_for == key:
                    os.utime(self._folder / key)
                    return TypeAdapter(kind).validate_python(value)
        return None

    def put(self, key: str, value: object) -> None:
        """`value` is made of dataclasses. A cache that cannot be written costs only time."""
        if not self.enabled:
            return
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # reports quote the user's code
            descriptor, draft = mkstemp(dir=self._folder)
            try:
                with open(descriptor, "wb") as stream:
                    stream.write(zlib.compress(json.dumps([key, value], default=asdict).encode(), 1))
                os.replace(draft, self._folder / key)
            except BaseException:  # on a full disk, a draft that stayed would keep it full
                os.unlink(draft)
                raise
            self._trim()

    def _trim(self) -> None:
        """Drops what was used longest ago, and so also any draft that a killed run has left."""
        entries = []
        for file in self._folder.iterdir():
            with suppress(FileNotFoundError):
                entries.append((file.stat(), file))
        size = 0
        for count, (status, file) in enumerate(sorted(entries, key=lambda entry: -entry[0].st_mtime_ns)):
            size += status.st_size
            if size > MAX_BYTES or count >= MAX_ENTRIES:
                file.unlink(missing_ok=True)


@cache
def _program() -> str:
    """Stands for our code and data, and for what they run on. As for bytecode, a file's time and size do."""
    readers = [spec.origin for spec in map(find_spec, _READERS) if spec and spec.origin]
    files = [*_files_under(os.path.dirname(os.path.dirname(__file__))), *readers]
    stamps = [(file, (status := os.stat(file)).st_mtime_ns, status.st_size) for file in sorted(files)]
    return hashlib.sha256(ascii((sys.version, stamps)).encode()).hexdigest()


def _files_under(top: str) -> Iterator[str]:
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if name != "__pycache__"]
        yield from (f"{folder}/{name}" for name in names)
