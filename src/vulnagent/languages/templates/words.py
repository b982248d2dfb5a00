"""A cursor over the words inside one tag or output."""

from __future__ import annotations

import re
from dataclasses import dataclass

from vulnagent.core.source import SourceFile, Span

_WORD = re.compile(
    rb"""(?P<text>"(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?)
    |(?P<number>\d+(?:\.\d+)?)
    |(?P<name>[\w\x80-\xff]+)
    |(?P<sign>[=!<>]=|\*\*|//|\S)""",
    re.VERBOSE | re.DOTALL,
)


class UnreadableError(Exception):
    """The words are in no syntax that we know, as those of a client-side template may be."""


@dataclass(frozen=True, slots=True)
class Word:
    kind: str
    text: str
    span: Span


class Words:
    def __init__(self, source: SourceFile, span: Span) -> None:
        matches = _WORD.finditer(source.data, *span)
        self.all = [Word(match.lastgroup or "", source.text(match.span()), match.span()) for match in matches]
        self.index = 0
        self._end = Word("end", "", (span[1], span[1]))

    def peek(self, ahead: int = 0) -> Word:
        return self.all[self.index + ahead] if self.index + ahead < len(self.all) else self._end

    def take(self, kind: str | None = None) -> Word:
        word = self.peek()
        if word is self._end or kind not in (None, word.kind):
            raise UnreadableError
        self.index += 1
        return word

    def accept(self, *texts: str) -> bool:
        """Moves past these words, if they are next."""
        found = all(self.peek(ahead).text == text for ahead, text in enumerate(texts))
        self.index += len(texts) * found
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise UnreadableError

    def names_until(self, *stops: str) -> list[str]:
        """Moves past the next of the stops, and gives the names before it."""
        names = []
        while self.peek().text and (word := self.take()).text not in stops:
            if word.kind == "name":
                names.append(word.text)
        return names

    def since(self, start: Span) -> Span:
        return start[0], self.all[self.index - 1].span[1]
