"""Changes expanded text without losing the way back to the source."""

from __future__ import annotations

import re
from bisect import bisect_right

from vulnagent.languages.c.preprocessor.expansion import Expansion, Piece
from vulnagent.languages.c.preprocessor.tokens import ENCODING, LITERAL

_LITERAL = re.compile(LITERAL.encode())


def parenthesised(opening: bytes = rb"\(", closing: bytes = rb"\)", depth: int = 8) -> bytes:
    """A pattern for balanced parentheses within one statement."""
    inner = b"|" + parenthesised(opening, closing, depth - 1) if depth else b""
    return opening + rb"(?:[^();{}]++" + inner + rb")*+" + closing


class Editor:
    """Offsets stay those of the unedited text until `finish`."""

    def __init__(self, expansion: Expansion) -> None:
        self._expansion = expansion
        self.text = bytearray(expansion.text)
        self.code = bytearray(_LITERAL.sub(lambda literal: b'"' * len(literal[0]), expansion.text))
        """The text with each literal turned into a run of quotes, for patterns to search."""
        self._insertions: list[tuple[int, bytes]] = []

    def blank(self, start: int, end: int) -> None:
        self.text[start:end] = self.code[start:end] = b" " * (end - start)

    def insert(self, offset: int, text: str) -> None:
        self._insertions.append((offset, text.encode(ENCODING)))

    def finish(self) -> Expansion:
        old = self._expansion.pieces
        parts: list[bytes | bytearray] = []
        pieces: list[Piece] = []
        position = shift = moved = 0
        for offset, text in sorted(self._insertions, key=lambda insertion: insertion[0]):
            until = bisect_right(old, offset, key=lambda piece: piece.start)
            pieces += (Piece(piece.start + shift, piece.origin, piece.copied) for piece in old[moved:until])
            start, (begin, end), copied = old[max(until - 1, 0)]
            begin = min(begin + offset - start, end) if copied else begin
            pieces.append(Piece(offset + shift, (begin, begin if copied else end), False))
            shift += len(text)
            pieces.append(Piece(offset + shift, (begin, end), copied))
            parts += (self.text[position:offset], text)
            position, moved = offset, until
        pieces += (Piece(piece.start + shift, piece.origin, piece.copied) for piece in old[moved:]) if shift else old
        parts.append(self.text[position:])
        return Expansion(b"".join(parts), pieces, self._expansion.includes, self._expansion.macro_uses)
