"""`vulnagent explain`."""

from typing import Annotated

from typer import Option

from vulnagent.cli.arguments import FindingId, SavedReport, ScannedPath, ScannedRoot
from vulnagent.workspace.root import find_root


def explain(
    id_prefix: FindingId,
    path: ScannedPath = None,
    report: SavedReport = None,
    root: ScannedRoot = None,
    test: Annotated[bool, Option("--test", help="Print the test that confirmed it, to keep.")] = False,
) -> None:
    """Show a finding's flow, evidence, score and context.

    \b
    Examples:
      vulnagent explain 71a689e0
      vulnagent explain 71a689e0 --report report.json
      vulnagent explain 71a689e0 --test > test_search.py
    """
    from vulnagent.memory import last_report
    from vulnagent.reports import explanation, json, verification
    from vulnagent.reports.destination import StandardOutput

    file = report or last_report.find(find_root([path] if path else [], root))
    destination = StandardOutput()
    if test:
        destination.write(verification.test_of(explanation.find(json.load(file), id_prefix)[1], destination.medium))
    else:
        destination.write(explanation.render(json.load(file), id_prefix, destination.medium))
