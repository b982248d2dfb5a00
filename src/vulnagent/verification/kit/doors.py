"""A way into the project. It turns an attempt into steps."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .clues import Clues
from .inputs import Attempt, Step


class Door:
    opening: list[Any]
    """The client's class and its arguments."""

    def __init__(self, client: Any, clues: Clues) -> None:
        self.client, self.clues = client, clues
        self.prelude: list[Step] = []
        """What is done once, before every attempt."""

    def seeds(self) -> Iterator[Attempt]:
        raise NotImplementedError

    def completed(self, attempt: Attempt) -> Attempt:
        """With every input that the clues name."""
        raise NotImplementedError

    def steps(self, attempt: Attempt) -> list[Step]:
        raise NotImplementedError

    def title(self, attempt: Attempt) -> str:
        raise NotImplementedError

    def takes_markers(self, part: str, value: object) -> bool:
        """A session's content is the application's own."""
        return part != "session"

    def others(self, attempt: Attempt) -> Iterator[Attempt]:
        """The same inputs, sent in another way."""
        return iter(())

    def prepare(self) -> bool:
        """Does what a new user would do first, and says whether there was any such thing."""
        return False

    def take(self, steps: list[Step]) -> Any:
        """Gives the last reply."""
        return [getattr(self.client, step.method)(**step.arguments) for step in steps][-1]
