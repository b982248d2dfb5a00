"""Answers a scan from the cache when nothing that it would read has changed."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from vulnagent.core.report import Report
from vulnagent.core.settings import Settings
from vulnagent.languages.loading import build_settings
from vulnagent.memory.cache import Cache
from vulnagent.pipeline.background import Background
from vulnagent.workspace.discovery import Unreadable, Workspace

_IRRELEVANT = {"jobs", "fail_on", "libraries", "baseline", "diff", "commit", "staged", "patch"}
"""These alter no finding, or count through what they name."""


@dataclass(frozen=True, slots=True)
class _Entry:
    report: Report
    consulted: dict[str, str]
    """The files that the scan turned out to need, with their digests."""


def reuse(workspace: Workspace, settings: Settings, background: Background, scan: Callable[[], Report]) -> Report:
    """`scan` must consult no model and run no test."""
    if not settings.cache or workspace.lone:
        return scan()
    cache = Cache(enabled=True)
    key = _key(cache, workspace, settings, background)
    entry = cache.get(key, _Entry)
    if entry and entry.consulted == _digests(workspace, entry.consulted):
        return replace(entry.report, stages=tuple(replace(stage, seconds=0.0) for stage in entry.report.stages))
    report = scan()
    is_repeatable = not any(MemoryError.__name__ in skipped.reason for skipped in report.skipped)
    if is_repeatable and key == _key(cache, workspace, settings, background):  # else a file was saved meanwhile
        cache.put(key, _Entry(report, _digests(workspace, sorted(workspace.consulted))))
    return report


def _key(cache: Cache, workspace: Workspace, settings: Settings, background: Background) -> str:
    return cache.key(
        "report",
        (workspace.root, sorted(workspace.selection), workspace.skipped, workspace.warnings),
        _digests(workspace, workspace.files),
        build_settings(workspace),
        settings.model_dump(exclude=_IRRELEVANT),
        settings.function and Path.cwd(),
        [library.is_file() and library.read_bytes() for library in settings.libraries],
        background,
    )


def _digests(workspace: Workspace, paths: Iterable[str]) -> dict[str, str]:
    def digest(path: str) -> str:
        try:
            return hashlib.sha256(workspace.read_bytes(path)).hexdigest()
        except Unreadable as error:
            return error.reason

    return {path: digest(path) for path in paths}
