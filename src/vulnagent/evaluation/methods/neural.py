"""The training loop of the neural baselines."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
import torch

from vulnagent.evaluation.fitting import Rows, logistic
from vulnagent.evaluation.methods.setup import Detector, Setup, timed
from vulnagent.evaluation.metrics import Vector
from vulnagent.evaluation.samples import Prediction
from vulnagent.screening.learned import probability

_Input = TypeVar("_Input")
_BATCH = 32


@dataclass(frozen=True)
class Network(Generic[_Input]):
    module: torch.nn.Module
    logits: Callable[[Sequence[_Input]], torch.Tensor]
    rate: float
    epochs: int

    def train(self, setup: Setup, inputs: Sequence[_Input], encode: Callable[[str], _Input]) -> Detector:
        """A fifth of the fitting rows is held out, to choose the epoch, the calibration and the threshold."""
        rows, shuffler = setup.rows, random.Random(setup.seed)
        held, learning = rows.folds == 0, np.flatnonzero(rows.folds != 0).tolist()
        labels = torch.tensor(rows.labels, dtype=torch.float32)
        loss = torch.nn.BCEWithLogitsLoss(pos_weight=(1 - labels[learning]).sum() / labels[learning].sum())
        optimiser = torch.optim.AdamW(self.module.to(device()).parameters(), self.rate)
        check = Rows(rows.labels[held], rows.weights[held], rows.folds[held], rows.paired)
        tried = []
        for epoch in range(self.epochs):
            self.module.train()
            shuffler.shuffle(learning)
            for start in range(0, len(learning), _BATCH):
                setup.runner.progress("Training", epoch * len(learning) + start, self.epochs * len(learning))
                batch = learning[start : start + _BATCH]
                optimiser.zero_grad()
                loss(self.logits([inputs[position] for position in batch]).cpu(), labels[batch]).backward()
                torch.nn.utils.clip_grad_norm_(self.module.parameters(), 1.0)
                optimiser.step()
            logits = self._infer([inputs[position] for position in np.flatnonzero(held).tolist()])
            slope, shift = _calibration(logits, check)
            state = deepcopy(self.module.state_dict())
            tried.append((check.loss(slope * logits + shift), slope, shift, check.threshold(logits), state))
            tried = [min(tried, key=lambda each: each[0])]
        _, slope, shift, threshold, state = tried[0]
        self.module.load_state_dict(state)

        def detect(texts: Sequence[str]) -> list[Prediction]:
            logits = self._infer(list(map(encode, texts))).tolist()
            return [Prediction(probability(slope * logit + shift), logit > threshold) for logit in logits]

        return timed(detect)

    def _infer(self, inputs: Sequence[_Input]) -> Vector:
        self.module.eval()
        with torch.no_grad():
            batches = [self.logits(inputs[start : start + _BATCH]) for start in range(0, len(inputs), _BATCH)]
        return np.array(torch.cat(batches).tolist())


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def _calibration(logits: Vector, rows: Rows) -> tuple[float, float]:
    """Training counts both classes the same, so its logits are too high. The order of the samples is kept."""
    if len(set(rows.labels)) < 2:
        return 1.0, 0.0
    model = logistic(logits[:, None], rows.labels, rows.weights)
    slope, share = float(model.coef_[0][0]), float(rows.labels.mean())
    return (slope, float(model.intercept_[0])) if slope > 0 else (1.0, math.log(share / (1 - share)))
