"""Follows a page's text far enough to tell where HTML escaping is no defence."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto


class Place(StrEnum):
    """Where a value lands. Each is the name of a row in template.yaml."""

    ORDINARY = "output"
    SCRIPT = "output_in_script"
    HANDLER = "output_in_handler"
    UNQUOTED = "output_unquoted"


class _Part(Enum):
    TEXT = auto()
    TAG = auto()
    BEFORE_VALUE = auto()
    VALUE = auto()
    SCRIPT = auto()


_IN_TEXT = re.compile(r"<!--|<([a-z][\w:-]*)")
_IN_TAG = re.compile(r">|([^\s>=/]+)(\s*=)?")
_BEFORE_VALUE = re.compile(r"""["']|(?=\S)""")
_IN_SCRIPT = re.compile(r"""</script|\\.|//|/\*|\*/|["'`\n]""", re.DOTALL)
_VALUE_ENDS = {'"': re.compile('"'), "'": re.compile("'"), "": re.compile(r"(?=[\s>])")}
_DATA_TYPE = re.compile(r"(?:application|text)/(?:[\w.-]+\+json|json|html|template|x-(?!javascript))")
_SCRIPT_CLOSERS = {'"': '"', "'": "'", "`": "`", "//": "\n", "/*": "*/"}


@dataclass(frozen=True, slots=True)
class Position:
    """What a browser is in the middle of reading."""

    part: _Part = _Part.TEXT
    opens_script: bool = False
    attribute: str = ""
    closer: str = ""
    """What ends the open comment, string or quoted value."""
    has_value: bool = False
    """Some of the attribute's value is written already."""

    @property
    def place(self) -> Place:
        if self.part is _Part.SCRIPT:
            # A backtick string runs whatever is in `${...}`, which escaping leaves alone.
            return Place.SCRIPT if self.closer in ("", "`") else Place.ORDINARY
        if self.attribute.startswith("on"):
            return Place.HANDLER
        return Place.ORDINARY if self.part is _Part.TEXT or self.closer else Place.UNQUOTED

    @property
    def opening(self) -> str:
        """A short text that leaves a browser at a place like this."""
        if self.part is _Part.SCRIPT:
            return "<script>" + (self.closer if self.closer in ('"', "'") else '"' if self.closer.strip("`") else "")
        if self.part is _Part.VALUE:
            return f"<a {self.attribute}={self.closer}" + "value" * (self.has_value or self.attribute == "src")
        return "" if self.part is _Part.TEXT else "<a value="

    def after(self, text: str) -> Position:
        position, text, offset = self, text.lower(), 0
        while match := position._pattern().search(text, offset):
            position, offset = position._step(match), match.end()
        is_begun = position.part is _Part.VALUE and offset < len(text)
        return replace(position, has_value=True) if is_begun else position

    def _pattern(self) -> re.Pattern[str]:
        match self.part:
            case _Part.TEXT:
                return re.compile(self.closer) if self.closer else _IN_TEXT
            case _Part.TAG:
                return _IN_TAG
            case _Part.BEFORE_VALUE:
                return _BEFORE_VALUE
            case _Part.VALUE:
                return _VALUE_ENDS[self.closer]
        return _IN_SCRIPT

    def _step(self, match: re.Match[str]) -> Position:
        found = match[0]
        match self.part:
            case _Part.TEXT if self.closer:
                return Position()
            case _Part.TEXT:
                return Position(_Part.TAG, match[1] == "script") if match[1] else Position(closer="-->")
            case _Part.TAG if found == ">":
                return Position(_Part.SCRIPT if self.opens_script else _Part.TEXT)
            case _Part.TAG:
                return Position(_Part.BEFORE_VALUE, self.opens_script, match[1]) if match[2] else self
            case _Part.BEFORE_VALUE:
                holds_data = self.attribute == "type" and _DATA_TYPE.match(match.string, match.end())
                return Position(_Part.VALUE, self.opens_script and not holds_data, self.attribute, found)
            case _Part.VALUE:
                return Position(_Part.TAG, self.opens_script)
        return self._step_in_script(found)

    def _step_in_script(self, found: str) -> Position:
        if found == "</script":
            return Position()
        if not self.closer:
            return replace(self, closer=_SCRIPT_CLOSERS.get(found, ""))
        # No plain string spans lines, so a quote in a regular expression misleads us for one line at most.
        ends = found == self.closer or (found == "\n" and self.closer in ('"', "'"))
        return replace(self, closer="") if ends else self
