"""Compares layered scheduling with sending every region to every agent, on labelled applications.

    python benchmarks/scheduling.py LABELS=FOLDER...

LABELS is an application's `ground-truth.json` from the RealVuln benchmark, and FOLDER is its code. Both runs go to a
stand-in on loopback. It finds nothing, and as the Router it names the Security Agent for every region: what a real
Router declines, it has still read.
"""

import argparse
import json
import re
import sys
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import vulnagent

LEAST_SAVING = 0.40
LEAST_COVERAGE = 0.90
_SLACK = 10
"""How many lines from a label a finding may lie, by the benchmark's own rule."""
_REGION = re.compile(r"^BEGIN (\w+) The region\n(.*?)\nEND \1$", re.MULTILINE | re.DOTALL)


class StandIn(BaseHTTPRequestHandler):
    read: set[tuple[str, int]]
    """The lines that an expert or the Sceptic was given as its region."""

    def do_POST(self) -> None:
        material = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"][1]["content"]
        for _, region in _REGION.findall(material):
            for line in region.splitlines():
                if line.startswith("File "):
                    path = line.removeprefix("File ")
                elif line != "...":
                    self.read.add((path, int(line.partition("|")[0])))
        routes = [{"region": n, "experts": ["security"]} for n in range(1, material.count("BEGIN ") + 1)]
        reply = json.dumps({"findings": [], "judgements": [], "read": [], "routes": routes})
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": reply}}]}).encode())

    def log_message(self, *_: object) -> None:
        pass


def run(folder: Path, url: str, exhaustive: bool) -> tuple[vulnagent.Report, set[tuple[str, int]]]:
    StandIn.read = set()
    model = {"model": "stand-in:none", "base_url": url, "max_tokens": 10**9, "llm": {"exhaustive": exhaustive}}
    report = vulnagent.scan(folder, settings=vulnagent.Settings(root=folder, cache=False, **model))
    if report.problems:
        sys.exit(f"error: {folder}: {report.problems[0]}")
    return report, StandIn.read


def lines_of(label: dict, slack: int = 0) -> set[tuple[str, int]]:
    first = label["location"].get("start_line") or 0
    last = label["location"].get("end_line") or first
    return {(label["file"], line) for line in range(first - slack, last + slack + 1)}


def is_accepted(label: dict, report: vulnagent.Report) -> bool:
    near, tau_high = lines_of(label, _SLACK), vulnagent.Settings().tau_high
    fitting = (f for f in report.findings if f"CWE-{f.cwe}" in label["acceptable_cwes"] and f.confidence >= tau_high)
    return any((finding.path, finding.line) in near for finding in fitting)


def measure(labels: Path, folder: Path, url: str) -> Counter[str]:
    flaws = [label for label in json.loads(labels.read_text())["findings"] if label["is_vulnerable"]]
    (full, everything), (layered, chosen) = run(folder, url, exhaustive=True), run(folder, url, exhaustive=False)
    in_reach = [label for label in flaws if lines_of(label) & everything]
    return Counter(
        full=full.model.prompt_tokens,
        layered=layered.model.prompt_tokens,
        flaws=len(in_reach),
        kept=sum(bool(lines_of(label) & chosen) or is_accepted(label, layered) for label in in_reach),
        claims=next(stage for stage in full.stages if stage.name == "fusion").counts["claims"],
        exits=next(stage for stage in layered.stages if stage.name == "escalation").counts["early_exits"],
    )


def show(name: str, n: Counter[str]) -> None:
    tokens = f"{n['layered']:9,} of {n['full']:9,} prompt tokens ({1 - n['layered'] / n['full']:.1%} fewer)"
    flaws = f"{n['kept']:3} of {n['flaws']:3} flaws ({n['kept'] / n['flaws']:.1%})"
    print(f"{name[:24]:24} {tokens}  {flaws}  {n['exits']} of {n['claims']} claims exit early")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("applications", nargs="+", metavar="LABELS=FOLDER")
    applications = [[Path(part) for part in pair.split("=", 1)] for pair in parser.parse_args().applications]
    server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    total: Counter[str] = Counter()
    for labels, folder in applications:
        total += (counts := measure(labels, folder, f"http://127.0.0.1:{server.server_port}/v1"))
        show(folder.name, counts)
    show("all", total)
    return int(total["layered"] > (1 - LEAST_SAVING) * total["full"] or total["kept"] < LEAST_COVERAGE * total["flaws"])


if __name__ == "__main__":
    sys.exit(main())
