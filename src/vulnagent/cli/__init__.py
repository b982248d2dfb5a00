"""The `vulnagent` command."""

from __future__ import annotations

import traceback
from collections.abc import Sequence
from typing import Annotated

import typer

from vulnagent.cli import bench, stderr
from vulnagent.cli.doctor import doctor
from vulnagent.cli.explain import explain
from vulnagent.cli.fix import fix
from vulnagent.cli.fleet import fleet
from vulnagent.cli.mcp import mcp
from vulnagent.cli.review import review
from vulnagent.cli.scan import scan
from vulnagent.cli.triage import triage
from vulnagent.core.errors import UsageError
from vulnagent.reports import tool

_NO_RESULT = 2
_INTERRUPTED = 130
"""What Typer makes of Ctrl-C."""

app = typer.Typer(rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})
app.command()(scan)
app.command()(explain)
app.command()(triage)
app.command()(fix)
app.command()(review)
app.command()(fleet)
app.command()(mcp)
app.command()(doctor)
app.add_typer(bench.app, name="bench")


@app.callback(invoke_without_command=True)
def _program(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Finds vulnerabilities in a repository, and shows the evidence for and against each.

    \b
    Examples:
      vulnagent scan .
      vulnagent scan --diff origin/main
      vulnagent explain ID
      vulnagent doctor
    """
    if version:
        print(f"vulnagent {tool.version()}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        raise UsageError("name a command: try `vulnagent scan .` or `vulnagent --help`")


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns the exit code."""
    try:
        code: int = typer.main.get_command(app).main(arguments, "vulnagent", standalone_mode=False) or 0
        if code == _INTERRUPTED:
            stderr.error("interrupted")
        return code
    except UsageError as error:
        stderr.error(str(error))
    except typer.TyperException as error:
        stderr.error(" ".join(error.format_message().split()))
    except Exception:
        # Left to Python, a crash would exit with 1, which means "findings".
        traceback.print_exc()
        stderr.error("vulnagent failed; this is a bug in it, and the traceback above shows where")
    return _NO_RESULT
