"""Parses a pattern into a small tree, with its flags already applied."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from re import _parser  # type: ignore[attr-defined]
from typing import Any, Literal

Mode = Literal["match", "search", "fullmatch"]

ASCII = frozenset(map(chr, range(128)))
_OTHER_SAMPLES = frozenset("\N{GREEK SMALL LETTER LAMDA}\N{THAI DIGIT ONE}\N{EM SPACE}\N{EURO SIGN}")
"""A letter, a digit, a space and a symbol stand for all that lies beyond ASCII."""

_LETTERS = "a-zA-Z\N{GREEK SMALL LETTER LAMDA}"
_PROPERTIES = {
    "Lower": "a-z", "Upper": "A-Z", "Alpha": "a-zA-Z", "Digit": "0-9", "Alnum": "a-zA-Z0-9", "XDigit": "0-9a-fA-F",
    "Space": r"\s", "Blank": r" \t", "Cntrl": r"\x00-\x1f\x7f", "Punct": r"!-/:-@\[-`{-~",
    "L": _LETTERS, "IsAlphabetic": _LETTERS, "Ll": "a-z", "Lu": "A-Z", "N": r"\d", "Nd": r"\d",
}  # fmt: skip
_ESCAPE = re.compile(r"\\(?:p\{(\w+)\}|.)")
_ESCAPE_OR_SET = re.compile(rf"{_ESCAPE.pattern}|\[(?:\\.|[^\]\\])*+\]?")

_MAX_LENGTH = 10_000
_MAX_DEPTH = 60

_CATEGORIES: dict[str, Callable[[str], bool]] = {
    "DIGIT": str.isdecimal,
    "SPACE": str.isspace,
    "WORD": lambda character: character.isalnum() or character == "_",
}


@dataclass(frozen=True, slots=True)
class Characters:
    """Any one of these. Outside ASCII the set holds only samples."""

    members: frozenset[str]


@dataclass(frozen=True, slots=True)
class Series:
    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Either:
    options: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    body: Node
    least: int
    most: int


@dataclass(frozen=True, slots=True)
class Atomic:
    """Once its body has matched, no other way to match it is tried."""

    body: Node


@dataclass(frozen=True, slots=True)
class Lookaround:
    body: Node


class Special(Enum):
    START = auto()
    END = auto()
    BOUNDARY = auto()
    """Of a word or a line."""
    REFERENCE = auto()
    """Text that depends on what a group matched."""


Node = Characters | Series | Either | Repeat | Atomic | Lookaround | Special


def parse(pattern: str, flags: int) -> Node | None:
    """None if the pattern is invalid, or too long or deep to analyse."""
    if len(pattern) > _MAX_LENGTH:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            parsed = _parser.parse(_without_properties(pattern), flags & ~re.DEBUG)
        return _series(parsed, parsed.state.flags, 0)
    except (re.error, ValueError, OverflowError, RecursionError):
        return None


def _without_properties(pattern: str) -> str:
    """Spells out `\\p{Alnum}` and its like, which Python's parser does not know."""

    def spelled(match: re.Match[str]) -> str:
        if match[0][0] == "[":
            return _ESCAPE.sub(lambda inner: _PROPERTIES.get(inner[1], inner[0]), match[0])
        return f"[{_PROPERTIES[match[1]]}]" if match[1] in _PROPERTIES else match[0]

    return _ESCAPE_OR_SET.sub(spelled, pattern) if "\\p{" in pattern else pattern


def _series(items: Any, flags: int, depth: int) -> Node:
    if depth > _MAX_DEPTH:
        raise RecursionError
    return Series(tuple(_node(operator.name, value, flags, depth + 1) for operator, value in items))


def _node(operator: str, value: Any, flags: int, depth: int) -> Node:
    match operator:
        case "LITERAL":
            return _characters({chr(value)}, flags)
        case "NOT_LITERAL":
            return _characters({chr(value)}, flags, negated=True)
        case "ANY":
            return _characters(set() if flags & re.DOTALL else {"\n"}, flags, negated=True)
        case "IN":
            members = {member for kind, item in value for member in _members(kind.name, item, flags)}
            return _characters(members, flags, negated=value[0][0].name == "NEGATE")
        case "BRANCH":
            return Either(tuple(_series(option, flags, depth) for option in value[1]))
        case "SUBPATTERN":
            _, added, removed, body = value
            return _series(body, (flags | added) & ~removed, depth)
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
            least, most, body = value
            repeat = Repeat(_series(body, flags, depth), least, most)
            return Atomic(repeat) if operator == "POSSESSIVE_REPEAT" else repeat
        case "ATOMIC_GROUP":
            return Atomic(_series(value, flags, depth))
        case "ASSERT" | "ASSERT_NOT":
            return Lookaround(_series(value[1], flags, depth))
        case "AT":
            return _anchor(value.name, flags)
    return Special.REFERENCE


def _anchor(name: str, flags: int) -> Special:
    if "BOUNDARY" in name or (flags & re.MULTILINE and not name.endswith("STRING")):
        return Special.BOUNDARY
    return Special.START if "BEGINNING" in name else Special.END


def _characters(members: set[str], flags: int, *, negated: bool = False) -> Characters:
    if flags & re.IGNORECASE:
        members |= {member.swapcase() for member in members & ASCII}
    return Characters((ASCII | _OTHER_SAMPLES) - members if negated else frozenset(members))


def _members(kind: str, item: Any, flags: int) -> set[str]:
    """What one item of a character class holds."""
    match kind:
        case "LITERAL":
            return {chr(item)}
        case "RANGE":
            low, high = map(chr, item)
            return {low, high, *(member for member in ASCII | _OTHER_SAMPLES if low <= member <= high)}
        case "CATEGORY":
            belongs = _CATEGORIES[item.name.rpartition("_")[2]]
            members = set(filter(belongs, ASCII if flags & re.ASCII else ASCII | _OTHER_SAMPLES))
            return {*ASCII, *_OTHER_SAMPLES} - members if "_NOT_" in item.name else members
    return set()
