"""The Verification Agent."""

from __future__ import annotations

from dataclasses import replace

from vulnagent.analysis.claim import Claim
from vulnagent.core.finding import Evidence, Term
from vulnagent.core.verification import Trial
from vulnagent.knowledge.catalogue import family_of
from vulnagent.verification.bench import Bench
from vulnagent.verification.native.trial import ERRORS, NativeTrial
from vulnagent.verification.python.plan import JUDGES
from vulnagent.verification.python.trial import PythonTrial

Tester = PythonTrial | NativeTrial

_CONFIRMED = 1.0
_MARKER_HELD = -0.5
"""A test tries few inputs, so its failure says less than its success."""
_RAN_CLEAN = -0.25
"""In C and C++ nothing shows that the inputs even came near the flaw."""


def tester_for(claim: Claim, bench: Bench) -> Tester | None:
    """Reads the analysis, which is not safe for threads. The tester's `run` is."""
    if claim.site.function.module.typed:
        return NativeTrial(claim, bench) if claim.rule in ERRORS else None
    return PythonTrial(claim, bench) if claim.rule in JUDGES and _can_be_run(claim) else None


def _can_be_run(claim: Claim) -> bool:
    return family_of(claim.site.function.module.language) in ("python", "c")


def test(claim: Claim, tester: Tester | None) -> Trial:
    if tester is None:
        why = f"no test is known for {claim.rule}" if _can_be_run(claim) else "only Python, C and C++ can be run"
        return Trial("unsupported", why)
    try:
        return tester.run()
    except (KeyError, TypeError, ValueError, AttributeError) as error:  # scanned code shares the observer's process
        return Trial("unsupported", f"the observer's report could not be read ({type(error).__name__}: {error})")


def with_trial(claim: Claim, trial: Trial) -> Claim:
    """Only a test that reached the sink is evidence."""
    claim = replace(claim, trial=trial)
    if not trial.reached:
        return claim
    failure = _RAN_CLEAN if claim.site.function.module.typed else _MARKER_HELD
    strength = _CONFIRMED if trial.result == "confirmed" else failure
    return claim.adding(Evidence(Term.DYNAMIC, "verification", strength, trial.reason, claim.site.locate()))
