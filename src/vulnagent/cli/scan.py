"""`vulnagent scan`."""

from pathlib import Path
from typing import Annotated, Literal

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
from vulnagent.core.finding import Severity
from vulnagent.core.settings import ThreatModel
from vulnagent.workspace.root import find_root, implied_paths


def scan(
    paths: Annotated[
        list[Path] | None,
        Argument(metavar="PATH", help="Files and folders to report on. Default: the current folder."),
    ] = None,
    format: ReportFormat = "text",
    output: ReportFile = None,
    also: MoreReports = None,
    function: Annotated[str | None, Option(metavar="FILE:NAME", help="Report on one function.")] = None,
    diff: Annotated[str | None, Option(metavar="BASE", help="Report what is new since the merge base.")] = None,
    commit: Annotated[str | None, Option(metavar="REV", help="Report what one commit introduces.")] = None,
    staged: Annotated[bool, Option("--staged", help="Report what the staged changes introduce.")] = False,
    patch: Annotated[Path | None, Option(metavar="FILE", help="Report what a patch introduces.")] = None,
    baseline: Annotated[
        Path | None, Option(metavar="REPORT.json", help="Leave out the findings of an earlier report.")
    ] = None,
    threat_model: Annotated[
        ThreatModel | None, Option(help="Which input to distrust. Default: remote, and local for C and C++.")
    ] = None,
    min_confidence: Annotated[
        float | None, Option(metavar="X", help="Dismiss findings under this confidence. Default: 0.48.")
    ] = None,
    min_severity: Annotated[
        Severity | None, Option(case_sensitive=False, help="Leave out milder findings; `low` lists all.")
    ] = None,
    fail_on: FailOn = None,
    show_dismissed: ShowDismissed = False,
    model: Annotated[
        str | None,
        Option(metavar="PROVIDER:NAME", help="Also consult this model, of openai, anthropic, google or ollama."),
    ] = None,
    base_url: BaseUrl = None,
    max_tokens: Annotated[
        int | None, Option(metavar="N", help="The most tokens to spend on the model. Default: 2000000.")
    ] = None,
    max_cost: Annotated[float | None, Option(metavar="USD", help="The most dollars to spend on the model.")] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Send nothing; print what the model would be sent, and its likely cost.")
    ] = False,
    batch: Annotated[
        Path | None, Option(metavar="DIR", help="Write the model's requests here, and take its replies from here.")
    ] = None,
    suggest_knowledge: Annotated[
        bool, Option("--suggest-knowledge", help="Have the model draft a library file for the unknown libraries.")
    ] = False,
    verify: Annotated[bool, Option("--verify", help="Test severe, uncertain findings in a sandbox.")] = False,
    verify_all: Annotated[bool, Option("--verify-all", help="Test every finding in a sandbox.")] = False,
    python: Annotated[
        Path | None, Option(metavar="PATH", help="The interpreter that has the project's packages, for tests.")
    ] = None,
    preset: Annotated[Literal["paper"] | None, Option(help="Review only the K riskiest regions per file.")] = None,
    assignments: Assignments = None,
    root: Root = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Scan a repository, some of its files, or one function.

    Exits with 0 if clean, 1 on findings, 2 on a usage error, and 3 if the scan is incomplete.

    \b
    Examples:
      vulnagent scan                               the current folder
      vulnagent scan --diff origin/main            what this branch introduces
      vulnagent scan --format html -o report.html  a page to browse and to share
      vulnagent scan --also sarif=out.sarif        text here, and SARIF in a file
      vulnagent scan --verify                      test uncertain findings
    """
    from vulnagent.cli.publishing import publish
    from vulnagent.pipeline import run
    from vulnagent.reports.outputs import choose_outputs
    from vulnagent.workspace.configuration import load_settings

    flags = {
        "root": root,
        "function": function,
        "diff": diff,
        "commit": commit,
        "staged": staged or None,
        "patch": patch,
        "baseline": baseline,
        "model": model,
        "base_url": base_url,
        "max_tokens": max_tokens,
        "max_cost": max_cost,
        "dry_run": dry_run or None,
        "batch": batch,
        "llm.suggest_knowledge": suggest_knowledge or None,
        "verify": verify or None,
        "verify_all": verify_all or None,
        "python": python,
        "threat_model": threat_model,
        "min_confidence": min_confidence,
        "min_severity": min_severity,
        "fail_on": fail_on,
        "preset": preset,
        "jobs": jobs,
        "cache": False if no_cache else None,
    }
    given = {name: value for name, value in flags.items() if value is not None}
    paths = paths or implied_paths(function)
    settings = load_settings(paths, given, assignments or [])
    if settings.consults_a_model or model == "" or settings.base_url or settings.llm.suggest_knowledge:
        from vulnagent.llm.endpoint import check

        check(settings)
    paths = paths or [settings.root or Path()]
    root = find_root(paths, settings.root)
    outputs = choose_outputs(format, output, also, root, paths)

    with stderr.progress_bar() as progress:
        report = run(paths, settings, progress)
    raise Exit(publish(report, outputs, root, settings, show_dismissed=show_dismissed))
