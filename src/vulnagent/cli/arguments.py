"""How `explain`, `fix` and `triage` are told which finding is meant."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

FindingId = Annotated[str, Argument(metavar="ID", help="A finding's id, or a unique start of it.")]
ScannedPath = Annotated[Path | None, Argument(metavar="PATH", help="What was scanned. Default: the current folder.")]
SavedReport = Annotated[Path | None, Option(metavar="FILE", help="A JSON report to read instead of the last scan's.")]
ScannedRoot = Annotated[Path | None, Option(metavar="DIR", help="The root that the scan read.")]
