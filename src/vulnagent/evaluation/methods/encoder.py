"""Fine-tunes a pretrained encoder, such as CodeBERT or GraphCodeBERT, on functions or diffs."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging

from vulnagent.core.errors import UsageError
from vulnagent.evaluation.methods.neural import Network, device
from vulnagent.evaluation.methods.setup import Detector, Setup
from vulnagent.evaluation.normalising import side

_MOST_TOKENS = 512
_EPOCHS = 3
_RATE_BY_WIDTH = 2e-5 * 768
"""The usual rate for an encoder of base size. A narrower one needs a higher rate."""


def fit(setup: Setup) -> Detector:
    torch.manual_seed(setup.seed)
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        tokeniser = AutoTokenizer.from_pretrained(setup.encoder, trust_remote_code=False)
        model = AutoModelForSequenceClassification.from_pretrained(setup.encoder, num_labels=1, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"--encoder {setup.encoder} cannot be loaded: {str(error).splitlines()[0]}") from None
    longest = min(_MOST_TOKENS, tokeniser.model_max_length, model.config.max_position_embeddings)

    def encode(text: str) -> list[int]:
        parts = (side(text, "+"), side(text, "-")) if setup.kind == "diff" else (text,)
        spaced = (" ".join(part[: 20 * longest].split()) for part in parts)
        return list(tokeniser(*spaced, truncation=True, max_length=longest)["input_ids"])

    def logits(batch: Sequence[list[int]]) -> torch.Tensor:
        padded = tokeniser.pad({"input_ids": list(batch)}, return_tensors="pt").to(device())
        found: torch.Tensor = model(**padded).logits[:, 0]
        return found

    network = Network(model, logits, _RATE_BY_WIDTH / model.config.hidden_size, _EPOCHS)
    return network.train(setup, [encode(sample.text) for sample in setup.fitting], encode)
