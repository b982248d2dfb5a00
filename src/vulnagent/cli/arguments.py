"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from vulnagent.core.finding import Severity
from vulnagent.reports.formats import Format

ReportFormat = Annotated[Format, Option("--format", help="The report's format. Default: text.", show_default=False)]
ReportFile = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write the report here.")]
MoreReports = Annotated[
    list[str] | None, Option("--also", metavar="FORMAT=FILE", help="Write another report too. Can be repeated.")
]
ShowDismissed = Annotated[
    bool, Option("--show-dismissed", help="Also list dismissed and suppressed findings, with reasons.")
]
FailOn = Annotated[
    Severity | None, Option(case_sensitive=False, help="Exit with 1 from this severity up. Default: medium.")
]
BaseUrl = Annotated[
    str | None, Option(metavar="URL", help="The model's server. Its key, if any, is VULNAGENT_API_KEY.")
]
Assignments = Annotated[
    list[str] | None, Option("--set", metavar="NAME=VALUE", help="Change any setting. Can be repeated.")
]
Root = Annotated[Path | None, Option(metavar="DIR", help="The folder to analyse. Default: the git top level.")]
Jobs = Annotated[int | None, Option(metavar="N", help="The most processes to read files with.")]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")]

FindingId = Annotated[str, Argument(metavar="ID", help="A finding's id, or a unique start of it.")]
ScannedPath = Annotated[Path | None, Argument(metavar="PATH", help="What was scanned. Default: the current folder.")]
SavedReport = Annotated[Path | None, Option(metavar="FILE", help="A JSON report to read instead of the last scan's.")]
ScannedRoot = Annotated[Path | None, Option(metavar="DIR", help="The root that the scan read.")]
