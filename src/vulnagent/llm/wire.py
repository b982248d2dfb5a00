"""The HTTP client for a `--base-url`, where the server may be anybody's and may keep only loosely to the format."""

from __future__ import annotations

import json
from typing import Any

import httpx2

from vulnagent.llm.endpoint import Endpoint

_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}
_KEY_HEADERS = {"openai": "authorization", "anthropic": "x-api-key", "google": "x-goog-api-key"}


class GuardedClient(httpx2.AsyncClient):
    def __init__(self, endpoint: Endpoint, key: str, timeout: httpx2.Timeout) -> None:
        super().__init__(timeout=timeout)
        self._wire = endpoint.wire
        self._credential = f"Bearer {key}" if endpoint.wire == "openai" else key

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        # The providers' clients add tokens, account names and custom headers from the environment.
        for name in set(request.headers) - _PLAIN_HEADERS - {"anthropic-version"}:
            del request.headers[name]
        request.headers[_KEY_HEADERS[self._wire]] = self._credential
        response = await super().send(request, **{**options, "follow_redirects": False})
        if not response.is_success:
            return response
        try:
            body = json.loads(await response.aread())
            _fill_in(body, self._wire)
        except (ValueError, LookupError, TypeError, AttributeError):
            return response
        headers = {"content-type": "application/json"}
        return httpx2.Response(response.status_code, headers=headers, content=json.dumps(body), request=request)


def _fill_in(body: Any, wire: str) -> None:
    """Supplies the fields that the providers' clients insist on and that we do not read."""
    if wire == "openai":
        body.update(id="reply", object="chat.completion", created=0, model=body.get("model") or "")
        for index, choice in enumerate(body["choices"]):
            choice.update(index=index, finish_reason=choice.get("finish_reason") or "stop")
            choice["message"]["role"] = "assistant"
        usage = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}
        body["usage"] = usage | {name: n for name, n in (body.get("usage") or {}).items() if n is not None}
    elif wire == "anthropic" and "content" in body:
        body.update(id="reply", type="message", role="assistant", model=body.get("model") or "")
        body["usage"] = {"input_tokens": 0, "output_tokens": 0} | (body.get("usage") or {})
