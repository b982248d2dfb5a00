"""Lines of text for a person to read. Everything passes through `Page.line`, which keeps it plain text."""

from __future__ import annotations

from dataclasses import dataclass

from rich.style import Style

from vulnagent.reports.printable import inert_line, printable

Part = str | tuple[str, str]
"""Text, or text and its style."""


@dataclass(frozen=True, slots=True)
class Medium:
    """What the destination can show."""

    encoding: str = "utf-8"
    colour: bool = False


class Page:
    def __init__(self, medium: Medium) -> None:
        self.medium = medium
        self._lines: list[str] = []

    def line(self, *parts: Part) -> None:
        self._lines.append(inert_line("".join(map(self._render, parts)).rstrip()))

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in self._lines)

    def _render(self, part: Part) -> str:
        text, style = (part, "") if isinstance(part, str) else part
        text = printable(text, self.medium.encoding)
        return Style.parse(style).render(text) if style and self.medium.colour else text


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
