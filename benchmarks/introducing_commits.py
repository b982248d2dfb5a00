"""Where a full scan finds a known flaw after the commit that introduced it and not before, `--commit` must too.

The flaw is an alert of a fitting CWE whose flow touches a file that the case's labels name.
"""

import argparse
import json
import sys
from contextlib import suppress
from pathlib import Path, PurePosixPath
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory

from repositories import borrow, git, scan

LANGUAGES = ("python", "c", "cpp")


def flaws(report: dict, case: dict) -> set[str]:
    """Lines have moved since the flaw came in, and folders may have, so a labelled file is known by its name."""
    names = {PurePosixPath(location["path"]).name for location in case["locations"]}

    def is_labelled(finding: dict) -> bool:
        paths = [finding["path"], *(step["location"]["path"] for step in finding["flow"])]
        return finding["cwe"] in case["cwe"] and any(PurePosixPath(path).name in names for path in paths)

    return {finding["id"] for finding in report.get("findings", ()) if is_labelled(finding)}


def judge(case: dict, clone: Path, folder: Path) -> tuple[int, set[str], set[str], dict]:
    """How many such alerts there are before, which the commit adds by full scans, and which by `--commit`."""
    root, commit, model = borrow(clone, folder / "tree"), case["introduced_commit"], case["threat_model"]
    found = []
    for revision in [*git(root, "rev-parse", f"{commit}^@").split()[:1], commit]:
        with suppress(CalledProcessError):  # a partial clone may lack its largest files
            git(root, "checkout", "--force", revision)
        found.append(flaws(scan(root, folder / "cache", "--threat-model", model).report, case))
    before, after = [set(), *found][-2:]
    report = scan(root, folder / "cache", "--threat-model", model, "--commit", commit).report
    return len(before), after - before if len(after) > len(before) else set(), flaws(report, case), report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path, help="JSON with `cases`, of which those with an `introduced_commit` count")
    parser.add_argument("clones", type=Path, help="a folder that holds each case's clone as OWNER+NAME/repo")
    given = parser.parse_args()
    cases = [c for c in json.loads(given.suite.read_bytes())["cases"] if c["introduced_commit"]]

    due = missed = 0
    for case in (case for case in cases if case["language"] in LANGUAGES):
        with TemporaryDirectory() as name:
            clone = given.clones / case["repo"].replace("/", "+") / "repo"
            before, added, found, report = judge(case, clone, Path(name))
        due, missed = due + bool(added), missed + bool(added and not added & found)
        verdict = "full scans show no new flaw" if not added else "found" if added & found else "MISSED"
        print(f"{case['id']:17} before {before}, added {len(added)}, --commit {len(found)}: {verdict}", end="")
        print(f" (risk {report['change']['risk']:.2f}, {report['change']['scope']})", flush=True)
    print(f"--commit finds {due - missed} of the {due} that full scans show")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
