from changes.programs import FLAWED, HARMLESS, HEAD
from vulnagent.memory import history
from vulnagent.memory.cache import Cache

HELPER = "import os\nfrom flask import request\n\n\ndef run():\n    os.system(request.args['q'])\n"


def risk(finding):
    return next(evidence for evidence in finding["evidence"] if evidence["term"] == "Risk0")


def test_churn_and_security_fixes_raise_the_risk_and_drop_out_without_git(repo):
    repo.commit({"busy.py": HELPER, "calm.py": HELPER})
    repo.commit({"busy.py": HELPER + "# 1\n"}, "Tidy")
    repo.commit({"busy.py": HELPER + "# 2\n"}, "Quote the argument\n\nThis is CVE-2020-0001.")
    busy, calm = map(risk, repo.scan()["findings"])
    assert busy["strength"] > calm["strength"]
    assert "changed in 2 of the last 2 commits, 1 of them for security" in busy["summary"]
    (repo.folder / ".git").rename(repo.folder.parent / "away")
    assert [risk(finding) for finding in repo.scan()["findings"]] == [calm, calm]


def test_a_file_that_changes_with_the_findings_is_context(repo):
    other = "def flawed_words():\n    return {}\n"
    repo.commit({"app.py": HEAD, "pair.py": other.format(0), "stranger.py": other.format(0)})
    repo.commit({"app.py": HEAD + FLAWED, "pair.py": other.format(1)})
    (finding,) = repo.scan()["findings"]
    assert [item["location"]["path"] for item in finding["context"] if item["relation"] == "co-change"] == ["pair.py"]


def test_a_verdict_recalls_a_security_fix_to_the_same_files(repo):
    repo.commit({"app.py": HEAD + FLAWED})
    fix = repo.commit({"app.py": HEAD}, "Fix a command injection")
    repo.commit({"app.py": HEAD + HARMLESS})
    repo.run("scan", "--commit", "HEAD")
    assert f"had a security fix in {fix[:12]}: Fix a command injection" in repo.out


def test_history_is_bounded_and_read_once(repo, monkeypatch):
    for number in range(5):
        repo.commit({"a b.py": f"x = {number}\n"}, f"Step {number}")
    repo.git("commit", "--allow-empty", "--allow-empty-message", "--message=")
    monkeypatch.setattr(history, "MOST_COMMITS", 4)
    first = history.read(repo.folder, "HEAD", Cache(enabled=True))
    assert [(each.subject, each.paths) for each in first.changes] == [(f"Step {n}", ("a b.py",)) for n in (4, 3, 2)]
    monkeypatch.setattr(history, "_changes", None)
    assert history.read(repo.folder, "HEAD", Cache(enabled=True)) == first
