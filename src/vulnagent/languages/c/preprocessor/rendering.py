"""Writes out a file's live code with its macros expanded. Text without macros is copied, not tokenised."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vulnagent.core.source import Span
from vulnagent.languages.c.preprocessor.directives import Outline
from vulnagent.languages.c.preprocessor.expander import Continuation, Expander
from vulnagent.languages.c.preprocessor.expansion import Expansion, Piece
from vulnagent.languages.c.preprocessor.macros import Macro
from vulnagent.languages.c.preprocessor.tokens import ENCODING, GENERATED, LITERAL, TOKEN, LimitError, Token
from vulnagent.languages.c.preprocessor.walk import Walk

MAX_USE_STEPS = 200_000
MAX_FILE_STEPS = 2_000_000

_CANDIDATE = re.compile(rf"[\w$\x80-\xff]++(?:\\\n[\w$]++)*+|\\\n|{LITERAL}", re.ASCII)
_SHORT = 40
_PADDING = Token("")
_CALL = re.compile(r"(?:\s|\\\n)*+\(", re.ASCII)


class Renderer(Continuation):
    def __init__(self, outline: Outline, lines: str, walk: Walk, chunks: Iterator[int]) -> None:
        """`lines` is the file with its comments, whose line ends `__LINE__` counts."""
        self._outline = outline
        self._text = outline.text
        self._lines = lines
        self._walk = walk
        self._chunks = chunks
        self._position = self._end = 0
        self._line, self._line_offset = 1, 0
        self._steps = MAX_FILE_STEPS
        self._taken: list[Token] = []
        self._parts: list[str] = []
        self._length = 0
        self._pieces: list[Piece] = []
        self._uses: set[Span] = set()

    def render(self) -> Expansion:
        quoted = self._outline.path.encode(errors="replace").decode(ENCODING).replace("\\", "/").replace('"', '\\"')
        self._walk.macros["__FILE__"] = Macro("__FILE__", f'"{quoted}"')
        while self._next_chunk():
            while self._copy_up_to_macro():
                self._expand_use()
        includes = [path for path in self._walk.includes if path != self._outline.path]
        pieces = self._pieces or [Piece(0, (0, 0), True)]
        return Expansion("".join(self._parts).encode(ENCODING), pieces, includes, self._uses)

    def opens_call(self) -> bool:
        return _CALL.match(self._text, self._position, self._end) is not None

    def take(self) -> Token | None:
        while (match := TOKEN.match(self._text, self._position, self._end)) is None:
            if not self._next_chunk():
                return None
        start, text = match.start("token"), match["token"]
        if "\\\n" in text and 'R"' not in text[:4]:
            token = Token(text.replace("\\\n", ""), GENERATED, start > self._position)
        else:
            token = Token(text, start, start > self._position)
        self._position = match.end()
        self._taken.append(token)
        return token

    def _next_chunk(self) -> bool:
        index = next(self._chunks, None)
        if index is not None:
            self._position, self._end = self._outline.chunk(index)
        return index is not None

    def _copy_up_to_macro(self) -> bool:
        """Stops at the next use of a macro or continued token, if this chunk has one."""
        text, lookup = self._text, self._walk.macros.get
        for match in _CANDIDATE.finditer(text, self._position, self._end):
            word = match[0]
            if macro := lookup(word):
                if macro.parameters is None and self._write_constant(macro, *match.span()):
                    continue
                if macro.opaque or (macro.parameters is not None and not _CALL.match(text, match.end(), self._end)):
                    continue
            elif "\n" not in word or (word[0] == '"' and text[match.start() - 1] == "R"):
                continue
            elif word[0] in "\\\"'":
                self._copy(match.start() + word.index("\\\n"))
                self._position += 2
                while (splice := text.find("\\\n", self._position, match.end())) >= 0:
                    self._copy(splice)
                    self._position += 2
                continue
            self._copy(match.start())
            return True
        self._copy(self._end)
        return False

    def _copy(self, end: int) -> None:
        if end > self._position:
            self._pieces.append(Piece(self._length, (self._position, end), True))
            self._append(self._text[self._position : end])
            self._position = end

    def _write_constant(self, macro: Macro, start: int, end: int) -> bool:
        """The commonest use needs no rescanning: a short body that names no macro."""
        if macro.opaque or not macro.verbatim or len(macro.text) > _SHORT or macro.name == "__LINE__":
            return False
        if any(map(self._walk.macros.get, macro.words)):
            return False
        self._copy(start)
        self._uses.add((start, end))
        self._pieces.append(Piece(self._length, (start, end), False))
        self._append(f" {macro.text} ")
        self._position = end
        return True

    def _expand_use(self) -> None:
        start = self._position
        self._line += self._lines.count("\n", self._line_offset, start)
        self._line_offset = start
        self._walk.macros["__LINE__"] = Macro("__LINE__", str(self._line))
        self._taken = []
        self.take()
        allowed = min(MAX_USE_STEPS, self._steps)
        expander = Expander(self._walk.macros.get, allowed)
        try:
            tokens = expander.expand(self._taken[:], self)
        except LimitError as error:
            self._walk.warnings.add(str(error))
            tokens = self._taken
        self._steps -= allowed - max(expander.steps, 0)
        use = (start, self._position)
        self._uses.add(use)
        self._write(tokens, use)

    def _write(self, tokens: list[Token], use: Span) -> None:
        """Spaces keep tokens from gluing, except between neighbours in the source."""
        pieces, parts, length = self._pieces, self._parts, self._length
        pieces.append(Piece(length, use, False))
        run_start = run_origin = run_end = GENERATED
        for text, origin, _, _ in (*tokens, _PADDING):
            if run_end != GENERATED and 0 <= origin - run_end <= 1:
                part = text if origin == run_end else " " + text
            else:
                part = " " + text
                if run_end != GENERATED:
                    pieces.append(Piece(run_start, (run_origin, run_end), True))
                    if origin == GENERATED:
                        pieces.append(Piece(length, use, False))
                run_start, run_origin = length + 1, origin
            run_end = GENERATED if origin == GENERATED else origin + len(text)
            parts.append(part)
            length += len(part)
        self._length = length

    def _append(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)
