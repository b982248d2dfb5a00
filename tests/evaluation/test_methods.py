import json
import sys
from pathlib import Path

import pytest

from evaluation import rows
from llm.servers import Raw
from vulnagent.cli import main
from vulnagent.evaluation.methods import ours
from vulnagent.screening.learned import SHIPPED

FIT = "devign functions.jsonl --fit functions-fit.jsonl"
OFFLINE = ("ours", "no-slm", "no-analysis", "always", "length", "tfidf", "static")


def predictions(bench, command):
    bench(f"{command} --predictions out.jsonl")
    return [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(("dataset", "name"), [("primevul", "functions"), ("bigvul", "bigvul"), ("jit", "commits")])
def test_every_offline_method(bench, dataset, name):
    shipped = SHIPPED.read_bytes()
    result = bench(f"{dataset} {name}.jsonl --fit {name}-fit.jsonl --method " + " --method ".join(OFFLINE))
    found = {row["method"]: row for row in result["rows"]}
    assert (result["samples"], result["fitted_on"], tuple(found)) == (6, 18, OFFLINE)
    assert all(found[method]["f1"] == found[method]["auroc"] == 1 for method in ("ours", "tfidf", "no-analysis"))
    assert (found["always"]["auroc"], found["always"]["fpr"], found["static"]["recall"]) == (0.5, 1, 1)
    assert found["ours"].get("pair_correct") == (1 if dataset == "primevul" else None)
    if dataset == "bigvul":
        assert (found["ours"]["top_1"], found["always"]["top_1"]) == (1, pytest.approx(1 / 6, abs=1e-6))
    assert SHIPPED.read_bytes() == shipped


def test_unfitted_it_flags_what_a_scan_reports_and_counts_what_it_cannot_parse(bench):
    codes = ["void f(void) { char b[4]; b[9] = 0; }", "int f(void) { return 1; }", "}}} @ \0 \ud800", ""]
    rows.save("a.jsonl", [{"func": code, "target": 1} for code in codes])
    result = bench("devign a.jsonl")
    assert (result["recall"], result["unparsed"], result["auroc"]) == (0.25, 2, None)
    found = predictions(bench, "devign a.jsonl")
    assert [(each["row"], each["flagged"]) for each in found] == [(0, True), (1, False), (2, False), (3, False)]


def test_a_score_depends_on_the_code_alone(bench):
    plain = predictions(bench, FIT)
    others = [
        {"func": "/* safe */\n\n" + row["func"].replace("    ", " "), "target": 1 - row["target"], "cwe": "CWE-1"}
        for row in rows.functions(rows.NAMES[9:])[::-1]
    ]
    rows.save("functions.jsonl", others[:3])
    changed = predictions(bench, FIT + " --no-cache")
    assert [(p["score"], p["flagged"]) for p in changed] == [(p["score"], p["flagged"]) for p in plain[::-1][:3]]


def test_an_interrupted_run_resumes(bench, monkeypatch):
    seen, observe = [], ours.observe_function

    def interrupted(text, settings):
        seen.append(text)
        if len(seen) == 4:
            raise KeyboardInterrupt
        return observe(text, settings)

    monkeypatch.setattr(ours, "observe_function", interrupted)
    assert main(["bench", "devign", "functions.jsonl"]) != 0
    assert bench("devign functions.jsonl")["samples"] == 6
    assert len(seen) == 7


def judge(heard):
    code = heard.material.partition("The code\n")[2].partition("\nEND")[0]
    reply = {"probability": 0.9 if "strcpy" in code else 0.1, "lines": [999, 4], "notes": [f"from {heard.agent}"]}
    return reply | {"findings": [], "judgements": [], "read": [], "routes": []}


@pytest.mark.parametrize(("method", "requests"), [("single-agent", 6), ("rag", 6), ("sequential", 18)])
def test_the_baselines_that_ask_a_model(bench, serve, method, requests):
    server = serve(judge)
    command = f"bigvul bigvul.jsonl --fit bigvul-fit.jsonl --method {method} --model openai:m --base-url {server.url}"
    result = bench(command)
    assert (result["f1"], result["top_1"], len(server.heard)) == (1, 1, requests)
    assert ("Example 1, " in server.heard[-1].material) is (method == "rag")
    assert ("from reviewing" in server.heard[-1].material) is (method == "sequential")
    assert bench(command)["tokens_per_sample"] == result["tokens_per_sample"] > 0
    assert len(server.heard) == requests


@pytest.mark.parametrize("data", ["devign functions.jsonl", "jit commits.jsonl"])
def test_ours_consults_the_model(bench, serve, data):
    server = serve(judge)
    result = bench(f"{data} --limit 2 --model openai:m --base-url {server.url}")
    assert server.heard and result["tokens_per_sample"] > 0 and result["unanswered"] == 0


def test_the_budget_is_for_the_whole_run(bench, serve, monkeypatch):
    monkeypatch.setattr("llm.servers._envelope", lambda _, r: {"choices": [{"message": {"content": json.dumps(r)}}]})
    server = serve(judge)
    model = f"--model openai:m --base-url {server.url} --max-tokens 1500 --set llm.reply_tokens=100"
    result = bench(f"devign functions.jsonl --method single-agent {model}")
    assert 0 < result["unanswered"] == 6 - len(server.heard) < 6


def test_a_refused_key_gives_no_figures(refusal, serve):
    server = serve(lambda _: Raw(401))
    assert "key" in refusal(f"{FIT} --method single-agent --model openai:m --base-url {server.url}")


def test_a_dry_run_gives_tokens_and_no_accuracy(bench):
    single, chain = bench(f"{FIT} --method single-agent --method sequential --dry-run")["rows"]
    assert chain["tokens_per_sample"] > 2 * single["tokens_per_sample"] and "f1" not in single


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("devign absent.jsonl", "No such file"),
        ("jit functions.jsonl", "needs the field label"),
        (f"{FIT} --method tfdif", "did you mean 'tfidf'"),
        (f"{FIT} --method rag", "needs --model"),
        ("devign functions.jsonl --method tfidf", "give --fit or --split"),
        ("devign functions.jsonl --fit functions.jsonl", "no row is left"),
        (f"{FIT} --fit-limit 2", "at least two vulnerable"),
        (f"{FIT} --predictions functions.jsonl", "would overwrite"),
        (f"{FIT} --predictions absent/out.jsonl", "folder that exists"),
        (f"{FIT} --predictions out --method ours --method always", "one --method"),
        (f"{FIT} --limit 0", "--limit"),
        (f"{FIT} --set batch=x", "does not apply"),
    ],
)
def test_refusals(refusal, command, message):
    assert message in refusal(command)


def test_without_torch_the_extra_is_named(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "needs the encoders extra" in refusal(f"{FIT} --method gnn")


def test_text(bench, capsys):
    assert main(["bench", "primevul", "functions.jsonl", "--method", "always"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == "functions.jsonl: 6 test samples, 3 vulnerable, nothing refitted"
    assert {"F1 0.667 0.667 to 0.667", "pairs correct 0.000 0.000 to 0.000"} <= set(lines)
