"""Stand-ins for commands, the network and the marker's files, so that a test is harmless and needs no machine."""

from __future__ import annotations

import builtins
import importlib.machinery
import importlib.util
import io
import os
import pathlib
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from .watch import MARK, PLAIN, Watch


def no_commands(watch: Watch) -> None:
    """Each command is shown to the judge, and `true` is run in its place."""
    start, true = subprocess.Popen.__init__, shutil.which("true") or "true"

    def popen(self: Any, args: Any, *more: Any, **options: Any) -> None:
        parts = [args] if isinstance(args, (str, bytes, os.PathLike)) else args
        words = [os.fsdecode(part) for part in parts]
        watch.notice("command", ["sh", "-c", *words] if options.get("shell") else words)
        options.update(shell=False, executable=None, cwd=None)
        start(self, [true], *more, **options)

    def system(command: Any) -> int:
        watch.notice("command", ["sh", "-c", os.fsdecode(command)])
        return 0

    def execute(program: Any, words: Any, *_: Any) -> None:
        watch.notice("command", [*map(os.fsdecode, [program, *words[1:]])])
        raise SystemExit

    replace(subprocess.Popen, __init__=popen)
    replace(os, system=system, execv=execute, execve=execute)


def no_network(watch: Watch) -> None:
    """Each host is shown to the judge. Requests and HTTPX get an empty answer, and others find no host."""

    def refuse(event: str, arguments: Any) -> None:
        is_lookup = event in ("socket.getaddrinfo", "socket.gethostbyname")
        address = arguments if is_lookup else arguments[1] if event == "socket.connect" else None
        if isinstance(address, tuple) and address[0] not in (None, "", "0.0.0.0", "localhost", "127.0.0.1"):
            watch.notice("host", [os.fsdecode(address[0])])
            raise socket.gaierror(socket.EAI_NONAME, "the test reaches no host")
        if event == "socket.connect" and watch.is_on:
            raise ConnectionRefusedError("the test reaches no server")

    def empty(url: object) -> bytes:
        watch.notice("host", [host := urlsplit(str(url)).hostname or ""])
        if host in ("localhost", "127.0.0.1", "::1"):
            raise ConnectionRefusedError("the test reaches no server")
        return b"{}"

    def in_requests(library: Any) -> None:
        def send(_: Any, request: Any, **__: Any) -> Any:
            response = library.Response()
            replace(response, status_code=200, url=request.url, request=request, raw=io.BytesIO(empty(request.url)))
            return response

        replace(library.adapters.HTTPAdapter, send=send)

    def in_httpx(library: Any) -> None:
        async def answer(_: Any, request: Any) -> Any:
            return library.Response(200, content=empty(request.url))

        replace(library.HTTPTransport, handle_request=lambda _, sent: library.Response(200, content=empty(sent.url)))
        replace(library.AsyncHTTPTransport, handle_async_request=answer)

    # No certificate is needed, and to load them all for each request would take most of a search's time.
    after_import("ssl", lambda ssl: replace(ssl.SSLContext, load_verify_locations=lambda *_, **__: None))
    after_import("requests", in_requests)
    after_import("httpx", in_httpx)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        del os.environ[name]
    sys.addaudithook(refuse)


def marker_files(watch: Watch) -> None:
    """A path that the test's input is part of is shown to the judge, and then leads to a scratch file."""
    assert pathlib  # before Python 3.11 it binds the functions of `os` as it is imported, and needs the real ones
    scratch, real_open = tempfile.mkdtemp(dir="."), open
    folder, file = os.path.abspath(scratch), os.path.abspath(os.path.join(scratch, "file"))

    def is_homeless(names: list[str], mode: str = "r", **_: Any) -> bool:
        """It is written in a folder that only a deployed machine has, as a log is."""
        return bool(names and set(mode) & set("wax")) and not os.path.isdir(os.path.dirname(names[0]) or ".")

    def redirected(function: Callable[..., Any], to: str | None) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            paths = arguments[: 2 if function.__name__ in ("rename", "replace") else 1]
            names = [os.fsdecode(path) for path in paths if isinstance(path, (str, bytes, os.PathLike))]
            is_ours = any(MARK in name.lower() or PLAIN in name.lower() for name in names)
            if not is_ours and not (function is real_open and is_homeless(names, *arguments[1:2], **options)):
                return function(*arguments, **options)
            watch.used.add("marker_files")
            watch.notice("probe" if function.__name__ in ("stat", "lstat", "access") else "path", names)
            real_open(file, "a").close()
            return to and function(to, *arguments[1:], **options)

        return call

    for module, names, to in (
        (builtins, "open", file),
        (io, "open", file),
        (os, "open stat lstat access", file),
        (os, "listdir scandir", folder),
        (os, "remove unlink rename replace mkdir makedirs rmdir chmod", None),
        (shutil, "rmtree", None),
    ):
        replace(module, **{name: redirected(getattr(module, name), to) for name in names.split()})


def made_up_settings(watch: Watch) -> None:
    """A variable of the environment that the project cannot start without gets a value."""
    look_up = type(os.environ).__getitem__

    def look_up_or_invent(environment: Any, name: str) -> Any:
        try:
            return look_up(environment, name)
        except KeyError:
            if watch.is_on or not watch.path_of(sys._getframe(1)):
                raise
            watch.used.add("made_up_settings")
            return "sqlite:///scratch.db" if re.search(r"(DATABASE|DB).*UR[LI]", name) else "1"

    replace(type(os.environ), __getitem__=look_up_or_invent)


def replace(owner: object, **members: object) -> None:
    for name, member in members.items():
        setattr(owner, name, member)


def after_import(name: str, change: Callable[[Any], object]) -> None:
    """Changes a library if and when the project imports it."""

    class Finder:
        def find_spec(self, wanted: str, path: Any = None, target: Any = None) -> Any:
            if wanted != name:
                return None
            sys.meta_path.remove(self)
            spec: Any = importlib.util.find_spec(name)
            if spec and isinstance(spec.loader, importlib.machinery.SourceFileLoader):
                run = spec.loader.exec_module
                replace(spec.loader, exec_module=lambda module: (run(module), change(module)))
            return spec

    if name in sys.modules:
        change(sys.modules[name])
    else:
        sys.meta_path.insert(0, Finder())
