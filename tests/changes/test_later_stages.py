"""The model and the sandbox get the code after the change, and only what is new in it."""

import json

import pytest

from changes.programs import FLAWED, HARMLESS, HEAD, READ, TOOLS, route

OLD = HEAD + route("old", READ, "eval(word)") + route("caller", READ, "tools.clean(word)") + HARMLESS


def test_the_model_reviews_the_changed_and_the_affected_regions_once(repo, either_scope, monkeypatch):
    seen = []
    monkeypatch.setattr("vulnagent.pipeline.model_review.review", seen.append)
    repo.commit({"app.py": OLD, "tools.py": TOOLS})
    repo.commit({"app.py": OLD + FLAWED, "tools.py": TOOLS.replace("quote(word)", "quote(word.strip())")})
    repo.scan("--commit", "HEAD", "--model", "openai:any", "--dry-run")
    (audit,) = seen
    assert {function.name for function in audit.target.regions} - {"<module>"} == {"flawed", "clean", "caller"}
    assert [verdict.claim.rule for verdict in audit.verdicts] == ["command-injection"]


@pytest.mark.parametrize("is_checked_out", [True, False])
def test_a_test_runs_the_code_that_was_analysed(repo, monkeypatch, is_checked_out):
    seen = []

    def verify(audit):
        seen.append((audit.workspace.root == repo.folder, (audit.workspace.root / "app.py").read_text()))

    monkeypatch.setattr("vulnagent.pipeline.verifying.verify", verify)
    repo.commit({"app.py": HEAD + FLAWED})
    repo.write({} if is_checked_out else {"app.py": HEAD})
    assert repo.scan("--commit", "HEAD", "--verify")["root"] == str(repo.folder)
    assert seen == [(is_checked_out, HEAD + FLAWED)]


def test_sarif_is_anchored_in_the_change_and_carries_the_verdict(repo):
    repo.commit({"app.py": HEAD, "tools.py": TOOLS})
    repo.commit({"app.py": HEAD + route("fresh", READ, "tools.run(word)")})
    repo.run("scan", "--commit", "HEAD", "--format", "sarif")
    (run,) = json.loads(repo.out)["runs"]
    assert run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "app.py"
    assert run["properties"] == {"risk": run["results"][0]["properties"]["confidence"], "fixed": 0}
