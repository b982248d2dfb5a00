from itertools import permutations
from statistics import fmean

import numpy as np
import pytest
from sklearn import metrics as reference

from vulnagent.evaluation.fitting import Rows
from vulnagent.evaluation.metrics import Outcomes, locate, summary
from vulnagent.evaluation.samples import Prediction, Sample


def outcomes(labels, scores, paired=False):
    samples = [Sample(n, "", bool(label), pair=n // 2 if paired else None) for n, label in enumerate(labels)]
    return Outcomes(samples, [Prediction(float(score), bool(score >= 0.5)) for score in scores])


def figures(labels, scores, paired=False):
    found = outcomes(labels, scores, paired)
    return summary(found.figures, found.groups, seed=0)


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_scikit_learn_on_ties_and_resamples(seed):
    random = np.random.default_rng(seed)
    labels = random.random(900) < 0.3
    scores = np.round(random.random(900) * 0.7 + labels * 0.3, 2)
    weights, flagged = random.integers(0, 3, 900).astype(float), scores >= 0.5
    found, by = outcomes(labels, scores).figures(weights), {"sample_weight": weights}
    alarms, hits, _ = reference.roc_curve(labels, scores, drop_intermediate=False, **by)
    assert found["auroc"] == pytest.approx(reference.roc_auc_score(labels, scores, **by))
    assert found["precision"] == pytest.approx(reference.precision_score(labels, flagged, **by))
    assert found["recall"] == pytest.approx(reference.recall_score(labels, flagged, **by))
    assert found["f1"] == pytest.approx(reference.f1_score(labels, flagged, **by))
    assert found["fpr"] == pytest.approx(1 - reference.recall_score(~labels, ~flagged, **by))
    assert found["vd_s"] == pytest.approx(1 - hits[alarms <= 0.005].max())


def test_pairs():
    found = figures([1, 0, 0, 1, 1, 0, 1, 0, 1, 0], [0.9, 0.1, 0.2, 0.8, 0.9, 0.9, 0.1, 0.9, 0.3, 0.2], paired=True)
    assert (found["pair_correct"], found["pair_reversed"]) == (0.4, 0.2)


def test_calibration_error():
    # Two scores of 0.9 are half right and two of 0.2 never are: (2 * 0.4 + 2 * 0.2) / 4.
    assert figures([1, 0, 0, 0], [0.9, 0.9, 0.2, 0.2])["calibration_error"] == pytest.approx(0.3)


def test_one_class_has_no_auroc():
    found = figures([0, 0], [0.1, 0.2])
    assert (found["auroc"], found["vd_s"], found["f1"]) == (None, None, 0)


def test_an_interval_is_as_wide_as_the_binomial_one(monkeypatch):
    monkeypatch.setattr("vulnagent.evaluation.metrics.RESAMPLES", 1000)
    low, high = figures([1] * 400, [1, 0] * 200)["intervals"]["recall"]
    assert (low, high) == pytest.approx((0.5 - 1.96 / 40, 0.5 + 1.96 / 40), abs=0.008)


def test_localisation():
    assert locate({1: 0.9, 2: 0.5, 3: 0.1}, {1}) == (1, 1, 1)
    assert locate({1: 0.9, 2: 0.5, 3: 0.4, 4: 0.3, 5: 0.1}, {4, 5}) == (0, 0, 0.25)


def test_tied_lines_count_as_the_mean_over_their_orders():
    ranks = [2 + min(order.index(3), order.index(5)) for order in permutations(range(2, 7))]
    expected = (0, fmean(rank <= 3 for rank in ranks), fmean(1 / rank for rank in ranks))
    assert locate({1: 1.0, **dict.fromkeys(range(2, 7), 0.5), 7: 0.0}, {3, 5, 7}) == pytest.approx(expected)


def test_the_threshold_has_the_best_f1_or_halves_pairs():
    labels, scores = np.array([0, 1, 0, 1, 1, 1], bool), np.array([1, 2, 3, 4, 5, 6])
    assert Rows(labels, np.ones(6), np.zeros(6), paired=False).threshold(scores) == 1.5
    assert Rows(labels, np.ones(6), np.zeros(6), paired=True).threshold(scores) == 3.5
