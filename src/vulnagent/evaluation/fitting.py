"""What all the learned methods share: folds, draws and thresholds. They see fitting rows alone."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from vulnagent.core.errors import UsageError
from vulnagent.evaluation.metrics import Vector
from vulnagent.evaluation.samples import Sample, draw, is_paired, units

_FOLDS = 5


@dataclass(frozen=True, slots=True)
class Rows:
    labels: Vector
    weights: Vector
    folds: Vector
    paired: bool
    pairs: Vector = field(default_factory=lambda: np.zeros((0, 2), int))
    """The positions of the two halves of each pair."""

    @classmethod
    def of(cls, samples: Sequence[Sample], seed: int) -> Rows:
        """The functions of one commit resemble each other, so they share a fold."""
        groups: dict[Hashable, list[int]] = {}
        for position, sample in enumerate(samples):
            groups.setdefault(sample.commit or sample.pair or sample.fingerprint, []).append(position)
        labels, folds = np.array([sample.label for sample in samples]), np.zeros(len(samples), int)
        ordered = sorted(groups.values(), key=lambda rows: (labels[rows].mean(), samples[rows[0]].lot(seed)))
        if len(ordered) < _FOLDS and is_paired(samples):
            ordered = [[n for n, s in enumerate(samples) if s.pair == pair] for pair in {s.pair: 0 for s in samples}]
        for turn, rows in enumerate(ordered):
            folds[rows] = turn % _FOLDS
        if any(len(set(labels[folds != fold])) < 2 for fold in range(_FOLDS)):
            raise UsageError("fitting needs at least two vulnerable and two safe rows, from different commits")
        weights = np.array([sample.weight for sample in samples])
        place = {id(sample): position for position, sample in enumerate(samples)}
        pairs = [[place[id(half)] for half in unit] for unit in units(samples) if len(unit) == 2]
        return cls(labels, weights / weights.mean(), folds, is_paired(samples), np.array(pairs, int).reshape(-1, 2))

    def cross_fit(self, fit: Callable[[Any, Vector, Vector], Any], inputs: Any) -> Vector:
        """Each row's logit from a model that has not seen it."""
        logits = np.zeros(len(self.labels))
        for fold in np.unique(self.folds):
            held = self.folds == fold
            logits[held] = fit(inputs[~held], self.labels[~held], self.weights[~held]).decision_function(inputs[held])
        return logits

    def auroc(self, logits: Vector, among: Vector | slice = slice(None)) -> float:
        return float(roc_auc_score(self.labels[among], logits[among], sample_weight=self.weights[among]))

    def loss(self, logits: Vector) -> float:
        return float(self.weights @ np.logaddexp(0, np.where(self.labels, -logits, logits)))

    def threshold(self, scores: Vector) -> float:
        """For the best F1. On pairs, where flagging everything has that, it is the one that flags half."""
        values, ranks = np.unique(scores, return_inverse=True)
        hits, flagged = (np.bincount(ranks, w)[::-1].cumsum()[::-1] for w in (self.weights * self.labels, self.weights))
        merits = -np.abs(flagged - flagged[0] / 2) if self.paired else hits / (flagged + hits[0])
        best = int(merits.argmax())
        return float(values[best - 1] + values[best]) / 2 if best else -np.inf


def logistic(inputs: Any, labels: Vector, weights: Vector) -> Any:
    return LogisticRegression(max_iter=500).fit(inputs, labels, weights)


def balanced(samples: Sequence[Sample], most: int, seed: int) -> list[Sample]:
    """Up to half from each class, weighted so that together they stand for all the rows."""
    if len(samples) <= most or is_paired(samples):
        return draw(samples, most, seed)
    chosen = []
    for label in (True, False):
        members = [sample for sample in samples if sample.label is label]
        drawn = sorted(members, key=lambda sample: sample.lot(seed))[: most // 2]
        chosen += [replace(sample, weight=sample.weight * len(members) / len(drawn)) for sample in drawn]
    return chosen
