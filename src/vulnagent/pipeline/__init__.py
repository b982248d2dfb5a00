"""Runs a scan. The `stages` are imported only if the cache has no answer, as that takes longer than the answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from vulnagent.analysis.runtime import room_to_work
from vulnagent.core.report import Report
from vulnagent.core.settings import Settings
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.pipeline import caching
from vulnagent.workspace.discovery import discover

__all__ = ["conclude", "consult", "examine", "run"]

if TYPE_CHECKING:
    from vulnagent.pipeline.stages import conclude, consult, examine
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        return getattr(import_module("vulnagent.pipeline.stages"), name)


@room_to_work()
def run(paths: Sequence[Path], settings: Settings, progress: Callable[[str, int, int], None] | None = None) -> Report:
    tell = progress or (lambda *_: None)
    workspace = None if settings.change_kind else discover(paths, settings, SUFFIXES)

    def scan() -> Report:
        from vulnagent.pipeline import stages

        return stages.scan(workspace, settings, tell) if workspace else stages.compare(paths, settings, tell)

    if settings.consults_a_model or settings.verifies:
        return scan()
    return caching.of_tree(workspace, settings, scan) if workspace else caching.of_change(paths, settings, scan)
