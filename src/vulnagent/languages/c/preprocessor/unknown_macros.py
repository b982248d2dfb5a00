"""Guesses from their place what the macros of a missing header stand for, so that the code around them parses."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property

from vulnagent.languages.c.preprocessor.editing import Editor, parenthesised

_GROUP = parenthesised()
_KEYWORD = rb"(?:if|for|while|switch|catch|return|else|do|try|sizeof|constexpr|requires|noexcept|__except)\b"
# A call that starts a statement and has no semicolon.
_OPEN_CALL = re.compile(
    rb"[;{}:)](?<!::)\s*+(?:else\s++)?(?!" + _KEYWORD + rb")(?=(?P<call>(?P<name>[A-Za-z_]\w*+)\s*+" + _GROUP + rb")"
    rb"\s*+(?P<next>[{}A-Za-z_]|\Z))"
)
_LOOP_NAME = re.compile(rb"for_?each|for_?all", re.IGNORECASE)
_MACRO_NAME = re.compile(rb"_?[A-Z][A-Z0-9_]+|__\w+|_[A-Z]\w+_")
_TYPE_OPERATOR = re.compile(rb"__typeof(?:__)?|__decltype|_Atomic|_Alignas|_BitInt")
_DECLARATOR = re.compile(
    rb"(?!" + _KEYWORD + rb")(?![A-Z][A-Z0-9_]+\s*\()\w++\s*+[(;=,\[)]|const\s*[{;]|override|noexcept"
)
_BRACE = re.compile(rb"[{}]")
_FUNCTION_HEAD = re.compile(rb"\)(?:\s|const|noexcept|override|final|mutable|try|->[\w\s:<>*&]*+)*+\Z")
_TYPE_HEAD = re.compile(rb"\b(?:struct|class|union)\b[^();{}=]*+\Z")
_BESIDE_LITERAL = re.compile(rb'"\s++([A-Za-z_]\w*+)(?=\s*+"|\s*+[,);])|"((?:PRI|SCN)\w++)')
_BEFORE_LITERAL = re.compile(rb'[(,=]\s*+([A-Z][A-Z0-9_]{2,}+)(?=\s*+")')
_OPEN_CONVERSION = re.compile(rb'(?<!%)%[-+ #0-9.*]*"\s*\Z')
_NOT_A_MACRO = re.compile(rb"u8R?|[uUL]R?|R|and|or")

_HEAD_LENGTH = 200


def drop_names_among_literals(editor: Editor) -> None:
    code = bytes(editor.code)
    for match in (*_BESIDE_LITERAL.finditer(code), *_BEFORE_LITERAL.finditer(code)):
        start, end = match.span(match.lastindex or 0)
        if _NOT_A_MACRO.fullmatch(code, start, end) or code[max(0, start - 16) : start].split()[-2:-1] == [b"operator"]:
            continue
        editor.blank(start, end)
        if _OPEN_CONVERSION.search(editor.text[max(0, start - 16) : start]):
            editor.insert(start, '"d"')  # or `"%" PRIu64` would lose its argument to the next conversion


def close_unknown_calls(editor: Editor) -> None:
    """In a function, such a call heads a loop or is a whole statement. Outside, it declares something unseen."""
    code = bytes(editor.code)
    blocks = _Blocks(code)
    for match in _OPEN_CALL.finditer(b";" + code):
        start, end = match.start("call") - 1, match.end("call") - 1
        name, following = match["name"], match["next"]
        if following == b"{" or (_LOOP_NAME.search(name) and following not in b"}"):
            if blocks.runs(start):
                editor.insert(start, "while (")
                editor.insert(end, ")")
        elif _MACRO_NAME.fullmatch(name) and not _TYPE_OPERATOR.fullmatch(name):
            if blocks.runs(start):
                if following == b"}" or b"\n" in code[end : match.start("next") - 1]:
                    editor.insert(end, ";")
            elif _stands_alone(code, match):
                editor.blank(start, end)


def _stands_alone(code: bytes, call: re.Match[bytes]) -> bool:
    """It is not a type, as in `API(int) f(void)`, nor the last item of a list."""
    if call["next"] == b"}":
        return call[0].startswith((b";", b"}", b")"))
    return not call[0].startswith(b":") and not _DECLARATOR.match(code, call.start("next") - 1)


class _Blocks:
    def __init__(self, code: bytes) -> None:
        self._code = code

    def runs(self, offset: int) -> bool:
        """The innermost braces around the offset hold statements."""
        starts, running = self._stretches
        return running[bisect_right(starts, offset) - 1]

    @cached_property
    def _stretches(self) -> tuple[list[int], list[bool]]:
        starts, running, enclosing = [0], [False], [False]
        for brace in _BRACE.finditer(self._code):
            if brace[0] == b"{":
                head = self._code[max(starts[-1], brace.start() - _HEAD_LENGTH) : brace.start()].rpartition(b";")[2]
                initialiser = head.rstrip().endswith((b"=", b",")) or (not head.strip() and not enclosing[-1])
                inherited = enclosing[-1] and not initialiser and not _TYPE_HEAD.search(head)
                function = _FUNCTION_HEAD.search(head) is not None and b"namespace" not in head.split()
                enclosing.append(inherited or function)
            elif len(enclosing) > 1:
                enclosing.pop()
            starts.append(brace.end())
            running.append(enclosing[-1])
        return starts, running
