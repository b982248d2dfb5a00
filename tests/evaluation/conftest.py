import json

import pytest

from evaluation import rows
from llm.conftest import no_real_provider, serve  # noqa: F401
from vulnagent.cli import main


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr("vulnagent.evaluation.metrics.RESAMPLES", 50)


@pytest.fixture
def bench(project, capsys):
    """Runs the command, and gives its JSON. Each data set has a file to fit on and one to test on."""
    for name, make in (("functions", rows.functions), ("bigvul", rows.bigvul), ("commits", rows.commits)):
        rows.save(f"{name}-fit.jsonl", make(rows.NAMES[:9]))
        rows.save(f"{name}.jsonl", make(rows.NAMES[9:]))

    def bench(command):
        code = main(["bench", *command.split(), "--format", "json"])
        captured = capsys.readouterr()
        assert code == 0, captured.err
        return json.loads(captured.out)

    return bench


@pytest.fixture
def refusal(bench, capsys):
    def refusal(command):
        assert main(["bench", *command.split()]) == 2
        captured = capsys.readouterr()
        assert not captured.out
        assert captured.err.startswith("error: ") and captured.err.count("\n") == 1, captured.err
        return captured.err

    return refusal
