"""Judges of input that says where to go: a file, a host, another page."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import Any

from .watch import MARK, PLAIN, Judge, Reply

ELSEWHERE = f"{MARK}.invalid"
"""No name under `.invalid` is ever found."""


class PathJudge(Judge):
    """The marker climbs to the top of the file system, or steps into a folder beside its own."""

    events: Sequence[str] = ("path", "open", "os.listdir", "os.remove")

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.folder = ""
        """Where ordinary input last led."""

    def happened(self, event: str, arguments: Sequence[Any]) -> None:
        for path in arguments if event in ("path", "probe") else arguments[:1]:
            if isinstance(path, (str, os.PathLike)):
                whole = os.path.abspath(path).lower()
                is_beside = self.folder and whole.startswith(f"{self.folder}-{MARK}/")
                has_left = is_beside or whole.lstrip("/").startswith(MARK)
                self.watch.saw(str(path), "the marker left its folder" if has_left else "")
                if PLAIN in os.path.basename(whole) and MARK not in whole:
                    self.folder = os.path.dirname(whole)


class ProbeJudge(PathJudge):
    """For a line that only asks whether a file exists."""

    events = (*PathJudge.events, "probe")


class HostJudge(Judge):
    events = ("host",)

    def happened(self, event: str, arguments: Sequence[Any]) -> None:
        host = arguments[0]
        self.watch.saw(host, "the request went to the marker's host" if host.lower().endswith(ELSEWHERE) else "")


class RedirectJudge(Judge):
    def answered(self, reply: Reply) -> None:
        if self.watch.reached and 300 <= reply.status < 400:
            target = reply.header("location")
            # As a browser reads it.
            address = re.match(r"(?i)(?:https?:|/[/\\])[/\\]*(?:[^/\\?#]*@)?([^/\\?#:]*)", target.strip())
            has_left = address and address[1].lower().endswith(ELSEWHERE)
            self.watch.saw(target, "the redirect leads to the marker's host" if has_left else "")
