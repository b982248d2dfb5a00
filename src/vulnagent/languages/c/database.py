"""Finds a tree's `compile_commands.json`. Git usually ignores it, so it is not among the workspace's files."""

from __future__ import annotations

import os
from contextlib import suppress

from vulnagent.languages.c.preprocessor import Commands, read_commands
from vulnagent.workspace.discovery import Workspace
from vulnagent.workspace.files import Unreadable, decode, read_bytes

_NAME = "compile_commands.json"


def compile_commands(workspace: Workspace) -> tuple[Commands, list[str]]:
    """From the root or a folder directly under it, with a warning for each that cannot be used."""
    root, warnings = workspace.root, list[str]()
    folders: list[str] = []
    with suppress(OSError):
        folders = [] if workspace.lone else sorted(os.listdir(root), key=lambda name: (name != "build", name))
    for path in (_NAME, *(f"{folder}/{_NAME}" for folder in folders)):
        if os.path.lexists(root / path):
            try:
                return read_commands(decode(read_bytes(root / path, root)), root), warnings
            except (Unreadable, ValueError) as error:
                warnings.append(f"{path} was not used: {error}")
    return {}, warnings
