"""The baselines that need no neural network and no language model."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from vulnagent.evaluation.fitting import logistic
from vulnagent.evaluation.methods.setup import Detector, Setup, timed
from vulnagent.evaluation.metrics import Vector
from vulnagent.evaluation.normalising import side
from vulnagent.evaluation.readings import READERS
from vulnagent.evaluation.samples import Prediction
from vulnagent.knowledge.shelf import Shelf
from vulnagent.screening.learned import probability
from vulnagent.screening.tokens import tokens

_UNBOUNDED, _BOUNDED, _MANAGING = 0.8, 0.4, 0.2
"""How risky a call is: a sink or a write with no limit, a write with one, or an allocation or release."""


def always(_: Setup) -> Detector:
    return lambda texts: [Prediction(1.0, True) for _ in texts]


def length(setup: Setup) -> Detector:
    """A function's tokens, or the lines that a diff adds."""

    def size(text: str) -> int:
        return side(text, "+").count("\n") + 1 if setup.kind == "diff" else len(tokens(text))

    def sizes(texts: Sequence[str]) -> Vector:
        return np.log1p([[size(text)] for text in texts])

    if not setup.fitting:  # the ranking needs no fitting; every sample is then flagged
        return timed(lambda texts: [Prediction(size(t) / (size(t) + 100), True, _by_line(t, size)) for t in texts])
    return _learned(setup, sizes([each.text for each in setup.fitting]), sizes, logistic, lambda _, line: size(line))


def tfidf(setup: Setup) -> Detector:
    """Token 1- and 2-grams, with logistic regression."""

    def terms(text: str) -> list[str]:
        sides = {mark: side(text, mark) for mark in "+-"} if setup.kind == "diff" else {"": text}
        found = {mark: [mark + token for token in tokens(code)] for mark, code in sides.items()}
        return [term for each in found.values() for term in (*each, *map(" ".join, pairwise(each)))]

    def fit(inputs: Any, labels: Vector, weights: Vector) -> Any:
        return LogisticRegression(C=3, solver="liblinear", dual=True, random_state=0).fit(inputs, labels, weights)

    def of_line(model: Any, line: str) -> float:
        columns = [vectoriser.vocabulary_[term] for term in terms(line) if term in vectoriser.vocabulary_]
        return float(model.coef_[0][columns] @ rarities[columns])

    vectoriser = TfidfVectorizer(analyzer=terms, sublinear_tf=True, min_df=2 if len(setup.rows.labels) > 100 else 1)
    inputs = vectoriser.fit_transform(sample.text for sample in setup.fitting)
    rarities = vectoriser.idf_
    return _learned(setup, inputs, vectoriser.transform, fit, of_line)


def text_alone(setup: Setup) -> Detector:
    """`S_lm` without its last stage, and so with no analysis at all."""
    fitted, read = setup.text_stages, READERS[setup.kind]
    threshold = setup.rows.threshold(fitted.logits)

    def predict(text: str) -> Prediction:
        logit = fitted.scorer.logit(read(text), {})
        return Prediction(probability(logit), logit > threshold)

    return timed(lambda texts: list(map(predict, texts)))


def static(setup: Setup) -> Detector:
    """Flags a call of a risky library function, whatever its arguments are."""

    def predict(text: str) -> Prediction:
        score = risk_of_calls(side(text, "+") if setup.kind == "diff" else text)
        return Prediction(score, score > 0, _by_line(text, risk_of_calls))

    _risky_calls()
    return timed(lambda texts: list(map(predict, texts)))


def risk_of_calls(code: str) -> float:
    called = (name for name, after in pairwise(tokens(code)) if after == "(")
    return 1 - math.prod(1 - _risky_calls().get(name, 0.0) for name in called)


@cache
def _risky_calls() -> dict[str, float]:
    risks: dict[str, float] = {}
    for name, rows in Shelf().of("c").calls.items():
        for row in rows if name.startswith("libc.") else ():
            risk = _UNBOUNDED if row.sink or row.misuse else 0.0
            if row.memory and row.memory.to is not None and row.memory.does != "parse":
                risk = max(risk, _UNBOUNDED if row.memory.count in (None, ()) else _BOUNDED)
            elif row.memory and row.memory.does in ("allocate", "resize", "release"):
                risk = max(risk, _MANAGING)
            risks[name.removeprefix("libc.")] = max(risk, risks.get(name.removeprefix("libc."), 0.0))
    return risks


def _by_line(text: str, score: Callable[[str], float]) -> Callable[[], dict[int, float]]:
    return lambda: {number: score(line) for number, line in enumerate(text.split("\n")[:-1], 1)}


def _learned(
    setup: Setup,
    inputs: Any,
    encode: Callable[[Sequence[str]], Any],
    fit: Callable[..., Any],
    of_line: Callable[[Any, str], float],
) -> Detector:
    rows = setup.rows
    model, threshold = fit(inputs, rows.labels, rows.weights), rows.threshold(rows.cross_fit(fit, inputs))

    def detect(texts: Sequence[str]) -> list[Prediction]:
        logits = zip(texts, model.decision_function(encode(texts)).tolist(), strict=True)
        return [
            Prediction(probability(z), z > threshold, _by_line(text, partial(of_line, model))) for text, z in logits
        ]

    return timed(detect)
