"""The Security, Logic and Semantic Agents read a region, and what they can show in it becomes claims."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from vulnagent.agents.with_model import grounding
from vulnagent.agents.with_model.dossier import LONGEST_REGION, Dossiers
from vulnagent.agents.with_model.listing import Line, line_of
from vulnagent.agents.with_model.replies import Flaw, Review
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import Evidence, Term
from vulnagent.core.settings import Settings
from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.llm import PROMPTS, Client, Unanswered

MODEL_ONLY_RULES = frozenset(
    {
        "account-enumeration",
        "broken-authentication",
        "business-logic",
        "faulty-validation",
        "missing-authorisation",
        "session-fixation",
        "unlimited-attempts",
    }
)
"""Analysis never reports these: they turn on what the code is meant to do."""

_STRENGTHS = {"high": 0.6, "medium": 0.4, "low": 0.1}
"""As `E_stat`. A model's word alone never reaches `tau_high`, so the Sceptic always has its say."""
_OVERLAP = 5
_MOST_FLAWS = 12
_MOST_SUPPORT = 4
_MOST_NOTED = 20
_QUOTED = re.compile(r"""(["'])(.+?)\1""")


class Experts:
    def __init__(self, client: Client, dossiers: Dossiers, settled: Iterable[Claim], settings: Settings) -> None:
        """`settled` holds the claims that analysis reports or has refuted."""
        self._client, self._dossiers, self._listings, self._settings = client, dossiers, dossiers.listings, settings
        self._settled: dict[Function, list[Claim]] = defaultdict(list)
        for claim in settled:
            for function in dict.fromkeys([claim.site.function, *(site.function for site, _ in claim.steps)]):
                if not function.module.is_model:
                    self._settled[self._listings.region_of(function)].append(claim)
        self.ungrounded = 0

    def review(self, region: Function, experts: Sequence[str]) -> tuple[list[Claim], Unanswered | None]:
        """The claims, and why the review is not complete if it is not."""
        claims: list[Claim] = []
        gap = None
        for part in self._listings.split(self._listings.lines_of(region), LONGEST_REGION, _OVERLAP):
            for expert in experts:
                notes = {"Settled by the analysis": self._already(region), "Rules": self._rules(region, expert)}
                dossier = self._dossiers.open(region, part, notes)
                replies: list[tuple[Review, Collection[Line]]] = []
                try:
                    replies += self._dossiers.ask(self._client, PROMPTS / f"{expert}.md", dossier, Review, "agents")
                except Unanswered as error:
                    gap = gap or error
                for review, shown in replies[-1:]:
                    claims += self._claims(expert, review, shown)
        return claims, gap

    def _claims(self, expert: str, review: Review, shown: Collection[Line]) -> Iterator[Claim]:
        for flaw in review.findings[:_MOST_FLAWS]:
            sites = grounding.locate_all([flaw, *flaw.support[:_MOST_SUPPORT]], shown, self._listings)
            if not sites or (rule := _rule_named(flaw.rule)) is None:
                self.ungrounded += 1
            elif rule not in self._settings.disable:
                yield _claim(expert, rule, flaw, sites)

    def _already(self, region: Function) -> str:
        def describe(claim: Claim) -> str:
            refuted = next((e.summary for e in claim.evidence if e.term is Term.COUNTER and e.strength >= 1), None)
            outcome = f"refuted, since {refuted}" if refuted else "reported"
            return f"{claim.rule} at {claim.site.path}:{line_of(claim.site)[1]}: {outcome}"

        return "\n".join(map(describe, self._settled[region][:_MOST_NOTED]))

    def _rules(self, region: Function, expert: str) -> str:
        least = self._settings.min_severity.rank if self._settings.min_severity else 0
        rules = (w for w in weaknesses().values() if w.severity.rank >= least and w.rule not in self._settings.disable)
        fitting = (w for w in rules if w.agent == expert and (region.module.typed or w.language != "c"))
        return ", ".join(weakness.rule for weakness in fitting)


def _rule_named(name: str) -> str | None:
    """Models also write a rule's title, or its CWE."""
    plain = re.sub(r"[\W_]+", "-", name.strip().lower())
    spellings = ((w.rule, re.sub(r"\W+", "-", w.title.lower()), f"cwe-{w.cwe}") for w in weaknesses().values())
    return plain if plain in weaknesses() else next((names[0] for names in spellings if plain in names), None)


def _claim(expert: str, rule: str, flaw: Flaw, sites: list[Site]) -> Claim:
    site, *support = sites
    proved = f"the model quotes this line, and its certainty is {flaw.certainty}"
    evidence = (
        Evidence(Term.STATIC, expert, _STRENGTHS[flaw.certainty], proved, site.locate(), from_model=True),
        *(Evidence(Term.CONTEXT, expert, 0.3, "it rests on this too", s.locate(), from_model=True) for s in support),
        Evidence(Term.AGREEMENT, expert, 1.0, "it makes the case", from_model=True),
    )
    message = grounding.sentence(flaw.explanation) or f"{weaknesses()[rule].title}."
    secrets = [match[2] for match in _QUOTED.finditer(site.text())][-1:] if rule == "hardcoded-credential" else []
    return Claim(rule, site, message, evidence, secrets=tuple(secrets))
