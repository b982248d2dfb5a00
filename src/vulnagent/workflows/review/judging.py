"""Supports an alert, refutes it, or says why it can do neither."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from vulnagent.agents.sceptic import Sceptic
from vulnagent.agents.security import flows
from vulnagent.analysis import ir
from vulnagent.analysis.claim import Claim, doubt
from vulnagent.analysis.results import Flow
from vulnagent.analysis.solver import describe_failure
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import Evidence, Term
from vulnagent.fusion import Verdict, confidence_of
from vulnagent.pipeline.audit import Audit
from vulnagent.workflows.review import kinds, libraries
from vulnagent.workflows.review.commands import has_a_fixed_program
from vulnagent.workflows.review.origins import Origins, Weighed, is_constant
from vulnagent.workflows.review.places import REPORTED_WHERE_BUILT, Place, functions_at, is_import, overlap, places
from vulnagent.workflows.review.search import NEAR, Search, Unsure
from vulnagent.workflows.review.survey import Survey

_MOST_ORIGINS = 3
_TRUSTWORTHY_ABSENCE = 0.8
"""The strength of a refutation whose search for a way in was cut short."""


class Refutation(NamedTuple):
    evidence: Sequence[Evidence]
    """The reason comes first."""
    defended: Claim | None = None
    """A flow that reaches the place, and is harmless there."""


class Judge:
    def __init__(self, audit: Audit) -> None:
        self._audit, self._survey = audit, Survey(audit)
        self._sceptic = Sceptic(audit.analysis, audit.regions)

    def support(self, alert: Site, cwes: Sequence[int]) -> Verdict | None:
        """The best case that a scan makes for the same flaw, by a way that passes the alert."""
        audit, rules = self._audit, kinds.rules_of(cwes, loosely=True)
        ways = (
            way
            for verdict in (*audit.settled, *audit.verdicts)
            if verdict.stands(audit.settings) and (verdict.claim.rule in rules or not cwes)
            for way in (verdict, *(way for _, way in audit.ways.get(verdict.claim.id, ())))
            if _passes(way.claim, alert, by_steps=bool(cwes))
        )
        return max(ways, key=lambda way: (bool(way.claim.settled), confidence_of(way.terms)), default=None)

    def refute(self, alert: Site, cwes: Sequence[int]) -> Refutation:
        """Raises `Unsure`."""
        try:
            return self._refute(alert, cwes)
        except Unsure:
            raise
        except Exception as error:  # one alert that we cannot judge must not cost the whole review
            raise Unsure(describe_failure(alert.function, error)) from error

    def _refute(self, alert: Site, cwes: Sequence[int]) -> Refutation:
        modelled = kinds.rules_of(cwes, loosely=True)
        if not modelled:
            raise Unsure(f"CWE-{cwes[0]} is no kind of flaw that we model" if cwes else "its rule names no CWE")
        if not (rules := kinds.injections(kinds.rules_of(cwes))):
            raise Unsure("a scan reports no such flaw here, which is too little to refute this kind")
        if alert.function.module.warnings:
            raise Unsure("its file could not be read in full")
        if alert.function.module.body.kind is ir.Kind.TEMPLATE:
            raise Unsure("a template may be given anything, by code out of sight")
        if is_import(alert):
            return Refutation([doubt(1, "the line only imports a module, and no value passes through it", alert)])
        if not (found := places(self._survey.prober, alert, rules)):
            raise Unsure("no library file describes what is called here as dangerous in this way")
        for inner in functions_at(alert)[1:]:
            found += places(self._survey.prober, Site(inner, (inner.span[0], alert.span[1])), rules, in_doubt=True)
        refutations = [self._refute_at(place, about_arguments=88 in cwes) for place in found]
        return min(refutations, key=lambda each: (each.evidence[0].strength, not each.defended))

    def _refute_at(self, place: Place, *, about_arguments: bool) -> Refutation:
        function = place.site.function
        seen = [claim for claim in self._claims[function] if claim.rule in place.rules and _passes(claim, place.site)]
        for claim in (claim for claim in seen if claim.strength(Term.COUNTER) < 1):
            objection = max((e for e in claim.evidence if e.term is Term.COUNTER), key=lambda e: e.strength)
            but = f", though {objection.summary}" if objection.strength else ""
            raise Unsure(f"input may reach it{but}", claim.steps[0][0] if claim.steps else None)
        if all(isinstance(operand, ir.Constant) for operand in place.operands):
            return Refutation([doubt(1, "the value is a constant", place.site)])
        if function.module.typed:
            raise Unsure("in C and C++, only a literal refutes an alert")

        probe = self._survey.probe(function)
        if any(misuse.site == place.site and misuse.rule in place.rules for misuse in probe.summary.misuses.values()):
            raise Unsure("the call is unsafe by itself")
        reaching = [
            (sink, taint, probe.summary)
            for sink, taints in probe.summary.sinks.items()
            if sink.site == place.site and sink.name in place.rules
            for taint in taints
        ]
        if not all(operand in probe.values for operand in place.operands):
            dead = (label for _, taint, _ in reaching for label in taint.labels if "dead" in label.clears)
            if label := next(dead, None):
                return Refutation([doubt(1, label.text, label.site)], next(iter(seen), None))
            raise Unsure("the analysis did not get to this code")

        # Without a shell, an argument cannot become a command. It may be an option, so real input still counts.
        is_argument = not about_arguments and has_a_fixed_program(place, self._survey)
        search, vouched = Search(), frozenset(claim.steps[0][0] for claim in seen if claim.steps)
        origins = Origins(self._survey, search, place.rules, vouched)
        # Nor is a test's runner a way in.
        distance = NEAR + 1 if is_argument or self._survey.uses.is_test(function) else 0
        origins.start(function, place.operands, distance, list(self._weighed(reaching)) or None)
        search.run()
        if all(is_constant(probe.value(operand)) for operand in place.operands) and not seen:
            return Refutation([doubt(1, "the value is a constant", place.site)])
        stopped = [item for claim in seen for item in claim.evidence if _refutes(item)]
        if is_argument and not stopped:
            reason = "no shell runs it, its program is fixed, and the analysis finds no input among its arguments"
            return Refutation([doubt(_TRUSTWORTHY_ABSENCE, reason, place.site)])
        return Refutation(list(_reasons(search, stopped, place.site)), next(iter(seen), None))

    def _weighed(self, reaching: Iterable[Flow]) -> Iterator[Weighed]:
        """The sink decides which rule a value meets: a program's name is a command, and the rest its arguments."""
        for flow in reaching:
            sink, taint, _ = flow
            claims = list(flows.claims_of(flow))
            own = next((item for claim in claims for item in claim.evidence if _refutes(item)), None)
            yield taint, own or libraries.defence([claim.rule for claim in claims] or [sink.name], taint)

    @cached_property
    def _claims(self) -> dict[ir.Function, list[Claim]]:
        """Every flow of the scan as the Sceptic leaves it, by each function that it runs through."""
        found = defaultdict(list)
        for flow in (flow for each in self._audit.analysis.flows.values() for flow in each):
            for claim in map(self._sceptic.attack, flows.claims_of(flow)):
                for function in claim.functions:
                    found[function].append(claim)
        return found


