"""The way in through an application's routes."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from .clients import TOKEN, Client
from .clues import Clues
from .doors import Door
from .inputs import ABSENT, Attempt, Step, present
from .routes import Route
from .watch import PLAIN

_NOT_FOR_MARKERS = re.compile(r"(?i)content-(type|length)|host|cookie|transfer-encoding")
_READS_BODY = {"data", "body", "stream", "get_data", "rfile", "read"}
_READS_JSON = {"json", "get_json", "loads", "load", "data", "body", "media", "json_body", "parse_args", "payload"}
_MOST_ROUTES = 40
_MOST_WRITERS = 10
_ACCOUNT = {"fields": {"username": "tester", "email": "tester@example.com", "password": "Ordinary-pass1!"}}


class RouteDoor(Door):
    def __init__(self, client: Client, clues: Clues, routes: list[Route], plan: dict[str, Any]) -> None:
        super().__init__(client, clues)
        self.routes, self._plan = routes, plan
        self._cookies: dict[str, str] = {}

    def leading_to(self, entries: list[dict[str, Any]]) -> list[Route]:
        found = []
        for entry in entries:
            named = [route for route in self.routes if set(entry["names"]) & set(re.findall(r"\w+", route.handler))]
            fixed = re.sub(r"<[^>]*>|\{[^}]*\}", "", entry["path"]).strip("/")
            placed = [r for r in self.routes if fixed and re.sub(r"\{\w*\}", "", r.path).strip("/").endswith(fixed)]
            routes = [route for route in named if route in placed] or named or placed
            found += [route for route in routes if route.method in entry["methods"]] or routes
        return [route for index, route in enumerate(found) if route not in found[:index]]

    def seeds(self) -> Iterator[Attempt]:
        last = self.leading_to(self._plan["entries"]) or self.routes[:_MOST_ROUTES]
        first = self.leading_to(self._plan["sources"])
        if self._plan["stored"]:  # analysis does not see every write, as through a form's `save`
            posts = [route for route in self.routes if route.method == "POST" and route not in first][:_MOST_WRITERS]
            first = [route for route in first if route.method in ("POST", "PUT")] or first
            first += [route for route in posts if not re.search(r"(log|sign)[_-]?(in|out)|delete|reset", route.path)]
        ways = [(route,) for route in last] + [(one, other) for one in first for other in last[:2]]
        ways = ways if self._plan["stored"] else [way for way in ways if len(way) == 1 or way[0] not in last]
        yield from (Attempt(way, "form", filler, {}) for filler in (PLAIN, "1") for way in ways)
        yield from (Attempt((route,), "form", "tester", _ACCOUNT) for route in last if self.prelude)

    def others(self, attempt: Attempt) -> Iterator[Attempt]:
        signs = {"json": _READS_JSON, "body": _READS_BODY}
        is_described = any("fields" in route.inputs for route in attempt.way)
        for style in ("form", "json", "body"):
            is_read = style == "form" or signs[style] & self.clues.names or (style == "json" and is_described)
            # A framework may refuse a body before any of the project's code has run.
            if style != attempt.style and (is_read or not self.client.watch.lines):
                yield attempt._replace(style=style)
        yield attempt._replace(style="query")
        if "session" not in attempt.inputs and type(self.client).sign_in is not Client.sign_in:
            yield attempt._replace(inputs={**attempt.inputs, "session": {}})

    def completed(self, attempt: Attempt) -> Attempt:
        inputs, keys = copy.deepcopy(attempt.inputs), self.clues.keys
        for route in attempt.way:
            for channel, known in copy.deepcopy(route.inputs).items():
                inputs[channel] = (
                    {**known, **inputs.get(channel, {})} if channel != "json" else inputs.get(channel, known)
                )
        for channel in ("fields", "headers", "cookies"):
            for name in (*keys[channel], *(self._plan["keys"] if channel == "fields" else ())):
                if channel != "headers" or not _NOT_FOR_MARKERS.fullmatch(name):
                    inputs.setdefault(channel, {}).setdefault(name, self.clues.ordinary(name, attempt.filler))
        for name in keys["files"]:
            inputs.setdefault("files", {}).setdefault(name, [f"{PLAIN}.txt", PLAIN])
        for name in keys["session"] if "session" in inputs else ():
            inputs["session"].setdefault(name, 1)
        if self.client.token and not attempt.inputs.get("headers", {}).get("Authorization", "").endswith(TOKEN):
            inputs.setdefault("headers", {})["Authorization"] = f"Bearer {TOKEN}"
        if attempt.style == "body":
            inputs.setdefault("body", attempt.filler)
        inputs.setdefault("key", ABSENT)  # for code that reads the names of the inputs, or all of them
        inputs.setdefault("any", ABSENT)
        return attempt._replace(inputs=inputs)

    def steps(self, attempt: Attempt) -> list[Step]:
        inputs = attempt.inputs
        fields = present({**inputs.get("fields", {}), "q": inputs.get("any") or inputs.get("fields", {}).get("q")})
        if inputs.get("key"):
            fields = {str(inputs["key"]): next(iter(self.clues.values), attempt.filler), **fields}
        flat = {name: value for name, value in fields.items() if "{'" not in repr(value)[:2]}
        parts: dict[str, Any] = {
            "query": flat,
            **{
                channel: {k: str(v) for k, v in present(inputs.get(channel, {})).items() if _fits(channel, v)}
                for channel in ("headers", "cookies")
            },
        }
        if attempt.style == "form":
            parts.update(form=flat, files=present(inputs.get("files", {})))
        elif attempt.style != "query":
            parts[attempt.style] = inputs.get("json", fields) if attempt.style == "json" else str(inputs["body"])
        sent = {**present(parts), **({"json": parts["json"]} if "json" in parts else {})}
        steps = [Step("sign_in", {"session": present(inputs["session"])})] if "session" in inputs else []
        for route in attempt.way:
            path = re.sub(r"\{(\w+)\}", lambda name: quote(str(inputs["path"].get(name[1])), safe=""), route.path)
            steps.append(Step("send", {"method": route.method, "path": path, **sent}))
        return steps

    def title(self, attempt: Attempt) -> str:
        user = " as a new user" if self._cookies or self.client.token else ""
        user = " with a session made for the test" if "session" in attempt.inputs else user
        return ", then ".join(f"`{route}`" for route in attempt.way) + user

    def take(self, steps: list[Step]) -> Any:
        self.client.cookies, token = dict(self._cookies), self.client.token
        try:
            return super().take(steps)
        finally:
            self.client.token = token

    def prepare(self) -> bool:
        """Sets up, registers and signs in through the application's own routes. Says whether it has any."""
        purposes = (
            (r"(init|setup|seed|(create|init)[_-]?db)/?$", ("GET", "POST")),
            (r"regist|sign[_-]?up", ("POST",)),
            (r"log[_-]?in|sign[_-]?in|token/?$|auth/?$", ("POST",)),
        )
        self.client.cookies = {}
        for pattern, methods in purposes:
            for route in [r for r in self.routes if r.method in methods and re.search(pattern, r.path)][:1]:
                self._succeed(route)
        return bool(self.prelude)

    def _succeed(self, route: Route) -> None:
        for style in ("form", "json") * 2:  # the first round shows which fields it reads
            steps = self.steps(self.completed(Attempt((route,), style, "tester", _ACCOUNT)))
            steps = [
                Step(
                    s.method,
                    {k: v for k, v in s.arguments.items() if k not in ("query", "headers", "cookies", "files")},
                )
                for s in steps
            ]
            reply = Door.take(self, steps)
            self.clues.learn()
            if reply.status < 400 and steps[0] not in self.prelude:
                self.prelude += steps
            if reply.status < 400 and (self.client.token or reply.status >= 300 or reply.status == 201):
                break
        self._cookies = dict(self.client.cookies)


def _fits(channel: str, value: object) -> bool:
    """A test client would pass on a header that no server lets in."""
    return channel != "headers" or "\n" not in str(value)
