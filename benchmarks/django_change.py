"""Holds the scan of a one-file change to Django 5.2 to a fifth of the cold scan's time. Needs Linux.

Each change puts one statement into a function drawn at random. Ratios are of CPU time, then of wall time.
"""

import argparse
import ast
import shutil
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from repositories import Scan, git, scan
from speed import download

MAX_RATIO = 0.2


def functions(package: Path) -> list[tuple[Path, ast.stmt]]:
    """The last statement of each."""
    trees = ((file, ast.parse(file.read_bytes())) for file in sorted(package.rglob("*.py")))
    found = ((file, node) for file, tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return [(file, node.body[-1]) for file, node in found if not getattr(node.body[-1], "decorator_list", None)]


def insert_before(file: Path, statement: ast.stmt) -> None:
    lines = file.read_text().split("\n")
    lines.insert(statement.lineno - 1, " " * statement.col_offset + "edited = True")
    file.write_text("\n".join(lines))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", nargs="?", type=Path, help="a copy of the `django` package; default: download it")
    parser.add_argument("--changes", type=int, default=20)
    parser.add_argument("--rescans", type=int, default=2, help="how many of the changes also get a plain scan")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()

    with TemporaryDirectory() as name:
        root, cache = Path(name, "tree"), Path(name, "cache")
        shutil.copytree(given.package or download(Path(name, "download")), root / "django")
        for command in (("init",), ("add", "--all"), ("commit", "--message", "Django")):
            git(root, *command)
        cold = scan(root, cache)
        print(f"cold: {cold.cpu_seconds:.1f} s of CPU, {cold.seconds:.1f} s, {len(cold.report['findings'])} findings")
        runs: dict[str, list[Scan]] = {"unchanged": [scan(root, cache)], "--staged": [], "--diff HEAD": [], "plain": []}
        for number, (file, statement) in enumerate(Random(given.seed).sample(functions(root), given.changes)):
            insert_before(file, statement)
            git(root, "add", file)
            for mode in ("--staged", "--diff HEAD"):
                runs[mode].append(scan(root, cache, *mode.split()))
            if number < given.rescans:
                runs["plain"].append(scan(root, cache))
            staged = runs["--staged"][-1]
            where = f"{file.relative_to(root)}:{statement.lineno}"
            print(f"  {staged.cpu_seconds / cold.cpu_seconds:.2f}  exit {staged.exit_code}  {where}")
            git(root, "reset", "--hard")

    for mode, scans in runs.items():
        cpu, wall = [s.cpu_seconds / cold.cpu_seconds for s in scans], [s.seconds / cold.seconds for s in scans]
        within = sum(ratio <= MAX_RATIO for ratio in cpu)
        if scans:
            print(f"{mode:12} median {median(cpu):.2f} ({median(wall):.2f}), worst {max(cpu):.2f}", end="")
            print(f", {within} of {len(scans)} within {MAX_RATIO}")
    changes = runs["--staged"] + runs["--diff HEAD"]
    is_fast = median(each.cpu_seconds for each in changes) <= MAX_RATIO * cold.cpu_seconds
    return int(not is_fast or any(each.exit_code for each in changes))


if __name__ == "__main__":
    sys.exit(main())
