"""Runs the agents over the regions, and keeps the best case for each flaw."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Protocol

from vulnagent.agents.access import AccessProfiles
from vulnagent.agents.logic import LogicAgent
from vulnagent.agents.router import Router
from vulnagent.agents.sceptic import Sceptic
from vulnagent.agents.security import SecurityAgent, credentials, flows
from vulnagent.agents.security.credentials import seeds
from vulnagent.agents.security.tables import Tables
from vulnagent.agents.semantic import SemanticAgent
from vulnagent.analysis.claim import Claim, support, vote
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.solver import describe_failure
from vulnagent.core.finding import Evidence, Term
from vulnagent.core.region import Region
from vulnagent.core.report import Skipped
from vulnagent.core.settings import Settings


class Expert(Protocol):
    def review(self, function: Function) -> Iterable[Claim]: ...


class Panel:
    def __init__(self, analysis: Analysis, regions: Mapping[Function, Region], settings: Settings) -> None:
        self._analysis, self._regions, self._settings = analysis, regions, settings
        switches = settings.agents
        self.access = AccessProfiles(analysis)
        self._router = Router(analysis, regions) if switches.router else None
        self._semantic = SemanticAgent(analysis) if switches.semantic else None
        self._sceptic = Sceptic(analysis, regions) if switches.sceptic and settings.stages.agents else None
        experts: dict[str, Expert | None] = {
            "security": SecurityAgent(analysis, self.access) if switches.security else None,
            "semantic": self._semantic,
            "logic": LogicAgent(analysis) if switches.logic else None,
        }
        self._experts = {name: expert for name, expert in experts.items() if expert}
        self.claims: list[Claim] = []
        self.failures: list[Skipped] = []
        self.counts: Counter[str] = Counter()

    def review(self, functions: Sequence[Function]) -> list[Claim]:
        """One claim per flaw, however many paths reach it."""
        best: dict[Hashable, Claim] = {}
        for function in self._within_budget([f for f in functions if f in self._analysis.summaries]):
            for claim in self._claims_or_failure(function):
                rival = best.get((claim.rule, claim.site.order))
                if claim.rule not in self._settings.disable and (rival is None or _merit(claim) > _merit(rival)):
                    best[claim.rule, claim.site.order] = claim
        self.claims = list(_one_per_flaw(best.values()))
        return list(self.claims)

    def experts_for(self, function: Function) -> set[str]:
        """Those whose model should read it."""
        if self._router is None or function not in self._analysis.summaries:
            return set()
        writes = any(self.access.of(entry).writes for entry in self._analysis.handled_by(function))
        return self._router.dispatch_to_models(function, writes)

    def admit(self, claim: Claim) -> Claim:
        """A model's claim meets the Sceptic's objections too. That it has none says little, and is left out."""
        found = self._sceptic.attack(claim).evidence[len(claim.evidence) :] if self._sceptic else ()
        return self._with_risk(claim.adding(*(item for item in found if item.term is Term.COUNTER and item.strength)))

    def reconsider(self, claim: Claim) -> Claim:
        return claim.adding(*self._sceptic.look_wider(claim)) if self._sceptic else claim

    def secrets(self, claims: Iterable[Claim]) -> Iterator[str]:
        """The secrets in any code that these claims quote, whether or not their rule is on."""
        quoted: dict[Function, None] = {}
        for claim in claims:
            yield from claim.secrets
            quoted |= dict.fromkeys([claim.site.function, *(site.function for site, _ in claim.steps)])
        for function in quoted:
            yield from (secret for found in credentials.review(self._analysis, function) for secret in found.secrets)

    @cached_property
    def all_secrets(self) -> set[str]:
        """Those of all the code that was analysed, inside the target or not."""
        tables, found = Tables(self._analysis), {secret for claim in self.claims for secret in claim.secrets}
        for function in list(self._analysis.summaries):
            with suppress(Exception):  # `review` reports a function that cannot be judged
                claims = (
                    *credentials.review(self._analysis, function),
                    *seeds.review(self._analysis, tables, function),
                )
                found.update(secret for claim in claims for secret in claim.secrets)
        return found

    def _within_budget(self, functions: list[Function]) -> list[Function]:
        """The paper's preset reviews only each file's K riskiest regions."""
        if self._settings.preset != "paper":
            return functions
        by_file = defaultdict(list)
        for function in sorted(functions, key=lambda function: -self._regions[function].risk):
            by_file[function.module].append(function)
        return [function for ranked in by_file.values() for function in ranked[: self._settings.k]]

    def _claims_or_failure(self, function: Function) -> Iterator[Claim]:
        try:
            yield from self._claims(function)
        except Exception as error:  # one function that we cannot judge must not cost the whole report
            self.failures.append(Skipped(function.module.path, describe_failure(function, error), incomplete=True))

    def _claims(self, function: Function) -> Iterator[Claim]:
        if not self._settings.stages.agents:
            yield from map(self._with_risk, flows.review(self._analysis, function))
            return
        wanted = self._router.dispatch(function) if self._router else self._experts
        for name in (name for name in self._experts if name in wanted):
            self.counts[f"{name}_reviews"] += 1
            for claim in self._experts[name].review(function):
                claim = claim.adding(vote(name, 1.0, "it makes the case"))
                if self._router:
                    claim = claim.adding(self._router.vote(claim))
                if self._semantic and name != "semantic":
                    claim = claim.adding(*self._semantic.second_opinion(claim))
                if self._sceptic:
                    self.counts["sceptic_reviews"] += 1
                    claim = self._sceptic.attack(claim)
                yield self._with_risk(claim)

    def _with_risk(self, claim: Claim) -> Claim:
        if not self._settings.stages.screening:
            return claim
        region = self._regions[claim.site.function]
        why = f"S_stat {region.static:.2f}, S_meta {region.meta:.2f}" + "".join(f"; {note}" for note in region.notes)
        return claim.adding(Evidence(Term.RISK, "screening", round(region.risk, 3), why))


def _merit(claim: Claim) -> tuple[float, int]:
    return claim.strength(Term.STATIC) - 2 * claim.strength(Term.COUNTER), claim.severity.rank if claim.severity else 0


def _one_per_flaw(claims: Iterable[Claim]) -> Iterator[Claim]:
    groups = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: claim.site.order):
        groups[claim.rule, claim.flaw or claim.site].append(claim)
    for group in groups.values():
        first = max(group, key=lambda claim: (_merit(claim), bool(claim.sink and claim.sink.callee.endswith("open"))))
        others = [claim for claim in group if claim is not first and claim.strength(Term.COUNTER) < 0.5]
        first = replace(first, secrets=tuple(secret for claim in group for secret in claim.secrets))
        yield first.adding(*(support("security", 0, "the same flaw is also here", other.site) for other in others))
