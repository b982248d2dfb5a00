"""Ranks the lines of a function, by the claims on them and by what `S_lm` makes of their terms."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vulnagent.evaluation.fitting import logistic
from vulnagent.evaluation.observing import Observation
from vulnagent.evaluation.samples import Sample
from vulnagent.screening.learned import Scorer, probability
from vulnagent.screening.tokens import read


@dataclass(frozen=True, slots=True)
class LineRanker:
    scorer: Scorer | None
    weights: Sequence[float] = (1.0, 0.02, 0.0)
    """Of a line's claim, its terms and its length. Unfitted, the terms count for what `S_lm` does in a scan."""

    def fit(self, samples: Sequence[Sample], observed: Sequence[Observation]) -> LineRanker:
        """Each function that has labelled lines counts the same, however long it is."""
        inputs, labels, weights = [], [], []
        for sample, seen in zip(samples, observed, strict=True):
            if sample.flaws and self.scorer:
                lines = self._inputs(sample.text, seen)
                inputs += list(np.array(lines) - np.mean(lines, axis=0))
                labels += [line in sample.flaws for line in range(1, len(lines) + 1)]
                weights += [1 / len(sample.flaws)] * len(lines)
        if len(set(labels)) < 2:
            return self
        return replace(self, weights=logistic(np.array(inputs), np.array(labels), np.array(weights)).coef_[0].tolist())

    def rank(self, text: str, seen: Observation) -> dict[int, float]:
        if self.scorer is None:
            return seen.lines
        return {line: float(np.dot(row, self.weights)) for line, row in enumerate(self._inputs(text, seen), 1)}

    def _inputs(self, text: str, seen: Observation) -> list[tuple[float, float, float]]:
        assert self.scorer is not None
        found = []
        for line, reading in enumerate(map(read, text.split("\n")[:-1]), 1):
            in_body = {family: terms for family, terms in reading.terms.items() if family not in ("name", "heading")}
            suspicion = probability(self.scorer.of_terms(in_body))
            found.append((seen.lines.get(line, 0.0), suspicion, math.log1p(reading.sizes["all tokens"])))
        return found
