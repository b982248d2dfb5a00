"""The figures of an experiment, with bootstrap intervals.

Each takes a weight for every sample, so that a resample is a vector of counts and nothing is sorted twice.
One that is undefined, such as AUROC on a single class, is NaN here and null in a result.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vulnagent.evaluation.samples import Prediction, Sample, units

Vector = NDArray[Any]
Result = dict[str, Any]
"""Plain data, ready to be written as JSON."""
RESAMPLES = 1000
_BINS = 10
_VD_S_FALSE_ALARMS = 0.005


def ratio(part: float | Vector, whole: float, otherwise: float = math.nan) -> float:
    return float(part / whole) if whole else otherwise


class Outcomes:
    def __init__(self, samples: Sequence[Sample], predictions: Sequence[Prediction]) -> None:
        def column(name: str) -> Vector:
            return np.array([getattr(prediction, name) for prediction in predictions])

        self._labels = np.array([sample.label for sample in samples])
        self._scores, self._flagged = column("score"), column("flagged")
        self._ranks = np.unique(self._scores, return_inverse=True)[1]
        self._bins = np.minimum((self._scores * _BINS).astype(int), _BINS - 1)
        place = {id(sample): position for position, sample in enumerate(samples)}
        grouped = [[place[id(sample)] for sample in unit] for unit in units(samples)]
        self.groups = np.zeros(len(samples), int)
        """The halves of a pair are resampled together."""
        for number, positions in enumerate(grouped):
            self.groups[positions] = number
        pairs = [sorted(unit, key=lambda position: not samples[position].label) for unit in grouped if len(unit) == 2]
        self._flawed, self._fixed = np.array(pairs, int).reshape(-1, 2).T
        self.located = [position for position, sample in enumerate(samples) if sample.flaws]
        found = [locate(_every_line(samples[n], predictions[n]), samples[n].flaws) for n in self.located]
        self._found = np.array(found).reshape(-1, 3)
        self._means = {
            "tokens_per_sample": column("tokens"),
            "seconds_per_sample": column("seconds"),
            "early_exit_rate": ~(column("escalated") | column("verified")),
            "verification_rate": column("verified"),
        }

    @property
    def pairs(self) -> int:
        return len(self._flawed)

    def figures(self, weights: Vector) -> dict[str, float]:
        positive, negative = weights * self._labels, weights * ~self._labels
        hits, alarms = positive @ self._flagged, negative @ self._flagged
        found = {
            "precision": ratio(hits, hits + alarms, 0.0),
            "recall": ratio(hits, positive.sum(), 0.0),
            "f1": ratio(2 * hits, hits + alarms + positive.sum(), 0.0),
            "fpr": ratio(alarms, negative.sum(), 0.0),
            **self._of_ranking(positive, negative),
            "calibration_error": ratio(
                np.abs(np.bincount(self._bins, weights * (self._scores - self._labels))).sum(), weights.sum()
            ),
        }
        if self.pairs:
            flawed, fixed, counts = self._flagged[self._flawed], self._flagged[self._fixed], weights[self._flawed]
            found["pair_correct"] = ratio(counts @ (flawed & ~fixed), counts.sum())
            found["pair_reversed"] = ratio(counts @ (~flawed & fixed), counts.sum())
        if self.located:
            found |= localisation(self._found, weights[self.located])
        return found | {name: ratio(weights @ values, weights.sum()) for name, values in self._means.items()}

    def _of_ranking(self, positive: Vector, negative: Vector) -> dict[str, float]:
        """From the highest score down. A tie counts half."""
        hits, alarms = (np.bincount(self._ranks, each)[::-1] for each in (positive, negative))
        all_hits, all_alarms = hits.cumsum(), alarms.cumsum()
        allowed = all_hits[all_alarms <= _VD_S_FALSE_ALARMS * all_alarms[-1]]
        return {
            "auroc": ratio(alarms @ (all_hits - hits / 2), all_hits[-1] * all_alarms[-1]),
            "vd_s": 1 - ratio(allowed.max(initial=0), all_hits[-1] if all_alarms[-1] else 0),
        }

    def reliability(self) -> list[dict[str, float]]:
        """For each tenth of the scale that was used."""
        members = (self._bins == number for number in np.unique(self._bins))
        return [
            {
                "score": round(float(self._scores[inside].mean()), 4),
                "vulnerable": round(float(self._labels[inside].mean()), 4),
                "samples": int(inside.sum()),
            }
            for inside in members
        ]


def _every_line(sample: Sample, prediction: Prediction) -> dict[int, float]:
    return dict.fromkeys(range(1, sample.text.count("\n") + 1), 0.0) | dict(prediction.lines())


def locate(scores: Mapping[Any, float], flaws: Collection[Any]) -> tuple[float, float, float]:
    """Top-1, Top-3 and the reciprocal rank of the first flawed line, as expected if ties are broken by lot."""
    best = max(scores[line] for line in flaws)
    above, tied = sum(score > best for score in scores.values()), sum(score == best for score in scores.values())
    flawed, missed, chances = sum(scores[line] == best for line in flaws), 1.0, {}
    for passed in range(tied - flawed + 1):
        chances[above + passed + 1] = chance = missed * flawed / (tied - passed)
        missed -= chance
    top_3 = sum(chances.get(rank, 0.0) for rank in (1, 2, 3))
    return chances.get(1, 0.0), top_3, sum(chance / rank for rank, chance in chances.items())


def localisation(found: Vector, weights: Vector) -> dict[str, float]:
    return {name: ratio(weights @ found[:, n], weights.sum()) for n, name in enumerate(("top_1", "top_3", "mrr"))}


def summary(figures: Callable[[Vector], Mapping[str, float]], groups: Vector, seed: int) -> Result:
    """The figures, and under `intervals` the range of the middle 95% of resamples of the groups."""
    random, count = np.random.default_rng(seed), int(groups.max()) + 1
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
    resampled = [figures(drawn[groups].astype(float)) for drawn in draws]
    result: Result = {}
    intervals = {}
    for name, value in figures(np.ones(len(groups))).items():
        result[name] = None if math.isnan(value) else round(value, 6)
        if result[name] is not None:
            ends = np.nanpercentile([value, *(each[name] for each in resampled)], (2.5, 97.5))
            intervals[name] = [round(float(end), 4) for end in ends]
    return result | {"intervals": intervals}
