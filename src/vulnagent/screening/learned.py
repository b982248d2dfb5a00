"""`S_lm`: a linear model over a function's terms, refined by stages that also see counts and the analysis's facts."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from vulnagent.screening.tokens import Reading

SHIPPED = Path(__file__).with_name("scorer.json")
FIRST = "terms logit"
"""The name under which the stages see the linear model's result."""
_VERSION = 1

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
    terms: Mapping[str, Mapping[str, Sequence[float]]]
    """By family and term: its rarity and its weight."""
    bias: float
    stages: Sequence[Stage] = ()
    languages: Sequence[str] = ("c", "cpp")
    trained_on: str = ""

    def logit(self, reading: Reading, facts: Mapping[str, float]) -> float:
        inputs = scaled(reading.counts) | scaled(facts, "fact ")
        inputs[FIRST] = result = self.of_terms(reading)
        for stage in self.stages:
            inputs[stage.name] = result = stage.logit(inputs)
        return result

    def of_terms(self, reading: Reading) -> float:
        """Each family's rarities are scaled to a length of one. The sums are exact, so a set's order cannot matter."""
        total = self.bias
        for family, table in self.terms.items():
            if known := [table[term] for term in reading.terms.get(family, ()) if term in table]:
                length = math.sqrt(math.fsum(rarity * rarity for rarity, _ in known))
                total += math.fsum(rarity * weight for rarity, weight in known) / length
        return total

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
