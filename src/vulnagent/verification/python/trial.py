"""Searches for a Python finding's test, and lets that test give the verdict."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from vulnagent.analysis.claim import Claim
from vulnagent.core.verification import Trial
from vulnagent.verification.bench import Bench, why_silent
from vulnagent.verification.python.plan import plans_for
from vulnagent.verification.writing import Code, call, test_file

Steps = Sequence[tuple[str, Mapping[str, Any]]]

_CLIENTS = ("FlaskClient", "DjangoClient", "AsgiClient", "WsgiClient", "ServerClient", "Caller")
_METHODS = ("send", "sign_in", "call")
_ALWAYS = ("no_commands", "no_network", "no_servers", "scratch_databases")
_IF_USED = ("marker_files", "made_up_settings")
_MOST_SEARCHES = 2
_PROMISE = (
    "It works on a copy of the project, runs no command and reaches no host or database server.\n"
    "`vxmark` is a harmless word, which the test tries to get out of its place."
)


class PythonTrial:
    def __init__(self, claim: Claim, bench: Bench) -> None:
        self.claim, self.bench = claim, bench
        shared = {"place": bench.place(claim), "secrets": list(bench.secrets)}
        self._plans: list[dict[str, Any]] = [plan | shared for plan in plans_for(claim, bench.analysis)]
        self.plan = self._plans[0]
        self.seen: dict[str, Any] = {}
        """What the search reported."""

    def run(self) -> Trial:
        """An application that does not start is passed over for the next."""
        trials: list[Trial] = []
        searched = []
        for plan in self._plans:
            self.plan, self.seen = plan, {}
            trials.append(self._search())
            searched += [(plan, self.seen)] if "opened" in self.seen else []
            if trials[-1].result == "confirmed":
                return trials[-1]
            if len(searched) == _MOST_SEARCHES:
                break
        self.plan, self.seen = searched[0] if searched else (self.plan, self.seen)
        return max(trials, key=lambda trial: (trial.reached, trial.result == "not-reproduced"))

    def _search(self) -> Trial:
        plan, bench = self.plan, self.bench
        if plan["call"] and not plan["untrusted"]:
            return Trial("unsupported", "its input comes neither through a route nor through a call")
        start = repr(plan["call"] or plan.get("view") or plan["django"] or plan["modules"])
        if start in bench.failed_starts:
            return bench.failed_starts[start]
        outcome = bench.search("explore", plan)
        for report in outcome.reports:
            self.seen |= report
        if "opened" not in self.seen:
            bench.failed_starts[start] = Trial("unsupported", str(self.seen.get("closed") or why_silent(outcome)))
            return bench.failed_starts[start]
        if "tests" not in self.seen:
            return Trial("unsupported", why_silent(outcome))
        for steps in self.seen["tests"]:
            if (trial := self.attempt(steps, self.seen["entry"])).result == "confirmed":
                return trial
        return trial if self.seen["tests"] else self._unconfirmed()

    @property
    def can_be_repaired(self) -> bool:
        return "tests" in self.seen

    def attempt(self, steps: Steps, entry: str) -> Trial:
        return self.bench.judge(self._test(steps), entry)

    def _test(self, steps: Steps) -> str:
        client, *arguments = self.seen["opened"]
        if client not in _CLIENTS or any(method not in _METHODS for method, _ in steps):
            raise ValueError("the steps name no known client")
        used = {*self.seen.get("used", ()), *(["marker_files"] if self.claim.rule == "path-traversal" else [])}
        stand_ins = Code(f"[{', '.join((*_ALWAYS, *(name for name in _IF_USED if name in used)))}]")
        scenario = [
            call("Place", named=self.plan["place"], lead="place = "),
            call("Watch", Code("place"), Code(self.plan["judge"]), stand_ins, lead="watch = "),
            call(client, Code("watch"), *arguments, lead="client = "),
            *_calls(steps),
            "return watch.escape",
        ]
        return test_file(self.claim, _PROMISE, scenario)

    def _unconfirmed(self) -> Trial:
        seen = self.seen
        entry = str(seen.get("entry", ""))
        answer = "; ".join(filter(None, (seen.get("status") and f"status {seen['status']}", seen.get("error"))))
        answer = "; ".join(filter(None, (answer, seen.get("is_cut_short") and "the search ran out of time")))
        answer = answer and f" ({answer})"
        if seen["reached"]:
            reason = f"through {entry}, every marker that reached the sink stayed in its place"
            return Trial("not-reproduced", reason, entry, reached=True)
        if seen.get("hung"):
            return Trial("unsupported", f"the run was stopped: a step took more than {seen['hung']} s", entry)
        if not seen["entered"]:
            return Trial("unsupported", f"no input got as far as the project's code{answer}", entry)
        if seen["reachable"]:
            return Trial("not-reproduced", f"through {entry}, the line ran, but no marker got to it{answer}", entry)
        return Trial("not-reproduced", f"through {entry}, no input reached the line{answer}", entry)


def _calls(steps: Steps) -> Iterable[str]:
    for method, arguments in steps:
        leading = [arguments[name] for name in ("method", "path") if name in arguments]
        named = {name: value for name, value in arguments.items() if name not in ("method", "path")}
        yield call(f"client.{method}", *leading, named=named)