def _passes(claim: Claim, place: Site, *, by_steps: bool = True) -> bool:
    sites = [claim.site, *(site for site, _ in claim.steps[1:] if by_steps and claim.rule in REPORTED_WHERE_BUILT)]
    if place.path not in {site.path for site in sites}:
        return False
    if any(overlap(site.span, place.span) and site.function in functions_at(place) for site in sites):
        return True
    start = place.locate()
    twins = (item.location for item in claim.evidence if item.summary == "the same flaw is also here" and item.location)
    return any(twin.path == start.path and twin.line <= start.line <= twin.end_line for twin in twins)


def _refutes(evidence: Evidence) -> bool:
    return evidence.term is Term.COUNTER and evidence.strength >= 1


def _reasons(search: Search, stopped: Sequence[Evidence], site: Site) -> Iterator[Evidence]:
    """`stopped` holds the defences that the scan saw real input meet."""
    named, defences = list(search.trusted.items())[:_MOST_ORIGINS], [*stopped, *search.defences]
    strength = _TRUSTWORTHY_ABSENCE if search.horizon else 1
    if search.horizon and not stopped:
        yield doubt(strength, "the analysis finds no input that reaches it, and no way in near its origins", site)
    elif not defences:
        parts = f"constants, and from {', '.join(name for name, _ in named)}" if named else "constants alone"
        yield doubt(strength, f"no input reaches it: it is built from {parts}", site)
    yield from list(dict.fromkeys(defences))[:_MOST_ORIGINS]
    yield from (doubt(strength, f"part of it comes from {name}", place) for name, place in named)
    if search.horizon:
        yield doubt(strength, "the search for its origins ends here", search.horizon)
