"""What every test of one scan shares."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vulnagent.analysis.claim import Claim
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site
from vulnagent.core.verification import SandboxSettings, Trial
from vulnagent.languages.c.preprocessor import Commands
from vulnagent.verification.bundle import kit
from vulnagent.verification.kit.place import fingerprint, places_of
from vulnagent.verification.sandbox import KIT, Job, Outcome, Sandbox
from vulnagent.verification.sandbox.interpreter import Interpreter

_MOST_OTHERS = 40
_START = f"""import runpy, sys
if sys.version_info < (3, 8):
    sys.exit("--python must name Python 3.8 or newer")
sys.path[0] = {KIT!r}
runpy.run_module("vulnagent_kit.{{}}", run_name="__main__")"""


@dataclass(frozen=True)
class Bench:
    sandbox: Sandbox
    tree: Path
    interpreter: Interpreter
    limits: SandboxSettings
    analysis: Analysis
    claims: Sequence[Claim] = ()
    secrets: Sequence[str] = ()
    commands: Commands = field(default_factory=dict)
    failed_starts: dict[str, Trial] = field(default_factory=dict)
    """A project that does not start is not started again for each of its findings."""

    def search(self, program: str, plan: Mapping[str, Any], *, sanitised: bool = False) -> Outcome:
        """Runs one of the kit's programs."""
        files = {f"vulnagent_kit/{name}": text for name, text in kit().items()}
        files["plan.json"] = json.dumps({**plan, "seconds": self.limits.seconds * 0.7})
        start = _START.format(program)
        command = [str(self.interpreter.program), "-c", start, f"{KIT}/plan.json"]
        return self.sandbox.run(Job(command, self.tree, files, self.interpreter.mounts, sanitised))

    def judge(self, test: str, entry: str) -> Trial:
        """Runs the very test that would be printed, in a fresh sandbox."""
        command, mounts = [str(self.interpreter.program), f"{KIT}/test_finding.py"], self.interpreter.mounts
        outcome = self.sandbox.run(Job(command, self.tree, {"test_finding.py": test}, mounts, "-fsanitize" in test))
        report = outcome.reports[-1] if outcome.reports else {"error": why_silent(outcome)}
        if escape := report.get("escape"):
            return Trial("confirmed", f"through {entry}, {escape}", entry, reached=True, test=test)
        if error := report.get("error"):
            return Trial("unsupported", str(error), entry)
        return Trial("not-reproduced", f"through {entry}, the test showed nothing in a fresh run", entry)

    def place(self, claim: Claim) -> dict[str, Any]:
        """The arguments of the kit's `Place`."""
        code, line = _code(claim.site), claim.site.locate().line
        place: dict[str, Any] = {"path": claim.site.path, "code": code}
        starts = [twin.start for twin in places_of(code, claim.site.function.module.source.data.splitlines())]
        if len(starts) > 1:
            place["twin"] = (starts.index(line) + 1, len(starts))
        paths = {claim.site.path, *(site.path for site, _ in claim.steps)}
        alike = (other.site for other in self.claims if other.rule == claim.rule and other.site.path in paths)
        nearest = sorted(alike, key=lambda site: abs(site.span[0] - claim.site.span[0]))
        if others := sorted({_code(site) for site in nearest[:_MOST_OTHERS]} - {code}):
            place["others"] = others
        return place


def why_silent(outcome: Outcome) -> str:
    if outcome.stopped:
        return f"the run was stopped: {outcome.stopped}"
    last = outcome.output.strip().rpartition("\n")[2][:200]
    return f"the run ended with exit code {outcome.status} before the observer could report" + (last and f": {last}")


def _code(site: Site) -> str:
    location = site.locate()
    return fingerprint(site.function.module.source.data.splitlines()[location.line - 1 : location.end_line])
