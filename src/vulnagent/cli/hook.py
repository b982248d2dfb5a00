"""What the pre-commit hook runs: a scan of whatever pre-commit was asked to check."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from vulnagent.cli import main
from vulnagent.workspace import git


def target() -> list[str]:
    if base := os.environ.get("PRE_COMMIT_FROM_REF"):
        return [f"--diff={base}"]
    # Git names the index to the hooks of a commit, even if that only rewords the last one.
    if "GIT_INDEX_FILE" in os.environ or git.ask(Path(), "diff-index", "--cached", "--name-only", "HEAD", "--"):
        return ["--staged"]
    # `pre-commit run --all-files`, which would pass any code if only the staged changes were scanned.
    return []


if __name__ == "__main__":
    sys.exit(main(["scan", *target(), *sys.argv[1:]]))
