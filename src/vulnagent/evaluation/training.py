"""Fits `S_lm`. Each stage learns from logits that the stage before gave for rows which it had not seen."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer
from threadpoolctl import threadpool_limits

from vulnagent.evaluation import linear
from vulnagent.evaluation.fitting import Rows, logistic
from vulnagent.evaluation.metrics import Vector
from vulnagent.screening.learned import FIRST, Scorer, Stage, Tree, scaled
from vulnagent.screening.tokens import Reading

MOST_TERMS = 1_000_000
_MOST_COUNTS = 250
_MIXES = [np.array(quarters) / 4 for quarters in product(range(4, -1, -1), repeat=3) if sum(quarters) == 4]
_STEPS = 8
_SECOND = "counts logit"


@dataclass(frozen=True, slots=True)
class Fitted:
    scorer: Scorer
    inputs: dict[str, Vector]
    """What the next stage may use, by name. The logits among them come from models that had not seen the row."""

    @property
    def last(self) -> str:
        return self.scorer.stages[-1].name if self.scorer.stages else FIRST

    @property
    def logits(self) -> Vector:
        return self.inputs[self.last]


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
        """In an order that does not depend on how sets are hashed. Rows given no values have a length of one."""
        cells, ends, names = np.asarray(self._cells), np.asarray(self._ends), list(self.columns)
        alphabetical = np.array(sorted(range(len(names)), key=names.__getitem__), int)
        kept = alphabetical[np.argsort(-np.bincount(cells)[alphabetical], kind="stable")[:most]]
        lengths = np.diff(ends)
        values = np.asarray(self._values) if self._values else np.repeat(lengths, lengths) ** -0.5
        matrix = sparse.csr_matrix((values, cells, ends), (len(lengths), len(names)))
        return [names[column] for column in kept], matrix[:, kept].sorted_indices()

    def logarithms(self) -> dict[str, Vector]:
        names, counts = self.commonest(_MOST_COUNTS)
        return dict(zip(names, np.log1p(counts.toarray().astype(float)).T, strict=True))


def fit_text(readings: Iterable[Reading], rows: Rows, most_terms: int = MOST_TERMS) -> Fitted:
    """The two stages that need no analysis, and so can learn from every row. `most_terms` is for each family."""
    families: dict[str, _Table] = defaultdict(_Table)
    sizes, counts = _Table(), _Table()
    for reading in readings:
        for family, terms in reading.terms.items():
            families[family].add(terms)
        sizes.add(reading.sizes, reading.sizes.values())
        counts.add(reading.counts, reading.counts.values())
    kept = {family: table.commonest(most_terms) for family, table in families.items()}
    of_sizes = sizes.logarithms()
    scorer, logits = linear.fit(kept, of_sizes, rows)
    return _with_stage(Fitted(scorer, {FIRST: logits, **of_sizes, **counts.logarithms()}), _SECOND, rows)


def fit_facts(text: Fitted, positions: Sequence[int], facts: Sequence[Mapping[str, float]], rows: Rows) -> Fitted:
    """The last stage, on the rows that were analysed. `positions` finds them among those of the text stages."""
    vectoriser = DictVectorizer(sparse=False)
    matrix = vectoriser.fit_transform([scaled({"any": 0, **each}, "fact ") for each in facts])
    inputs = {name: text.inputs[name][list(positions)] for name in (FIRST, _SECOND)}
    inputs |= dict(zip(map(str, vectoriser.feature_names_), matrix.T, strict=True))
    return _with_stage(Fitted(text.scorer, inputs), "facts logit", rows)


def _with_stage(fitted: Fitted, name: str, rows: Rows) -> Fitted:
    """The best mix of the stage before, a linear model and boosted trees. One that cannot help changes nothing."""
    names, matrix = list(fitted.inputs), np.column_stack(list(fitted.inputs.values()))
    # Counts are many and weak, so they are held back ten times as hard as the logits.
    scales = np.array([1.0 if each in (FIRST, _SECOND) else 0.1 for each in names])
    learners: list[tuple[Callable[..., Any], Vector]] = [(logistic, matrix * scales), (_boosted, matrix)]
    with threadpool_limits(1):  # on a busy machine, threads that wait for each other take many times as long
        plain, boosted = (fit(inputs, rows.labels, rows.weights) for fit, inputs in learners)
        unseen = np.array([fitted.logits, *(rows.cross_fit(fit, inputs) for fit, inputs in learners)])
    mix = max(_MIXES, key=lambda mix: (rows.auroc(mix @ unseen), -rows.loss(mix @ unseen)))
    before, of_linear, of_trees = mix.tolist()
    weights = dict(zip(names, (of_linear * plain.coef_[0] * scales).tolist(), strict=True))
    weights[fitted.last] += before
    stage = Stage(
        name,
        round(float(of_linear * plain.intercept_[0] + of_trees * boosted._baseline_prediction.item()), 4),
        {each: round(weight, 5) for each, weight in weights.items() if weight},
        [_tree(tree.nodes, 0, names, of_trees) for (tree,) in boosted._predictors if of_trees],
    )
    scorer = replace(fitted.scorer, stages=[*fitted.scorer.stages, stage])
    return Fitted(scorer, {**fitted.inputs, name: mix @ unseen})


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
