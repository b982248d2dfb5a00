"""`vulnagent fleet`."""

from __future__ import annotations

import os
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from vulnagent.cli import stderr
from vulnagent.cli.arguments import Assignments, FailOn
from vulnagent.core.errors import UsageError
from vulnagent.core.finding import Severity
from vulnagent.core.settings import ThreatModel

if TYPE_CHECKING:
    from vulnagent.workflows.fleet.overview import Overview

_ENDINGS = {"sarif": "sarif", "html": "html", "markdown": "md", "gitlab": "gitlab.json", "text": "txt"}
_MOST_RULES = 5


def fleet(
    repositories: Annotated[list[str] | None, Argument(metavar="REPOSITORY", help="Folders, or git URLs.")] = None,
    list_file: Annotated[Path | None, Option("--from", metavar="FILE", help="More of them, one a line.")] = None,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="Where the reports go.")] = Path("fleet"),
    format: Annotated[
        Literal["json", "sarif", "html", "markdown", "gitlab", "text"],
        Option(help="Write each report in this format too, beside JSON."),
    ] = "json",
    workers: Annotated[
        int | None, Option(metavar="N", min=1, help="The local cluster's size. Default: one for each core.")
    ] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Join this Dask cluster instead.")] = None,
    tls_ca_file: Annotated[Path | None, Option(metavar="FILE", exists=True, help="The cluster's authority.")] = None,
    tls_cert: Annotated[Path | None, Option(metavar="FILE", exists=True, help="This client's certificate.")] = None,
    tls_key: Annotated[Path | None, Option(metavar="FILE", exists=True, help="The certificate's key.")] = None,
    timeout: Annotated[int, Option(metavar="SECONDS", min=1, help="The longest that one scan may take.")] = 3600,
    threat_model: Annotated[ThreatModel | None, Option(help="Which input to distrust.")] = None,
    fail_on: FailOn = None,
    assignments: Assignments = None,
    jobs: Annotated[int, Option(metavar="N", min=1, help="The most processes for one scan.")] = 1,
    no_cache: Annotated[bool, Option("--no-cache", help="Scan everything again, and use no cache.")] = False,
) -> None:
    """Scan many repositories, here or on a Dask cluster. Run again, it scans only what is missing or has changed.

    Exits with 0 if all are clean, 1 on findings, 2 if none could be scanned, and 3 if any is failed or incomplete.

    \b
    Examples:
      vulnagent fleet ~/code/* --output reports
      vulnagent fleet --from repositories.txt --format html
    """
    from vulnagent.core.extras import need

    need("cluster", "vulnagent fleet")
    from vulnagent.reports.formats import render
    from vulnagent.reports.page import Medium
    from vulnagent.reports.view import View
    from vulnagent.workflows.fleet import Fleet, cluster, listed
    from vulnagent.workflows.fleet.job import Job
    from vulnagent.workspace.configuration import load_settings

    if not (sources := [*(repositories or ()), *(listed(list_file) if list_file else ())]):
        raise UsageError("name some repositories, or a file that lists them with --from")
    if scheduler and workers:
        raise UsageError("--workers is for a local cluster; one that you join has its own")
    is_encrypted = (scheduler or "").startswith("tls://")
    if (is_encrypted or tls_ca_file or tls_cert or tls_key) and not (is_encrypted and tls_ca_file and tls_cert):
        raise UsageError("TLS takes --scheduler tls://HOST:PORT, --tls-ca-file and --tls-cert")
    tls = cluster.Tls(tls_ca_file, tls_cert, tls_key) if tls_ca_file and tls_cert else None
    with TemporaryDirectory() as empty:  # a mistake in --set should stop the run, not fail each scan
        load_settings([Path(empty)], {"root": empty}, assignments or [])
    flags = {"threat-model": threat_model, "fail-on": fail_on}
    options = [f"--{name}={value}" for name, value in flags.items() if value]
    options += [*(f"--set={each}" for each in assignments or ()), *(["--no-cache"] if no_cache else [])]
    writer = partial(render, format=format, medium=Medium(), view=View())

    with cluster.connect(scheduler, min(workers or os.cpu_count() or 1, len(sources)), tls, stderr.note) as client:
        run = Fleet(sources, output, {} if format == "json" else {_ENDINGS[format]: writer})
        wanted = run.jobs(Job("", tuple(options), jobs, timeout, os.path.abspath(output)), resume=not no_cache)
        with closing(cluster.outcomes(client, wanted)) as outcomes:
            for done, (position, outcome) in enumerate(outcomes, 1):
                entry = run.record(position, outcome)
                state = entry.status if outcome.report or outcome.error else "unchanged"
                stderr.note(f"[{done}/{len(wanted)}] {entry.name}: {state}")
    if any(entry.status == "pending" for entry in run.overview.repositories):
        stderr.error("the scheduler was lost; run the command again to scan the rest")
    _show(run.overview, output)
    raise Exit(run.overview.exit_code)


def _show(overview: Overview, folder: Path) -> None:
    from vulnagent.reports.destination import StandardOutput
    from vulnagent.reports.page import Page

    destination, severities = StandardOutput(), list(reversed(Severity))
    entries = sorted(overview.repositories, key=lambda entry: [-entry.findings.get(each, 0) for each in severities])
    page, width = Page(destination.medium), max(len("repository"), *(len(entry.name) for entry in entries))
    page.line((f"{'repository':<{width}}  {'files':>7}" + "".join(f"{each:>10}" for each in severities), "bold"))
    for entry in entries:
        counts = "".join(f"{entry.findings.get(each, 0):>10,}" for each in severities)
        trouble = f"  {entry.status}: {entry.error}" if entry.error else "  pending" * (entry.status == "pending")
        page.line(f"{entry.name:<{width}}", f"  {entry.files:>7,}{counts}" if entry.report else "", (trouble, "red"))
    page.line()
    if rules := sum((Counter(entry.rules) for entry in entries), Counter[str]()):
        page.line(
            "Commonest: ", ", ".join(f"{rule} ({count:,})" for rule, count in rules.most_common(_MOST_RULES)), "."
        )
    tally = ", ".join(f"{count:,} {status}" for status, count in Counter(entry.status for entry in entries).items())
    page.line((f"Scans: {tally}.", "bold"), f" The overview and the reports are in {folder}.")
    destination.write(str(page))
