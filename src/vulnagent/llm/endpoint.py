"""Which model is meant, where it is served, and which key may go there."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from vulnagent.core.errors import UsageError
from vulnagent.core.settings import Settings
from vulnagent.llm.exchange import Failure

OWN_KEY = "VULNAGENT_API_KEY"
"""The only key that goes to a `--base-url`."""

_KEYS = {
    "openai": ("OPENAI_API_KEY",),
    "anthropic": ("ANTHROPIC_API_KEY",),
    "google": ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
}
_ALIASES = {"gemini": "google", "google-gla": "google", "openai-chat": "openai"}
_OLLAMA = "http://localhost:11434/v1"


@dataclass(frozen=True, slots=True)
class Endpoint:
    provider: str = ""
    name: str = ""
    """Both are empty in a dry run or a batch that names no model."""
    url: str | None = None
    """None is the provider's own service."""

    @classmethod
    def of(cls, settings: Settings) -> Endpoint:
        if settings.model is None:
            return cls()
        provider, _, name = (part.strip() for part in settings.model.partition(":"))
        provider = _ALIASES.get(provider.lower(), provider.lower())
        if not (provider and name):
            raise UsageError(f"--model takes PROVIDER:NAME, such as openai:gpt-5-mini, not {settings.model!r}")
        url = settings.base_url or (_OLLAMA if provider == "ollama" else None)
        if url is None and provider not in _KEYS and not (settings.dry_run or settings.batch):
            known = ", ".join([*_KEYS, "ollama"])
            raise UsageError(f"--model: unknown provider {provider!r}; use {known}, or give its --base-url")
        return cls(provider, name, url and _normal(url, provider))

    @property
    def wire(self) -> Literal["openai", "anthropic", "google"]:
        return "anthropic" if self.provider == "anthropic" else "google" if self.provider == "google" else "openai"

    @property
    def place(self) -> str:
        """For messages, so without any credentials that the address holds."""
        return re.sub(r"(?<=//)[^/]*@|\?.*", "", self.url) if self.url else self.provider

    @property
    def key_variable(self) -> str:
        names = (OWN_KEY,) if self.url else (*_KEYS[self.provider], OWN_KEY)
        return next((name for name in names if os.environ.get(name, "").strip()), names[0])

    def key(self) -> str | None:
        key = os.environ.get(self.key_variable, "").strip()
        if not (key or self.url):
            raise Failure(f"{self.provider} needs a key: set {self.key_variable}", final=True)
        if not (key.isascii() and key.isprintable()):
            raise Failure(f"{self.key_variable} holds characters that no key has", final=True)
        return key or None


def check(settings: Settings) -> None:
    """Raises UsageError for what can be told before a scan starts."""
    if not (settings.model or settings.dry_run or settings.batch):
        if settings.model is not None:
            raise UsageError("--model takes PROVIDER:NAME, and is empty")
        if settings.base_url or settings.llm.suggest_knowledge:
            raise UsageError(f"{'--base-url' if settings.base_url else '--suggest-knowledge'} needs --model")
    if (settings.llm.input_price is None) != (settings.llm.output_price is None):
        raise UsageError("set both llm.input_price and llm.output_price, or neither")
    if settings.batch and settings.batch.exists() and not settings.batch.is_dir():
        raise UsageError(f"--batch: {settings.batch} is not a folder")
    Endpoint.of(settings)


def _normal(url: str, provider: str) -> str:
    """People paste an address with or without the part that the provider's client adds."""
    try:
        parts = urlsplit(url.strip())
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise UsageError("--base-url takes an address such as http://localhost:8000/v1")
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    if provider in ("anthropic", "google"):
        path = re.sub(r"/v1(beta|/messages)?$", "", path)
    elif provider == "ollama":
        path = path or "/v1"
    return parts._replace(path=path).geturl()
