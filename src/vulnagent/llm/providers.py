"""Makes pydantic-ai's model for an endpoint. Each provider's client takes seconds to import, so only one is."""

from __future__ import annotations

import re

import httpx2
from pydantic_ai.models import Model

from vulnagent.llm.endpoint import Endpoint
from vulnagent.llm.wire import GuardedClient

_CONNECT_SECONDS = 10
_NO_KEY = "no-key"
"""Given no key at all, a provider's client takes the real one from the environment."""
_REFUSES_MAX_TOKENS = re.compile(r"o\d|gpt-[5-9]")
"""These models want `max_completion_tokens`, which many other servers ignore."""


def connect(endpoint: Endpoint, key: str | None) -> tuple[Model, httpx2.AsyncClient]:
    """The caller sets the time-out of a request, and closes the HTTP client."""
    key, timeout = key or _NO_KEY, httpx2.Timeout(24 * 3600, connect=_CONNECT_SECONDS)
    http = GuardedClient(endpoint, key, timeout) if endpoint.url else httpx2.AsyncClient(timeout=timeout)
    return {"openai": _openai, "anthropic": _anthropic, "google": _google}[endpoint.wire](endpoint, key, http), http


def _openai(endpoint: Endpoint, key: str, http: httpx2.AsyncClient) -> Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    provider = OpenAIProvider(base_url=endpoint.url, api_key=key, http_client=http)
    is_new = endpoint.url is None or bool(_REFUSES_MAX_TOKENS.match(endpoint.name))
    profile = OpenAIModelProfile(openai_chat_supports_max_completion_tokens=is_new)
    return OpenAIChatModel(endpoint.name, provider=provider, profile=profile)


def _anthropic(endpoint: Endpoint, key: str, http: httpx2.AsyncClient) -> Model:
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    provider = AnthropicProvider(base_url=endpoint.url, api_key=key, http_client=http)
    return AnthropicModel(endpoint.name, provider=provider)


def _google(endpoint: Endpoint, key: str, http: httpx2.AsyncClient) -> Model:
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider

    return GoogleModel(endpoint.name, provider=GoogleProvider(base_url=endpoint.url, api_key=key, http_client=http))
