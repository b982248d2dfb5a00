"""The observer: it follows the project's code, and shows a judge what happens at the finding's own lines."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .place import Place

MARK = "vxmark"
"""The word that a test tries to get out of its place. It names no program, table, host or function."""
PLAIN = "vxplain"
"""An ordinary value."""


class Reply(NamedTuple):
    status: int
    headers: Sequence[tuple[str, str]]
    text: str

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key.lower() == name), "")


class Judge:
    """Knows one kind of sink. It calls `watch.saw` with each value that arrives there."""

    calls: Iterable[str] = ()
    """The names of the libraries' functions that it wants to see."""
    events: Iterable[str] = ()
    """Audit events, and the kinds of notice that the stand-ins give."""

    def __init__(self, watch: Watch) -> None:
        self.watch = watch

    def called(self, frame: FrameType) -> None: ...

    def returned(self, value: object) -> None: ...

    def happened(self, event: str, arguments: Sequence[Any]) -> None: ...

    def answered(self, reply: Reply) -> None: ...


class Watch:
    def __init__(self, place: Place, judge: Callable[[Watch], Judge], stand_ins: Sequence[Callable[..., None]]) -> None:
        self.place, self.root = place, os.getcwd()
        place.root = self.root
        self.is_on = False
        self.plain = PLAIN
        self.used: set[str] = set()
        """The stand-ins that had something to do."""
        self.scopes: dict[CodeType, dict[str, Any]] = {}
        self._paths: dict[str, str] = {}
        self.forget()
        self.judge = judge(self)
        for stand_in in stand_ins:
            stand_in(self)
        sys.addaudithook(self.notice)

    def forget(self) -> None:
        self.lines: set[tuple[str, int]] = set()
        self.ran: set[CodeType] = set()
        self.reached = self.fired = self.arrived = self.marked = self._was_at_place = False
        self.error = ""
        """The last exception that the project's code met."""
        self.escape = ""
        """What the marker did, if it changed the structure at the sink."""

    def start(self) -> None:
        self.is_on = True
        threading.settrace(self._on_call)
        sys.settrace(self._on_call)

    def saw(self, value: str, escape: str = "") -> None:
        self.reached = self.fired = True
        self.marked = self.marked or MARK in value.lower()
        self.arrived = self.arrived or self.plain in value.lower()
        if escape and not self.escape:
            at = max(value.lower().find(MARK), 0)
            start, end = max(at - 60, 0), at + 30
            excerpt = ("..." if start else "") + " ".join(value[start:end].split()) + ("..." if value[end:] else "")
            self.escape = f"{escape}: {excerpt}"

    def notice(self, event: str, arguments: Sequence[Any]) -> None:
        if self.is_on and event in self.judge.events and self.at_place():
            self.judge.happened(event, arguments)

    def at_place(self, or_last: bool = True) -> bool:
        """Whether the project's nearest frame is at the finding. A worker thread has none, so the last line counts."""
        frame: FrameType | None = sys._getframe(1)
        while frame:
            if path := self.path_of(frame):
                return self.place.holds(path, frame.f_lineno)
            frame = frame.f_back
        return or_last and self._was_at_place

    def path_of(self, frame: FrameType) -> str:
        """Within the project; empty for other code. Each look at `f_code` calls every audit hook, so it comes last."""
        path = self._path(frame.f_globals.get("__file__") or "")
        return path and self._path(frame.f_code.co_filename)

    def _path(self, name: str) -> str:
        if name not in self._paths:
            path = os.path.relpath(name, self.root) if name.endswith((".py", ".pyw")) else ".."
            is_ours = (
                not path.startswith("..") and "site-packages" not in path and name != __file__ and os.path.isfile(name)
            )
            self._paths[name] = path if is_ours else ""
        return self._paths[name]

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if self.path_of(frame):
            self.scopes[frame.f_code] = frame.f_globals
            self.ran.add(frame.f_code)
            return self._on_line
        if self.reached and self.judge.calls and frame.f_code.co_name in self.judge.calls and self.at_place():
            self.judge.called(frame)
        return None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "exception" and not issubclass(argument[0], (StopIteration, GeneratorExit)):
            self.error = f"{argument[0].__name__} at {self.path_of(frame)}:{frame.f_lineno}"
        elif event in ("line", "return") and frame.f_lineno:
            path = self.path_of(frame)
            self.lines.add((path, frame.f_lineno))
            self._was_at_place = self.place.holds(path, frame.f_lineno)
            self.reached = self.reached or self._was_at_place
            if event == "return" and self._was_at_place:
                self.judge.returned(argument)
        return self._on_line
