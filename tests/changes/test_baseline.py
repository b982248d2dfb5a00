import json

import pytest

from changes.programs import FLAWED, HARMLESS, HEAD, READ, SINK, TOOLS, route

BASELINE = ("--baseline", "../baseline.json")


def record(repo, files):
    repo.write(files)
    repo.run("scan", "--format", "json", "--output", BASELINE[1])


def test_only_what_is_new_is_shown(repo):
    record(repo, {"app.py": HEAD + FLAWED})
    repo.write({"app.py": HEAD + HARMLESS + FLAWED})
    assert repo.run("scan", *BASELINE) == 0
    assert "No new findings in 1 file.\nLeft out: 1 finding that the baseline has." in repo.out
    repo.write({"app.py": HEAD + route("fresh", READ, "eval(word)") + FLAWED})
    assert repo.found(*BASELINE) == [("code-injection", "app.py", "eval(word)")]


def test_a_vanished_id_excuses_one_finding_and_a_present_one_none(repo):
    record(repo, {"app.py": HEAD + FLAWED})
    repo.write({"copy.py": HEAD + FLAWED})
    assert repo.found(*BASELINE) == repo.found(*BASELINE, "copy.py") == [("command-injection", "copy.py", SINK)]
    repo.write({"app.py": None})
    assert repo.found(*BASELINE) == []
    repo.write({"more.py": HEAD + FLAWED})
    assert len(repo.found(*BASELINE)) == 1


def test_a_finding_that_gains_a_source_is_new(repo):
    record(repo, {"app.py": HEAD + route("old", READ, "tools.run(word)"), "tools.py": TOOLS})
    repo.edit("app.py", HEAD, HEAD + route("fresh", 'tools.run(request.form["n"])'))
    (finding,) = repo.scan(*BASELINE)["findings"]
    assert "request.form" in finding["flow"][0]["location"]["text"]


def test_a_report_without_fingerprints_matches_by_id(repo):
    record(repo, {"app.py": HEAD + FLAWED})
    report = json.loads((file := repo.folder / BASELINE[1]).read_bytes())
    del report["findings"][0]["fingerprints"]
    file.write_text(json.dumps(report), encoding="utf-16")
    assert repo.found(*BASELINE) == []


@pytest.mark.parametrize("text", ["", "{}", '{"schema_version": 99}'])
def test_a_bad_baseline_is_a_usage_error(repo, text):
    repo.write({"app.py": HEAD, "b.json": text})
    assert repo.run("scan", "--baseline", "b.json") == 2
    assert repo.err.startswith("error: b.json")
