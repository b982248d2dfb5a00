"""Finds the application that serves a finding's handler."""

from __future__ import annotations

import inspect
import os
import re
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from .call_door import CallDoor
from .calls import Caller
from .clues import Clues
from .doors import Door
from .frameworks import AsgiClient, DjangoClient, FlaskClient, WsgiClient, is_a
from .loading import SERVED, application_in, start
from .route_door import RouteDoor
from .routes import routes_of
from .servers import ServerClient
from .watch import Watch

_APPLICATIONS = {
    FlaskClient: ("flask.Flask", "connexion.FlaskApp"),
    AsgiClient: ("starlette.Starlette",),
    WsgiClient: ("bottle.Bottle", "falcon.App", "pyramid.Router"),
    ServerClient: ("aiohttp.Application", "tornado.Application", "socketserver.TCPServer"),
}
_PARTS = {FlaskClient: ("flask.Blueprint",), AsgiClient: ("fastapi.APIRouter",)}
_FACTORY = re.compile(r"(create|make|build|get|init)_?(app|application|api|server)\w*|\w*app_factory")


class Closed(Exception):
    """There is no way in. The message says why."""


def open_door(watch: Watch, clues: Clues, plan: dict[str, Any]) -> Door:
    door: Door
    if plan["call"]:
        door = CallDoor(Caller(watch, *plan["call"]), clues, plan["call"][1], plan["untrusted"])
        door.opening = ["Caller", *plan["call"]]
        return door
    if view := plan.get("view"):
        alone = FlaskClient(watch, *view)
        door = RouteDoor(alone, clues, routes_of(alone, []), plan)
        door.opening = ["FlaskClient", *view]
        return door
    errors: list[BaseException] = []
    spare, home = None, os.path.abspath(plan["home"])
    for kind, *arguments in [[DjangoClient, *plan["django"]]] if plan["django"] else _candidates(plan, errors):
        try:
            client = kind(watch, *arguments)
            door = RouteDoor(client, clues, routes_of(client, plan["paths"]), plan)
        except (Exception, SystemExit) as error:
            errors.append(error)
            continue
        if not any(getattr(module, "__dict__", {}).get("__file__") == home for module in list(sys.modules.values())):
            continue  # another application of the same tree
        door.opening = [kind.__name__, *arguments]
        if door.leading_to(plan["entries"]):
            return door
        spare = spare or door
    if spare and not errors:
        return spare
    raise errors[0] if errors else Closed("no application was found that serves its handler")


def _candidates(plan: dict[str, Any], errors: list[BaseException]) -> Iterator[list[Any]]:
    """Whole applications first. Failing that, a blueprint or a router is served alone."""
    modules = {}
    for path in plan["modules"]:
        try:
            served = len(SERVED)
            modules[path] = module = start(path)
            for name in (*_variables(module), *_factories(module), *([""] if SERVED[served:] else [])):
                value = application_in(path, name)
                yield from ([kind, path, name] for kind, names in _APPLICATIONS.items() if is_a(value, *names))
                if inspect.isfunction(value) and value.__code__.co_varnames[1:2] == ("start_response",):
                    yield [WsgiClient, path, name]
        except (Exception, SystemExit) as error:
            if path == plan["home"]:
                raise
            errors.append(error)
    # The whole application may guard its parts, so one that failed to start is not passed over.
    for path, module in modules.items() if not errors else ():
        for name, value in list(vars(module).items()):
            yield from ([kind, path, name] for kind, names in _PARTS.items() if is_a(value, *names))


def _variables(module: ModuleType) -> list[str]:
    return [name for name in vars(module) if not name.startswith("__")]


def _factories(module: ModuleType) -> Iterator[str]:
    for name, value in list(vars(module).items()):
        if type(value).__name__ == "function" and value.__module__ == module.__name__:
            code = value.__code__
            makes = _FACTORY.fullmatch(name) or {"Flask", "FastAPI", "Starlette", "Application"} & set(code.co_names)
            if makes and code.co_argcount == len(value.__defaults__ or ()):
                yield f"{name}()"
