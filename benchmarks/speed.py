"""Times scans beside Bandit, Cppcheck and bare parsing, and holds them to their limits. Needs Linux or macOS.

Every figure is a ratio within one run. The exit code is 1 if a limit is passed.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from repositories import git
from shapes import SHAPES

from vulnagent.languages.suffixes import SUFFIXES

MOST_GROWTH = 1.2
"""Of the cost per line, at ten times the code."""
_RSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10
_PARSE = """import importlib, pathlib, sys, tree_sitter
parser = tree_sitter.Parser(tree_sitter.Language(importlib.import_module(sys.argv[1]).language()))
for file in (file for folder in sys.argv[3:] for file in pathlib.Path(folder).rglob(sys.argv[2])):
    parser.parse(file.read_bytes())
"""

Figure = tuple[str, float, float | None]
"""What it is, its value and its limit."""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    mib: float
    exit_code: int


class Bench:
    def __init__(self, folder: Path, repeats: int, by_cpu: bool) -> None:
        self.folder, self._repeats, self._by_cpu = folder, repeats, by_cpu
        self._report = folder / "report.json"
        self._environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}

    def run(self, title: str, *command: object, before: Callable[[], None] | None = None, times: int = 1) -> Run:
        """The quickest of the repeats."""
        runs = []
        for _ in range(self._repeats * times):
            if before:
                before()
            start, words = time.perf_counter(), list(map(str, command))
            _, status, usage = os.wait4(os.posix_spawnp(words[0], words, self._environment), 0)
            cpu = usage.ru_utime + usage.ru_stime
            seconds = cpu if self._by_cpu else time.perf_counter() - start
            runs.append(Run(seconds, cpu, usage.ru_maxrss / _RSS_PER_MIB, os.waitstatus_to_exitcode(status)))
        best = min(runs)
        print(f"  {title:34}{best.seconds:7.2f} s {best.cpu_seconds:7.2f} s of CPU {best.mib:6.0f} MiB", flush=True)
        if best.exit_code not in (0, 1):
            print(f"    it ended with exit code {best.exit_code}")
        return best

    def scan(self, title: str, root: Path, *arguments: object, **options) -> Run:
        output = ("--root", root, "--format", "json", "--output", self._report)
        return self.run(title, sys.executable, "-m", "vulnagent", "scan", *arguments, *output, **options)

    def bandit(self, target: Path, **options) -> Run:
        arguments = ("--quiet", "-r", target, "--format", "json", "--output", self.folder / "bandit.json")
        return self.run("bandit", sys.executable, "-m", "bandit", *arguments, **options)

    def parse(self, grammar: str, pattern: str, *folders: Path) -> Run:
        return self.run("bare parsing", sys.executable, "-c", _PARSE, grammar, pattern, *folders)

    def empty_cache(self) -> None:
        shutil.rmtree(self.folder / "cache", ignore_errors=True)

    @property
    def findings(self) -> int:
        return len(json.loads(self._report.read_bytes())["findings"])


def download(folder: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    if subprocess.run([*pip, "--target", folder, "django==5.2"]).returncode:
        sys.exit("error: pip could not download Django 5.2; pass the path of a copy")
    return folder / "django"


def django(bench: Bench, package: Path | None) -> Iterator[Figure]:
    package = package or download(bench.folder / "download")
    bandit, parsing = bench.bandit(package), bench.parse("tree_sitter_python", "*.py", package)
    cold, warm = bench.scan("cold scan", package, before=bench.empty_cache), bench.scan("warm scan", package)
    yield "cold / Bandit", cold.seconds / bandit.seconds, 0.67
    yield "warm / cold", warm.seconds / cold.seconds, 0.15
    yield "cold / bare parsing", cold.seconds / parsing.seconds, None
    yield from (("MiB", cold.mib, 1024), ("findings", bench.findings, 15), ("exit code", cold.exit_code, 1))


def staged(bench: Bench, _: None) -> Iterator[Figure]:
    root, edits = shutil.copytree(Path(__file__).parents[1] / "examples" / "bookshop", bench.folder / "shop"), count()
    for command in (("init",), ("add", "--all"), ("commit", "--message", "A shop")):
        git(root, *command)

    def edit() -> None:
        with (root / "app.py").open("a") as file:
            file.write(f"\n\ndef added{next(edits)}(number):\n    return number + 1\n")
        git(root, "add", "app.py")

    bandit = bench.bandit(root / "app.py", times=5)
    edited = bench.scan("--staged, after each edit", root, "--staged", before=edit, times=5)
    again = bench.scan("--staged, again", root, "--staged", times=5)
    yield "after each edit / Bandit", edited.seconds / bandit.seconds, None
    yield "again / Bandit", again.seconds / bandit.seconds, 2


def curl(bench: Bench, tree: Path) -> Iterator[Figure]:
    folders = tree / "lib", tree / "src"
    if not (shutil.which("cppcheck") and all(map(Path.is_dir, folders))):
        sys.exit("error: this needs cppcheck, and a tree with `lib` and `src`")
    peer = bench.run("cppcheck", "cppcheck", "--quiet", f"--output-file={bench.folder}/cppcheck.txt", *folders)
    parsing, cold = bench.parse("tree_sitter_c", "*.[ch]", *folders), bench.scan("cold", tree, *folders, "--no-cache")
    yield "cold / Cppcheck", cold.seconds / peer.seconds, 1
    yield "cold / bare parsing", cold.seconds / parsing.seconds, None
    yield from (("MiB", cold.mib, 2048), ("findings", bench.findings, 40), ("exit code", cold.exit_code, 1))


def _growth(bench: Bench, title: str, *programs: Iterable[tuple[str, bytes]]) -> Iterator[Figure]:
    """Ratios are scaled to exactly ten times the lines. No program is held in memory, as a child's peak counts ours."""
    runs, sizes = [], []
    for files in programs:
        with TemporaryDirectory(dir=bench.folder) as root:
            sizes.append(0)
            for path, content in files:
                Path(root, path).parent.mkdir(parents=True, exist_ok=True)
                Path(root, path).write_bytes(content)
                sizes[-1] += content.count(b"\n")
            runs.append(bench.scan(f"{title}, {sizes[-1]:,} lines", Path(root), "--no-cache"))
    (small, large), scale = runs, 10 * sizes[0] / sizes[1]
    yield f"{title}: time", large.seconds / small.seconds * scale, 10 * MOST_GROWTH
    yield f"{title}: memory", large.mib / small.mib * scale, 10 * MOST_GROWTH


