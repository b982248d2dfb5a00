import json
import subprocess
from pathlib import Path

import pytest

from vulnagent.cli import main
from vulnagent.evaluation.studies import CATEGORIES

APP = """\
import os, shlex, flask
app = flask.Flask("a")

@app.get("/a")
def flawed():
    os.system("ls " + flask.request.args["a"])

@app.get("/b")
def safe():
    os.system("ls -- " + shlex.quote(flask.request.args["b"]))

@app.get("/c")
def refund():
    return str(-1)
"""


@pytest.fixture
def repositories(write):
    def label(line, cwe, is_vulnerable=True):
        where = {"file": "app.py", "location": {"start_line": line, "end_line": line}}
        return {**where, "acceptable_cwes": [f"CWE-{cwe}"], "is_vulnerable": is_vulnerable}

    write("repos/shop/app.py", APP)
    write(
        "repos/shop/ground-truth.json", json.dumps({"findings": [label(6, 78), label(14, 840), label(10, 78, False)]})
    )


def by_variant(result):
    return {row["variant"]: row for row in result["rows"]}


def test_ablation_on_repositories(bench, repositories):
    found = by_variant(bench("ablate repos repos --dry-run"))
    full, credulous = found["full"], found["without Sceptic"]
    assert (full["precision"], full["recall"], full["fpr"]) == (1, 0.5, 0)
    assert (credulous["precision"], credulous["fpr"]) == (0.5, 1)
    assert found["without layered scheduling"]["tokens_per_sample"] > full["tokens_per_sample"] > 0
    assert "--verify" in found["without verification"]["not_measured"] and len(found) == 8


def test_a_smaller_k_shows_a_model_less(bench, repositories, write):
    write("repos/shop/app.py", APP + "".join(APP[APP.index("\n@") :].replace("def ", f"def {n}") for n in "xy"))
    found = by_variant(bench("sweep repos repos --dry-run"))
    assert found["K=4"]["tokens_per_sample"] < found["K=16"]["tokens_per_sample"]
    assert (found["K=4"]["reviewed"], found["K=16"]["reviewed"]) < (1, 1) and found["K=16"]["reviewed"] == 1


def test_studies_on_functions(bench):
    data = "primevul functions.jsonl --fit functions-fit.jsonl --limit 2"
    full, layered = bench(f"cost {data} --dry-run")["rows"]
    assert full["tokens_per_sample"] > layered["tokens_per_sample"] > 0
    assert by_variant(bench(f"ablate {data}"))["full"]["pair_correct"] == 1


def test_errors_and_figures(bench, repositories, refusal, capsys):
    errors = bench("errors repos repos")
    assert [(each["where"], each["kind"]) for each in errors["mistakes"]] == [("shop/app.py:14", "miss")]
    assert len(bench("errors devign functions.jsonl --count 2")["mistakes"]) == 2
    errors["mistakes"][0]["category"] = CATEGORIES[0]
    results = [errors, bench("sweep repos repos --dry-run"), bench("devign functions.jsonl")]
    files = [f"{number}.json" for number in range(3)]
    for file, result in zip(files, results, strict=True):
        Path(file).write_text(json.dumps(result))
    assert main(["bench", "figures", *files, "--output", "out"]) == 0
    drawn = capsys.readouterr().out.split()
    assert [Path(file).stem for file in drawn] == ["cost", "budgets", "thresholds", "errors", "reliability"]
    assert all(Path(file).read_bytes().startswith(b"\x89PNG") for file in drawn)
    assert "not a result" in refusal("figures repos/shop/ground-truth.json")


def test_a_repository_without_labels_is_named(refusal, write):
    write("repos/shop/app.py", APP)
    assert "ground-truth.json: No such file" in refusal("cost repos repos")


def test_localisation_on_an_introducing_commit(bench, write):
    def commit(text):
        write("clones/o+r/app.py", text)
        git = ["git", "-C", "clones/o+r", "-c", "user.name=t", "-c", "user.email=t@example.com"]
        for command in ("init", "add .", "commit -m next", "rev-parse HEAD"):
            output = subprocess.check_output([*git, *command.split()], text=True)
        return output.strip()

    commit(APP[: APP.index("@")])
    case = {"id": "A", "repo": "o/r", "introduced_commit": commit(APP), "vulnerable_commit": commit("X = 1\n" + APP)}
    case["locations"] = [{"path": "app.py", "start_line": 7, "end_line": 7}]
    write("cases.json", json.dumps({"cases": [case, case | {"repo": "o/absent"}]}))
    result = bench("commits cases.json --clones clones")
    ours, chance, _ = result["rows"]
    assert (ours["top_1"], chance["top_1"]) == (1, pytest.approx(1 / 9, abs=1e-6))
    assert result["left_out"] == {"no clone has the commit": 1}
