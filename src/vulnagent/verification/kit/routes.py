"""Lists the routes of a running application."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from .frameworks import AsgiClient, DjangoClient, FlaskClient, is_a, library
from .inputs import example
from .patterns import sample
from .watch import PLAIN

_VERBS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_TYPED = {"int": "1", "float": "1.0", "uuid": "00000000-0000-4000-8000-000000000001"}


class Route(NamedTuple):
    method: str
    path: str
    """With `{name}` for each parameter."""
    handler: str
    """Names that the framework has for the code behind it."""
    inputs: dict[str, Any]
    """What the framework knows of its inputs."""

    def __str__(self) -> str:
        return f"{self.method} {self.path}"


def routes_of(client: Any, declared: list[str]) -> list[Route]:
    """`declared` are the paths that analysis saw, for a framework that cannot be asked."""
    if isinstance(client, FlaskClient):
        found = (_flask(rule, client.app) for rule in client.app.url_map.iter_rules() if rule.endpoint != "static")
        return [route for routes in found for route in routes]
    if isinstance(client, DjangoClient):
        return list(_django(library("django.urls").get_resolver().url_patterns, ""))
    if isinstance(client, AsgiClient):
        described = list(_described(client.app))
        known = {(route.method, route.path) for route in described}
        return described + [r for r in _starlette(client.app.routes, "") if (r.method, r.path) not in known]
    if is_a(client.app, "tornado.Application"):
        rules = client.app.wildcard_router.rules
        verbs = [
            [verb for verb in _VERBS if any(verb.lower() in vars(c) for c in r.target.__mro__[:-2])] for r in rules
        ]
        found = (_each(v, rule.matcher.regex.pattern, _names(rule.target)) for v, rule in zip(verbs, rules))  # noqa: B905
        return [route for routes in found for route in routes]
    if is_a(client.app, "aiohttp.Application"):
        found = (
            _each(_VERBS if each.method == "*" else [each.method], each.resource.canonical, _names(each.handler))
            for each in client.app.router.routes()
        )
        return [route for routes in found for route in routes]
    return [route for path in declared or ["/"] for route in _each(("GET", "POST"), path, "")]


def _each(methods: Any, path: str, handler: str) -> Iterator[Route]:
    """Takes `<int:name>`, `{name:int}` and a regular expression's groups."""
    parameters: dict[str, str] = {}

    def parameter(match: re.Match[str]) -> str:
        words = re.findall(r"\w+", match[0])
        name = next((word for word in words if word not in (*_TYPED, "P", "str", "string", "slug", "path")), "path")
        name = f"group{len(parameters)}" if re.match(r"\((?!\?P)", match[0]) else name
        value = next((_TYPED[word] for word in words if word in _TYPED), PLAIN)
        if match[0].startswith("("):
            value = next((v for v in (PLAIN, "1") if re.fullmatch(match[0], v)), sample(match[0]))
        parameters[name] = value
        return f"{{{name}}}"

    path = re.sub(r"\((?:[^()]|\([^()]*\))*\)|<[^>]+>|\{[^}]+\}", parameter, path)
    path = "/" + re.sub(r"\\Z|[\\^$?]", "", path).lstrip("/")
    return (Route(verb, path, handler, {"path": parameters}) for verb in _VERBS if verb in methods)


def _names(view: Any) -> str:
    holders = (view, *(getattr(view, name, None) for name in ("view_class", "cls", "__wrapped__")))
    return " ".join(getattr(holder, "__name__", "") for holder in holders)


def _flask(rule: Any, app: Any) -> Iterator[Route]:
    return _each(rule.methods, rule.rule, f"{rule.endpoint} {_names(app.view_functions.get(rule.endpoint))}")


def _django(patterns: Any, prefix: str) -> Iterator[Route]:
    for pattern in patterns:
        path = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from _django(pattern.url_patterns, path) if pattern.app_name != "admin" else ()
        elif "<format>" not in path and "_suffix" not in path:
            view = pattern.callback
            cls, actions = getattr(view, "view_class", None), getattr(view, "actions", None)
            verbs = actions or [verb for verb in _VERBS if hasattr(cls, verb.lower())] or _VERBS
            yield from _each([verb.upper() for verb in verbs], path, _names(view))


def _starlette(routes: Any, prefix: str) -> Iterator[Route]:
    for route in routes:
        path = prefix + getattr(route, "path", "")
        if is_a(route, "starlette.Route"):
            yield from _each(route.methods or _VERBS, path, f"{route.name} {_names(route.endpoint)}")
        else:
            yield from _starlette(getattr(route, "routes", ()), path)


def _described(app: Any) -> Iterator[Route]:
    document: dict[str, Any] = {}
    with suppress(Exception):
        document = app.openapi()
    channels = {"path": "path", "query": "fields", "header": "headers", "cookie": "cookies"}
    for path, operations in document.get("paths", {}).items():
        for verb, operation in operations.items():
            inputs: dict[str, Any] = {channel: {} for channel in (*channels.values(), "files")}
            for each in operation.get("parameters", ()):
                inputs[channels[each["in"]]][each["name"]] = example(each.get("schema", {}), document)
            for content in list(operation.get("requestBody", {}).get("content", {}).values())[:1]:
                body = example(content.get("schema", {}), document)
                for name, value in body.items() if isinstance(body, dict) else ():
                    is_file = value in (b"", [b""])
                    inputs["files" if is_file else "fields"][name] = [f"{PLAIN}.txt", PLAIN] if is_file else value
                if not isinstance(body, dict) and body != b"":
                    inputs["json"] = body
            name = operation.get("operationId", "").partition(re.sub(r"\W", "_", path) + f"_{verb}")[0]
            yield Route(verb.upper(), path, name, inputs)
