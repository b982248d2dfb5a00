"""Imports the project's modules, and starts them as far as a test needs."""

from __future__ import annotations

import ast
import importlib
import os
import socketserver
import sys
from contextlib import suppress
from types import ModuleType
from typing import Any

from .stand_ins import after_import, replace

SERVED: list[Any] = []
"""The applications that the project tried to serve."""


class Serving(BaseException):
    """The project is about to wait for requests."""


def no_servers(_: object) -> None:
    def serve(application: Any = None, *_: Any, **__: Any) -> None:
        SERVED.append(application)

    def stop(application: Any, *_: Any, **__: Any) -> None:
        serve(application)
        if sys._getframe(1).f_code.co_name != "<module>":  # an import must finish, and a coroutine would wait for ever
            raise Serving

    def refuse(event: str, arguments: Any) -> None:
        if event == "socket.bind" and isinstance(arguments[1], tuple) and arguments[1][1]:
            raise Serving

    after_import("flask", lambda flask: replace(flask.Flask, run=serve))
    after_import("aiohttp.web", lambda web: replace(web, run_app=serve))
    for name, function in (("uvicorn", "run"), ("waitress", "serve")):
        after_import(name, lambda module, function=function: replace(module, **{function: serve}))  # type: ignore[misc]
    replace(socketserver.TCPServer, server_bind=serve, server_activate=lambda _: None, serve_forever=serve)
    after_import("tornado.web", lambda web: replace(web.Application, listen=stop))
    after_import("tornado.platform.asyncio", lambda loops: replace(loops.BaseAsyncIOLoop, start=lambda _: None))
    sys.addaudithook(refuse)


def module_name(path: str) -> str:
    """Also puts on the search path the folders from which the module and its neighbours are imported."""
    parts = os.path.splitext(os.path.abspath(path))[0].split(os.sep)
    top = len(parts) - 1
    with open(path, "rb") as file:
        is_relative = b"\nfrom ." in b"\n" + file.read()
    while os.path.isfile(os.sep.join([*parts[:top], "__init__.py"])) or (is_relative and top == len(parts) - 1):
        top -= 1
    outer = [os.sep.join(parts[:end]) for end in range(top, min(top, os.getcwd().count(os.sep) + 1) - 1, -1)]
    sys.path[:0] = [folder for folder in outer if folder not in sys.path]
    sys.path += [
        folder for folder in (os.getcwd(), os.path.abspath("src"), os.sep.join(parts[:-1])) if folder not in sys.path
    ]
    return ".".join(parts[top : -1 if parts[-1] == "__init__" else None])


def load(path: str) -> ModuleType:
    name = module_name(path)
    if not os.path.abspath(getattr(sys.modules.get(name), "__file__", None) or "").startswith(os.getcwd()):
        sys.modules.pop(name, None)  # a library of the same name
    return importlib.import_module(name)


def start(path: str) -> ModuleType:
    """Also runs what stands under `if __name__ == "__main__"`, which often makes the tables."""
    module = load(path)
    if not vars(module).get("__started__"):
        vars(module)["__started__"] = True
        with open(path, "rb") as file:
            body = ast.parse(file.read()).body
        for statement in body:
            if isinstance(statement, ast.If) and "'__main__'" in ast.dump(statement.test):
                with suppress(Exception, SystemExit, Serving):
                    exec(compile(ast.Module(statement.body, []), os.path.abspath(path), "exec"), vars(module))
    return module


def application_in(path: str, name: str) -> Any:
    """`name` is a variable, `factory()`, or empty for what the module serves when it is run."""
    module = start(path)
    if not name:
        return SERVED[-1]
    return getattr(module, name[:-2])() if name.endswith("()") else getattr(module, name)
