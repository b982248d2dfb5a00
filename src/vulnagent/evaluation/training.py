"""Fits `S_lm`. Each stage learns from logits that the stage before gave for rows which it had not seen."""

from __future__ import annotations

import warnings
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import normalize

from vulnagent.core.errors import UsageError
from vulnagent.evaluation.fitting import Rows, logistic
from vulnagent.evaluation.metrics import Vector
from vulnagent.screening.learned import FIRST, Scorer, Stage, Tree, scaled
from vulnagent.screening.tokens import Reading

MOST_TERMS = 400_000
_MOST_COUNTS = 250
_FREEDOMS = (0.1, 0.3, 1.0)
"""The inverse strengths of regularisation that are tried."""
_ENOUGH_OF_A_CLASS = 500
_STEPS = 8
_SECOND = "counts logit"


@dataclass(frozen=True, slots=True)
class Fitted:
    scorer: Scorer
    inputs: dict[str, Vector]
    """What the next stage may use, by name. The logits among them come from models that had not seen the row."""

    @property
    def logits(self) -> Vector:
        return self.inputs[self.scorer.stages[-1].name]


class _Table:
    """A sparse matrix that grows by rows, and gains a column for each new name."""

    def __init__(self) -> None:
        self.columns: dict[str, int] = defaultdict(count().__next__)
        self._cells, self._values, self._ends = array("i"), array("f"), array("i", [0])

    def add(self, names: Iterable[str], values: Iterable[float] = ()) -> None:
        self._cells.extend(map(self.columns.__getitem__, names))
        self._values.extend(values)
        self._ends.append(len(self._cells))

    def commonest(self, most: int) -> tuple[list[str], Any]:
        """Those that at least two rows have, in an order that does not depend on how sets are hashed."""
        cells, names = np.asarray(self._cells), list(self.columns)
        rows = np.bincount(cells, minlength=len(names))
        kept = sorted(np.flatnonzero(rows > 1), key=lambda column: (-rows[column], names[column]))[:most]
        values = np.asarray(self._values) if self._values else np.ones(len(cells), np.float32)
        matrix = sparse.csr_matrix((values, cells, np.asarray(self._ends)), (len(self._ends) - 1, len(names)))
        return [names[column] for column in kept], matrix[:, kept].sorted_indices()


def fit_text(readings: Iterable[Reading], rows: Rows, most_terms: int = MOST_TERMS) -> Fitted:
    """The two stages that need no analysis, and so can learn from every row. `most_terms` is for each family."""
    families: dict[str, _Table] = defaultdict(_Table)
    counted = _Table()
    for reading in readings:
        for family, terms in reading.terms.items():
            families[family].add(terms)
        counted.add(reading.counts, reading.counts.values())
    scorer, logits = _fit_terms({name: table.commonest(most_terms) for name, table in families.items()}, rows)
    names, counts = counted.commonest(_MOST_COUNTS)
    inputs = {FIRST: logits, **dict(zip(names, np.log1p(counts.toarray().astype(float)).T, strict=True))}
    return _with_stage(Fitted(scorer, inputs), _SECOND, rows)


def _fit_terms(families: Mapping[str, tuple[list[str], Any]], rows: Rows) -> tuple[Scorer, Vector]:
    families = {family: found for family, found in families.items() if found[0]}
    if not families:
        raise UsageError("the fitting rows have no token in common")
    rarities = {f: np.round(1 + np.log(m.shape[0] / m.getnnz(axis=0)), 1) for f, (_, m) in families.items()}
    matrix = sparse.hstack([normalize(m @ sparse.diags(rarities[f])) for f, (_, m) in families.items()]).tocsr()
    best = max(_FREEDOMS, key=partial(_merit, matrix, rows))
    model = _sparse_logistic(best, matrix, rows.labels, rows.weights)
    weights = iter(np.round(model.coef_[0], 3).tolist())
    terms = {
        family: {term: (rarity, next(weights)) for term, rarity in zip(names, rarities[family].tolist(), strict=True)}
        for family, (names, _) in families.items()
    }
    return Scorer(terms, round(float(model.intercept_[0]), 4)), rows.cross_fit(partial(_sparse_logistic, best), matrix)


