"""VulnAgent-X itself. With fitting rows, `S_lm` and the fusion weights are refitted for this run alone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from vulnagent.core.finding import Term
from vulnagent.core.settings import Settings
from vulnagent.evaluation import training
from vulnagent.evaluation.fitting import Rows, balanced, logistic
from vulnagent.evaluation.methods.lines import LineRanker
from vulnagent.evaluation.methods.setup import Detector, Setup, timed
from vulnagent.evaluation.metrics import Vector
from vulnagent.evaluation.observing import Observation, observe_diff, observe_function
from vulnagent.evaluation.readings import READERS
from vulnagent.evaluation.samples import Prediction, Sample
from vulnagent.evaluation.variants import changed
from vulnagent.screening.learned import probability, shipped

_MOST_EXAMINED = 3000
"""Analysis is the costly part, so the stages that use it learn from a draw of the fitting rows."""
_TERMS = ("S_stat", "S_meta", "change risk", *(term.value for term in Term if term is not Term.RISK))


class Ours:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._drawn: Sequence[Sample] = balanced(setup.fitting, _MOST_EXAMINED, setup.seed)

    def detector(self, settings: Settings) -> Detector:
        """The settings may differ from those that it was fitted under. With `gamma` at 0, there is no `S_lm`."""
        uses_scorer = bool(settings.weights.gamma)
        if not self._drawn:
            ranker = LineRanker(shipped() if uses_scorer else None)
            return lambda texts: [
                self._prediction(text, seen, seen.score, seen.flagged, ranker)
                for text, seen in zip(texts, self._observe(texts, settings), strict=True)
            ]
        scorer = self.fitted.scorer if uses_scorer else None
        inputs = _inputs(self._seen, self.fitted.logits if scorer else None)
        fusion = logistic(inputs, self._rows.labels, self._rows.weights)
        threshold = self._rows.threshold(fusion.decision_function(inputs))
        ranker = LineRanker(scorer).fit(self._drawn, self._seen)

        def detect(texts: Sequence[str]) -> list[Prediction]:
            observed = self._observe(texts, _without_scorer(settings))

            def fuse(_: Sequence[str]) -> list[Prediction]:
                read, pairs = READERS[self._setup.kind], list(zip(texts, observed, strict=True))
                learned = np.array([scorer.logit(read(text), seen.facts) for text, seen in pairs]) if scorer else None
                logits = fusion.decision_function(_inputs(observed, learned)).tolist()
                return [
                    self._prediction(text, seen, probability(logit), logit > threshold, ranker)
                    for (text, seen), logit in zip(pairs, logits, strict=True)
                ]

            return timed(fuse)(texts)

        return detect

    @cached_property
    def fitted(self) -> training.Fitted:
        place = {sample.text: position for position, sample in enumerate(self._setup.fitting)}
        positions, facts = [place[sample.text] for sample in self._drawn], [seen.facts for seen in self._seen]
        return training.fit_facts(self._setup.text_stages, positions, facts, self._rows)

    @cached_property
    def _rows(self) -> Rows:
        return Rows.of(self._drawn, self._setup.seed)

    @cached_property
    def _seen(self) -> list[Observation]:
        settings = _without_scorer(self._setup.settings)
        offline = changed(settings, dry_run=False, model=None, base_url=None) if settings.dry_run else settings
        return self._observe([sample.text for sample in self._drawn], offline)

    def _observe(self, texts: Sequence[str], settings: Settings) -> list[Observation]:
        kind = self._setup.kind
        return self._setup.runner.each(observe_diff if kind == "diff" else observe_function, texts, settings, kind)

    def _prediction(self, text: str, seen: Observation, score: float, flagged: bool, ranker: LineRanker) -> Prediction:
        lines = partial(ranker.rank, text, seen)
        return replace(predicted(seen), score=score, flagged=flagged, lines=lines)


def predicted(seen: Observation) -> Prediction:
    return Prediction(
        seen.score,
        seen.flagged,
        lambda: seen.lines,
        seen.seconds,
        seen.prompt_tokens,
        seen.parsed,
        answered=not seen.problem,
        escalated=seen.escalated,
        verified=seen.verified,
        note=seen.note,
    )


def _without_scorer(settings: Settings) -> Settings:
    """The shipped scorer must have no part in a refitted run: it may have seen the test rows."""
    return changed(settings, **{"weights.gamma": 0.0})


def _inputs(observed: Sequence[Observation], learned: Vector | None) -> Vector:
    terms = np.array([[seen.terms.get(name, 0.0) for name in _TERMS] for seen in observed])
    return terms if learned is None else np.column_stack([terms, learned])
