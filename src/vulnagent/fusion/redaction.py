"""Hides secrets from a model. What is sent cannot be called back, so this also hides what only looks like one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from vulnagent.analysis import names
from vulnagent.core.source import Span
from vulnagent.fusion.masking import Mask

_LITERAL = r"""[bBrRuUfL]{0,2}(?P<quote>\"\"\"|'''|["'])(?P<value>(?:\\.|(?!(?P=quote))[^\\\n]){3,4096})(?P=quote)"""
_NAME = r"(?<![\w-])(?P<name>[A-Za-z_][\w-]{1,63})"
_HINT = re.compile(r"(?i)pass|pw|secret|key|token|salt|pepper|credential|dsn|auth|ssn|cvv|ccn|card")
"""Only a line with one of these, and the next, are searched for the patterns below, which are slow."""
_ASSIGNED = r"""["'\])]{0,3}(?:\[\w*\])?(?:\s?:\s?[\w\[\]| ]{1,30}?)?\s*+(?:[=!:]?=|:|\bor\b)\s*+\(?\s*+"""
_NAMED = [
    # name = "value", name: str = "value", "name": "value", x["name"] == "value", getenv("name") or "value"
    re.compile(rf"{_NAME}\b(?={_ASSIGNED}{_LITERAL})"),
    re.compile(rf"#\s*+define\s+{_NAME}\s+{_LITERAL}"),
    # getenv("name", "value"), strcmp(name, "value")
    re.compile(rf"""\(\s*+["']?{_NAME}["']?\s*+,\s*+(?:default\s*+=\s*+)?{_LITERAL}\s*+[),]"""),
    re.compile(rf"{_LITERAL}\s*+[=!]=\s*+(?:\w+\.)*{_NAME}"),
]
_BY_FORM = re.compile(
    r"""(?x)
      ://[^/:@\s"']{0,64}:(?P<in_address>[^/@\s{%$<"']{3,256})@
    | (?i:\b(?:password|passwd|pwd|secret|token|api_?key|access_token))=
        (?P<in_query>(?=[^\s;&"']{0,64}\d)[\w!#*+/@~^-]{6,256})(?=[;&"'])
    | (?:Bearer|Basic)[ ](?P<in_header>(?=[\w.+/=-]{0,64}\d)[\w.+/=-]{12,})
    | \b(?P<token>A[KS]IA[0-9A-Z]{16} | (?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|[sr]k_(?:live|test)_|sk-|AIza|hf_)
        (?=[\w-]{0,64}[\dA-Z])[\w-]{16,} | eyJ[\w-]{8,256}\.[\w-]{8,}\.[\w-]*)
    | PRIVATE[ ]KEY(?:[ ]BLOCK)?-----(?P<private_key>(?:(?!-----)[\w\s+/=\\"':,|-]){16,8192})
    | ["'](?P<generated>(?=[\w+/=-]{0,200}?[A-Za-z0-9]{16})
        (?=(?:[A-Za-z_+/=-]*\d){3})(?=[\d_+/=-]*[A-Za-z])[\w+/=-]{24,})["']
    """
)
_NO_VALUE = re.compile(
    r"\W*|.*(\{\w[^{}]*\}|\{\}|%\(\w+\)s).*|%s|[A-Z]+(_[A-Z]+)+|utf-?8|[a-z_]+(\.[A-Za-z_]+){2,}|ascii|(?i:none|null|true|false)"
)
_ALSO_SECRET = {"token", "salt", "pepper", "pw", "credential", "credentials", "dsn", "authorization"}
_KEY_LINE = re.compile(r"[A-Za-z0-9+/=]{16,}")
_WORD = re.compile(r"[A-Za-z_]+")
_QUOTED_WORD = re.compile(r"""(?<![\[\w])(?<!get\()(["'])([A-Za-z_]+)\1(?!\s*+:\s*+\S)""")
"""Not where it is a key, which names a field."""


def suspected(text: str) -> Iterator[str]:
    """The values in some code that a name or their form marks as secret."""
    return (text[start:end] for start, end in _places(text))


class Redactor:
    """Masks text and keeps its length and its lines."""

    def __init__(self, secrets: Iterable[str]) -> None:
        known = set(secrets)
        # A password such as `password` or `admin` is also a name in the code, which must stay readable.
        self._words = {secret for secret in known if _WORD.fullmatch(secret) and _is_everyday(secret)}
        self._mask = Mask(known - self._words)

    def __call__(self, text: str) -> str:
        pieces, done = [], 0
        for start, end in sorted(_places(text)):
            if end > done:
                pieces += [text[done:start], "*" * (end - max(start, done))]
                done = end
        text = self._mask.text("".join(pieces) + text[done:])
        return _QUOTED_WORD.sub(self._hide_word, text) if self._words else text

    def _hide_word(self, match: re.Match[str]) -> str:
        return f"{match[1]}{'*' * len(match[2])}{match[1]}" if match[2] in self._words else match[0]


def _is_everyday(word: str) -> bool:
    return len(names.words(word)) == 1 and len(word) <= len("password") and names.secret_kind(word) is not None


def _places(text: str) -> Iterator[Span]:
    end = 0
    for hint in _HINT.finditer(text):
        if hint.start() >= end:
            start, end = text.rfind("\n", 0, hint.start()) + 1, _end_of_line(text, hint.end())
            matches = (
                match for pattern in _NAMED for match in pattern.finditer(text, start, _end_of_line(text, end + 1))
            )
            yield from (match.span("value") for match in matches if _holds_secret(match["name"], match["value"]))
    for match in _BY_FORM.finditer(text):
        start, end = match.span(match.lastgroup or 0)
        if match.lastgroup == "private_key":
            yield from (line.span() for line in _KEY_LINE.finditer(text, start, end))
        else:
            yield start, end


def _end_of_line(text: str, offset: int) -> int:
    return end if (end := text.find("\n", offset)) >= 0 else len(text)


def _holds_secret(name: str, value: str) -> bool:
    words = names.words(name)
    if not words or _NO_VALUE.fullmatch(value):
        return False
    if names.secret_kind(name):
        return names.words(value) != words or not _WORD.fullmatch(value)
    is_key = words[-1] in _ALSO_SECRET or (words[-1] == "key" and name.isupper())
    return is_key and len(value) >= 8 and " " not in value and not _WORD.fullmatch(value)
