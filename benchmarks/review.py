"""Measures how many of Bandit's false alerts `review` refutes, and how many of its true ones."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from repositories import borrow, git

LABELS = json.loads(Path(__file__).with_name("review_labels.json").read_bytes())
MATURE = {"django": "django==5.2", "matplotlib": "matplotlib==3.11.2"}
GROUPS = {
    "calls": ["B102", "B202", "B307", "B310", *(f"B{number}" for number in range(601, 612))],
    "imports": ["B404"],
    "xss": ["B308", "B703", "B704"],
}
LEAST_OF_FALSE, MOST_OF_TRUE = 0.70, 0.02


def application(name: str, corpora: Path, folder: Path) -> Path:
    clone = corpora / name.replace("/", "+")
    tree = borrow(clone / "repo" if (clone / "repo").is_dir() else clone, folder / clone.name)
    git(tree, "checkout", "--quiet", LABELS["applications"][name]["commit"])
    return tree


def package(name: str, given: Path | None, folder: Path) -> Path:
    """Without its tests."""
    if given is None:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
        subprocess.run([*pip, "--target", folder / "download", MATURE[name]], check=True)
    return shutil.copytree(given or folder / "download" / name, folder / name, ignore=shutil.ignore_patterns("tests"))


def alerts(tree: Path, log: Path) -> list[dict]:
    tests = ",".join(rule for rules in GROUPS.values() for rule in rules)
    python = [sys.executable, "-P", "-m"]
    log.unlink(missing_ok=True)
    subprocess.run([*python, "bandit", "-r", ".", "-t", tests, "-f", "sarif", "-o", log], cwd=tree, capture_output=True)
    flags = ["--root", tree, "--format", "json", "--show-dismissed", "--no-cache", "--jobs", "1"]
    report = json.loads(subprocess.run([*python, "vulnagent", "review", log, *flags], capture_output=True).stdout)
    return [*report["findings"], *report["dismissed"], *report["suppressed"]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--corpora", type=Path, default=os.environ.get("CORPORA"), help="holds each clone as owner+name"
    )
    for name in MATURE:
        parser.add_argument(f"--{name}", type=Path, help="a copy of the package; default: download it")
    options = parser.parse_args()
    if not options.corpora:
        parser.error("name the folder with the applications' clones, by --corpora or CORPORA")

    tally = Counter()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        trees = [
            ("realvuln", application(name, options.corpora, folder), labels["true"])
            for name, labels in LABELS["applications"].items()
        ]
        trees += [(name, package(name, getattr(options, name), folder), []) for name in MATURE]
        for project, tree, true in trees:
            for alert in alerts(tree, folder / "bandit.sarif"):
                group = next(name for name, rules in GROUPS.items() if alert["rule"] in rules)
                tally[project, group, f"{alert['path']}:{alert['line']}" in true, alert["review"]["outcome"]] += 1

    def row(title: str, projects: list[str], groups: list[str]) -> list[float]:
        shares, cells = [], []
        for truth in (False, True):
            counts = [
                sum(tally[p, g, truth, outcome] for p in projects for g in groups)
                for outcome in ("supported", "refuted", "undecided")
            ]
            shares.append(counts[1] / max(sum(counts), 1))
            cells.append("".join(f"{count:>10}" for count in counts) + f"{shares[-1]:>7.0%}")
        print(f"{title:<20}", *cells, sep=" |")
        return shares

    print(f"{'':<20}", *(f"{truth:<6}supported refuted undecided  share" for truth in ("false", "true")), sep=" |")
    projects = ["realvuln", *MATURE]
    for project in projects:
        row(f"calls: {project}", [project], ["calls"])
    for group in GROUPS:
        row(group, projects, [group])
    of_false, of_true = row("calls and imports", projects, ["calls", "imports"])
    limits = {
        f"under {LEAST_OF_FALSE:.0%} of the false alerts are refuted": of_false < LEAST_OF_FALSE,
        f"over {MOST_OF_TRUE:.0%} of the true alerts are refuted": of_true > MOST_OF_TRUE,
    }
    for problem in filter(limits.get, limits):
        print(f"failed: {problem}", file=sys.stderr)
    return int(any(limits.values()))


if __name__ == "__main__":
    sys.exit(main())
