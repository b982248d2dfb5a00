"""Sends a request into an application through its framework's test client. No port is opened."""

from __future__ import annotations

import json as json_module
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode

from .watch import Reply, Watch

TOKEN = "<token>"
"""In a header, it stands for the last token that the application gave out."""


class Client:
    def __init__(self, watch: Watch) -> None:
        self.watch = watch
        self.cookies: dict[str, str] = {}
        self.token = ""

    def exchange(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Reply:
        raise NotImplementedError

    def sign_in(self, session: Mapping[str, object]) -> None:
        """Gives the client the session of a user who has signed in."""
        raise NotImplementedError

    def send(
        self,
        method: str,
        path: str,
        query: Mapping[str, object] | None = None,
        form: Mapping[str, object] | None = None,
        json: object = None,
        files: Mapping[str, Sequence[str]] | None = None,
        body: str = "",
        headers: Mapping[str, str] | None = None,
        cookies: Mapping[str, str] | None = None,
    ) -> Reply:
        """`files` holds each upload's name and content."""
        sent = {name: str(value).replace(TOKEN, self.token) for name, value in (headers or {}).items()}
        jar = {name: SimpleCookie().value_encode(value)[1] for name, value in (cookies or {}).items()}
        if jar or self.cookies:
            sent["Cookie"] = "; ".join(f"{name}={value}" for name, value in {**jar, **self.cookies}.items())
        kind = "text/plain"
        if files:
            kind, body = "multipart/form-data; boundary=vxboundary", multipart(form or {}, files)
        elif form:
            kind, body = "application/x-www-form-urlencoded", urlencode(form, doseq=True)
        elif json is not None:
            kind, body = "application/json", json_module.dumps(json)
        if body:
            sent.setdefault("Content-Type", kind)
        self.watch.start()
        url = f"{path}?{urlencode(query, doseq=True)}" if query else path
        try:
            reply = self.exchange(method, url, sent, body.encode())
        except (Exception, SystemExit) as error:  # to fail is one way to refuse the marker
            reply = Reply(500, [("Content-Type", "text/plain")], repr(error))
        self.watch.judge.answered(reply)
        self._remember(reply)
        return reply

    def _remember(self, reply: Reply) -> None:
        for name, value in reply.headers:
            if name.lower() == "set-cookie":
                key, _, content = value.partition(";")[0].partition("=")
                self.cookies[key.strip()] = content
        if token := re.search(r'(?i)"(?!refresh|csrf)(?:\w*token|jwt|access)": ?"([^"]+)"', reply.text[:10000]):
            self.token = token[1]
        with suppress(IndexError):
            self.token = reply.header("authorization").split()[-1]


def multipart(form: Mapping[str, object], files: Mapping[str, Sequence[str]]) -> str:
    parts = [(f'name="{name}"', value) for name, value in form.items()]
    for name, (file, content) in files.items():
        quoted = file.replace("\\", "\\\\").replace('"', '\\"')
        parts.append((f'name="{name}"; filename="{quoted}"\r\nContent-Type: text/plain', content))
    body = "".join(f"--vxboundary\r\nContent-Disposition: form-data; {head}\r\n\r\n{text}\r\n" for head, text in parts)
    return f"{body}--vxboundary--\r\n"


def cgi_headers(headers: Mapping[str, str]) -> dict[str, Any]:
    names = {name: name.upper().replace("-", "_") for name in headers}
    return {key if key == "CONTENT_TYPE" else f"HTTP_{key}": headers[name] for name, key in names.items()}
