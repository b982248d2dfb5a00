"""Holds a cold scan of Django 5.2 to its limits: Bandit's time, 1 GiB and 15 findings. Needs Linux or macOS."""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

MAX_RATIO = 1.0
MAX_MIB = 1024
MAX_FINDINGS = 15
_RSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10


class Run(NamedTuple):
    seconds: float
    mib: float
    exit_code: int
    report: dict

    def __str__(self) -> str:
        return f"{self.seconds:6.1f} s  {self.mib:5.0f} MiB  exit {self.exit_code}"


def download(folder: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    if subprocess.run([*pip, "--target", folder, "django==5.2"]).returncode:
        sys.exit("error: pip could not download Django 5.2; pass the path of a copy")
    return folder / "django"


def measure(report: Path, module: str, *arguments: str | Path) -> Run:
    command = [sys.executable, "-m", module, *arguments, "--format", "json", "--output", report]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
    seconds = time.perf_counter() - start
    if not report.exists():
        sys.exit(f"error: {module} wrote no report")
    exit_code = os.waitstatus_to_exitcode(status)
    return Run(seconds, usage.ru_maxrss / _RSS_PER_MIB, exit_code, json.loads(report.read_bytes()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", nargs="?", type=Path, help="a copy of the `django` package; default: download it")
    given = parser.parse_args().package
    if given and not given.is_dir():
        parser.error(f"{given} is not a folder")

    with TemporaryDirectory() as name:
        folder = Path(name)
        package = given or download(folder / "download")
        # A child's peak memory starts from ours, so Bandit's large report is loaded last.
        ours = measure(folder / "ours.json", "vulnagent", "scan", package, "--root", package, "--no-cache")
        bandit = measure(folder / "bandit.json", "bandit", "--quiet", "-r", package)

    ratio, findings = ours.seconds / bandit.seconds, len(ours.report["findings"])
    print(f"bandit -r       {bandit}\nvulnagent scan  {ours}\nratio {ratio:.2f}, {findings} findings")
    limits = {
        "slower than Bandit": ratio > MAX_RATIO,
        f"over {MAX_MIB} MiB": ours.mib > MAX_MIB,
        f"over {MAX_FINDINGS} findings": findings > MAX_FINDINGS,
        "the scan is incomplete": ours.exit_code not in (0, 1),
    }
    for problem in filter(limits.get, limits):
        print(f"failed: {problem}", file=sys.stderr)
    return int(any(limits.values()))


if __name__ == "__main__":
    sys.exit(main())
