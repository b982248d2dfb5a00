"""Reads suppression comments, and finds the statement that each belongs to."""

from __future__ import annotations

import re

from vulnagent.analysis.ir import Module
from vulnagent.core.source import Span
from vulnagent.languages.c.parsing import LITERAL
from vulnagent.languages.suppressions import read_suppression

_TOKEN = re.compile(rb"(?P<comment>//[^\n]*|/\*(?s:.*?)\*/)|(?P<directive>(?m:^)[ \t]*\#[^\n/]*)|" + LITERAL)
_HEADING = re.compile(rb"(?:else\s+)?(?:if|for|while|switch)\b")
_MARK = re.compile(rb"[(){};]")
_VISIBLE = re.compile(rb"\S")


def read_suppressions(module: Module) -> None:
    data = module.source.data
    if b"vulnagent:" not in data:
        return
    code = _TOKEN.sub(lambda token: re.sub(rb"[^\n]", b" " if token.lastgroup else b"_", token[0]), data)
    statements = _statements(code)
    for token in _TOKEN.finditer(data):
        if token["comment"] and b"vulnagent:" in token[0]:
            line_start = data.rfind(b"\n", 0, token.start()) + 1
            before = code[line_start : token.start()].rstrip(b" \t}")
            at = line_start + len(before) - 1 if before else token.end()
            statement = next((span for span in statements if span[1] > at), token.span())
            if before:  # it speaks for all that its line holds
                first = next((span for span in statements if span[1] > line_start), statement)
                statement = first[0], statement[1]
            comment = token[0].removesuffix(b"*/").decode(errors="replace")
            read_suppression(re.sub(r"\n\s*\*", " ", comment), statement, module, token.start())


def _statements(code: bytes) -> list[Span]:
    """The simple statements, and the headings of the compound ones."""
    found: list[Span] = []
    start = depth = 0
    for mark in _MARK.finditer(code):
        depth = max(0, depth + (mark[0] == b"(") - (mark[0] == b")"))
        visible = _VISIBLE.search(code, start)
        if depth or visible is None or (mark[0] == b")" and not _HEADING.match(code, visible.start())):
            continue
        if visible.start() < mark.start():
            found.append((visible.start(), mark.end()))
        elif mark[0] == b"{" and found:
            found[-1] = found[-1][0], mark.end()
        start = mark.end()
    return found
