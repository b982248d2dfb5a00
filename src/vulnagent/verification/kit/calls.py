"""Enters code that no route leads to: a function is called, or a script is run."""

from __future__ import annotations

import asyncio
import inspect
import io
import os
import runpy
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from .loading import Serving, load, module_name
from .watch import Watch


class Caller:
    def __init__(self, watch: Watch, path: str, name: str) -> None:
        """`name` is a function, `Class.method`, or empty for the script itself."""
        self.watch, self._path, self._name = watch, path, name
        self.owner: Any = load(path) if name else None
        for part in name.split(".")[:-1]:
            self.owner = getattr(self.owner, part)
        self.function = getattr(self.owner, name.rpartition(".")[2]) if name else None
        self.needs_instance = inspect.isclass(self.owner) and inspect.isfunction(
            inspect.getattr_static(self.owner, name.rpartition(".")[2])
        )

    def call(
        self,
        arguments: Mapping[str, object] | None = None,
        instance: Mapping[str, object] | None = None,
        argv: Sequence[str] = (),
        stdin: str = "",
        environment: Mapping[str, str] | None = None,
    ) -> None:
        """`instance` holds the constructor's arguments."""
        before = dict(os.environ)
        os.environ.update(environment or {})
        sys.argv, sys.stdin = [self._path, *argv], io.TextIOWrapper(io.BytesIO(f"{stdin}\n".encode() * 8))
        self.watch.start()
        try:
            with suppress(Exception, SystemExit, Serving):  # to fail is one way to refuse the marker
                self._enter(arguments or {}, instance or {})
        finally:
            os.environ.clear()
            os.environ.update(before)

    def _enter(self, arguments: Mapping[str, object], instance: Mapping[str, object]) -> None:
        if self.function is None:
            runpy.run_module(module_name(self._path), run_name="__main__")
            return
        function = self.function
        if self.needs_instance and function.__name__ == "__init__":
            function = self.owner
        elif self.needs_instance:
            function = function.__get__(self.owner(**instance))
        result = function(**arguments)
        if inspect.iscoroutine(result):
            asyncio.run(result)
        elif inspect.isgenerator(result):
            next(result, None)
