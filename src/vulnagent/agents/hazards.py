"""Makes claims of the hazards that the machine met in typed code. Each expert takes those of its own rules."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.hazard import Hazard, Proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.core.finding import Evidence, Severity
from vulnagent.knowledge.catalogue import weaknesses

_PROOFS = {
    Proof.CERTAIN: (1.0, "it goes wrong whenever this path is taken"),
    Proof.ATTAINABLE: (0.95, "the values that make it go wrong pass every check on the path"),
    Proof.UNCHECKED: (0.8, "nothing on the path guards against it"),
    Proof.UNPROVEN: (0.15, "it is not shown to be safe, nor to go wrong"),
    Proof.UNSEEN: (0.05, "too little is known to show that it is safe"),
}
_OF_STATES = frozenset({
    "division-by-zero", "double-free", "handle-leak", "invalid-free", "lock-misuse", "memory-leak", "null-dereference",
    "mismatched-release", "unchecked-allocation", "uninitialised-use", "use-after-close", "use-after-free",
})  # fmt: skip
"""These need one particular path from their cause. An access of the wrong size is wrong on any."""
_FEW_ASSUMPTIONS = 2
_MANY_ASSUMPTIONS = 8


def review(analysis: Analysis, function: Function, agent: str) -> Iterator[Claim]:
    hazards = analysis.hazards.get(function, ())
    # A run that knows where the buffer lies has the better name for its overflow.
    placed = {h.site for h in hazards if h.rule in ("stack-overflow", "heap-overflow") and h.proof > Proof.UNPROVEN}
    for hazard in hazards:
        is_outdone = hazard.rule == "buffer-overflow" and hazard.site in placed
        if weaknesses()[hazard.rule].agent == agent and not is_outdone:
            strength, summary = _PROOFS[hazard.proof]
            evidence = (proof(agent, strength, summary, hazard.site),)
            severity = Severity.LOW if hazard.excuse else None
            yield Claim(hazard.rule, hazard.site, hazard.message, evidence, severity, flaw=hazard.flaw, hazard=hazard)


def objections(hazard: Hazard) -> Iterator[Evidence]:
    """The Sceptic's: a path that rests on conditions which we cannot decide may be one that no run takes."""
    if hazard.excuse:
        yield doubt(0.1, hazard.excuse)
    assumed = hazard.assumptions
    if inside := next((each for each in assumed if each.callee), None):
        yield doubt(0.45, f"it needs `{inside.callee}` to take a path that its callers may rule out", inside.site)
    if hazard.rule not in _OF_STATES:
        return
    if any(each.is_blind for each in assumed):
        yield doubt(0.45, "several paths were taken as one, and none of them may lead here")
    if len(assumed) > _FEW_ASSUMPTIONS:
        strength = 0.45 if len(assumed) > _MANY_ASSUMPTIONS else 0.15
        summary = f"the path rests on {len(assumed)} conditions that may not hold together"
        yield doubt(strength, summary, assumed[0].site)
