"""What a method is given, and what it gives back."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from vulnagent.core.errors import UsageError
from vulnagent.core.settings import Settings
from vulnagent.evaluation import training
from vulnagent.evaluation.fitting import Rows
from vulnagent.evaluation.readings import READERS
from vulnagent.evaluation.running import Runner
from vulnagent.evaluation.samples import Kind, Prediction, Sample
from vulnagent.screening.tokens import Reading

Detector = Callable[[Sequence[str]], list[Prediction]]
"""It is handed normalised code, and nothing else."""


@dataclass(frozen=True)
class Setup:
    kind: Kind
    fitting: Sequence[Sample]
    settings: Settings
    runner: Runner
    seed: int = 0
    encoder: str = ""
    most_terms: int = training.MOST_TERMS

    @cached_property
    def rows(self) -> Rows:
        if not self.fitting:
            raise UsageError("this method needs rows to fit on; give --fit or --split")
        return Rows.of(self.fitting, self.seed)

    @cached_property
    def text_stages(self) -> training.Fitted:
        def reading(position: int) -> Reading:
            self.runner.progress("Fitting S_lm", position + 1, len(self.fitting))
            return READERS[self.kind](self.fitting[position].text)

        return training.fit_text(map(reading, range(len(self.fitting))), self.rows, self.most_terms)


def timed(detector: Detector) -> Detector:
    """Shares the processor time of the whole batch among its samples."""

    def detect(texts: Sequence[str]) -> list[Prediction]:
        start = time.process_time()
        predictions = detector(texts)
        share = (time.process_time() - start) / len(texts)
        return [replace(each, seconds=each.seconds + share) for each in predictions]

    return detect
