"""Turns a JSP page into Java of the same length, so that every place in one is the same place in the other."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

PRINT = "$"
"""`<%= x %>` becomes a call of this name, and `${x}` a run of it."""

_PIECE = re.compile(
    rb"(?s)<%--.*?(?:--%>|\Z)"
    rb"|<%(?P<kind>[@!=]?)(?P<code>.*?)(?:%>|\Z)"
    rb"|<(?P<tag>\w+:[\w.-]+)(?:<%.*?(?:%>|\Z)|[^<>])*+>?"
    rb"|(?<!\\)\$\{[^{}]*\}"
)
_ATTRIBUTE = re.compile(rb"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_CHAIN = re.compile(rb"""\$\{\s*([a-zA-Z_]\w*(?:\.\w+|\[['"][\w.-]+['"]\]){0,8})\s*\}""")
_STEP = re.compile(r"""(?<=['"])[\w.-]+(?=['"]\])|\w+""")

Chain = tuple[str, ...]
"""The names in an expression such as `${order.lines}`."""
EACH = "[]"


@dataclass
class Page:
    code: bytearray
    imports: list[str] = field(default_factory=list)
    content_type: str = ""
    printed: dict[int, Chain] = field(default_factory=dict)
    """By where each starts."""
    variables: dict[str, Chain] = field(default_factory=dict)
    """Those that tags have declared so far."""

    @classmethod
    def read(cls, data: bytes) -> Page:
        page = cls(bytearray(b"\n" * len(data)))
        for piece in _PIECE.finditer(data):
            if piece["tag"]:
                page._tag(piece)
            elif piece["kind"] == b"@":
                page._directive(piece["code"])
            elif piece["kind"] is not None:
                page._scriptlet(piece)
            else:
                page._print(piece[0], piece.start())
        return page

    def _scriptlet(self, piece: re.Match[bytes]) -> None:
        start, end = piece.span("code")
        self.code[start:end] = piece["code"]
        if piece["kind"] == b"=" and end < piece.end():
            self.code[start - 3 : start], self.code[end : end + 2] = f"{PRINT} (".encode(), b");"

    def _directive(self, written: bytes) -> None:
        for name, double, single in _ATTRIBUTE.findall(written):
            value = (double or single).decode(errors="replace")
            if name == b"import":
                self.imports += value.replace(",", " ").replace(";", " ").split()
            elif name == b"contentType":
                self.content_type = value

    def _tag(self, piece: re.Match[bytes]) -> None:
        """A tag library escapes what it is given, unless it is told not to."""
        given = {name: double or single for name, double, single in _ATTRIBUTE.findall(piece[0])}
        if given.get(b"escapeXml") == b"false" and (value := given.get(b"value")):
            self._print(value, piece.start() + piece[0].index(value))
        if variable := given.get(b"var"):
            chain = self._chain(given.get(b"items") or (given.get(b"value", b"") if piece["tag"] == b"c:set" else b""))
            self.variables[variable.decode(errors="replace")] = chain and chain + (EACH,) * (b"items" in given)

    def _print(self, written: bytes, start: int) -> None:
        if chain := self._chain(written):
            self.printed[start] = chain
            self.code[start : start + len(written)] = f"{PRINT * (len(written) - 1)};".encode()

    def _chain(self, written: bytes) -> Chain:
        """Empty for anything more than names, such as a call that escapes them."""
        if not (found := _CHAIN.fullmatch(written)):
            return ()
        first, *rest = _STEP.findall(found[1].decode())
        start = self.variables.get(first, (first,))
        return start and (*start, *rest)
