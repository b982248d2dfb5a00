"""Makes the repository's text safe to show."""

from __future__ import annotations

import json
import re

# GitHub Actions and Azure Pipelines obey `##[command]` and `##vso[command]` anywhere in a line of a log, and
# GitHub obeys `::command::` at its start.
_INSIDE_A_LINE = re.compile(r"(##(?:vso)?)\[", re.IGNORECASE)
_STARTING_A_LINE = re.compile(r"^(\s*):(?=:[^:])")


def printable(text: str, encoding: str = "utf-8") -> str:
    """Spells out what could steer a terminal or a CI runner, reorder or break a line, or fail to encode."""
    if not text.isprintable():
        text = "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)
    return _defused(text, r"\\x5b").encode(encoding, "backslashreplace").decode(encoding)


def inert_line(line: str) -> str:
    """For a whole line, made of parts that are each printable."""
    return _STARTING_A_LINE.sub(r"\1\\x3a", _defused(line, r"\\x5b"))


def as_json(value: object, indent: int | None = None) -> str:
    """ASCII that parses back to the same value, and that a CI runner takes no command from."""
    return _defused(json.dumps(value, indent=indent), r"\\u005b") + "\n"


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def _defused(text: str, bracket: str) -> str:
    return _INSIDE_A_LINE.sub(rf"\1{bracket}", text) if "##" in text else text
