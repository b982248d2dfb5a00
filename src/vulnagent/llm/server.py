"""Sends requests to a model's server, retries what may pass, and puts each failure in one sentence."""

from __future__ import annotations

import warnings
from contextlib import ExitStack
from itertools import count
from time import monotonic

import anyio
from anyio.from_thread import start_blocking_portal
from pydantic_ai import exceptions as errors
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelRequest, SystemPromptPart, UserPromptPart
from pydantic_ai.settings import ModelSettings as RequestSettings

from vulnagent.core.model import ModelSettings
from vulnagent.llm.endpoint import Endpoint
from vulnagent.llm.exchange import Failure, Request, Response
from vulnagent.llm.providers import connect

_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 120
_LONGEST_DETAIL = 200
_STALLS = (TimeoutError, errors.ModelTimeoutError)


class Server:
    """`send` may be called from any thread. The requests run on an event loop in a thread of its own."""

    def __init__(self, endpoint: Endpoint, settings: ModelSettings) -> None:
        self._endpoint, self._settings = endpoint, settings
        self._key = endpoint.key()
        self._stack = ExitStack()
        self._stack.enter_context(warnings.catch_warnings())
        warnings.simplefilter("ignore")  # the clients' remarks are meant for programmers
        self._model, self._http = connect(endpoint, self._key)
        self._portal = self._stack.enter_context(start_blocking_portal())
        self._quiet_until = 0.0
        self.has_answered = False

    def send(self, request: Request, reply_tokens: int) -> Response:
        return self._portal.call(self._send, request, reply_tokens)

    def close(self) -> None:
        """Abandons what is under way."""
        self._portal.call(self._http.aclose)
        self._portal.call(self._portal.stop, True)
        self._stack.close()

    async def _send(self, request: Request, reply_tokens: int) -> Response:
        for attempt in count():
            while (rest := self._quiet_until - monotonic()) > 0:
                await anyio.sleep(rest)
            try:
                with anyio.fail_after(self._settings.timeout):
                    return await self._attempt(request, reply_tokens)
            except Exception as error:  # the clients raise errors of any type on a reply that they do not expect
                pause = getattr(error, "retry_after", None) or _FIRST_PAUSE * 2**attempt
                if attempt >= self._retries(error) or pause > _LONGEST_PAUSE:
                    raise self._explain(error) from error
                # A server that is busy for one request is busy for all.
                self._quiet_until = max(self._quiet_until, monotonic() + pause)
        raise AssertionError

    async def _attempt(self, request: Request, reply_tokens: int) -> Response:
        settings = RequestSettings(max_tokens=reply_tokens, max_retries=0)
        if self._settings.temperature is not None:
            settings["temperature"] = self._settings.temperature
        message = ModelRequest([SystemPromptPart(request.instructions), UserPromptPart(request.material)])
        reply = await model_request(self._model, [message], model_settings=settings, instrument=False)
        self.has_answered = True
        text = reply.text or f"<think>{reply.thinking or ''}</think>"
        counts = max(0, reply.usage.input_tokens), max(0, reply.usage.output_tokens)
        return Response(text, *counts, cut_off=reply.finish_reason == "length")

    def _retries(self, error: Exception) -> int:
        status = _status(error)
        if isinstance(error, _STALLS):
            return min(self._settings.retries, self.has_answered)
        may_pass = status in (408, 409, 429) or status >= 500 if status else isinstance(error, errors.ModelAPIError)
        return self._settings.retries if may_pass and not isinstance(error, errors.ModelQuotaExceededError) else 0

    def _explain(self, error: Exception) -> Failure:
        endpoint, status = self._endpoint, _status(error)
        server, detail = f"the model's server ({endpoint.place})", self._detail(error)
        if status in (401, 403) or isinstance(error, errors.ModelAuthenticationError):
            fault = f"refused the key in {endpoint.key_variable}" if self._key else "wants a key"
            remedy = "" if self._key else f"; set {endpoint.key_variable}"
            return Failure(f"{server} {fault} (HTTP {status}){remedy}", final=True)
        if status == 404:
            return Failure(f"{server} knows no such model or address (HTTP 404: {detail})", final=True)
        if isinstance(error, errors.ModelContextWindowExceededError):
            return Failure(f"a request is too long for {endpoint.name}; lower B, as with --set b=2000")
        if status:
            is_about_request = status in (400, 413, 422)
            is_final = status == 429 or not (is_about_request or self.has_answered)
            return Failure(f"{server} answered HTTP {status}: {detail}", final=is_final)
        if isinstance(error, _STALLS) and getattr(error, "phase", None) != "connect":
            message = f"{server} timed out after {self._settings.timeout:g} s; --set llm.timeout=SECONDS waits longer"
            return Failure(message, final=not self.has_answered)
        if isinstance(error, errors.ModelConnectionError):
            return Failure(f"{server} cannot be reached: {detail}", final=True)
        return Failure(f"{server} sent a malformed reply, not in {endpoint.wire}'s format", final=not self.has_answered)

    def _detail(self, error: BaseException) -> str:
        """What the server said or, if it said nothing, the first cause."""
        said = getattr(error, "body", None)
        while isinstance(said, dict) and (inner := said.get("error") or said.get("message") or said.get("detail")):
            said = inner
        if not said and not _status(error):
            while cause := error.__cause__ or error.__context__:
                error = cause
            said = error
        text = " ".join(str(said or "").split()) or "no reason given"
        return (text.replace(self._key, "***") if self._key else text)[:_LONGEST_DETAIL]


def _status(error: BaseException) -> int | None:
    """The HTTP status, unless it is one of success. For a redirect, only the provider's own error has it."""
    status: int = getattr(error, "status_code", None) or getattr(error.__cause__, "status_code", None) or 0
    return status if status >= 300 else None
