"""The way in through a function or a script."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .calls import Caller
from .clues import Clues
from .doors import Door
from .inputs import ABSENT, Attempt, Step, present
from .watch import PLAIN


class CallDoor(Door):
    def __init__(self, client: Caller, clues: Clues, name: str, untrusted: list[str]) -> None:
        super().__init__(client, clues)
        self._name, self._untrusted = name, untrusted

    def takes_markers(self, part: str, value: object) -> bool:
        return part in self._untrusted and not isinstance(value, int)

    def seeds(self) -> Iterator[Attempt]:
        for filler in (PLAIN, "1"):
            for words in (1, 2, 3, 0):
                attempt = Attempt((), "", filler, {"argv": [filler] * words, "stdin": filler})
                attempt.inputs["arguments"] = self._parameters(self.client.function, attempt)
                if self.client.needs_instance and not self._name.endswith("__init__"):
                    attempt.inputs["instance"] = self._parameters(self.client.owner, attempt)
                yield attempt

    def _parameters(self, function: Any, attempt: Attempt) -> dict[str, Any]:
        found = {}
        with suppress(TypeError, ValueError):
            for name, parameter in inspect.signature(function).parameters.items():
                if name != "self" and parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                    kind = str(getattr(parameter.annotation, "__name__", parameter.annotation)).lower()
                    required = 1 if kind in ("int", "float", "bool") else self.clues.ordinary(name, attempt.filler)
                    required = [required] if kind.startswith(("list", "sequence", "iterable")) else required
                    found[name] = required if parameter.default is parameter.empty else ABSENT
        return found

    def others(self, attempt: Attempt) -> Iterator[Attempt]:
        for option in self.clues.options:
            if option not in attempt.inputs["argv"]:
                yield attempt.setting(("argv",), [*attempt.inputs["argv"], option, attempt.filler])

    def completed(self, attempt: Attempt) -> Attempt:
        environment = {
            **dict.fromkeys(self.clues.keys["environment"], attempt.filler),
            **attempt.inputs.get("environment", {}),
        }
        return attempt.setting(("environment",), environment)

    def steps(self, attempt: Attempt) -> list[Step]:
        inputs = {name: present(value) if isinstance(value, dict) else value for name, value in attempt.inputs.items()}
        inputs["argv"] = [str(word) for word in inputs["argv"] if word is not ABSENT]
        inputs["environment"] = {name: str(value) for name, value in inputs["environment"].items()}
        return [Step("call", present(inputs))]

    def title(self, attempt: Attempt) -> str:
        return f"a call of `{self._name}`" if self._name else f"a run of `{self.opening[1]}`"
