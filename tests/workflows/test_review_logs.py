"""SARIF as other scanners write it."""

import json
import subprocess
import sys

import pytest

from vulnagent.cli import main

APP = """\
import os
import subprocess
from flask import Flask, request
app = Flask(__name__)
@app.get("/")
def index():
    os.system("ls"); os.system(request.args["c"])
    subprocess.call(
        "ls -l",
        stdout=None,
        shell=True,
    )
    connect(password="correct-horse-battery")
    return os.system(os.environ["JOB"])
"""
FILE = "my app/é.py"


@pytest.fixture(autouse=True)
def app(write):
    write(FILE, APP)


def result(artifact=FILE, region=None, **more):
    place = {"artifactLocation": {"uri": artifact} if isinstance(artifact, str) else artifact}
    place["region"] = {"startLine": 8} if region is None else region
    return {"ruleId": "R", "message": {"text": "Look."}, "locations": [{"physicalLocation": place}], **more}


def log(*results, tags=("CWE-78",), **more):
    driver = {"name": "Other", "rules": [{"id": "R", "properties": {"tags": tags}}]}
    return {"version": "2.1.0", "runs": [{"tool": {"driver": driver}, "results": results, **more}]}


def outcomes(report):
    return [each["review"]["outcome"] for each in sorted(report["all"], key=lambda each: each["location"]["column"])]


def test_the_real_bandit(project, review):
    bandit = [sys.executable, "-m", "bandit", "--quiet", "--recursive", project, "--format", "sarif"]
    report = review(subprocess.run(bandit, capture_output=True).stdout)
    kept = {(each["rule"], each["line"], each["review"]["outcome"]) for each in report["findings"]}
    assert {each for each in kept if each[0] != "B106"} == {("B605", 7, "supported")}
    assert {("B404", 2), ("B605", 7), ("B602", 8)} <= {(each["rule"], each["line"]) for each in report["dismissed"]}
    assert [each["cwe"] for each in report["findings"] if each["rule"] == "B106"] == [259]
    assert "correct-horse" not in json.dumps(report)
    assert report["exit"] == 1


def test_codeql_keeps_rules_in_packs_and_files_in_a_table(review):
    tags = ["security", "external/cwe/cwe-078", "external/cwe/cwe-088"]
    rule = {"id": "py/command-line-injection", "properties": {"tags": tags, "security-severity": "9.8"}}
    alert = result({"index": 0}, {"startLine": 7, "startColumn": 32, "endColumn": 49}, ruleId=None)
    alert |= {"rule": {"index": 0, "toolComponent": {"index": 1}}, "message": {"text": "It uses [input](1)."}}
    tool = {"driver": {"name": "CodeQL"}, "extensions": [{"name": "library"}, {"name": "pack", "rules": [rule]}]}
    artifacts = [{"location": {"uri": "my%20app/%C3%A9.py", "uriBaseId": "%SRCROOT%"}}]
    (found,) = review(log(alert, tool=tool, artifacts=artifacts))["findings"]
    assert (found["rule"], found["cwe"], found["path"], found["message"]) == (rule["id"], 78, FILE, "It uses input.")
    assert found["review"]["outcome"] == "supported"
    assert found["flow"]


def test_semgrep_spells_out_its_cwe_and_keeps_what_a_comment_silences(review):
    silenced = result(region={"startLine": 7}, suppressions=[{"kind": "inSource"}])
    report = review(log(result(), silenced, tags=["CWE-78: Improper Neutralization", "OWASP-A03:2021 - Injection"]))
    assert [len(report[part]) for part in ("findings", "dismissed", "suppressed")] == [0, 1, 1]
    assert report["exit"] == 0


def test_columns_tell_two_calls_on_a_line_apart(review):
    regions = ({"startLine": 7, "startColumn": first, "endColumn": last} for first, last in ((5, 20), (22, 50)))
    assert outcomes(review(log(*(result(region=region) for region in regions)))) == ["refuted", "supported"]


@pytest.mark.parametrize(("kind", "column"), [("utf16CodeUnits", 14), ("unicodeCodePoints", 13)])
def test_columns_are_counted_as_the_log_says(kind, column, write, review):
    write(FILE, APP.replace('    os.system("ls");', '    "é😀"; 0; os.system("ls");'))
    alert = result(region={"startLine": 7, "startColumn": column + 1, "endColumn": column + 16})
    assert outcomes(review(log(alert, columnKind=kind))) == ["refuted"]
    assert outcomes(review(log(alert))) == ["supported"]


