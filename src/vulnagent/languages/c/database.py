"""Finds a tree's `compile_commands.json`. Git usually ignores it, so it is not among the workspace's files."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from vulnagent.workspace.discovery import Workspace
from vulnagent.workspace.files import Unreadable, decode, read_bytes

if TYPE_CHECKING:
    from vulnagent.languages.c.preprocessor import Commands

_NAME = "compile_commands.json"


def places_of_commands(root: Path, lone: bool = False) -> list[str]:
    """Those in the root or a folder directly under it, the likeliest first."""
    folders: list[str] = []
    with suppress(OSError):
        folders = [] if lone else sorted(os.listdir(root), key=lambda name: (name != "build", name))
    return [path for path in (_NAME, *(f"{folder}/{_NAME}" for folder in folders)) if os.path.lexists(root / path)]


def compile_commands(workspace: Workspace) -> tuple[Commands, list[str]]:
    """From the first that can be used, with a warning for each before it."""
    from vulnagent.languages.c.preprocessor import read_commands  # the cache needs only the places

    root, warnings = workspace.root, list[str]()
    for path in places_of_commands(root, workspace.lone):
        try:
            return read_commands(decode(read_bytes(root / path, root)), root), warnings
        except (Unreadable, ValueError) as error:
            warnings.append(f"{path} was not used: {error}")
    return {}, warnings
