"""Holds `--commit` to flagging at most 2% of a project's consecutive commits. To flag is to exit with 1."""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from repositories import borrow, git

import vulnagent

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
            start = time.process_time()
            report = vulnagent.scan(root, settings=vulnagent.Settings(commit=commit, cache=False))
            codes[report.exit_code()] += 1
            with_code += [time.process_time() - start] if report.change.files else []
            if report.exit_code():
                found = "; ".join(f"{each.rule} {each.path}:{each.line}" for each in report.findings[:3])
                print(f"{commit[:12]} exit {report.exit_code()}  {found}", flush=True)

    print(f"{commits[-1][:12]} to {commits[0][:12]}: {codes[1]} of {len(commits)} flagged, {codes[3]} incomplete")
    print(f"{len(with_code)} touch source files, and take a median of {median(with_code or [0]):.1f} s of CPU")
    return int(codes[1] + codes[3] > MAX_SHARE * len(commits))


if __name__ == "__main__":
    sys.exit(main())
