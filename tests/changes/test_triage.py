import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import vulnagent
from changes.programs import FLAWED, HARMLESS, HEAD, READ, SINK, route
from vulnagent import pipeline
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.pipeline import triaging
from vulnagent.workspace.discovery import discover

FILE = ".vulnagent/triage.jsonl"
HELPERS = """\
import acme

LEVEL = 3


def tidy(word):
    return acme.rewrite(word, LEVEL)


def looks_fine(word):
    return acme.rate(word) < LEVEL


def insist(word):
    acme.demand(word)
"""
CHECKED = route("show", READ, "if len(word) > 9:", "    abort(400)", "count = 1", "word = tools.tidy(word)", SINK)
VERSION_1 = """\
{"format": "vulnagent-triage", "version": 1}
{"path": "app.py", "function": "flawed", "rule": "command-injection", "decision": "false-positive", "reason": "why", \
"date": "2026-01-02T03:04:05Z", "id": "42a856fa9bb8", "code": "da52345f0f13", "basis": ["812dcf930481"]}
"""


def decide(repo, *how, index=0):
    finding = repo.scan()["findings"][index]
    assert repo.run("triage", finding["id"][:8], *(how or ("--as", "false-positive")), "--reason", "we looked") == 0, (
        repo.err
    )
    return finding


@pytest.mark.parametrize("ruling", ["false-positive", "accepted-risk"])
def test_a_decision_silences_a_finding_until_it_is_withdrawn(repo, ruling):
    repo.write({"app.py": HEAD + FLAWED})
    finding = decide(repo, "--as", ruling)
    (silenced,) = repo.scan()["suppressed"]
    assert repo.code == 0
    assert ruling in silenced["dismissal"] and "we looked" in silenced["dismissal"]
    assert len(repo.found("--set", "stages.memory=false")) == 1
    assert repo.run("triage", finding["id"], "--forget") == 0
    assert len(repo.found()) == 1


def test_confirmed_stays_reported_and_replaces_an_earlier_decision(repo):
    repo.write({"app.py": HEAD + FLAWED})
    finding = decide(repo)
    repo.run("triage", finding["id"], "--as", "confirmed", "--reason", "it was exploited")
    assert repo.run("scan") == 1
    assert "triaged as confirmed" in repo.out and "it was exploited" in repo.out
    assert len((repo.folder / FILE).read_text().splitlines()) == 2


@pytest.mark.parametrize(
    "files",
    [
        {"app.py": "# note\n" + HEAD + HARMLESS + CHECKED},
        {"app.py": HEAD + CHECKED.replace("count = 1", "count = 2  # more\n\n    other = 3")},
        {"app.py": HEAD + CHECKED.replace('("echo " + word)', "(\n        'echo ' + word,\n    )")},
        {"app.py": None, "views.py": HEAD + CHECKED},
        {"tools.py": "# note\n" + HELPERS.replace("acme.demand", "acme.require")},
    ],
    ids=["moved lines", "unrelated statements", "layout", "renamed file", "another helper"],
)
def test_a_decision_survives(repo, files):
    repo.write({"app.py": HEAD + CHECKED, "tools.py": HELPERS})
    decide(repo)
    repo.write(files)
    assert repo.found() == []


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("app.py", "echo ", "rm "),
        ("app.py", "> 9", "> 99"),
        ("app.py", "abort(400)", "pass"),
        ("app.py", 'args["q"]', 'cookies["q"]'),
        ("tools.py", "acme.rewrite", "acme.copy"),
        ("tools.py", "LEVEL = 3", "LEVEL = 0"),
    ],
)
def test_a_decision_lapses_when_its_code_changes(repo, name, old, new):
    repo.write({"app.py": HEAD + CHECKED, "tools.py": HELPERS})
    decide(repo)
    repo.edit(name, old, new)
    assert repo.run("scan") == 1
    assert "which has lapsed" in repo.out


def test_a_decision_covers_neither_a_new_source_nor_a_copy(repo):
    helper = f"\n\ndef run(word):\n    {SINK}\n"
    repo.write({"app.py": HEAD + helper + route("a", READ, "run(word)")})
    decide(repo)
    repo.write({"copy.py": HEAD + helper + route("a", READ, "run(word)")})
    assert [path for _, path, _ in repo.found()] == ["copy.py"]
    repo.edit("app.py", helper, helper + route("b", READ, "run(word)"))
    assert "app.py" in [path for _, path, _ in repo.found()]


def test_a_decision_about_a_secret_neither_holds_it_nor_outlives_it(repo):
    repo.write({"app.py": HEAD + 'app.secret_key = "hV7q2LmZx9RtB4wKp0Ys"\n'})
    decide(repo)
    assert "hV7q2" not in (repo.folder / FILE).read_text()
    assert repo.found() == []
    repo.edit("app.py", "hV7q2", "Zk3p8")
    assert len(repo.found()) == 1


@pytest.mark.parametrize(
    ("how", "safe", "unsafe"),
    [
        (("--sanitiser", "tidy"), "word = tools.tidy(word)", "word = tools.tidy(word) if app.x else word"),
        (("--sanitiser", "acme.wash"), "import acme; word = acme.wash(word)", "import acme; acme.wash(word)"),
        (("--guard", "tools.py:looks_fine"), "if not tools.looks_fine(word): abort(400)", "tools.looks_fine(word)"),
        (
            ("--guard", "looks_fine", "--passes", "false"),
            "if tools.looks_fine(word): abort(400)",
            "if not tools.looks_fine(word): abort(400)",
        ),
        (("--guard", "tools.insist"), "tools.insist(word)", "tools.insist('other')"),
    ],
)
def test_marking_a_function_clears_the_siblings_that_it_protects(repo, how, safe, unsafe):
    uses = {"a": (safe, SINK), "b": (safe, "os.popen(word)"), "c": (unsafe, SINK), "d": (safe, "eval(word)")}
    repo.write({"app.py": HEAD + "".join(route(name, READ, *use) for name, use in uses.items()), "tools.py": HELPERS})
    decide(repo, *how, index=[each["function"] for each in repo.scan()["findings"]].index("a"))
    report = repo.scan()
    assert sorted(each["function"] for each in report["findings"]) == ["c", "d"]
    assert ["we looked" in each["dismissal"] for each in report["dismissed"]] == [True, True]


