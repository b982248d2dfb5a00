"""Cuts code into pieces, each a pair of its classes in the page and its text."""

from __future__ import annotations

from functools import cache
from itertools import groupby
from posixpath import splitext

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_for_filename, get_lexer_by_name
from pygments.token import Token

from vulnagent.core.source import Location

Piece = tuple[str, str]

_WIDTH = 240
_LEAD_IN = 60
_CUT = ("comment", "…")
_CLASSES = (
    (Token.Comment.Preproc, "keyword"),
    (Token.Comment, "comment"),
    (Token.String, "string"),
    (Token.Number, "number"),
    (Token.Keyword, "keyword"),
    (Token.Operator.Word, "keyword"),
    (Token.Name.Tag, "keyword"),
    (Token.Name.Function, "name"),
    (Token.Name.Class, "name"),
    (Token.Name.Decorator, "name"),
    (Token.Name.Builtin, "name"),
    (Token.Name.Attribute, "name"),
)
# Where Pygments knows no language by the suffix, or guesses another one.
_SUFFIXES = {
    "python": ".py .wsgi .ipynb",
    "c": ".h",
    "cpp": ".inl .ipp .tcc",
    "typescript": ".ts .mts .cts",
    "php": ".php .phtml .inc",
    "html+django": ".html .htm .xhtml .jinja .jinja2 .j2 .djhtml .tpl .tmpl .twig .njk .hbs .gohtml",
    "html": ".ejs .mako .vue .jsp",
}
_LANGUAGES = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def marked_line(location: Location) -> list[Piece]:
    """Its line without the indentation, and only the part around the span if the line is long."""
    line = location.text.rstrip()
    indent = len(line) - len(line.lstrip())
    start = min(max(location.column - 1, indent), len(line))
    end = location.end_column - 1 if location.end_line == location.line else len(line)
    first = indent if min(end, len(line)) - indent <= _WIDTH else max(indent, start - _LEAD_IN)
    shown = line[first : first + _WIDTH]
    classes = _classes(shown, _language(splitext(location.path)[1].lower()))
    marked = [f"{name} span".lstrip() if start <= index < end else name for index, name in enumerate(classes, first)]
    return [_CUT] * (first > indent) + _pieces(shown, marked) + [_CUT] * (first + _WIDTH < len(line))


def listing(code: str, language: str) -> list[list[Piece]]:
    """The pieces of each line."""
    code = code.rstrip()
    classes, lines, start = _classes(code, language), [], 0
    for line in code.split("\n"):
        lines.append(_pieces(line, classes[start : start + len(line)]))
        start += len(line) + 1
    return lines


def _classes(code: str, language: str) -> list[str]:
    """One for each character."""
    classes: list[str] = []
    for _, token, text in _lexer(language).get_tokens_unprocessed(f"{code}\n"):
        classes += [_class(token)] * len(text)
    return classes[: len(code)] + [""] * (len(code) - len(classes))


def _pieces(text: str, classes: list[str]) -> list[Piece]:
    runs = groupby(zip(classes, text, strict=True), lambda pair: pair[0])
    return [(name, "".join(character for _, character in run).replace("\t", "    ")) for name, run in runs]


@cache
def _class(token: tuple[str, ...]) -> str:
    return next((name for kind, name in _CLASSES if token[: len(kind)] == kind), "")


@cache
def _language(suffix: str) -> str:
    if suffix in _LANGUAGES:
        return _LANGUAGES[suffix]
    lexer = find_lexer_class_for_filename(f"file{suffix}")
    return lexer.aliases[0] if lexer and lexer.aliases else "text"


@cache
def _lexer(language: str) -> Lexer:
    # A line of PHP seldom has its own `<?php`.
    return get_lexer_by_name(language, startinline=True)
