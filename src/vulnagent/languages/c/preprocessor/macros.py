"""What a `#define` says."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from vulnagent.languages.c.preprocessor.tokens import WORD, Token, tokenize

LONG_WRAPPER = 80
"""In tokens."""

_HEAD = re.compile(rf"({WORD})(?:\(([^()]*)\))?", re.ASCII)


@dataclass(eq=False)
class Macro:
    """Compared by identity, which makes it cheap to ask whether a header would see the same macros again."""

    name: str
    text: str = ""
    parameters: tuple[str, ...] | None = None
    variadic: bool = False
    default: bool = False
    """It stands right under `#ifndef` of its own name, so a build may give it another value."""
    assumed: bool = False
    """Its value was made up to reach a branch."""

    @cached_property
    def body(self) -> list[Token]:
        return tokenize(self.text)

    @cached_property
    def words(self) -> list[str]:
        return [token.text for token in self.body]

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.parameters or ())}

    @cached_property
    def verbatim(self) -> bool:
        """Its body is its replacement, with nothing to substitute or paste."""
        return not self.parameters and "##" not in self.text

    @cached_property
    def opaque(self) -> bool:
        """Code reads better with its name than with its body.

        So it is with a made-up value, and with a long wrapper that checks the arguments of the function of its name.
        """
        if self.parameters is None or len(self.body) < LONG_WRAPPER:
            return self.assumed
        return self.name in self.words


MacroTable = dict[str, Macro | None]
"""None marks a name that `#undef` removed. A name that nothing has decided is absent."""


def parse_macro(definition: str) -> Macro | None:
    """Reads what follows `#define`."""
    head = _HEAD.match(definition)
    if head is None:
        return None
    text = definition[head.end() :].strip()
    if head[2] is None:
        return Macro(head[1], text)
    parameters = [name.strip() for name in head[2].split(",")] if head[2].strip() else []
    variadic = bool(parameters) and parameters[-1].endswith("...")
    if variadic:
        parameters[-1] = parameters[-1].removesuffix("...").strip() or "__VA_ARGS__"
    return Macro(head[1], text, tuple(parameters), variadic)
