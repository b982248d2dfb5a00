"""VulnAgent-X finds vulnerabilities, and shows the evidence for and against each."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Finding
from vulnagent.core.report import Report
from vulnagent.core.settings import Settings

__all__ = ["Finding", "Report", "Settings", "UsageError", "scan"]

_PathLike = str | PathLike[str]


def scan(*paths: _PathLike | Iterable[_PathLike], settings: Settings | None = None) -> Report:
    """Scans files and folders, given one by one or as a list. With none, scans the current folder.

    The fields that were passed to `settings` override the settings files. Raises `UsageError` for a missing
    path or a bad setting, and when nothing could be scanned.
    """
    # Imported here, so that `import vulnagent` and `vulnagent --help` do not load the engine.
    from vulnagent.pipeline import run
    from vulnagent.workspace.configuration import load_settings
    from vulnagent.workspace.root import implied_paths

    groups = ([given] if isinstance(given, str | PathLike) else given for given in paths)
    targets = [Path(path) for group in groups for path in group]
    if paths and not targets:
        raise UsageError("the list of paths is empty")
    overrides = settings.model_dump(exclude_unset=True) if settings else {}
    targets = targets or implied_paths(overrides.get("function"))
    loaded = load_settings(targets, overrides)
    return run(targets or [loaded.root or Path()], loaded)
