"""Searches for the inputs that set off a finding in C or C++, and lets the printed test give the verdict."""

from __future__ import annotations

import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function
from vulnagent.core.verification import Trial
from vulnagent.verification.bench import Bench, why_silent
from vulnagent.verification.native.building import recipe
from vulnagent.verification.native.calls import Calls, calls_own_code
from vulnagent.verification.native.driver import Driver, NoDriver
from vulnagent.verification.native.values import inputs_for
from vulnagent.verification.writing import Code, call, test_file

_OVERRUN = "buffer-(over|under)flow|out of bounds|insufficient space|negative-size|container-overflow|unknown-crash"
_WILD = "|SEGV(?!.*zero page)"
_NULL = "null pointer|zero page"
_NARROWED = ("integer-underflow", "integer-truncation", "sign-conversion")
ERRORS = {
    **dict.fromkeys(("stack-overflow", "heap-overflow", "buffer-overflow", "buffer-overread"), _OVERRUN + _WILD),
    **dict.fromkeys(("buffer-underread", "buffer-underwrite", "missing-terminator"), _OVERRUN + _WILD),
    **dict.fromkeys(("integer-overflow", *_NARROWED), f"cannot be represented|too-big|{_OVERRUN}"),
    "use-after-free": "use-after-",
    "double-free": "double-free",
    "invalid-free": "not malloc",
    "mismatched-release": "mismatch|not malloc",
    "memory-leak": "^Direct leak",
    "null-dereference": _NULL,
    "unchecked-allocation": _NULL,
    "division-by-zero": "division by zero|FPE",
    "format-string": f"SEGV|{_OVERRUN}",
    "uncontrolled-allocation": "too-big|exceeds maximum|calloc parameters overflow",
    "unbounded-recursion": "Sanitizer: stack-overflow",
    "command-injection": "command",
    "path-traversal": "path",
}
"""For each rule, a pattern for the reports that confirm it."""
_NEEDS_TRUE_STATE = ("null-dereference", "division-by-zero", "integer-overflow", "invalid-free", *_NARROWED)
_MOST_ENTRIES = 3
_PROMISE = "It builds a copy of the project with gcc, AddressSanitizer and UBSan, runs no command and reaches no host."


class NativeTrial:
    def __init__(self, claim: Claim, bench: Bench) -> None:
        self.claim, self.bench, self._calls = claim, bench, Calls(bench.analysis)
        self.plan: dict[str, Any] = {}
        """The last that was built."""
        self._plans: list[dict[str, Any] | Trial] = []
        origin = claim.hazard and claim.hazard.origin
        entries = [*(self._calls.outermost(origin) if origin else ()), *self._calls.outermost(claim.site.function)]
        for entry in list(dict.fromkeys(entries))[:_MOST_ENTRIES]:
            try:
                self._plans.append(self._plan(entry))
            except NoDriver as error:
                self._plans.append(Trial("unsupported", f"no driver: {error}"))

    @property
    def can_be_repaired(self) -> bool:
        return bool(self.plan)

    def run(self) -> Trial:
        trials = []
        for plan in self._plans:
            trials.append(plan if isinstance(plan, Trial) else self._search(plan))
            if trials[-1].result == "confirmed":
                return trials[-1]
        return max(trials, key=lambda trial: (trial.reached, trial.result == "not-reproduced"))

    def _search(self, plan: dict[str, Any]) -> Trial:
        claim, bench, title = self.claim, self.bench, plan["entry"]
        outcome = bench.search("provoke", plan, sanitised=True)
        report: dict[str, Any] = outcome.reports[-1] if outcome.reports else {"closed": why_silent(outcome)}
        if "closed" in report:
            return Trial("unsupported", str(report["closed"]), title)
        self.plan = plan
        if report["inputs"] is not None:
            return self.attempt(report["inputs"])
        if not report["reached"]:
            return Trial("not-reproduced", f"through {title}, no input reached the line", title)
        if claim.rule in ("integer-overflow", *_NARROWED):
            return Trial(
                "unsupported", "the line ran, but the sanitisers see no number wrap or narrow if it is legal", title
            )
        return Trial(
            "not-reproduced", f"through {title}, the line ran and nothing went wrong there", title, reached=True
        )

    def _plan(self, entry: Function) -> dict[str, Any]:
        claim, bench = self.claim, self.bench
        driver = Driver(entry, entry.module.language == "cpp")
        if driver.invents_state and claim.rule in _NEEDS_TRUE_STATE:
            raise NoDriver(f"`{entry.name}` takes a record that nothing in its file sets up")
        functions = self._calls.reach(entry)
        modules = bench.analysis.program.modules
        how = recipe(entry.module, self._calls.modules(functions), modules, bench.commands)
        support = (files(__package__) / "support.c").read_text(encoding="utf-8")
        return {
            "entry": "a run of `main`" if entry.name == "main" else f"a call of `{entry.name}`",
            "place": bench.place(claim),
            "line": claim.site.locate().line,
            "error": ERRORS[claim.rule],
            "is_deep": claim.rule == "unbounded-recursion" or calls_own_code(claim.site),
            "driver": driver.name,
            "texts": {driver.name: driver.text, "support.c": support},
            **how._asdict(),
            **inputs_for(claim, entry, driver, functions, bench.secrets),
        }

    def attempt(self, inputs: Mapping[str, Any]) -> Trial:
        return self.bench.judge(self._test(inputs), self.plan["entry"])

    def _test(self, inputs: Mapping[str, Any]) -> str:
        plan = self.plan
        texts = Code(f'{{{plan["driver"]!r}: DRIVER, "support.c": SUPPORT}}')
        scenario = [
            call("Place", named=plan["place"], lead="place = "),
            call("Program", Code("place"), plan["error"], named={"is_deep": plan["is_deep"]}, lead="program = "),
            call("program.build", texts, plan["files"], plan["options"]),
            call("program.run", named={name: _brief(value) for name, value in inputs.items()}),
            "return program.escape",
        ]
        driver, support = (
            _block(name, text) for name, text in zip(("DRIVER", "SUPPORT"), plan["texts"].values(), strict=True)
        )
        return test_file(self.claim, _PROMISE, scenario, before=driver, after=support)


def _block(name: str, text: str) -> str:
    return f"{name} = {text!r}" if "'''" in text else f"{name} = r'''\n{text}'''"


def _brief(value: object) -> Code:
    """A long run of one character is written as a product."""
    if isinstance(value, list):
        return Code(f"[{', '.join(map(_brief, value))}]")
    if isinstance(value, dict):
        return Code("{" + ", ".join(f"{name!r}: {_brief(each)}" for name, each in value.items()) + "}")
    if not isinstance(value, str) or not value:
        return Code(repr(value))
    runs = re.finditer(r"(?s)(.)\1{15,}|(?:(?!(.)\2{15}).)+", value)
    return Code(" + ".join(f"{run[1]!r} * {len(run[0])}" if run[1] else repr(run[0]) for run in runs))
