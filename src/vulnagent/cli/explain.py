"""`vulnagent explain`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from vulnagent.workspace.root import find_root


def explain(
    id_prefix: Annotated[str, Argument(metavar="ID", help="A finding's id, or a unique start of it.")],
    path: Annotated[
        Path | None, Argument(metavar="PATH", help="What was scanned. Default: the current folder.")
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE", help="A JSON report to read instead of the last scan's.")
    ] = None,
    root: Annotated[Path | None, Option(metavar="DIR", help="The root that the scan read.")] = None,
    test: Annotated[bool, Option("--test", help="Print the test that confirmed it, to keep.")] = False,
) -> None:
    """Show a finding's flow, evidence, score and context."""
    from vulnagent.memory import last_report
    from vulnagent.reports import explanation, json, verification
    from vulnagent.reports.destination import StandardOutput

    file = report or last_report.find(find_root([path] if path else [], root))
    destination = StandardOutput()
    if test:
        destination.write(verification.test_of(explanation.find(json.load(file), id_prefix)[1], destination.medium))
    else:
        destination.write(explanation.render(json.load(file), id_prefix, destination.medium))
