"""Scans ordinary projects, and prints what crashed, what hung, and the findings per 10,000 lines. Needs Linux or macOS.

`ordinary-projects.txt` lists those behind the figures in docs/results.md. The exit code is 1 after a crash or a hang.
"""

import argparse
import json
import resource
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from vulnagent import Settings
from vulnagent.languages import templates
from vulnagent.languages.suffixes import LANGUAGE_OF, SUFFIXES, family_of_suffix
from vulnagent.workspace.discovery import discover

EXAMPLES = 5


def lines_by_language(project: Path) -> Counter[str]:
    """Those that are not blank, in the files that a scan reads. HTML is left out, as much of it is documentation."""
    workspace, lines = discover([project], Settings(root=project), SUFFIXES), Counter()
    for path in workspace.files:
        if (suffix := workspace.suffix_of(path)) not in templates.SUFFIXES:
            filled = map(bytes.strip, workspace.read(path).data.split(b"\n"))
            lines[family_of_suffix(suffix, LANGUAGE_OF)] += sum(map(bool, filled))
    return lines


def scan(project: Path, seconds: int) -> tuple[dict, str]:
    """The report, and what went wrong if anything did. The limit is on CPU time, so a busy machine hangs nothing."""
    command = [sys.executable, "-m", "vulnagent", "scan", project, "--root", project, "--no-cache", "--jobs", "1"]
    done = subprocess.run(
        [*command, "--format", "json"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds)),
    )
    if not done.stdout:
        last = " ".join(done.stderr.splitlines()[-2:])
        return {}, f"hang or signal {-done.returncode}" if done.returncode < 0 else f"crash: {last}"
    report = json.loads(done.stdout)
    said = [*report["warnings"], *(f"{each['path']}: {each['reason']}" for each in report["skipped"])]
    bugs = [text for text in said if "bug in vulnagent" in text or "internal error" in text or "took over" in text]
    return report, f"crash: {bugs[0]}" if bugs else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--seconds", type=int, default=300, help="of CPU, after which a scan counts as hung")
    parser.add_argument("--reports", type=Path, metavar="FOLDER", help="keep each report here, and reuse those it has")
    given = parser.parse_args()

    lines, projects, failures = Counter(), Counter(), []
    found: dict[tuple[str, str], list[str]] = defaultdict(list)
    for project in given.projects:
        kept = given.reports and given.reports / f"{project.name}.json"
        report, problem = (json.loads(kept.read_text()), "") if kept and kept.exists() else scan(project, given.seconds)
        if problem:
            failures.append(f"{project.name}: {problem}")
        elif kept:
            kept.parent.mkdir(exist_ok=True)
            kept.write_text(json.dumps(report))
        size = lines_by_language(project)
        language = max(size, key=size.get, default="none")
        lines[language] += size.total()
        projects[language] += 1
        shown = [each for each in report.get("findings", ()) if each["severity"] != "low"]
        for finding in shown:
            found[language, finding["rule"]].append(f"{project.name}/{finding['path']}:{finding['line']}")
        unread = sum(each["incomplete"] for each in report.get("skipped", ()))
        note = problem or (f"{unread} not analysed" if unread else "")
        print(f"{project.name:44}{language:11}{size.total():8,} lines {len(shown):4} findings  {note}", flush=True)

    print("\nFindings of medium severity and up, per 10,000 lines, by a project's main language")
    for language, count in sorted(lines.items()):
        rules = {rule: places for (of, rule), places in found.items() if of == language}
        total = sum(map(len, rules.values()))
        print(
            f"{language}: {projects[language]} projects, {count:,} lines, {total} findings, {1e4 * total / count:.2f}"
        )
        for rule, places in sorted(rules.items(), key=lambda item: -len(item[1])):
            print(f"  {rule:26}{len(places):4} {1e4 * len(places) / count:6.2f}  {' '.join(places[:EXAMPLES])}")
    print(f"\n{len(failures)} of {len(given.projects)} crashed or hung", *failures, sep="\n")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