def test_every_spelling_of_a_file(project, review):
    bases = {"SRC": {"uri": "my%20app/", "uriBaseId": "ROOT"}, "ROOT": {"uri": project.as_uri() + "/"}}
    names = [(project / FILE).as_uri(), str(project / FILE), f"./{FILE}", FILE.replace("/", "\\")]
    report = review(log(*map(result, [*names, {"uri": "é.py", "uriBaseId": "SRC"}]), originalUriBaseIds=bases))
    assert [each["path"] for each in report["dismissed"]] == [FILE] * 5
    assert len({each["id"] for each in report["dismissed"]}) == 5


@pytest.mark.parametrize("folder", ["file:///no/such/runner/", "file:///Q:/build/"])
def test_a_log_from_another_machine(folder, review):
    report = review(log(result(folder + FILE)))
    assert outcomes(report) == ["refuted"]
    assert "was written elsewhere" in report["stderr"]


def test_names_may_start_in_the_path_and_others_are_left_out(write, review):
    write("other/b.py", APP)
    report = review(log(result("é.py"), result("other/b.py")), "my app", "--root", ".")
    assert [each["path"] for each in report["all"]] == [FILE]
    assert "1 of the alerts lie outside" in report["stderr"]


def test_what_cannot_be_looked_at_stays(project, write, review):
    outside = project.parent / "outside.py"
    outside.write_text(APP + "# unread\n")
    (project / "link.py").symlink_to(outside)
    write("main.tf", "\n" * 9)
    names = ["gone.py", "../outside.py", outside.as_uri(), "link.py", "main.tf", "a\0b.py", "x" * 5000]
    regions = [{}, {"startLine": 900}, {"startLine": 8, "snippet": {"text": "os.system(old)"}}]
    alerts = [*map(result, names), *(result(region=region) for region in regions), result(locations=[])]
    report = review(log(*alerts), "--min-confidence", "0.99")
    assert [each["review"]["outcome"] for each in report["findings"]] == ["undecided"] * len(alerts)
    assert {(each["cwe"], each["location"]["text"]) for each in report["findings"]} == {(78, "")}


def test_several_runs_and_a_failed_one(review):
    runs = [*log(result(), result(kind="pass"))["runs"], *log(result(), tags=())["runs"], {"tool": {}}]
    report = review({"version": "2.1.0", "runs": runs})
    assert sorted((each["cwe"], each["review"]["outcome"]) for each in report["all"]) == [
        (0, "undecided"),
        (78, "refuted"),
    ]
    assert report["exit"] == 3


def test_the_threat_model_decides_about_local_input(review):
    alert = log(result(region={"startLine": 14}))
    assert outcomes(review(alert)) == ["refuted"]
    assert outcomes(review(alert, "--threat-model", "local")) == ["supported"]


def test_triage_silences_an_alert_until_its_function_changes(write, review, capsys):
    alert = log(result(region={"startLine": 13}), tags=["CWE-703"])
    (found,) = review(alert)["findings"]
    assert main(["triage", found["id"], "--as", "false-positive", "--reason", "it is a test"]) == 0
    capsys.readouterr()
    assert [each["id"] for each in review(alert)["suppressed"]] == [found["id"]]
    write(FILE, APP.replace("JOB", "TASK"))
    assert [each["id"] for each in review(alert)["findings"]] == [found["id"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_that_windows_saved(encoding, review):
    text = json.dumps(log(result()), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert outcomes(review(text.encode(encoding))) == ["refuted"]


MALFORMED = {
    "empty": (b"", "not valid JSON"),
    "cut short": (b'{"runs": [', "not valid JSON"),
    "deep": (b"[" * 100_000, "not valid JSON"),
    "another format": ({"results": []}, "has no `runs`"),
    "old": ({"version": "1.0.0", "runs": []}, "version is '1.0.0'"),
    "no run": ({"runs": [3]}, "runs.0: should be an object"),
    "bad line": (log(result(region={"startLine": "x"})), "region.startLine: should be a valid integer"),
}


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_log_is_refused_in_one_line(name, review):
    report = review(MALFORMED[name][0])
    assert report["exit"] == 2
    assert MALFORMED[name][1] in report["stderr"]
    assert report["stderr"].count("\n") == 1


@pytest.mark.parametrize("format", ["text", "sarif", "html", "markdown", "github", "gitlab"])
def test_every_format_keeps_the_rule_and_its_words_stay_text(format, project, capsys):
    hostile = {"text": "<script>alert(1)</script> \x1b[2J\n::error::x"}
    (project / "a.sarif").write_text(json.dumps(log(result(ruleId="Z999", message=hostile), result("../x"))))
    assert main(["review", "a.sarif", "--format", format]) == 1
    printed = capsys.readouterr().out
    assert "Z999" in printed
    assert "\x1b" not in printed
    assert "\n::error::x" not in printed
    assert format != "html" or "<script>alert" not in printed
