"""Tells the language of a script that has no extension."""

from __future__ import annotations

import re

HEAD_BYTES = 256
_LINE = re.compile(
    rb"(?:\xef\xbb\xbf)?#![^\r\n]*?[/ ](python|pypy|uv run|nodejs|node|ts-node|tsx|deno|bun|php)[\d.]*\s"
)
_SUFFIXES = {b"python": ".py", b"pypy": ".py", b"uv run": ".py", b"node": ".js", b"nodejs": ".js", b"php": ".php"}


def suffix(head: bytes) -> str:
    """The extension that the script would have, going by the start of its content. Empty if there is none."""
    line = _LINE.match(head[:HEAD_BYTES])
    return _SUFFIXES.get(line[1], ".ts") if line else ""
