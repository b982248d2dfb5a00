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
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar

from platformdirs import user_cache_path
from pydantic import TypeAdapter

MAX_BYTES = 128 * 2**20
MAX_ENTRIES = 2000
_READERS = ("tree_sitter", "tree_sitter_python", "tree_sitter_c", "tree_sitter_cpp", "bs4", "chardet", "yaml")
"""The packages whose behaviour a result depends on."""

_Value = TypeVar("_Value")


class Cache:
    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self._folder = user_cache_path("vulnagent", appauthor=False) / "analysis"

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
            with NamedTemporaryFile(dir=self._folder, delete=False) as draft:
                draft.write(zlib.compress(json.dumps([key, value], default=asdict).encode(), 1))
            os.replace(draft.name, self._folder / key)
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
    """Stands for our code and data, and for what they run on."""
    digest = hashlib.sha256(sys.version.encode())
    for folder, folders, names in os.walk(Path(__file__).parents[1]):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(names):
            digest.update(name.encode() + Path(folder, name).read_bytes())
    for name in _READERS:
        if (spec := find_spec(name)) and spec.origin:
            digest.update(f"{spec.origin} {os.stat(spec.origin).st_mtime_ns}".encode(errors="replace"))
    return digest.hexdigest()
