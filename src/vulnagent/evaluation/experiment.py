"""Runs methods on one data set."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from vulnagent.core.errors import UsageError
from vulnagent.core.settings import Settings
from vulnagent.evaluation import metrics, splits
from vulnagent.evaluation.datasets import Loader
from vulnagent.evaluation.methods import METHODS, WITH_A_MODEL, check_name
from vulnagent.evaluation.methods.ours import Ours
from vulnagent.evaluation.methods.setup import Setup
from vulnagent.evaluation.metrics import Result
from vulnagent.evaluation.running import Runner
from vulnagent.evaluation.samples import Prediction


@dataclass(frozen=True)
class Experiment:
    loader: Loader
    file: Path
    settings: Settings
    runner: Runner
    fit: Sequence[Path] = ()
    split: splits.Split | None = None
    limit: int | None = None
    fit_limit: int | None = None
    seed: int = 0
    encoder: str = ""

    @cached_property
    def data(self) -> splits.Data:
        whole = splits.prepare(self.loader, self.file, self.fit, self.split, self.seed)
        return splits.limited(whole, self.limit, self.fit_limit, self.seed)

    def heading(self) -> Result:
        test = self.data.test
        return {
            "dataset": self.loader.dataset,
            "file": self.file.name,
            "split": self.split,
            "seed": self.seed,
            "samples": len(test),
            "vulnerable": sum(sample.label for sample in test),
            "fitted_on": len(self.data.fitting),
            "left_out": dict(self.data.left_out),
        }

    def compare(self, methods: Sequence[str], predictions: Path | None = None) -> list[Result]:
        for name in methods:
            check_name(name)
            if name in WITH_A_MODEL and not self.settings.consults_a_model:
                raise UsageError(f"--method {name} needs --model, or --dry-run to count its tokens")
        if predictions:
            self._check_destination(predictions, methods)
        rows = []
        for name in methods:
            found = self.predict(name)
            if predictions:
                self._write(predictions, found)
            rows.append(
                {"method": name, **({"encoder": self.encoder} if name == "encoder" else {}), **self._row(found)}
            )
        return rows

    def predict(self, method: str) -> list[Prediction]:
        return METHODS[method](self._setup)([sample.text for sample in self.data.test])

    def measure(self, settings: Settings) -> Result:
        """Ours under other settings, with the scorer and the weights that were fitted under the command's."""
        return self._row(self._ours.detector(settings)([sample.text for sample in self.data.test]))

    def mistakes(self) -> list[Result]:
        return [
            {
                "where": f"row {sample.row}",
                "kind": "miss" if sample.label else "false alarm",
                "score": round(prediction.score, 3),
                "claim": prediction.note,
                "code": sample.text,
            }
            for sample, prediction in zip(self.data.test, self.predict("ours"), strict=True)
            if prediction.flagged != sample.label
        ]

    @cached_property
    def _setup(self) -> Setup:
        return Setup(self.loader.kind, self.data.fitting, self.settings, self.runner, self.seed, self.encoder)

    @cached_property
    def _ours(self) -> Ours:
        return Ours(self._setup)

    def _row(self, predictions: Sequence[Prediction]) -> Result:
        outcomes = metrics.Outcomes(self.data.test, predictions)
        row = metrics.summary(outcomes.figures, outcomes.groups, self.seed)
        if self.loader.dataset != "primevul":
            row.pop("vd_s")
            row["intervals"].pop("vd_s", None)
        unanswered = sum(not each.answered for each in predictions)
        if unanswered == len(predictions):  # a dry run of a method that has nothing but the model
            return {"tokens_per_sample": row["tokens_per_sample"], "unanswered": unanswered, "intervals": {}}
        counts = {"unparsed": sum(not each.parsed for each in predictions), "unanswered": unanswered}
        return (
            row
            | counts
            | {"pairs": outcomes.pairs, "located": len(outcomes.located), "reliability": outcomes.reliability()}
        )

    def _check_destination(self, file: Path, methods: Sequence[str]) -> None:
        """Before the work, so that none is lost."""
        if len(methods) > 1:
            raise UsageError("--predictions takes one --method")
        if any(file.resolve() == source.resolve() for source in (self.file, *self.fit)):
            raise UsageError(f"--predictions would overwrite {file}, which is being read")
        if file.is_dir() or not file.parent.is_dir():
            raise UsageError(f"--predictions: {file} is not a file in a folder that exists")

    def _write(self, file: Path, predictions: Sequence[Prediction]) -> None:
        pairs = zip(self.data.test, predictions, strict=True)
        lines = (json.dumps({"row": sample.row, "score": p.score, "flagged": p.flagged}) + "\n" for sample, p in pairs)
        try:
            file.write_text("".join(lines), encoding="utf-8")
        except OSError as error:
            raise UsageError(f"--predictions: {file}: {error.strerror}") from None
