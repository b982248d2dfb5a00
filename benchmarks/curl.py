"""Holds a cold scan of curl's `lib` and `src` to its limits: Cppcheck's time, 2 GiB and 40 findings."""

import argparse
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import failures, measure

MAX_RATIO = 1.0
MAX_MIB = 2048
MAX_FINDINGS = 40


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="a checkout of curl/curl at 5c61e168698a")
    tree = parser.parse_args().tree
    folders = [tree / "lib", tree / "src"]
    if not all(folder.is_dir() for folder in folders):
        parser.error(f"{tree} has no `lib` and `src`")
    if not (cppcheck := shutil.which("cppcheck")):
        parser.error("cppcheck is not installed")

    with TemporaryDirectory() as name:
        report = Path(name) / "ours.json"
        scan = ["scan", *folders, "--root", tree, "--no-cache", "--format", "json", "--output", report]
        ours = measure(sys.executable, "-m", "vulnagent", *scan)
        peer = measure(cppcheck, "--quiet", f"--output-file={name}/cppcheck.txt", *folders)
        findings = len(json.loads(report.read_bytes())["findings"])

    print(
        f"cppcheck        {peer}\nvulnagent scan  {ours}\nratio {ours.seconds / peer.seconds:.2f}, {findings} findings"
    )
    return failures(
        {
            "slower than Cppcheck": ours.seconds / peer.seconds > MAX_RATIO,
            f"over {MAX_MIB} MiB": ours.mib > MAX_MIB,
            f"over {MAX_FINDINGS} findings": findings > MAX_FINDINGS,
            "the scan is incomplete": ours.exit_code not in (0, 1),
        }
    )


if __name__ == "__main__":
    sys.exit(main())
