"""Answers a scan from the cache when nothing that it would read has changed. None of the engine is imported.

The `scan` that each function is given must consult no model and run no test.
"""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from vulnagent.core.report import Report
from vulnagent.core.settings import Settings
from vulnagent.languages import c
from vulnagent.languages.c.database import places_of_commands
from vulnagent.memory import TRIAGE_FILE, history
from vulnagent.memory.cache import Cache
from vulnagent.workspace import revisions, sides
from vulnagent.workspace.discovery import Unreadable, Workspace, selection_of
from vulnagent.workspace.files import read_bytes
from vulnagent.workspace.root import find_root

_IRRELEVANT = {"jobs", "fail_on", "libraries", "baseline", "diff", "commit", "staged", "patch"}
"""These alter no finding, or count through what they name."""
_BY_CHANCE = re.compile("MemoryError|took over")

_Scan = Callable[[], Report]


@dataclass(frozen=True, slots=True)
class _Entry:
    report: Report
    consulted: dict[str, str]
    """The files that the scan turned out to need, with their digests."""


def of_tree(workspace: Workspace, settings: Settings, scan: _Scan) -> Report:
    return _of_files(workspace, settings, lambda: _memory(workspace.root, "HEAD"), scan)


def reuse(workspace: Workspace, settings: Settings, background: object, scan: _Scan) -> Report:
    """For one side of a change. `background` is all that the scan remembers."""
    return _of_files(workspace, settings, lambda: background, scan)


def _of_files(workspace: Workspace, settings: Settings, background: Callable[[], object], scan: _Scan) -> Report:
    if not _may_keep(settings) or workspace.lone:
        return scan()
    chosen = workspace.root, sorted(workspace.selection), workspace.skipped, workspace.warnings

    def inputs() -> object:
        code = {path: _digest(source.data) for path, source in workspace.sources.items() if not workspace.snapshot}
        others = _digests(workspace, (path for path in workspace.files if path not in code))
        surroundings = _surroundings(workspace.root, workspace.files, settings)
        return chosen, workspace.files, sorted(code.items()), others, surroundings, background()

    return _kept(inputs, scan, workspace)


def of_change(paths: Sequence[Path], settings: Settings, scan: _Scan) -> Report:
    """Git names the content of a commit and of the index, so none of it is read."""
    if not _may_keep(settings) or settings.change_kind not in ("staged", "commit"):
        return scan()
    root = find_root(paths, settings.root)

    def inputs() -> object:
        trees = sides.choose(root, settings)
        chosen = root, settings.change_kind, sorted(selection_of(paths or [root], root))
        remembered = _memory(root, trees.base), trees.head and revisions.find(root, "HEAD")
        surroundings = _surroundings(root, (*trees.before.entries, *trees.after.entries), settings)
        return chosen, trees.base, trees.head, trees.after.entries, surroundings, remembered

    return _kept(inputs, scan)


def _kept(inputs: Callable[[], object], scan: _Scan, workspace: Workspace | None = None) -> Report:
    cache = Cache(enabled=True)
    key = cache.key("report", inputs())
    entry = cache.get(key, _Entry)
    if entry and (not workspace or entry.consulted == _digests(workspace, entry.consulted)):
        return replace(entry.report, stages=tuple(replace(stage, seconds=0.0) for stage in entry.report.stages))
    report = scan()
    # Memory and time may suffice next time, and a partial clone may have what a change could not read.
    failures = [skipped.reason for skipped in report.skipped if skipped.incomplete]
    is_repeatable = not any(not workspace or _BY_CHANCE.search(reason) for reason in failures)
    if is_repeatable and key == cache.key("report", inputs()):  # else something was saved meanwhile
        cache.put(key, _Entry(report, _digests(workspace, sorted(workspace.consulted)) if workspace else {}))
    return report


def _may_keep(settings: Settings) -> bool:
    """A pipe can be read only once."""
    return settings.cache and all(map(os.path.isfile, _named_files(settings)))


def _named_files(settings: Settings) -> list[Path]:
    return [*settings.libraries, *filter(None, [settings.baseline])]


def _surroundings(root: Path, files: Iterable[str], settings: Settings) -> object:
    named = []
    for file in _named_files(settings):
        with suppress(OSError):  # the scan then says what is wrong
            named.append((file.name, _digest(file.read_bytes())))
    has_c = any(path.lower().endswith(c.SUFFIXES) for path in files)
    commands = {path: _on_disk(root, path) for path in places_of_commands(root)} if has_c else None
    folder = settings.function and Path.cwd()
    return settings.model_dump(exclude=_IRRELEVANT), settings.baseline is None, named, commands, folder


def _memory(root: Path, commit: str | None) -> object:
    return history.commits(root, commit), _on_disk(root, TRIAGE_FILE)


def _on_disk(root: Path, path: str) -> str:
    return _digest_of(lambda: read_bytes(root / path, root))


def _digests(workspace: Workspace, paths: Iterable[str]) -> dict[str, str]:
    return {path: _digest_of(partial(workspace.read_bytes, path)) for path in paths}


def _digest_of(read: Callable[[], bytes]) -> str:
    try:
        return _digest(read())
    except Unreadable as error:
        return error.reason


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
