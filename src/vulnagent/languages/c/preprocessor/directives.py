"""Splits a file, once, into directives and the code between them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from vulnagent.core.source import SourceFile, Span
from vulnagent.languages.c.preprocessor.macros import Macro, parse_macro
from vulnagent.languages.c.preprocessor.tokens import ENCODING, LITERAL, WORD, Token, tokenize

OPENERS = frozenset({"if", "ifdef", "ifndef"})
ALTERNATIVES = frozenset({"elif", "elifdef", "elifndef", "else"})
INCLUDES = frozenset({"include", "include_next", "import"})

_LANDMARK = re.compile(rf"/\*(?s:.*?)(?:\*/|\Z)|//(?:[^\n\\]++|\\\n?)*+|\#|{LITERAL}", re.ASCII)
_DIRECTIVE = re.compile(r"#(?:[ \t]|\\\n)*+(\w*)((?:[^\n\\]++|\\[ \t]*\n|\\)*+)", re.ASCII)
_CONTINUATION = re.compile(r"\\[ \t]*\n")
_FIRST_WORD = re.compile(WORD, re.ASCII)
_ONLY_DEFINED = re.compile(r"(?:[\s()!&|01]|defined\b[\s(]*+\w++){1,200}+", re.ASCII)
_NOT_DEFINED = re.compile(rf"!\s*defined\b[\s(]*({WORD})[\s)]*", re.ASCII)


@dataclass
class Directive:
    kind: str
    text: str
    start: int
    end: int
    following: int = 0
    """For a branch, the index of the `#elif`, `#else` or `#endif` that ends it."""
    unless: str = ""
    """The name that the directive just before it requires to be undefined."""

    @cached_property
    def name(self) -> str:
        word = _FIRST_WORD.match(self.text)
        return word[0] if word else ""

    @cached_property
    def macro(self) -> Macro | None:
        macro = parse_macro(self.text)
        if macro:
            macro.default = macro.name == self.unless
        return macro

    @cached_property
    def condition(self) -> list[Token]:
        if self.kind == "else":
            return [Token("1")]
        if self.kind.endswith("def"):
            return tokenize(f"{'!' * self.kind.endswith('ndef')}defined {self.name}")
        return tokenize(self.text)

    @cached_property
    def asks_only_defined(self) -> bool:
        """Its condition has nothing to expand."""
        return self.kind not in ("if", "elif") or _ONLY_DEFINED.fullmatch(self.text) is not None


@dataclass(slots=True)
class Outline:
    path: str
    text: str
    """The file with spaces in place of its comments."""
    directives: list[Directive]
    """Every `#if` has its `#endif`."""

    def chunk(self, index: int) -> Span:
        """The code before the directive of that index, or after the last one."""
        start = self.directives[index - 1].end if index else 0
        return start, self.directives[index].start if index < len(self.directives) else len(self.text)


def outline_of(source: SourceFile) -> Outline:
    text, hashes = _without_comments(source.data.decode(ENCODING))
    directives: list[Directive] = []
    previous = -1
    for start in hashes:
        if directives and start < directives[-1].end:
            continue
        line = text.rfind("\n", max(previous, 0), start)
        first_on_line = (line >= 0 or previous < 0) and not text[line + 1 : start].strip()
        previous = start
        if first_on_line and (match := _DIRECTIVE.match(text, start)):
            rest = _CONTINUATION.sub("", match[2]) if "\n" in match[2] else match[2]
            directive = Directive(match[1], rest.strip(" \t\r\f\v"), start, match.end())
            if directives and directive.kind == "define":
                directive.unless = _required_undefined(directives[-1])
            directives.append(directive)
    _link_branches(directives, len(text))
    return Outline(source.path, text, directives)


def _without_comments(text: str) -> tuple[str, list[int]]:
    """Also finds each `#` outside comments and literals."""
    parts: list[str] = []
    hashes, position = [], 0
    for match in _LANDMARK.finditer(text):
        start, end = match.span()
        if text[start] == "#":
            hashes.append(start)
        elif text[start] == "/":
            parts += (text[position:start], " " * (end - start))
            position = end
    parts.append(text[position:])
    return "".join(parts), hashes


def _required_undefined(directive: Directive) -> str:
    if directive.kind == "ifndef":
        return directive.name
    match = _NOT_DEFINED.fullmatch(directive.text) if directive.kind == "if" else None
    return match[1] if match else ""


def _link_branches(directives: list[Directive], end: int) -> None:
    """A fragment may start or stop inside an `#if`: a stray branch is ignored, and an open one is closed."""
    open_branches: list[Directive] = []
    for index, directive in enumerate(directives):
        if directive.kind in OPENERS:
            open_branches.append(directive)
        elif directive.kind in ALTERNATIVES or directive.kind == "endif":
            if not open_branches:
                directive.kind = ""
                continue
            open_branches.pop().following = index
            if directive.kind != "endif":
                open_branches.append(directive)
    for directive in reversed(open_branches):
        directive.following = len(directives)
        directives.append(Directive("endif", "", end, end))