def test_a_mark_follows_its_function_and_lapses_with_its_code(repo):
    repo.write({"app.py": HEAD + CHECKED, "tools.py": HELPERS})
    decide(repo, "--sanitiser", "tidy")
    repo.write({"tools.py": None, "tools/__init__.py": "# moved\n" + HELPERS})
    assert repo.found() == []
    repo.write({"tools/__init__.py": None, "tools.py": HELPERS.replace("LEVEL = 3", "LEVEL = 0")})
    assert len(repo.found()) == 1
    assert "`tidy` has changed, and no longer counts as a sanitiser" in repo.err


@pytest.mark.parametrize(
    ("how", "safe", "unsafe"),
    [
        ("--guard", "if (!vet(word)) return 1;", 'if (!vet("x")) return 1;'),
        ("--guard", "if (!vet(word)) return 1;", "if (vet(word)) return 1;"),
        ("--sanitiser", "vet(word);", "if (argc > 2) vet(word);"),
    ],
)
def test_marking_a_function_in_c(repo, how, safe, unsafe):
    code = """
        #include <stdlib.h>
        int vet(char *word);
        int main(int argc, char **argv) {
            char *word = argv[1];
            CHECK
            return system(word);
        }"""
    repo.write({"a.c": code.replace("CHECK", safe), "b.c": code.replace("CHECK", unsafe)})
    decide(repo, how, "vet")
    assert [path for _, path, _ in repo.found()] == ["b.c"]


def test_the_model_is_handed_the_memory(repo):
    repo.write({"app.py": HEAD + FLAWED})
    decide(repo)
    settings = vulnagent.Settings()
    audit = pipeline.examine(discover([repo.folder], settings, SUFFIXES), settings, lambda *_: None)
    assert audit.remembered == {"app.py": ["command-injection in `flawed` is marked as false-positive: we looked"]}
    assert audit.verdicts == []


def test_two_branches_merge_without_a_conflict(repo):
    repo.commit({"app.py": HEAD + FLAWED + route("other", READ, "os.popen(word)")})
    repo.git("switch", "--create", "topic")
    decide(repo, index=0)
    repo.commit()
    repo.git("switch", "main")
    decide(repo, index=1)
    repo.commit()
    repo.git("merge", "--no-edit", "topic")
    assert len(repo.scan()["suppressed"]) == 2


def test_decisions_made_at_once_are_all_kept(repo):
    repo.write({"app.py": HEAD + "".join(route(f"r{n}", READ, SINK) for n in range(8))})
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda each: triaging.decide(repo.folder, each, "accepted-risk", "x"), vulnagent.scan().findings))
    assert repo.found() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_in_every_release(repo, encoding):
    """These hashes are stored in users' repositories: never update them."""
    repo.write({"app.py": HEAD + FLAWED, FILE: VERSION_1.replace("\n", " \r\n").encode(encoding)})
    assert len(repo.scan()["suppressed"]) == 1


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (VERSION_1[:-20], ":2: damaged"),
        (VERSION_1.replace('"version": 1', '"version": 2'), "newer"),
        (VERSION_1.replace("false-positive", "fine"), "decision"),
        (VERSION_1.partition("\n")[2], "lacks its first line"),
        ("<<<<<<< HEAD\n" + VERSION_1, "merge conflict"),
        ("[]\n" + VERSION_1, ":1: damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_left_alone(repo, text, problem):
    repo.write({"app.py": HEAD + FLAWED})
    (finding,) = repo.scan()["findings"]
    repo.write({FILE: text})
    for command in (["scan"], ["triage", finding["id"], "--as", "confirmed", "--reason", "x"]):
        assert repo.run(*command) == 2
        assert problem in repo.err and FILE in repo.err
    assert (repo.folder / FILE).read_text() == text


def test_a_field_from_a_later_release_is_kept(repo):
    repo.write(
        {"app.py": HEAD + route("b", READ, "eval(word)"), FILE: VERSION_1.replace('"date"', '"by": "A", "date"')}
    )
    decide(repo)
    assert [json.loads(line).get("by") for line in (repo.folder / FILE).read_text().splitlines()] == [None, None, "A"]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["--as", "confirmed"], "--reason"),
        (["--reason", "x"], "give one of"),
        (["--sanitiser", "tiddy", "--reason", "x"], "defines no function"),
        (["--forget"], "no decision"),
    ],
)
def test_a_bad_request_writes_nothing(repo, arguments, problem):
    repo.write({"app.py": HEAD + CHECKED, "tools.py": HELPERS})
    assert repo.run("triage", repo.scan()["findings"][0]["id"], *arguments) == 2
    assert problem in repo.err
    assert not (repo.folder / ".vulnagent").exists()


def test_the_file_is_not_written_through_a_link(repo, tmp_path):
    repo.write({"app.py": HEAD + FLAWED})
    (outside := tmp_path / "outside").mkdir()
    (repo.folder / ".vulnagent").symlink_to(outside)
    assert repo.run("triage", repo.scan()["findings"][0]["id"], "--as", "confirmed", "--reason", "x") == 2
    assert not list(outside.iterdir())
