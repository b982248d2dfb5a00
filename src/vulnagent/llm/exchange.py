"""What goes to a model, and what comes back."""

from __future__ import annotations

from dataclasses import dataclass

from vulnagent.llm.wording import estimate_tokens


@dataclass(frozen=True, slots=True)
class Request:
    instructions: str
    material: str

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.instructions + self.material)


@dataclass(frozen=True, slots=True)
class Response:
    text: str
    prompt_tokens: int = 0
    reply_tokens: int = 0
    """Both are 0 where the server does not count."""
    cut_off: bool = False


class Unanswered(Exception):
    """No usable reply came. The reason is a short clause."""

    def __init__(self, reason: str, *, deferred: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.deferred = deferred
        """Nothing failed: it is a dry run, or the request waits in a batch."""


class Failure(Exception):
    """A request failed. The message names the cause and, where there is one, the remedy."""

    def __init__(self, message: str, *, final: bool = False) -> None:
        super().__init__(message)
        self.final = final
        """No other request would fare better."""
