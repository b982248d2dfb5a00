"""Holds a cold scan of Django 5.2 to its limits: Bandit's time, 1 GiB and 15 findings. Needs Linux or macOS."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import failures, measure

MAX_RATIO = 1.0
MAX_MIB = 1024
MAX_FINDINGS = 15


def download(folder: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    if subprocess.run([*pip, "--target", folder, "django==5.2"]).returncode:
        sys.exit("error: pip could not download Django 5.2; pass the path of a copy")
    return folder / "django"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", nargs="?", type=Path, help="a copy of the `django` package; default: download it")
    given = parser.parse_args().package
    if given and not given.is_dir():
        parser.error(f"{given} is not a folder")

    with TemporaryDirectory() as name:
        folder = Path(name)
        package = given or download(folder / "download")
        report, python = folder / "report.json", (sys.executable, "-m")
        output = ("--format", "json", "--output", report)
        ours = measure(*python, "vulnagent", "scan", package, "--root", package, "--no-cache", *output)
        findings = len(json.loads(report.read_bytes())["findings"])
        bandit = measure(*python, "bandit", "--quiet", "-r", package, *output)

    ratio = ours.seconds / bandit.seconds
    print(f"bandit -r       {bandit}\nvulnagent scan  {ours}\nratio {ratio:.2f}, {findings} findings")
    limits = {
        "slower than Bandit": ratio > MAX_RATIO,
        f"over {MAX_MIB} MiB": ours.mib > MAX_MIB,
        f"over {MAX_FINDINGS} findings": findings > MAX_FINDINGS,
        "the scan is incomplete": ours.exit_code not in (0, 1),
    }
    return failures(limits)


if __name__ == "__main__":
    sys.exit(main())
