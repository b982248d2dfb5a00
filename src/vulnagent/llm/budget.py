"""Prices, and the tokens and dollars that a scan may still spend."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil, inf

from vulnagent.core.model import ModelSettings
from vulnagent.core.settings import Settings
from vulnagent.llm.endpoint import Endpoint

_MILLION = 1_000_000
_SAMPLE = 1_000
"""List prices rise for very long prompts, which ours are not."""
_SHORTEST_REPLY = 512
"""With room for less than this, a request would be paid for and cut off."""


@dataclass(frozen=True, slots=True)
class Price:
    """In US dollars a token."""

    prompt: float
    reply: float

    @classmethod
    def find(cls, endpoint: Endpoint, settings: ModelSettings) -> Price | None:
        if settings.input_price is None or settings.output_price is None:
            return _listed(endpoint)
        return cls(settings.input_price / _MILLION, settings.output_price / _MILLION)

    def of(self, prompt_tokens: int, reply_tokens: int) -> float:
        return prompt_tokens * self.prompt + reply_tokens * self.reply


def _listed(endpoint: Endpoint) -> Price | None:
    """From the table that comes with the `llm` extra. Nothing is downloaded."""
    if endpoint.provider == "ollama":
        return Price(0, 0)
    try:
        from genai_prices import Usage, calc_price

        usage = Usage(input_tokens=_SAMPLE, output_tokens=_SAMPLE)
        listed = calc_price(usage, endpoint.name, provider_id=endpoint.provider)
    except (ImportError, LookupError):
        return None
    return Price(float(listed.input_price) / _SAMPLE, float(listed.output_price) / _SAMPLE)


@dataclass(frozen=True, slots=True)
class Reservation:
    prompt_tokens: int
    reply_tokens: int


class Budget:
    def __init__(self, settings: Settings, price: Price | None) -> None:
        self._settings = settings
        self._price = price or Price(0, 0)
        self._tokens = settings.max_tokens
        self._dollars = inf if settings.max_cost is None else settings.max_cost
        self._underestimate = 1.0

    def reserve(self, estimate: int, *, may_shorten: bool) -> Reservation | None:
        """Sets aside the most that a request can cost. The last of the budget buys a shorter reply."""
        prompt, longest = ceil(estimate * self._underestimate), self._settings.llm.reply_tokens
        reply = int(min(longest, *self._room(prompt)))
        if reply < (min(longest, _SHORTEST_REPLY) if may_shorten else longest):
            return None
        self.spend(prompt, reply)
        return Reservation(prompt, reply)

    def release(self, reservation: Reservation) -> None:
        self.spend(-reservation.prompt_tokens, -reservation.reply_tokens)

    def spend(self, prompt_tokens: int, reply_tokens: int) -> None:
        self._tokens -= prompt_tokens + reply_tokens
        self._dollars -= self._price.of(prompt_tokens, reply_tokens)

    def learn(self, estimate: int, counted: int) -> None:
        """A server that counts more tokens than we guessed gets larger reservations from then on."""
        self._underestimate = max(self._underestimate, counted / estimate)

    def limit(self, estimate: int) -> str:
        """The flag that refuses a request."""
        by_tokens, by_dollars = self._room(ceil(estimate * self._underestimate))
        if by_tokens <= by_dollars:
            return f"--max-tokens {self._settings.max_tokens}"
        return f"--max-cost {self._settings.max_cost:g}"

    def _room(self, prompt: int) -> tuple[float, float]:
        """How long a reply the tokens allow, and the dollars."""
        dollars = self._dollars - self._price.of(prompt, 0)
        affordable = -1 if dollars < 0 else dollars / self._price.reply if self._price.reply else inf
        return self._tokens - prompt, affordable