def _merit(matrix: Any, rows: Rows, freedom: float) -> float:
    """AUROC on unseen rows. Of many rows, one fold is enough to tell."""
    held = rows.folds == 0
    if min(rows.labels[held].sum(), (~rows.labels[held]).sum()) < _ENOUGH_OF_A_CLASS:
        held, logits = np.ones_like(held), rows.cross_fit(partial(_sparse_logistic, freedom), matrix)
    else:
        model = _sparse_logistic(freedom, matrix[~held], rows.labels[~held], rows.weights[~held])
        logits = model.decision_function(matrix[held])
    return float(roc_auc_score(rows.labels[held], logits, sample_weight=rows.weights[held]))


def _sparse_logistic(freedom: float, matrix: Any, labels: Vector, weights: Vector) -> Any:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = LogisticRegression(C=freedom, solver="liblinear", dual=True, tol=0.1, random_state=0)
        return model.fit(matrix, labels, weights)


def fit_facts(text: Fitted, positions: Sequence[int], facts: Sequence[Mapping[str, float]], rows: Rows) -> Fitted:
    """The last stage, on the rows that were analysed. `positions` finds them among those of the text stages."""
    vectoriser = DictVectorizer(sparse=False)
    matrix = vectoriser.fit_transform([scaled({"any": 0, **each}, "fact ") for each in facts])
    inputs = {name: text.inputs[name][list(positions)] for name in (FIRST, _SECOND)}
    inputs |= dict(zip(map(str, vectoriser.feature_names_), matrix.T, strict=True))
    return _with_stage(Fitted(text.scorer, inputs), "facts logit", rows)


def _with_stage(fitted: Fitted, name: str, rows: Rows) -> Fitted:
    """The mean of boosted trees and a linear model."""
    names, matrix = list(fitted.inputs), np.column_stack(list(fitted.inputs.values()))
    # Counts are many and weak, so they are held back ten times as hard as the logits.
    scales = np.array([1.0 if each in (FIRST, _SECOND) else 0.1 for each in names])
    learners: list[tuple[Callable[..., Any], Vector]] = [(logistic, matrix * scales), (_boosted, matrix)]
    linear, boosted = (fit(inputs, rows.labels, rows.weights) for fit, inputs in learners)
    unseen = [rows.cross_fit(fit, inputs) for fit, inputs in learners]
    share = min((0.0, 0.25, 0.5, 0.75, 1.0), key=lambda s: rows.loss((1 - s) * unseen[0] + s * unseen[1]))
    weights = np.round((1 - share) * linear.coef_[0] * scales, 5).tolist()
    stage = Stage(
        name,
        round(float((1 - share) * linear.intercept_[0] + share * boosted._baseline_prediction.item()), 4),
        {each: weight for each, weight in zip(names, weights, strict=True) if weight},
        [_tree(tree.nodes, 0, names, share) for (tree,) in boosted._predictors if share],
    )
    scorer = replace(fitted.scorer, stages=[*fitted.scorer.stages, stage])
    return Fitted(scorer, {**fitted.inputs, name: (1 - share) * unseen[0] + share * unseen[1]})


def _boosted(inputs: Vector, labels: Vector, weights: Vector) -> Any:
    model = HistGradientBoostingClassifier(
        learning_rate=0.06,
        max_iter=min(200, 40 + len(labels) // 100, 1 + len(labels) // 10),
        max_leaf_nodes=16,
        min_samples_leaf=40,
        max_features=0.3,
        early_stopping=False,
        random_state=0,
    )
    # With few distinct values, it need not look for weighted quantiles, which takes longer than all the rest.
    return model.fit(np.round(inputs * _STEPS) / _STEPS, labels, weights if np.ptp(weights) else None)


def _tree(nodes: Any, at: int, names: Sequence[str], share: float) -> Tree:
    node = nodes[at]
    if node["is_leaf"]:
        return round(float(node["value"]) * share, 5)
    branches = (_tree(nodes, node[side], names, share) for side in ("left", "right"))
    return [names[node["feature_idx"]], float(node["num_threshold"]), *branches]
