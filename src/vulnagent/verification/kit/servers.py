"""A client for the frameworks that have no test client to speak of: it speaks HTTP to them."""

from __future__ import annotations

import asyncio
import http.client
import inspect
import socket
import threading
from typing import Any

from .clients import Client
from .frameworks import is_a, library
from .loading import application_in
from .watch import Reply, Watch


class ServerClient(Client):
    """aiohttp, Tornado and `http.server`. Each request has a pair of connected sockets, and no port is opened."""

    def __init__(self, watch: Watch, path: str, name: str) -> None:
        super().__init__(watch)
        self.app = application_in(path, name)
        self._loop = asyncio.new_event_loop()
        watch.start()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        asyncio.run_coroutine_threadsafe(self._set_up(), self._loop).result(10)

    async def _set_up(self) -> None:
        self.app = await self.app if inspect.iscoroutine(self.app) else self.app
        self._server: Any = self.app
        if is_a(self.app, "aiohttp.Application"):
            await (runner := library("aiohttp.web").AppRunner(self.app)).setup()
            self._server = runner.server
        elif is_a(self.app, "tornado.Application"):
            self._server = library("tornado.httpserver").HTTPServer(self.app)

    async def _serve(self, connection: socket.socket) -> None:
        if is_a(self.app, "aiohttp.Application"):
            await self._loop.connect_accepted_socket(self._server, connection)
        elif is_a(self.app, "tornado.Application"):
            self._server.handle_stream(library("tornado.iostream").IOStream(connection), ("127.0.0.1", 1))
        else:
            with connection:
                self.app.finish_request(connection, ("127.0.0.1", 1))

    def exchange(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Reply:
        connection = http.client.HTTPConnection("localhost")
        connection.sock, theirs = socket.socketpair()
        asyncio.run_coroutine_threadsafe(self._serve(theirs), self._loop)
        try:
            connection.request(method, url, body, {**headers, "Connection": "close"})
            response = connection.getresponse()
            return Reply(response.status, response.getheaders(), response.read().decode(errors="replace"))
        finally:
            connection.close()
