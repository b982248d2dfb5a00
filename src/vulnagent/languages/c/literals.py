"""The values and types of numbers, characters and strings."""

from __future__ import annotations

import re

from vulnagent.languages.c.datatypes import (
    BASIC,
    CHAR,
    CHAR16,
    CHAR32,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    SIZE,
    UNSIGNED,
    WIDE_CHAR,
    CType,
    wrapped,
)

_INTEGER = re.compile(r"(0x[0-9a-f]+|0b[01]+|0[0-7]*|[1-9][0-9]*)([ulz]*|u?i\d+)")
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]+|[0-7]{1,3}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)|[^\\]+", re.DOTALL)
_NAMED = dict(zip("abefnrtv\n", [*"\a\b\x1b\f\n\r\t\v", ""], strict=True))
_ELEMENTS = {"L": WIDE_CHAR, "u": CHAR16, "U": CHAR32}
_REPLACEMENT = 0xFFFD


def number(spelling: str) -> tuple[int | float, CType] | None:
    digits = spelling.lower().replace("'", "").lstrip("+- ")
    sign = -1 if spelling.startswith("-") else 1
    try:
        if not (match := _INTEGER.fullmatch(digits)):
            real = float.fromhex(digits.rstrip("fl")) if digits.startswith("0x") else float(digits.rstrip("fl"))
            return sign * real, FLOAT if digits.endswith("f") else DOUBLE
        digits, suffix = match.groups()
        value = int(digits, 8) if digits[0] == "0" and digits.isdigit() else int(digits, 0)
    except (ValueError, OverflowError):
        return None
    choices = [INT, UNSIGNED, LONG, SIZE][2 if "l" in suffix or "z" in suffix or "64" in suffix else 0 :]
    if "ll" in suffix:
        choices = [BASIC["long long"], BASIC["unsigned long long"]]
    if "u" in suffix or digits[0] != "0":
        choices = [choice for choice in choices if choice.signed != ("u" in suffix)]
    type = next((choice for choice in choices if wrapped(value, choice) == value), SIZE)
    return wrapped(sign * value, type), type


def character(spelling: str) -> tuple[int, CType]:
    prefix, _, rest = spelling.partition("'")
    element = _ELEMENTS.get(prefix, CHAR)
    units = _unescaped(rest[:-1], element)
    if len(units) == 1 or element is not CHAR:
        return wrapped(ord(units[:1] or "\0"), element), element
    return wrapped(int.from_bytes(units.encode("latin-1"), "big"), INT), INT


def string(spellings: list[str]) -> tuple[str, CType]:
    """Adjacent literals, joined, with one character for each element; and the type of an element."""
    split = [spelling.partition('"') for spelling in spellings]
    element = next((_ELEMENTS[key] for prefix, _, _ in split if (key := prefix.rstrip("R")) in _ELEMENTS), CHAR)
    return "".join(
        _units(rest[rest.find("(") + 1 : rest.rfind(")")], element) if "R" in prefix else _unescaped(rest[:-1], element)
        for prefix, _, rest in split
    ), element


def _unescaped(body: str, element: CType) -> str:
    def replace(match: re.Match[str]) -> str:
        escape = match[1]
        if escape is None:
            return _units(match[0], element)
        if escape[0] in "01234567":
            code = int(escape, 8)
        elif len(escape) > 1:
            code = int(escape[1:], 16)
        else:
            return _units(_NAMED.get(escape, escape), element)
        if element is CHAR and escape[0] not in "uU":
            return chr(code & 0xFF)
        return _units(chr(code if code < 0xD800 or 0xE000 <= code <= 0x10FFFF else _REPLACEMENT), element)

    return _ESCAPE.sub(replace, body)


def _units(text: str, element: CType) -> str:
    return text.encode(errors="replace").decode("latin-1") if element is CHAR else text
