"""What an experiment is run on, and what a method says about it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal

Kind = Literal["function", "diff"]
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True, slots=True)
class Sample:
    row: int
    """Its position in its file, from 0."""
    text: str
    """Normalised. Of a test sample, a detector sees nothing else."""
    label: bool
    flaws: frozenset[int] = frozenset()
    """The lines of the text that the fix removed or changed."""
    project: str = ""
    commit: str = ""
    date: float | None = None
    pair: Hashable = None
    """Shared by a flawed function and its fixed version."""
    weight: float = 1.0
    """How much it counts in fitting."""

    @property
    def fingerprint(self) -> bytes:
        """The same for texts that differ only in white space."""
        return blake2b("".join(self.text.split()).encode(), digest_size=12).digest()

    def lot(self, seed: int) -> bytes:
        """Its place in a shuffle. It does not depend on the other rows, so two draws overlap as far as they can."""
        return blake2b(self.fingerprint + str(seed).encode(), digest_size=8).digest()


@dataclass(frozen=True, slots=True)
class Prediction:
    score: float
    """Between 0 and 1."""
    flagged: bool
    lines: Callable[[], Mapping[int, float]] = dict
    """How suspect each line of the text is, worked out on demand. One that is absent counts as 0."""
    seconds: float = 0.0
    tokens: int = 0
    parsed: bool = True
    answered: bool = True
    """False if a model was asked, and gave no usable reply."""
    escalated: bool = False
    verified: bool = False
    note: str = ""
    """The strongest claim about it."""


def units(samples: Sequence[Sample]) -> list[list[Sample]]:
    """Each pair together, and each other sample alone."""
    found: dict[Hashable, list[Sample]] = {}
    for position, sample in enumerate(samples):
        found.setdefault(position if sample.pair is None else ("pair", sample.pair), []).append(sample)
    return list(found.values())


def is_paired(samples: Sequence[Sample]) -> bool:
    return bool(samples) and all(sample.pair is not None for sample in samples)


def draw(samples: Sequence[Sample], most: int | None, seed: int) -> list[Sample]:
    """At random, with pairs kept whole, in the file's order."""
    if most is None or most >= len(samples):
        return list(samples)
    chosen: set[int] = set()
    for unit in sorted(units(samples), key=lambda unit: unit[0].lot(seed)):
        if len(chosen) + len(unit) <= most or not chosen:
            chosen.update(map(id, unit))
    return [sample for sample in samples if id(sample) in chosen]