def shapes(bench: Bench, size: int) -> Iterator[Figure]:
    for title, shape in SHAPES.items():
        programs = (((path, text.encode()) for path, text in shape(n).items()) for n in (size, 10 * size))
        yield from _growth(bench, title, *programs)
        yield f"{title}: findings", bench.findings, None


def real(bench: Bench, tree: Path) -> Iterator[Figure]:
    """A tenth is every tenth of the folders that lie two deep, so that most imports still lead somewhere."""
    files = [file for file in sorted(tree.rglob("*")) if file.suffix in SUFFIXES and file.is_file()]
    groups = {file: file.parent.relative_to(tree).parts[:2] for file in files}
    chosen = set(sorted(set(groups.values()))[::10])
    parts = [file for file in files if groups[file] in chosen], files
    programs = (((file.relative_to(tree).as_posix(), file.read_bytes()) for file in part) for part in parts)
    yield from _growth(bench, "real code", *programs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, argument_default=argparse.SUPPRESS)
    parser.add_argument("--django", nargs="?", type=Path, const=None, metavar="PACKAGE", help="default: download 5.2")
    parser.add_argument("--staged", action="store_const", const=None, help="one changed file in a small project")
    parser.add_argument("--curl", type=Path, metavar="TREE", help="a checkout of curl/curl at 5c61e168698a")
    parser.add_argument("--shapes", nargs="?", type=int, const=1000, metavar="SIZE", help="growth on made programs")
    parser.add_argument("--real", type=Path, metavar="TREE", help="growth from a tenth of a large tree to all of it")
    parser.add_argument("--repeats", type=int, default=1, help="take the quickest of this many runs")
    parser.add_argument("--cpu", action="store_true", default=False, help="compare CPU time, on a busy machine")
    given = vars(parser.parse_args())
    if not (parts := [part for part in (django, staged, curl, shapes, real) if part.__name__ in given]):
        parser.error("choose at least one of --django, --staged, --curl, --shapes and --real")

    failed = False
    for part in parts:
        print(part.__name__, flush=True)
        with TemporaryDirectory() as folder:
            bench = Bench(Path(folder), given["repeats"], given["cpu"])
            for title, value, limit in list(part(bench, given[part.__name__])):
                failed |= (is_over := limit is not None and value > limit)
                verdict = "" if limit is None else f"  {'FAILED: over' if is_over else 'within'} {limit:g}"
                print(f"  {title:34}{round(value, 2):7g}{verdict}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
