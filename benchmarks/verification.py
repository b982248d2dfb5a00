"""Measures how many of the annotated flaws under tests/cases/ a test confirms, and that it confirms no safe twin.

    python benchmarks/verification.py [--python PATH] [--only flawed|safe] [--list] [CASE...]

A safe twin is tested too, as if analysis had reported it. A flaw is runnable unless its program fails to start or
to build. Known misses and suppressed lines are left out.
"""

from __future__ import annotations

import argparse
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from vulnagent import Settings
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.runtime import room_to_work
from vulnagent.analysis.taint import Site
from vulnagent.core.verification import Trial
from vulnagent.fusion import confidence_of
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.pipeline.audit import Audit
from vulnagent.pipeline.stages import examine
from vulnagent.pipeline.verifying import bench_for, try_all
from vulnagent.verification.native.trial import ERRORS
from vulnagent.verification.python.plan import JUDGES
from vulnagent.workspace.discovery import discover

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path.insert(0, str(TESTS))
from annotations import Marker, read_markers, read_threat_model  # noqa: E402

_NOT_RUNNABLE = ("the project failed to start", "the interpreter has no package", "it does not build")


def claim_at(marker: Marker, audit: Audit) -> Claim:
    """The surest claim at the marker's line, or else one made up for that line."""
    site = marker.site
    for verdict in sorted(audit.verdicts, key=lambda verdict: -confidence_of(verdict.terms)):
        claim = verdict.claim
        if (claim.rule, claim.site.path, claim.site.locate().line) == (site.rule, site.path, site.line):
            return claim
    module = audit.analysis.program.modules[site.path]
    lines = module.source.data.splitlines(keepends=True)
    end = sum(map(len, lines[: site.line])) - 1
    start = end + 1 - len(lines[site.line - 1].lstrip())
    holders = [function for function in module.functions if function.span[0] <= start < function.span[1]]
    function = min(holders, key=lambda function: function.span[1] - function.span[0], default=module.body)
    return Claim(site.rule, Site(function, (start, end)), "", ())


@room_to_work()
def trials(case: Path, options: argparse.Namespace) -> Iterator[tuple[bool, Marker, Trial]]:
    kinds = {"flawed": ["finds"], "safe": ["safe", "false-alarm"], None: ["finds", "safe", "false-alarm"]}[options.only]
    with TemporaryDirectory() as scratch:
        root = case if case.is_dir() else Path(shutil.copy(case, scratch)).parent
        settings = Settings(root=root, cache=False, threat_model=read_threat_model(case), python=options.python)
        audit = examine(discover([root], settings, SUFFIXES), settings, lambda *_: None)
        claims = {marker: claim_at(marker, audit) for marker in read_markers(case) if marker.kind in kinds}
        claims = {
            marker: claim
            for marker, claim in claims.items()
            if not claim.suppression and claim.rule in (ERRORS if claim.site.function.module.typed else JUDGES)
        }
        with bench_for(audit, list(claims.values())) as bench:
            results = try_all(list(claims.values()), bench, audit)
    return ((marker.kind == "finds", marker, trial) for marker, trial in zip(claims, results, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", type=Path, default=sorted(TESTS.glob("cases/*/*/*")))
    parser.add_argument("--python", type=Path, help="an interpreter that has the cases' packages")
    parser.add_argument("--only", choices=["flawed", "safe"])
    parser.add_argument("--list", action="store_true", help="name each flaw that was not confirmed")
    options = parser.parse_args()

    counts: dict[tuple[str, str], Counter[str]] = {}
    for case in options.cases:
        for is_flawed, marker, trial in trials(case.resolve(), options):
            is_confirmed, site = trial.result == "confirmed", marker.site
            language = "C and C++" if site.path.endswith((".c", ".cpp", ".h")) else "Python"
            for rule in (site.rule, "all"):
                count = counts.setdefault((language, rule), Counter())
                count["flawed" if is_flawed else "safe"] += 1
                count["runnable"] += is_flawed and not trial.reason.startswith(_NOT_RUNNABLE)
                count["confirmed" if is_flawed else "safe confirmed"] += is_confirmed
            if is_confirmed != is_flawed and (is_confirmed or options.list):
                print(f"{case.name} {site.path}:{site.line} {site.rule} {trial.result}: {trial.reason}", flush=True)

    columns = ("flawed", "runnable", "confirmed", "safe", "safe confirmed")
    print(f"| language | rule | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 2)}")
    for (language, rule), count in sorted(counts.items()):
        print(f"| {language} | {rule} | {' | '.join(str(count[column]) for column in columns)} |")


if __name__ == "__main__":
    main()
