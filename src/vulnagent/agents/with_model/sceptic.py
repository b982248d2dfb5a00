"""The wider review of the claims between the thresholds, by a model that tries to refute them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from vulnagent.agents.with_model import grounding, guards
from vulnagent.agents.with_model.dossier import LONGEST_REGION, Dossier, Dossiers, Passage
from vulnagent.agents.with_model.listing import Line, line_of
from vulnagent.agents.with_model.replies import Judgement, Judgements, Selection
from vulnagent.analysis.claim import Claim
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import Evidence, Term
from vulnagent.core.settings import Settings
from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.llm import PROMPTS, Client, Unanswered

MOST_CLAIMS = 8
"""In one request."""

_DISPUTE, _DISMISSAL = 0.25, 1.0
_AROUND = 20
"""How many lines are shown on each side of a place in a region that is too long to show whole."""
_MOST_STEPS = 8
_MOST_CITATIONS = 4
_MOST_CANDIDATES = 60


class ModelSceptic:
    def __init__(
        self, client: Client, dossiers: Dossiers, analysis: Analysis, claims: Iterable[Claim], settings: Settings
    ) -> None:
        """`claims` are all those of the analysis."""
        self._switches = [claim for claim in claims if claim.rule.endswith("-off")]
        self._client, self._dossiers, self._listings = client, dossiers, dossiers.listings
        self._analysis, self._settings = analysis, settings
        self.ungrounded = 0

    def attack(self, region: Function, claims: Sequence[Claim]) -> list[Claim]:
        """The same claims, with what the model says of each. Raises Unanswered."""
        code = list(dict.fromkeys(line for claim in claims for line in self._around(claim.site)))
        notes = {f"Claim {number}": "\n".join(_describe(claim)) for number, claim in enumerate(claims, 1)}
        dossier = self._dossiers.open(region, code, notes, wide=True)
        path = [self._around(site) for claim in claims for site in self._way_to(claim)]
        dossier = self._chosen(replace(dossier, candidates=[*path, *dossier.candidates]), len(path))

        *_, (reply, shown) = self._dossiers.ask(self._client, PROMPTS / "sceptic.md", dossier, Judgements, "escalation")
        judgements = {judgement.claim: judgement for judgement in reply.judgements}
        return [self._weigh(c, judgements[n], shown) if n in judgements else c for n, c in enumerate(claims, 1)]

    def _way_to(self, claim: Claim) -> Iterator[Site]:
        """The steps of its flow, the places that its evidence cites, and what switches its usual defence off."""
        yield from (site for site, _ in claim.steps if not site.function.module.is_model)
        modules = self._analysis.program.modules
        for place in (item.location for item in claim.evidence if item.location and item.location.path in modules):
            if site := self._listings[modules[place.path]].site(place.line):
                yield site
        cwe = weaknesses()[claim.rule].cwe
        yield from [switch.site for switch in self._switches if weaknesses()[switch.rule].cwe == cwe][:2]

    def _around(self, site: Site) -> Passage:
        lines, here = self._listings.lines_of(site.function), line_of(site)
        lines = sorted({*lines, here}, key=lambda line: line[1])
        if self._listings.tokens(lines) <= LONGEST_REGION:
            return lines
        index = lines.index(here)
        return list(dict.fromkeys([lines[0], *lines[max(0, index - _AROUND) : index + _AROUND]]))

    def _chosen(self, dossier: Dossier, fixed: int) -> Dossier:
        """When B cannot hold all the context, the model's Context Agent says what comes after the flow itself."""
        fitting, left_out = self._dossiers.context(dossier)
        offered = list({passage[0]: passage for passage in dossier.candidates[fixed:] if passage[1:]}.values())
        if not fitting or not any(passage in offered for passage in left_out):
            return dossier
        offered = offered[:_MOST_CANDIDATES]
        index = (f"{n}. {p[0][0].path}: {self._heading(p)} ({len(p)} lines)" for n, p in enumerate(offered, 1))
        material = {"The region": self._listings.render(dossier.code), **dossier.notes, "Candidates": "\n".join(index)}
        try:
            prompt = PROMPTS / "context.md"
            numbers = self._client.ask(prompt, material, Selection, subject=dossier.subject, stage="context").read
        except Unanswered as error:
            if error.deferred and not self._settings.dry_run:
                raise
            return dossier
        first = [offered[number - 1] for number in numbers if 0 < number <= len(offered)]
        return replace(dossier, candidates=[*dossier.candidates[:fixed], *first, *dossier.candidates[fixed:]])

    def _heading(self, passage: Passage) -> str:
        texts = [self._listings.text(line).strip() for line in passage[:5]]
        return next((text for text in texts if not text.startswith("@")), texts[0])[:100]

    def _weigh(self, claim: Claim, judgement: Judgement, shown: Collection[Line]) -> Claim:
        reason = grounding.sentence(judgement.reason) or "it gives no reason"
        if judgement.verdict == "upheld":
            return claim.adding(_said(Term.COUNTER, 0, reason), _said(Term.AGREEMENT, 1, "it found no refutation"))
        if judgement.verdict == "unsure":
            return claim.adding(_said(Term.AGREEMENT, 0.5, f"it cannot tell: {reason}"))
        if not (sites := grounding.locate_all(judgement.cites[:_MOST_CITATIONS], shown, self._listings)):
            self.ungrounded += 1
            return claim
        is_models = all(item.from_model for item in claim.evidence if item.term is Term.STATIC)
        may_dismiss = self._settings.llm.may_dismiss
        guard = next((s for s in sites if may_dismiss and guards.protects(s, claim, self._analysis)), None)
        first, *others = dict.fromkeys([guard or sites[0], *sites])
        strength, summary = (
            (_DISMISSAL, f"the model refutes it: {reason}") if guard or is_models else (_DISPUTE, reason)
        )
        return replace(claim, disputed=True).adding(
            _said(Term.COUNTER, strength, summary, first),
            *(_said(Term.CONTEXT, 0, "it also cites this against the claim", site) for site in others),
            _said(Term.AGREEMENT, 0, "it disputes the claim"),
        )


def _said(term: Term, strength: float, summary: str, site: Site | None = None) -> Evidence:
    return Evidence(term, "sceptic", strength, summary, site.locate() if site else None, from_model=True)


def _describe(claim: Claim) -> Iterator[str]:
    weakness = weaknesses()[claim.rule]
    yield f"{claim.rule} at {claim.site.path}:{line_of(claim.site)[1]}: {claim.message}"
    yield f"The rule: {' '.join(weakness.what.split())}"
    steps = claim.steps
    for site, note in steps if len(steps) <= _MOST_STEPS else (*steps[: _MOST_STEPS // 2], *steps[-_MOST_STEPS // 2 :]):
        yield f"Step at {site.path}:{line_of(site)[1]}: {note}"
    for item in claim.evidence:
        if item.term in (Term.STATIC, Term.CONTEXT, Term.COUNTER) and item.strength and not item.from_model:
            where = f" ({item.location.path}:{item.location.line})" if item.location else ""
            yield f"{'Against' if item.term is Term.COUNTER else 'For'}: {item.summary}{where}"
