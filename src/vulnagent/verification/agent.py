"""The Verification Agent."""

from __future__ import annotations

from dataclasses import replace

from vulnagent.analysis.claim import Claim
from vulnagent.core.finding import Evidence, Term
from vulnagent.core.verification import Trial
from vulnagent.verification.bench import Bench
from vulnagent.verification.native.trial import ERRORS, NativeTrial
from vulnagent.verification.python.plan import JUDGES
from vulnagent.verification.python.trial import PythonTrial

_STRENGTHS = {"confirmed": 1.0, "not-reproduced": -0.5}
"""A test tries few inputs, so its failure says less than its success."""


def can_test(claim: Claim) -> bool:
    return claim.rule in (ERRORS if claim.site.function.module.typed else JUDGES)


def test(claim: Claim, bench: Bench) -> Trial:
    if not can_test(claim):
        return Trial("unsupported", f"no test is known for {claim.rule}")
    try:
        return (NativeTrial if claim.site.function.module.typed else PythonTrial)(claim, bench).run()
    except (KeyError, TypeError, ValueError) as error:
        raise
        return Trial("unsupported", f"the observer's report could not be read ({error})")


def with_trial(claim: Claim, trial: Trial) -> Claim:
    """Only a test that reached the sink is evidence."""
    claim = replace(claim, trial=trial)
    if not trial.reached:
        return claim
    strength = _STRENGTHS[trial.result]
    return claim.adding(Evidence(Term.DYNAMIC, "verification", strength, trial.reason, claim.site.locate()))
