"""Keeps each usable reply in the user's cache, so that no question is paid for twice."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from hashlib import sha256

from vulnagent.core.folders import cache_folder
from vulnagent.core.settings import Settings
from vulnagent.llm.endpoint import Endpoint
from vulnagent.llm.exchange import Request
from vulnagent.workspace.atomic import replace_file

_VERSION = 1


def key_of(request: Request, endpoint: Endpoint, settings: Settings) -> str:
    address = endpoint.url or os.environ.get(f"{endpoint.provider.upper()}_BASE_URL")
    model = [endpoint.provider, endpoint.name, None if settings.batch else address]
    sampling = [settings.llm.temperature, settings.llm.reply_tokens]
    return sha256(json.dumps([model, sampling, request.instructions, request.material]).encode()).hexdigest()[:32]


class ReplyCache:
    """A cache that cannot be read or written only costs tokens, so it never fails a scan."""

    def __init__(self) -> None:
        self._folder = cache_folder() / f"replies-v{_VERSION}"

    def get(self, key: str) -> str | None:
        with suppress(OSError, UnicodeError):
            return (self._folder / key).read_text(encoding="utf-8")
        return None

    def put(self, key: str, text: str) -> None:
        with suppress(OSError, UnicodeError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # replies quote the user's code
            replace_file(self._folder / key, text)
