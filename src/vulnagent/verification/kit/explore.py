"""The program that searches, in the sandbox, for a Python finding's test."""

from __future__ import annotations

import json
import logging
import os
import sys
import time
import traceback
from typing import Any

from . import addresses, injections, pages
from .channel import Channel
from .clues import Clues
from .databases import scratch_databases
from .loading import no_servers
from .opening import Closed, open_door
from .place import Place
from .runner import Runner
from .search import Search
from .shortening import shortened
from .stand_ins import made_up_settings, marker_files, no_commands, no_network
from .watch import Watch


def explore(plan: dict[str, Any], channel: Channel) -> None:
    deadline = time.monotonic() + plan["seconds"]
    judge = {**vars(addresses), **vars(injections), **vars(pages)}[plan["judge"]]
    watch = Watch(
        Place(**plan["place"]),
        judge,
        [no_commands, no_network, no_servers, made_up_settings, marker_files, scratch_databases],
    )
    try:
        door = open_door(watch, Clues(watch, plan["secrets"]), plan)
    except BaseException as error:
        channel.tell(closed=_cause(error, watch))
        return
    channel.tell(opened=door.opening)
    watch.scopes.clear()
    # Thousands of requests would each be logged.
    logging.disable()
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    runner = Runner(watch, door, deadline)
    found = Search(runner).run()
    report = dict(runner.report)
    # Each is tried in a fresh sandbox, until one shows the flaw there too.
    tests = [door.prelude + shortened(found, runner), door.prelude + found] if found else []
    if len(found) > 1 and not door.prelude and door.prepare():  # the search itself may have made the user
        tests.append(door.prelude + found)
    routes = [str(route) for route in getattr(door, "routes", ())][:100]
    channel.tell(**report, tests=tests, used=sorted(watch.used), routes=routes)


def _cause(error: BaseException, watch: Watch) -> str:
    if isinstance(error, Closed):
        return str(error)
    if isinstance(error, ModuleNotFoundError):
        return f"the interpreter has no package `{error.name}`; name the project's own with --python"
    frames = [(watch.path_of(frame), line) for frame, line in traceback.walk_tb(error.__traceback__)]
    where = "".join([f" at {path}:{line}" for path, line in frames if path][-1:])
    message = " ".join(str(error).split())[:200]
    return f"the project failed to start{where}: {type(error).__name__}" + (f": {message}" if message else "")


if __name__ == "__main__":
    with open(sys.argv.pop()) as file:
        explore(json.load(file), Channel())
    os._exit(0)  # the project's threads must not keep it waiting
