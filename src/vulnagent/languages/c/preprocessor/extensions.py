"""Blanks compiler extensions that the grammars parse badly, and keeps the two attributes that change behaviour."""

from __future__ import annotations

import re

from vulnagent.languages.c.preprocessor.editing import Editor, parenthesised
from vulnagent.languages.c.preprocessor.tokens import ENCODING

MAX_DECLARATION_LENGTH = 2_000

_GROUP = parenthesised()
_ASSEMBLY = rb"(?:\s*+(?:(?:_*(?:volatile|inline|goto)_*\s*+)*+" + _GROUP + rb"|\{[^{}]*+\}))"
_NOISE = rb"extension__|restrict(?:__)?|(?:c|std|fast|this|vector)(?:decl|call)|forceinline|unaligned|ptr(?:32|64)|w64"
# Every alternative starts with a plain character, which lets the search skip ahead.
_EXTENSION = re.compile(
    rb"_(?<![\w$]_)(?:(?:_attribute(?:__)?|_declspec|_pragma|Pragma)\s*+" + _GROUP
    + rb"|_asm(?:__)?" + _ASSEMBLY
    + rb"|(?:_(?:" + _NOISE + rb")|Nullable|Nonnull|Null_unspecified)\b)"
    + rb"|asm(?<![\w$.>]asm)(?=\s*+(?:\(\s*+\"|[\w{]))" + _ASSEMBLY
    + rb"|\[\[[^\[\];{}]*+\]\]"
)  # fmt: skip
_OUTPUT = re.compile(rb'"[=+][^"]*"\s*+(' + _GROUP + rb")")
_NORETURN = re.compile(rb"\b_*noreturn_*\b", re.IGNORECASE)
_CLEANUP = re.compile(rb"\b_*cleanup_*\s*\(\s*(\w+)\s*\)")
_LEAD_IN = re.compile(rb'(?:\s++|\w+\s*:(?!:)|extern\s*"+|template\s*<(?:[^<>]|<[^<>]*>)*+>|for\s*\()*+')


def blank_extensions(editor: Editor) -> None:
    for match in _EXTENSION.finditer(bytes(editor.code)):
        outputs = _OUTPUT.findall(editor.text, *match.span()) if b"asm" in match[0][:5] else []
        editor.blank(*match.span())
        if outputs:  # an unknown call has the same effect
            editor.insert(match.start(), f"__assembly({', '.join('&' + each.decode(ENCODING) for each in outputs)})")
        elif cleanup := _CLEANUP.search(match[0]):
            _prefix_declaration(editor, match.start(), f"__attribute__((cleanup({cleanup[1].decode(ENCODING)}))) ")
        elif _NORETURN.search(match[0]):
            _prefix_declaration(editor, match.start(), "_Noreturn ")


def _prefix_declaration(editor: Editor, inside: int, specifier: str) -> None:
    """The front of a declaration is the one place where both grammars accept either."""
    code, floor = editor.code, max(0, inside - MAX_DECLARATION_LENGTH)
    boundary = max(code.rfind(mark, floor, inside) for mark in (b";", b"{", b"}"))
    lead_in = _LEAD_IN.match(code, max(boundary + 1, floor), inside)
    start = lead_in.end() if lead_in else inside
    before = code[start:inside]
    # On a parameter or a typedef, it says nothing of the thing declared.
    if before.count(b"(") == before.count(b")") and b"typedef" not in before.split():
        editor.insert(start, specifier)
