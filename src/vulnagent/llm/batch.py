"""A folder of requests and replies in OpenAI's batch format."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from vulnagent.core.settings import Settings
from vulnagent.llm.endpoint import Endpoint
from vulnagent.llm.exchange import Failure, Request, Response
from vulnagent.workspace.atomic import replace_file
from vulnagent.workspace.files import Unreadable, decode

REQUESTS = "requests.jsonl"
_TAKEN = "taken.jsonl"
"""Every reply so far, so that the next round's file may replace the last one's."""


class Batch:
    def __init__(self, folder: Path, endpoint: Endpoint, settings: Settings) -> None:
        self._folder, self._endpoint, self._settings = folder, endpoint, settings
        self._replies: dict[str, dict[str, Any]] = {}
        self._pending: dict[str, str] = {}
        self._unclaimed: set[str] = set()
        """The replies that are new in the folder, until a request meets them."""
        self._has_strange_requests = False
        self.warnings: list[str] = []
        for file in sorted(folder.glob("*.[jJ][sS][oO][nN][lL]"), key=lambda file: (file.name != _TAKEN, file.name)):
            known = set(self._replies)
            self._take(file)
            if file.name != _TAKEN:
                self._unclaimed |= self._replies.keys() - known

    def reply(self, key: str) -> Response | None:
        self._unclaimed.discard(key)
        return _response(self._replies[key]) if key in self._replies else None

    def holds(self, key: str) -> bool:
        return key in self._pending

    def add(self, key: str, request: Request, reply_tokens: int) -> None:
        body: dict[str, Any] = {"model": self._endpoint.name} if self._endpoint.name else {}
        body["messages"] = [
            {"role": "system", "content": request.instructions},
            {"role": "user", "content": request.material},
        ]
        body["max_completion_tokens"] = reply_tokens
        if self._settings.llm.temperature is not None:
            body["temperature"] = self._settings.llm.temperature
        line = {"custom_id": key, "method": "POST", "url": "/v1/chat/completions", "body": body}
        self._pending[key] = json.dumps(line) + "\n"

    def save(self, *, append: bool) -> None:
        """The file of requests holds only what is still unanswered, and is gone when nothing is."""
        file = self._folder / REQUESTS
        if self._unclaimed and self._pending:
            cause = "the code, --model or a setting has changed since they were asked for"
            self.warnings.append(f"{self._folder}: {len(self._unclaimed):,} of the replies fit no request: {cause}")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._has_strange_requests:  # someone has saved other things under that name
                file.replace(file.with_suffix(".bak"))
            if self._replies:
                replace_file(self._folder / _TAKEN, "".join(json.dumps(r) + "\n" for r in self._replies.values()))
            if text := (file.read_text(encoding="utf-8") if append else "") + "".join(self._pending.values()):
                replace_file(file, text)
            else:
                file.unlink(missing_ok=True)
        except OSError as error:
            raise Failure(f"{file} cannot be written: {error.strerror}", final=True) from error

    def _take(self, file: Path) -> None:
        try:
            lines = decode(file.read_bytes()).split("\n")
        except (OSError, Unreadable) as error:
            self.warnings.append(f"{file}: {getattr(error, 'strerror', error)}")
            return
        faults = [f"{file}:{n}: {fault}" for n, line in enumerate(lines, 1) if (fault := self._take_line(line))]
        if faults:
            self._has_strange_requests |= file.name == REQUESTS
            self.warnings.append(faults[0] + (f"; {len(faults) - 1} more lines are unusable" if faults[1:] else ""))

    def _take_line(self, line: str) -> str | None:
        """Returns what is wrong with it."""
        try:
            record = json.loads(line) if line.strip() else None
        except (ValueError, RecursionError):
            return "not valid JSON; each reply takes one line"
        if record is None or (isinstance(record, dict) and "body" in record and "response" not in record):
            return None
        if not isinstance(record, dict) or not isinstance(record.get("custom_id"), str):
            return "no custom_id"
        if _response(record) is None:
            return "an error, or no text at response.body.choices[0].message.content"
        self._replies[record["custom_id"].strip()] = record
        return None


def _response(record: dict[str, Any]) -> Response | None:
    try:
        body = record["response"]["body"]
        choice, usage = body["choices"][0], body.get("usage") or {}
        content = choice["message"]["content"] or ""
        counts = (max(0, int(usage.get(name) or 0)) for name in ("prompt_tokens", "completion_tokens"))
        text = content if isinstance(content, str) else json.dumps(content)
        return Response(text, next(counts), next(counts), choice.get("finish_reason") == "length")
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        return None
