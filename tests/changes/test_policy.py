"""A change cannot bring the rules that it is judged by."""

import pytest

from changes.programs import FLAWED, HEAD, NEW_FLAW, SINK

MODES = [("--commit", "HEAD"), ("--diff", "HEAD~1")]


@pytest.mark.parametrize(
    "files",
    [
        {"vulnagent.toml": 'exclude = ["app.py"]'},
        {"vulnagent.toml": "not toml"},
        {"pyproject.toml": '[tool.vulnagent]\ndisable = ["command-injection"]'},
    ],
)
def test_settings_come_from_the_base(repo, files):
    repo.commit({"app.py": HEAD})
    repo.commit({"app.py": HEAD + FLAWED, **files})
    for mode in MODES:
        assert repo.found(*mode) == NEW_FLAW
        assert "the change edits vulnagent's settings" in repo.err


def test_the_bases_exclusions_hold(repo):
    repo.commit({"app.py": HEAD, "vulnagent.toml": 'exclude = ["app.py"]'})
    repo.commit({"app.py": HEAD + FLAWED})
    assert repo.scan(*MODES[0])["skipped"] == [
        {"path": "app.py", "reason": "excluded by the settings", "incomplete": False}
    ]
    assert repo.code == 0


def test_a_change_cannot_hide_behind_ignore_rules_or_a_virtual_environment(repo):
    repo.commit({"app.py": HEAD})
    repo.commit({"web/app.py": HEAD + FLAWED, "web/pyvenv.cfg": ""})
    repo.commit({".gitignore": "web/"})
    assert len(repo.found("--diff", "HEAD~2")) == 1


def test_library_files_are_read_as_the_base_has_them(repo):
    library = "library: acme\nrows:\n- call: acme.run\n  sink: {command-injection: 0}\n"
    repo.commit({"app.py": HEAD, "vulnagent.toml": 'libraries = ["acme.yaml"]', "acme.yaml": library})
    code = "import acme\n" + HEAD + FLAWED.replace("os.system", "acme.run")
    repo.commit({"app.py": code, "acme.yaml": "library: acme\nrows: []\n"})
    assert len(repo.found(*MODES[1])) == 1
    assert "acme.yaml" in repo.err


def test_an_added_suppression_is_honoured_and_pointed_out(repo):
    repo.commit({"app.py": HEAD})
    repo.commit({"app.py": HEAD + FLAWED.replace(SINK, f"{SINK}  # vulnagent: ignore[command-injection] trust me")})
    assert repo.run("scan", *MODES[0]) == 0
    assert "The change adds 1 suppression:\n  app.py:12: a comment silences command-injection" in repo.out
    repo.run("scan", *MODES[0], "--format", "sarif")
    assert "The change adds a suppression" in repo.out


def test_a_triage_decision_counts_for_its_author_and_once_it_is_merged(repo):
    repo.commit({"app.py": HEAD})
    repo.write({"app.py": HEAD + FLAWED})
    (finding,) = repo.scan("--diff", "HEAD")["findings"]
    repo.run("triage", finding["id"], "--as", "accepted-risk", "--reason", "trust me")
    assert repo.found("--diff", "HEAD") == []
    repo.commit()
    for mode in MODES:
        assert repo.found(*mode) == NEW_FLAW
        assert "trust me" in repo.scan(*mode)["change"]["suppressions"][0]
    repo.commit({"app.py": "# moved\n" + HEAD + FLAWED})
    assert repo.found(*MODES[0]) == repo.found() == []
