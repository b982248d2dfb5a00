"""Compares the speed-up of a fleet's second worker with that of a second plain scan. Needs two idle cores."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

PACKAGES = (
    *("requests", "platformdirs", "execnet", "msgpack", "flask", "xdist", "sqlparse", "importlinter", "pathspec"),
    *("tenacity", "zict", "stevedore", "toolz", "jsonschema", "grimp", "asgiref", "h11", "pluggy", "cloudpickle"),
    "itsdangerous",
)
"""All come with requirements-dev.txt. The slowest are first, so that none is left to run alone."""
LEAST_SHARE = 0.85
VULNAGENT = [sys.executable, "-m", "vulnagent"]
FLAGS = ["--jobs", "1", "--no-cache", "--threat-model", "library"]
"""Under the default threat model, libraries have too few findings to compare."""


def copies(folder: Path) -> list[Path]:
    unwanted = shutil.ignore_patterns("__pycache__", "tests", "test", "static", "locale")
    return [shutil.copytree(Path(find_spec(name).origin).parent, folder / name, ignore=unwanted) for name in PACKAGES]


def plain(trees: list[Path], count: int, folder: Path) -> None:
    def scan(tree: Path) -> None:
        output = ["--format", "json", "--show-dismissed", "--output", folder / "reports" / f"{tree.name}.json"]
        subprocess.run([*VULNAGENT, "scan", tree, "--root", tree, *FLAGS, *output], capture_output=True)

    (folder / "reports").mkdir(parents=True)
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(scan, trees))


def fleet(trees: list[Path], count: int, folder: Path) -> None:
    subprocess.run([*VULNAGENT, "fleet", *trees, *FLAGS, "--workers", str(count), "-o", folder], capture_output=True)


def timed(run: Callable, trees: list[Path], count: int, folder: Path) -> tuple[float, dict[str, list]]:
    start = time.perf_counter()
    run(trees, count, folder)
    seconds = time.perf_counter() - start
    reports = {file.name: json.loads(file.read_bytes()) for file in folder.glob("reports/*.json")}
    found = {name: [*report["findings"], *report["dismissed"]] for name, report in reports.items()}
    counts = f"{len(found)} reports, {sum(map(len, found.values()))} findings and dismissals"
    print(f"{run.__name__}, {count} at once: {seconds:6.1f} s, {counts}")
    return seconds, found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="default: twenty installed packages")
    given = parser.parse_args().folders
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        trees = given or copies(folder / "trees")
        fleet(trees[-1:], 1, folder / "warm-up")
        runs = [timed(run, trees, n, folder / f"{run.__name__}{n}") for run in (plain, fleet) for n in (1, 2)]

    (plain_one, expected), (plain_two, _), (fleet_one, _), (fleet_two, _) = runs
    share = (fleet_one / fleet_two) / (plain_one / plain_two)
    print(f"speed-up: plain {plain_one / plain_two:.2f}, fleet {fleet_one / fleet_two:.2f}, share {share:.2f}")
    limits = {
        "a report is missing": len(expected) < len(trees),
        "the findings differ": any(found != expected for _, found in runs),
        f"under {LEAST_SHARE} of the plain speed-up": share < LEAST_SHARE,
    }
    for problem in filter(limits.get, limits):
        print(f"failed: {problem}", file=sys.stderr)
    return int(any(limits.values()))


if __name__ == "__main__":
    sys.exit(main())
