"""The judge of pages: did the marker become markup or script, and did the finding's own line put it there?"""

from __future__ import annotations

import builtins
import html
import io
import os
import re
from collections.abc import Iterable
from html.parser import HTMLParser
from types import FrameType
from typing import Any

from .injections import texts_in
from .stand_ins import replace
from .watch import MARK, Judge, Reply, Watch

OPENING, CLOSING = "vxopening", "vxclosing"


class Markup(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.escape = self._inside = ""
        self.feed(page)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._inside:
            return
        self._inside = tag if tag in ("script", "textarea", "title") else ""
        if tag == MARK:
            self.escape = "the marker became an element"
        for name, value in attrs:
            if name == f"on{MARK}":
                self.escape = "the marker became an attribute"
            elif name in ("href", "src", "action") and (value or "").lower().startswith(f"javascript:{MARK}"):
                self.escape = "the marker became a script's address"
            elif name.startswith("on"):
                self._script(value or "")

    def handle_endtag(self, tag: str) -> None:
        self._inside = "" if tag == self._inside else self._inside

    def handle_data(self, data: str) -> None:
        if self._inside == "script":
            self._script(data)

    def _script(self, script: str) -> None:
        quoted = "|".join(rf"{quote}(?:\\.|[^{quote}\\])*{quote}?" for quote in "'\"`")
        if f"{MARK}(" in re.sub(rf"(?s){quoted}|//[^\n]*|/\*.*?\*/", "", script):
            self.escape = "the marker became script"


class PageJudge(Judge):
    calls: Iterable[str] = ("write", "finish", "mark_safe", "make_response", "__new__", "__init__")

    def __init__(self, watch: Watch) -> None:
        super().__init__(watch)
        self._written: list[str] = []
        """The texts that the finding's line handed on."""

    def called(self, frame: FrameType) -> None:
        if not self.watch.at_place(or_last=False):  # the framework is sending the whole page
            return
        given = frame.f_locals
        is_sink = frame.f_code.co_name in ("write", "mark_safe") or frame.f_globals.get("__name__") == "markupsafe"
        self._written += (text for text in texts_in(list(given.values())) if is_sink or MARK in text.lower())

    def returned(self, value: object) -> None:
        self._written += (text for text in texts_in(value) if MARK in text.lower())

    def answered(self, reply: Reply) -> None:
        written, self._written = self._written, []
        if self.watch.reached:
            # If this line left it out or escaped it, a marker that got out is another line's.
            marked = [text for text in written if MARK in text.lower()]
            is_held = written and all(re.search("&#?[a-z0-9]+;", text) and not Markup(text).escape for text in marked)
            self.judge(reply, html.escape("".join(written)) if is_held else reply.text)

    def judge(self, reply: Reply, page: str) -> None:
        kind = reply.header("content-type").lower()
        is_shown = (not kind or "html" in kind) and not reply.header("location")
        is_shown = is_shown and not reply.header("content-disposition").startswith("attachment")
        self.watch.saw(page, Markup(page).escape if is_shown and MARK in page.lower() else "")


class TemplatePageJudge(PageJudge):
    """As the template is read, the finding's output gets a word on each side. Markers elsewhere do not count."""

    calls = ()

    def __init__(self, watch: Watch) -> None:
        super().__init__(watch)
        place, real_open = watch.place, open
        template = os.path.join(watch.root, place.path)

        def bracketed(number: int, line: bytes) -> bytes:
            if place.holds(place.path, number):
                return re.sub(rb"\{\{.*?\}\}|\{% *raw +[^%]+%\}|\$\{.*?\}", f"{OPENING}\\g<0>{CLOSING}".encode(), line)
            return line

        with open(template, "rb") as source:
            marked = b"".join(bracketed(*each) for each in enumerate(source.read().splitlines(True), 1))

        def open_marked(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
            if not isinstance(file, (str, os.PathLike)) or os.path.abspath(file) != template:
                return real_open(file, mode, *more, **options)
            return io.BytesIO(marked) if "b" in mode else io.StringIO(marked.decode(errors="replace"))

        replace(builtins, open=open_marked)

    def answered(self, reply: Reply) -> None:
        parts = re.split(f"(?is){OPENING}(.*?){CLOSING}", reply.text)
        if parts[1:]:
            parts[::2] = [re.sub("(?i)vx(mark|plain)", "...", part) for part in parts[::2]]
            self.judge(reply, "".join(parts))
