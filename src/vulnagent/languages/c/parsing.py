"""Parses preprocessed text, working round what the grammars lack. A repair never moves an offset."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from tree_sitter import Language, Node, Parser

TYPEOF = "_typeof_"
LITERAL = rb"""R"(?P<fence>[^\s()\\"]{0,16})\((?s:.*?)\)(?P=fence)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""

_TROUBLE = re.compile(
    LITERAL
    + rb"""|\b(?:(?P<attribute>__attribute__|__attribute|__declspec|_Alignas|alignas|_Pragma|__pragma)\s*\(
    |(?P<typeof>typeof|__typeof__|__typeof|typeof_unqual)\s*\(
    |(?P<word>_Noreturn|__extension__|__cdecl|__stdcall|__fastcall|__restrict__|__restrict|_Thread_local|_Complex)\b
    |case\b[^:;?]{1,80}?(?P<range>\.\.\.)
    |delete\s*(?P<brackets>\[\s*\])(?=\s*\()
    |new\s+(?:\(\s*(?:std::)?nothrow\s*\)\s*)?[\w:<>,\ ]{1,80}?(?P<stars>\*[*\ ]*)(?=[\[;(]))
    |(?P<bracketed>\[\[[\w\s:,]+(?:\([^\]]*\))?\s*\]\])
    |(?:[(=,+*/<>-]|\breturn)\s*(?P<conversion>long|short|unsigned)(?=\s*\(\s*[^*\s])
    |(?P<member_pointer>->\*)
    |(?:\.|->)\s*operator(?P<operator>\s*(?:\(\)|\[\]|[-+*/%^&|~!=<>]{1,3}))(?=\s*\()""".replace(
        b"\n    ", b""
    ).replace(b"\\ ", b" ")
)
_REPLACEMENTS = {
    "typeof": TYPEOF.encode(),
    "range": b"||",
    "member_pointer": b".*",
    "operator": b"_",
    "conversion": b"int",
}
_MAY_BE_TROUBLE = re.compile(
    rb"__|_[A-Z][a-z]|typeof|alignas|\.\.\.\s*[^\s)]|new\s|delete|\[\[|->\*|operator|(?:long|short|unsigned)\("
)
_BRACKETS = re.compile(LITERAL + rb"|(?P<opens>\()|(?P<closes>\))")
_AMBIGUOUS = re.compile(rb"\(\s*(\w{3,})\s*\)(?=\s*[-+*&(])|[;{}]\s*(\w{3,})(?=\s*\(\s*\*\s*\w+\s*[)\[])")


@cache
def _parser(cplusplus: bool) -> Parser:
    if cplusplus:
        import tree_sitter_cpp

        return Parser(Language(tree_sitter_cpp.language()))
    import tree_sitter_c

    return Parser(Language(tree_sitter_c.language()))


def parse(data: bytes, cplusplus: bool) -> Node:
    return _parser(cplusplus).parse(data).root_node


@dataclass(slots=True)
class Prepared:
    """Text that the grammar can read, and what was taken out of it."""

    text: bytes
    attributes: list[tuple[int, str]] = field(default_factory=list)
    """Each with an offset inside the declaration that it belongs to, in order."""
    typeofs: dict[int, bytes] = field(default_factory=dict)

    def attributes_in(self, start: int, end: int) -> str:
        first, last = bisect_left(self.attributes, (start, "")), bisect_left(self.attributes, (end, ""))
        return " ".join(attribute for _, attribute in self.attributes[first:last])


def prepare(data: bytes) -> Prepared:
    data = data.replace("\N{NO-BREAK SPACE}".encode(), b"  ")  # as in code that was pasted from a page
    prepared = Prepared(data)
    if not _MAY_BE_TROUBLE.search(data):
        return prepared
    text, position = bytearray(data), 0
    while match := _TROUBLE.search(data, position):
        kind, position = match.lastgroup, match.end()
        if kind is None or kind == "fence":
            continue
        start, end = match.span(kind)
        if kind in ("attribute", "typeof"):
            position = end = closing_bracket(data, position - 1)
        if kind == "typeof":
            prepared.typeofs[start] = data[match.end() - 1 : end]
        elif kind in ("attribute", "word", "bracketed"):
            attribute = data[start:end].decode(errors="replace")
            prepared.attributes.append((_anchor(text, start, end, attribute), attribute))
        text[start:end] = _REPLACEMENTS.get(kind, b"").ljust(end - start)[: end - start]
    prepared.text = bytes(text)
    for index, (offset, attribute) in enumerate(prepared.attributes):
        while prepared.text[offset : offset + 1].isspace():
            offset += 1
        prepared.attributes[index] = offset, attribute
    prepared.attributes.sort()
    return prepared


def _anchor(text: bytearray, start: int, end: int, attribute: str) -> int:
    while start and text[start - 1 : start].isspace():
        start -= 1
    begins = not start or text[start - 1] in (b";{," if "packed" in attribute else b";{},")
    return end if begins else start - 1


def closing_bracket(data: bytes, opening: int) -> int:
    """The offset after the bracket that matches."""
    depth = 0
    for token in _BRACKETS.finditer(data, opening):
        depth += bool(token["opens"]) - bool(token["closes"])
        if not depth:
            return token.end()
    return opening + 1


def with_types_marked(code: bytes, is_type: Callable[[str], bool]) -> bytes | None:
    """Spells a type's name `int` where the grammar would take it for a value, as in `(T)-1` or `T (*f)(void);`."""
    marked = None
    for match in _AMBIGUOUS.finditer(code):
        start, end = match.span(match.lastindex or 0)
        before = code[max(0, match.start() - 8) : match.start()].rstrip()
        is_argument = match[1] and (before[-1:].isalnum() or before[-1:] == b"_") and not before.endswith(b"return")
        if not is_argument and is_type(code[start:end].decode()) and not _is_quoted(code, start):
            marked = marked or bytearray(code)
            marked[start:end] = b"int".ljust(end - start)
    return bytes(marked) if marked else None


def _is_quoted(code: bytes, offset: int) -> bool:
    line = code[code.rfind(b"\n", 0, offset) + 1 : offset]
    return b'"' in re.sub(LITERAL, b"", line)
