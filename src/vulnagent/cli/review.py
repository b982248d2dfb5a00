"""`vulnagent review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from vulnagent.cli import stderr
from vulnagent.cli.arguments import (
    Assignments,
    BaseUrl,
    FailOn,
    Jobs,
    MoreReports,
    NoCache,
    ReportFile,
    ReportFormat,
    Root,
    ShowDismissed,
)
from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Severity
from vulnagent.core.settings import ThreatModel


def review(
    log: Annotated[Path, Argument(metavar="OTHER.sarif", help="The other scanner's alerts.")],
    path: Annotated[
        Path | None, Argument(metavar="PATH", help="What that scanner read. Default: the current folder.")
    ] = None,
    format: ReportFormat = "text",
    output: ReportFile = None,
    also: MoreReports = None,
    threat_model: Annotated[ThreatModel | None, Option(help="Which input to distrust. Default: remote.")] = None,
    min_confidence: Annotated[
        float | None, Option(metavar="X", help="The confidence that it takes to support an alert. Default: 0.48.")
    ] = None,
    min_severity: Annotated[Severity | None, Option(case_sensitive=False, help="Leave out milder alerts.")] = None,
    fail_on: FailOn = None,
    show_dismissed: ShowDismissed = False,
    model: Annotated[
        str | None, Option(metavar="PROVIDER:NAME", help="Also have this model read the code that has alerts.")
    ] = None,
    base_url: BaseUrl = None,
    assignments: Assignments = None,
    root: Root = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Support or refute another scanner's alerts. The undecided ones stay.

    Exits as `scan` does, by the alerts that are not refuted.

    \b
    Example:
      bandit -r . -f sarif -o bandit.sarif
      vulnagent review bandit.sarif --show-dismissed
    """
    from vulnagent.cli.publishing import publish
    from vulnagent.reports.outputs import choose_outputs
    from vulnagent.workflows import review as workflow
    from vulnagent.workspace.configuration import load_settings
    from vulnagent.workspace.root import find_root

    flags = {
        "root": root,
        "threat_model": threat_model,
        "min_confidence": min_confidence,
        "min_severity": min_severity,
        "fail_on": fail_on,
        "model": model,
        "base_url": base_url,
        "jobs": jobs,
        "cache": False if no_cache else None,
    }
    given = {name: value for name, value in flags.items() if value is not None}
    settings = load_settings([path] if path else [], given, assignments or [])
    if settings.change_kind or settings.function or settings.baseline:
        raise UsageError("review takes no change, function or baseline: the alerts say what is looked at")
    if settings.consults_a_model or settings.base_url:
        from vulnagent.llm.endpoint import check

        check(settings)
    path = path or settings.root or Path()
    root = find_root([path], settings.root)
    outputs = choose_outputs(format, output, also, root, [path, log])

    with stderr.progress_bar() as progress:
        report = workflow.review(log, path, settings, progress)
    raise Exit(publish(report, outputs, root, settings, show_dismissed=show_dismissed, show_low=True))
