"""`S_lm`: a linear model over a function's terms, refined by stages that also see counts and the analysis's facts."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence, Set
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from vulnagent.screening.tokens import Reading

SHIPPED = Path(__file__).with_name("scorer.json")
FIRST = "terms logit"
"""The name under which the stages see the linear model's result."""
_VERSION = 2

Tree = Any
"""A number, or `[input, limit, the tree up to the limit, the tree above it]`."""


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    """Later stages see its result under this name."""
    bias: float
    weights: Mapping[str, float]
    trees: Sequence[Tree]

    def logit(self, inputs: Mapping[str, float]) -> float:
        total = self.bias + sum(weight * inputs.get(name, 0.0) for name, weight in self.weights.items())
        for node in self.trees:
            while isinstance(node, list):
                node = node[2] if inputs.get(node[0], 0.0) <= node[1] else node[3]
            total += node
        return total


@dataclass(frozen=True, slots=True)
class Scorer:
    terms: Mapping[str, Mapping[str, float]]
    """Weights, by family and term."""
    sizes: Mapping[str, float]
    bias: float
    stages: Sequence[Stage] = ()
    languages: Sequence[str] = ("c", "cpp")
    trained_on: str = ""

    def logit(self, reading: Reading, facts: Mapping[str, float]) -> float:
        inputs = scaled(reading.sizes) | scaled(reading.counts) | scaled(facts, "fact ")
        of_sizes = sum(weight * inputs[name] for name, weight in self.sizes.items())
        inputs[FIRST] = result = self.bias + of_sizes + self.of_terms(reading.terms)
        for stage in self.stages:
            inputs[stage.name] = result = stage.logit(inputs)
        return result

    def of_terms(self, terms: Mapping[str, Set[str]]) -> float:
        """Each family is a vector of length one. The sums are exact, so the order of a set cannot matter."""
        return math.fsum(
            math.fsum(weights.get(term, 0.0) for term in found) / math.sqrt(len(found))
            for family, weights in self.terms.items()
            if (found := terms.get(family))
        )

    def dumps(self) -> str:
        return json.dumps({"version": _VERSION, **asdict(self)}, separators=(",", ":")) + "\n"

    @classmethod
    def loads(cls, text: str) -> Scorer:
        fields = {name: value for name, value in json.loads(text).items() if name != "version"}
        stages = [Stage(**stage) for stage in fields.pop("stages")]
        return cls(**fields, stages=stages)


def scaled(counts: Mapping[str, float], prefix: str = "") -> dict[str, float]:
    return {prefix + name: math.log1p(count) for name, count in counts.items()}


def probability(logit: float) -> float:
    return 0.5 + math.tanh(logit / 2) / 2


@cache
def shipped() -> Scorer:
    return Scorer.loads(SHIPPED.read_text(encoding="utf-8"))
