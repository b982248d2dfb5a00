"""Holds `--commit` to flagging at most 2% of a project's consecutive commits. To flag is to exit with 1."""

import argparse
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from repositories import borrow, git, scan

MAX_SHARE = 0.02


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--last", default="HEAD", help="the newest of the commits")
    parser.add_argument("--count", type=int, default=200, help="merges are passed over")
    given = parser.parse_args()
    commits = git(given.clone, "rev-list", "--no-merges", f"--max-count={given.count}", given.last).split()

    codes, with_code = Counter(), []
    with TemporaryDirectory() as name:
        root = borrow(given.clone, Path(name, "tree"))
        for commit in commits:
            result = scan(root, Path(name, "cache"), "--commit", commit)
            codes[result.exit_code] += 1
            if result.report and result.report["change"]["files"]:
                with_code.append(result.cpu_seconds)
            if result.exit_code:
                found = [f"{each['rule']} {each['path']}:{each['line']}" for each in result.report.get("findings", ())]
                print(f"{commit[:12]} exit {result.exit_code}  {'; '.join(found[:3])}", flush=True)

    print(
        f"{commits[-1][:12]} to {commits[0][:12]}: {codes[1]} of {len(commits)} flagged, {codes[2] + codes[3]} failed"
    )
    print(f"{len(with_code)} touch source files, and take a median of {median(with_code or [0]):.1f} s of CPU")
    return int(codes[1] > MAX_SHARE * len(commits) or codes[2] + codes[3] > 0)


if __name__ == "__main__":
    sys.exit(main())
