"""Fits the first stage of `S_lm`: a logistic regression over very many terms and a few sizes."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from vulnagent.evaluation.fitting import Rows
from vulnagent.evaluation.metrics import Vector
from vulnagent.screening.learned import Scorer


class _Prior(NamedTuple):
    """How far a term's weight may stray from 0."""

    rarity: float
    """A power of its inverse document frequency."""
    relevance: float
    """A power of how much it has to do with the label."""
    freedom: float
    """Of all the terms together."""


_PRIORS = ((-1, 0, 1.5), (0, 0, 1.5), (0, 0, 3), (0, 0, 10), (1, 0, 5), (1, 0.5, 5), (2, 0, 50))
_PRIORS_FOR_PAIRS = ((1, 0, 30), (1, 0.5, 50), (0, 1, 50))
_SIZE_SCALE = 0.3
_ENOUGH_OF_A_CLASS = 500


def fit(
    families: Mapping[str, tuple[list[str], Any]], sizes: Mapping[str, Vector], rows: Rows
) -> tuple[Scorer, Vector]:
    """The scorer, and each row's logit from one that had not seen it."""
    terms, dense = sparse.hstack([matrix for _, matrix in families.values()], "csr"), np.column_stack([*sizes.values()])
    problem = _Problem(terms, dense, rows)
    prior = problem.best_prior()
    weights, bias = problem.part(np.ones_like(rows.labels)).solve(prior)
    (logits,) = problem.unseen([prior], rows.folds)
    remaining = iter(np.round(weights, 3).tolist())
    of_terms = {
        family: {name: weight for name, weight in zip(names, remaining, strict=False) if weight}
        for family, (names, _) in families.items()
    }
    return Scorer(of_terms, dict(zip(sizes, remaining, strict=True)), round(bias, 4)), logits


@dataclass(frozen=True, slots=True)
class _Problem:
    terms: Any
    sizes: Vector
    rows: Rows

    def best_prior(self) -> _Prior:
        """By AUROC on unseen rows. Of many rows, one fold is enough to tell."""
        rows, judged = self.rows, self.rows.folds == 0
        if min(rows.labels[judged].sum(), (~rows.labels[judged]).sum()) < _ENOUGH_OF_A_CLASS:
            judged = np.ones_like(judged)
        priors = [_Prior(*each) for each in (_PRIORS_FOR_PAIRS if rows.paired else _PRIORS)]
        merits = [rows.auroc(logits, judged) for logits in self.unseen(priors, rows.folds[judged])]
        return priors[int(np.argmax(merits))]

    def unseen(self, priors: list[_Prior], folds: Vector) -> Vector:
        """For each prior, the logits of the rows in these folds."""
        logits = np.zeros((len(priors), len(self.rows.labels)))
        for fold in np.unique(folds):
            held = self.rows.folds == fold
            part, inputs = self.part(~held), sparse.hstack([self.terms[held], self.sizes[held]], "csr")
            for row, (weights, bias) in zip(logits, map(part.solve, priors), strict=True):
                row[held] = inputs @ weights + bias
        return logits

    def part(self, chosen: Vector) -> _Part:
        """All that a prior rests on comes from the chosen rows, so the others stay unseen."""
        rows, terms, centre = self.rows, self.terms[chosen], self.sizes[chosen].mean(axis=0)
        labels, weights, seen = rows.labels[chosen], rows.weights[chosen], terms.getnnz(axis=0)
        if rows.paired:
            one, other = (self.terms[half].sign() for half in rows.pairs[chosen[rows.pairs].all(axis=1)].T)
            relevances = _share_changed((one - other).getnnz(axis=0), seen)
        else:
            relevances = _log_odds_ratio(terms.sign(), labels, weights)
        return _Part(
            sparse.hstack([terms, self.sizes[chosen] - centre], "csr"),
            centre,
            labels,
            weights,
            rarities=1 + np.log(len(labels) / np.maximum(seen, 1)),
            relevances=relevances,
            squares=np.bincount(terms.indices, terms.data**2, len(seen)) / len(labels),
        )


def _share_changed(changed: Vector, seen: Vector) -> Vector:
    """A term that fixes seldom add or remove tells one function from another, and not a flaw from its fix."""
    return np.asarray((changed + 0.5) / (seen + 5))


def _log_odds_ratio(present: Any, labels: Vector, weights: Vector) -> Vector:
    """Its size alone. Each term is given two more rows, of the usual mix."""
    rate = np.average(labels, weights=weights)
    vulnerable, safe = present.T @ (weights * labels) / rate, present.T @ (weights * ~labels) / (1 - rate)
    return np.asarray(np.abs(np.log((vulnerable + 2) / (safe + 2))))


@dataclass(frozen=True, slots=True)
class _Part:
    """Some of the rows, and what they say of each term."""

    inputs: Any
    centre: Vector
    labels: Vector
    weights: Vector
    rarities: Vector
    relevances: Vector
    squares: Vector

    def solve(self, prior: _Prior) -> tuple[Vector, float]:
        """The weights and the bias. A prior scales the columns, and is folded into the weights afterwards."""
        scales = self.rarities**prior.rarity * self.relevances**prior.relevance
        scales *= np.sqrt(prior.freedom / (self.squares @ scales**2 or 1))
        scales = np.append(scales, [_SIZE_SCALE] * len(self.centre))
        cells = self.inputs
        scaled = sparse.csr_matrix((cells.data * scales[cells.indices], cells.indices, cells.indptr), cells.shape)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model = LogisticRegression(solver="liblinear", dual=True, tol=0.1, random_state=0)
            weights = model.fit(scaled, self.labels, self.weights).coef_[0] * scales
        return weights, float(model.intercept_[0] - weights[-len(self.centre) :] @ self.centre)
