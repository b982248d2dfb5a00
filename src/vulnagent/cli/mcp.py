"""`vulnagent mcp`."""

import os
import signal
from pathlib import Path
from typing import Annotated

from typer import Argument

from vulnagent.cli import stderr
from vulnagent.core.errors import UsageError


def mcp(
    folders: Annotated[
        list[Path] | None,
        Argument(metavar="FOLDER", help="The only folders that it may read. Default: the current folder."),
    ] = None,
) -> None:
    """Serve a coding agent over the Model Context Protocol.

    It speaks on standard input and output.

    \b
    Example, as the command in the agent's settings:
      vulnagent mcp /path/to/project
    """
    from vulnagent.core.extras import need

    need("mcp", "vulnagent mcp")
    if missing := next((folder for folder in folders or () if not folder.is_dir()), None):
        raise UsageError(f"{missing} is not a folder")

    from vulnagent.reports import explanation, tool
    from vulnagent.reports.page import Medium
    from vulnagent.workflows.mcp import server

    signal.signal(signal.SIGINT, _leave)
    server(folders or [Path()], tool.version(), lambda report, id: explanation.render(report, id, Medium())).run()


def _leave(*_: object) -> None:
    """An orderly exit would wait for the SDK's read of standard input. Running scans end with this process."""
    stderr.error("interrupted")
    os._exit(128 + signal.SIGINT)
