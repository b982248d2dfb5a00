"""`vulnagent fix`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from vulnagent.cli import stderr
from vulnagent.cli.arguments import Assignments, BaseUrl, FindingId, SavedReport, ScannedPath, ScannedRoot
from vulnagent.workspace.root import find_root


def fix(
    id_prefix: FindingId,
    path: ScannedPath = None,
    apply: Annotated[bool, Option("--apply", help="Change the files.")] = False,
    verify: Annotated[bool, Option("--verify", help="Also require the finding's test to pass, in a sandbox.")] = False,
    python: Annotated[
        Path | None, Option(metavar="PATH", help="The interpreter that has the project's packages.")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="PROVIDER:NAME", help="Ask this model where no mechanical rewrite is safe.")
    ] = None,
    base_url: BaseUrl = None,
    report: SavedReport = None,
    root: ScannedRoot = None,
    assignments: Assignments = None,
) -> None:
    """Print a patch that clears a finding and adds none.

    Exits with 0 if there is one, 1 if there is none, 2 on a usage error, and 3 if the sandbox or the model failed.

    \b
    Examples:
      vulnagent fix 71a689e0
      vulnagent fix 71a689e0 --verify --apply
    """
    from vulnagent.memory import last_report
    from vulnagent.reports import explanation, json
    from vulnagent.reports.printable import printable
    from vulnagent.workflows.fix import NoPatch, mend
    from vulnagent.workspace.configuration import load_settings

    paths = [path] if path else []
    scanned = json.load(report or last_report.find(find_root(paths, root)))
    _, finding = explanation.find(scanned, id_prefix)
    if not (path or root) and not (find_root([]) / finding.path).is_file() and Path(scanned.root).is_dir():
        root = Path(scanned.root)
    flags = {"root": root, "verify": verify or None, "python": python, "model": model, "base_url": base_url}
    settings = load_settings(paths, {name: value for name, value in flags.items() if value}, assignments or [])
    try:
        patch = mend(finding, paths or [settings.root or Path()], settings)
    except NoPatch as error:
        stderr.error(f"no patch for {finding.id}: {error}")
        raise Exit(3 if error.is_incomplete else 1) from error

    if sys.stdout.isatty():
        for line in patch.diff().decode(errors="replace").expandtabs().split("\n")[:-1]:
            print(printable(line.removesuffix("\r"), sys.stdout.encoding))
    else:
        sys.stdout.buffer.write(patch.diff())
    sys.stdout.flush()
    if apply:
        patch.apply()
    checks = "a rescan clears the finding and adds none" + (", and its test passes" if patch.is_tested else "")
    done = f"Changed {', '.join(patch.files)}." if apply else "No file was changed; --apply does that."
    print(printable(f"With {patch.how}, {checks}. {done}"), file=sys.stderr)
