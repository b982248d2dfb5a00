"""`vulnagent triage`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from vulnagent.cli.arguments import FindingId, SavedReport, ScannedPath, ScannedRoot
from vulnagent.core.errors import UsageError
from vulnagent.workspace.root import find_root


def triage(
    id_prefix: FindingId,
    path: ScannedPath = None,
    ruling: Annotated[
        Literal["false-positive", "accepted-risk", "confirmed"] | None,
        Option("--as", help="The decision about this finding. The first two silence it."),
    ] = None,
    sanitiser: Annotated[
        str | None, Option(metavar="[FILE:]NAME", help="This function's result is safe for the finding's rule.")
    ] = None,
    guard: Annotated[
        str | None, Option(metavar="[FILE:]NAME", help="This function checks its arguments for the finding's rule.")
    ] = None,
    passes: Annotated[
        Literal["true", "false", "returns"] | None,
        Option(help="The guard's result for a safe value; `returns` for one that raises. Default: true."),
    ] = None,
    reason: Annotated[str, Option(metavar="TEXT", help="Why. It is required.", show_default=False)] = "",
    forget: Annotated[bool, Option("--forget", help="Withdraw the decision with this id.")] = False,
    report: SavedReport = None,
    root: ScannedRoot = None,
) -> None:
    """Record a decision about a finding, for the team to commit.

    It goes in .vulnagent/triage.jsonl, and holds until the code that it rests on changes.

    \b
    Examples:
      vulnagent triage 71a689e0 --as false-positive --reason "only admins reach it"
      vulnagent triage 71a689e0 --sanitiser clean --reason "it keeps only letters"
      vulnagent triage 71a689e0 --forget
    """
    from vulnagent.memory import last_report, saved_report
    from vulnagent.memory.triage import FILE
    from vulnagent.pipeline import triaging
    from vulnagent.reports.destination import StandardOutput
    from vulnagent.reports.page import Page

    if sum((ruling is not None, sanitiser is not None, guard is not None, forget)) != 1:
        raise UsageError("give one of --as false-positive|accepted-risk|confirmed, --sanitiser, --guard and --forget")
    if passes and guard is None:
        raise UsageError("--passes goes with --guard")
    folder = find_root([path] if path else [], root)
    if forget:
        decision = triaging.forget(folder, id_prefix)
    else:
        saved = saved_report.load(report or last_report.find(folder))
        finding = saved_report.find(saved, id_prefix)
        if report and Path(saved.root) != folder and not (folder / finding.path).exists():
            raise UsageError(f"{folder} has no {finding.path}; name the folder that was scanned")
        if ruling:
            decision = triaging.decide(folder, finding, ruling, reason)
        else:
            role: Literal["sanitiser", "guard"] = "sanitiser" if guard is None else "guard"
            decision = triaging.mark(folder, finding, role, sanitiser or guard or "", passes, reason)

    destination = StandardOutput()
    page = Page(destination.medium)
    page.line((f"{'Withdrawn' if forget else 'Recorded'} {decision.id}: ", "bold"), decision.summary)
    page.line((f"Commit {folder / FILE.partition('/')[0]} to share it.", "dim"))
    destination.write(str(page))
