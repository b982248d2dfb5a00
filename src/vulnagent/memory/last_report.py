"""Keeps each root's last report, as JSON text, in the user's cache."""

from __future__ import annotations

import os
from hashlib import sha256
from pathlib import Path

from vulnagent.core.errors import UsageError
from vulnagent.core.folders import cache_folder
from vulnagent.workspace.atomic import replace_file


def keep(root: Path, text: str) -> str | None:
    """Returns a warning if the report could not be kept."""
    file = _file_for(root)
    try:
        # Reports quote the user's code.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(file, text)
    except OSError as error:
        return f"the report was not kept for `explain`: {file.parent}: {error.strerror}"
    return None


def find(root: Path) -> Path:
    file = _file_for(root)
    if not os.path.isfile(file):
        raise UsageError(f"no report is kept for {root}; scan it first, or name the scanned path or a --report")
    return file


def _file_for(root: Path) -> Path:
    name = sha256(os.fsencode(root)).hexdigest()[:32]
    return cache_folder() / "reports" / f"{name}.json"
