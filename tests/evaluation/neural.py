"""The baselines that need PyTorch. They download a model, so `.ci/run` names this file, and plain `pytest` does not."""

import os
from importlib.util import find_spec
from pathlib import Path

import pytest

from evaluation import rows

pytestmark = pytest.mark.skipif(
    not (find_spec("torch") and find_spec("transformers")) and not os.environ.get("CI"),
    reason="needs the encoders extra",
)
ENCODER = "google/bert_uncased_L-2_H-128_A-2"
MODELS = os.environ.get("HF_HOME") or str(Path.home() / ".cache" / "huggingface")
MANY = [f"{name}{number}" for name in rows.NAMES[:8] for number in range(12)]


@pytest.fixture(autouse=True)
def one_thread_and_one_download(monkeypatch):
    monkeypatch.setenv("HF_HOME", MODELS)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


def test_the_graph_network_learns(bench):
    rows.save("many.jsonl", rows.functions(MANY))
    assert bench("devign functions.jsonl --fit many.jsonl --method gnn --jobs 1")["auroc"] == 1


def test_the_graph_network_scores_what_cannot_be_parsed(bench, refusal):
    rows.save("broken.jsonl", [{"func": "}}", "target": 1}, {"func": "", "target": 0}])
    assert bench("devign broken.jsonl --fit functions-fit.jsonl --method gnn")["auroc"] == 0.5
    assert "not to diffs" in refusal("jit commits.jsonl --fit commits-fit.jsonl --method gnn")


@pytest.mark.parametrize(("data", "make"), [("devign functions", rows.functions), ("jit commits", rows.commits)])
def test_the_encoder_learns(bench, data, make):
    rows.save("many.jsonl", make(MANY))
    result = bench(f"{data}.jsonl --fit many.jsonl --method encoder --encoder {ENCODER}")
    assert (result["auroc"], result["encoder"]) == (1, ENCODER)


def test_an_encoder_may_be_a_folder(bench, refusal):
    from transformers import AutoModel, AutoTokenizer

    command = "devign functions.jsonl --fit functions-fit.jsonl --method encoder --encoder saved"
    Path("saved").mkdir()
    assert "cannot be loaded" in refusal(command)
    for kind in (AutoModel, AutoTokenizer):
        kind.from_pretrained(ENCODER).save_pretrained("saved")
    assert bench(command)["samples"] == 6
