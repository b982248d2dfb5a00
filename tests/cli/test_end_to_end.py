"""The real command on real code."""

import json
import os
import shutil
from pathlib import Path

import jsonschema
import pytest

from vulnagent.cli import main

REPOSITORY = Path(__file__).parents[2]
SNAPSHOT = Path(__file__).with_name("bookshop.txt")
SCHEMA = REPOSITORY.parent / "shared" / "data" / "sarif-schema-2.1.0.json"
SECRET = "hV7q2LmZx9RtB4wKp0Ys"


@pytest.fixture(autouse=True)
def bookshop(project):
    shutil.copytree(REPOSITORY / "examples" / "bookshop", project, dirs_exist_ok=True)


@pytest.fixture
def output(capsys):
    def output(line):
        main(line.split())
        return capsys.readouterr().out

    return output


def test_the_text_report_matches_its_snapshot(output):
    """After a deliberate change, run this with UPDATE_SNAPSHOT=1 and read the diff."""
    text = output("scan")
    if os.environ.get("UPDATE_SNAPSHOT"):
        SNAPSHOT.write_text(text)
    assert text == SNAPSHOT.read_text()


@pytest.mark.skipif(not SCHEMA.exists() and not os.environ.get("CI"), reason="the SARIF schema is not here")
def test_sarif_fits_the_schema(output):
    log = json.loads(output("scan --format sarif --show-dismissed"))
    jsonschema.validate(log, json.loads(SCHEMA.read_bytes()))
    reported = [result for result in log["runs"][0]["results"] if "suppressions" not in result]
    assert [result["ruleId"] for result in reported if result["codeFlows"]] == [
        "sql-injection",
        "path-traversal",
        "xss",
    ]


def test_explain_shows_each_term_and_the_context(output):
    finding = json.loads(output("scan --format json"))["findings"][0]
    text = output(f"explain {finding['id'][:6]}")
    for part in ("Risk0", "E_stat", "E_ctx", "E_agt", "E_dyn", "E_ctr", "/search", "Context", finding["advice"]):
        assert part in text


def test_dismissed_findings_are_listed_on_request_with_their_reasons(output):
    dismissed = json.loads(output("scan --format json --show-dismissed"))["dismissed"]
    quiet, full = output("scan"), output("scan --show-dismissed")
    assert f"{len(dismissed)} dismissed" in quiet
    for finding in dismissed:
        assert finding["id"] not in quiet
        assert finding["dismissal"] in full
        assert finding["dismissal"] in output(f"explain {finding['id']}")


def test_one_function_is_reported_with_a_flow_from_outside_it(output):
    (finding,) = json.loads(output("scan --format json --function catalogue.py:search"))["findings"]
    assert (finding["function"], finding["flow"][0]["location"]["path"]) == ("search", "app.py")


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("--function catalogue.py:shelf", 0),
        ("--fail-on critical", 0),
        ("--set disable=sql-injection,path-traversal,xss", 0),
        ("", 1),
        ("--function catalogue.py:gone", 2),
        ("--function gone.py:search", 2),
        ("--function search", 2),
        ("--set disable=sqli", 2),
        ("--set libraries=gone.yaml", 2),
        ("--set exclude=*", 2),
    ],
)
def test_exit_codes(capsys, flags, code):
    assert main(["scan", *flags.split()]) == code
    assert capsys.readouterr().err.count("\n") == (code == 2)


def test_an_incomplete_scan_exits_with_3_and_still_reports(project, capsys):
    (project / "blob.py").write_bytes(b"x = 1\n\0\0\0")
    assert main(["scan", ".", "blob.py"]) == 3
    out = capsys.readouterr().out
    assert "blob.py: binary" in out and "high[sql-injection]" in out


@pytest.mark.parametrize("flags", ["", "--set disable=hardcoded-credential", "--function mail.py:send"])
def test_a_secret_is_masked_everywhere(write, output, home, flags):
    write(
        "mail.py",
        f"""\
        import requests
        from flask import request
        from app import app

        API_TOKEN = "{SECRET}"

        @app.get("/send")
        def send():
            requests.get(request.args["url"], auth=("shop", "{SECRET}"), verify=False)
        """,
    )
    formats = ("text", "sarif", "html", "markdown", "github", "gitlab", "json")
    texts = [output(f"scan --show-dismissed --format {format} {flags}") for format in formats]
    texts += [output(f"explain {finding['id']}") for finding in json.loads(texts[-1])["findings"]]
    texts += [file.read_text() for file in home.rglob("*.json")]
    assert "*" * len(SECRET) in texts[0]
    assert not [text for text in texts if SECRET in text]


def test_nothing_is_written_into_the_scanned_tree(project, output):
    def state():
        return {path: path.stat().st_mtime_ns for path in (project, *project.rglob("*"))}

    before = state()
    assert "3 findings" in output("scan")
    assert state() == before
