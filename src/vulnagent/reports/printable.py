"""Makes the repository's text safe to show."""

from __future__ import annotations


def printable(text: str, encoding: str = "utf-8") -> str:
    """Spells out what could steer a terminal, reorder or break a line, or fail to encode."""
    if not text.isprintable():
        text = "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 3]}..."
