import json
import re
from dataclasses import replace

import jsonschema
import pytest

from reports.samples import FINDING, FOREIGN, INCOMPLETE, REPORT, at, many, render, report_of, saying
from vulnagent.core.finding import Step

LONG = "名 @" * 5000


def record(required, optional=None):
    """Stricter than GitLab, so that a new field must be looked up in its schema and added here."""
    fields = required | (optional or {})
    return {"type": "object", "required": list(required), "properties": fields, "additionalProperties": False}


def text(most=10**9):
    return {"type": "string", "minLength": 1, "maxLength": most}


def array(item, least=0):
    return {"type": "array", "items": item, "minItems": least}


# What GitLab's SAST schema 15.0.4 demands of the fields that we write.
TIME = {"type": "string", "pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$"}
PROGRAM = record({"id": text(), "name": text(), "version": text(), "vendor": record({"name": text()})})
SCAN = record(
    {"analyzer": PROGRAM, "scanner": PROGRAM, "start_time": TIME, "end_time": TIME}
    | {"type": {"const": "sast"}, "status": {"enum": ["success", "failure"]}},
    {"messages": array(record({"level": {"enum": ["info", "warn", "fatal"]}, "value": text()}))},
)
IDENTIFIER = record({"type": text(), "name": text(), "value": text()}, {"url": {"pattern": "^https?://.+"}})
FLAG = record({"type": {"const": "flagged-as-likely-false-positive"}, "origin": text(), "description": text()})
LINE = {"type": "integer", "minimum": 1}
PLACE = record({"file": text(), "start_line": LINE, "end_line": LINE}, {"method": text()})
VULNERABILITY = record(
    {"id": text(), "identifiers": array(IDENTIFIER, least=1), "location": PLACE},
    {"name": text(255), "description": text(2**20), "solution": text(7000), "flags": array(FLAG)}
    | {"severity": {"enum": ["Low", "Medium", "High", "Critical"]}, "raw_source_code_extract": {"type": "string"}},
)
SAST = record({"version": {"const": "15.0.4"}, "scan": SCAN, "vulnerabilities": array(VULNERABILITY)})


@pytest.mark.parametrize(
    "report",
    [REPORT, INCOMPLETE, replace(REPORT, findings=(FOREIGN,)), saying(LONG), saying("\0\udcff")],
    ids=["plain", "incomplete", "foreign", "long", "undecodable"],
)
def test_gitlab_would_accept_the_report(report):
    document = json.loads(render(report, "gitlab", show_dismissed=True))
    jsonschema.validate(document, SAST)
    assert document["scan"]["status"] == ("success" if report.complete else "failure")
    assert len({each["id"] for each in document["vulnerabilities"]}) == len(document["vulnerabilities"])
    assert not re.search("[\0\ud800-\udfff]", json.dumps(document, ensure_ascii=False))


def test_gitlab_is_told_the_rule_the_cwe_and_the_place():
    high, low = json.loads(render(REPORT, "gitlab"))["vulnerabilities"]
    assert (high["name"], high["severity"], low["severity"]) == ("SQL injection", "High", "Low")
    assert [each["value"] for each in high["identifiers"]] == ["sql-injection", "89"]
    assert high["location"] == {"file": "db.py", "start_line": 12, "end_line": 12, "method": "find"}


def test_an_annotation():
    assert render(REPORT, "github").splitlines()[0] == (
        "::error file=db.py,line=12,endLine=12,col=5,endColumn=33,title=high[sql-injection]::"
        "Request input reaches an SQL statement.%0A  app.py:9: source: request input%0A  app.py:9: passed to find"
        "%0A  db.py:12: sink: an SQL statement%0Afix: Pass the values as parameters."
        "%0Aid: ab12cd34, confidence 0.65, CWE-89%0Asceptic: No check guards the value."
    )


def test_a_file_name_cannot_add_to_an_annotation():
    location = replace(at("a,line=9::%0A.py", 1, "run(", "run"), end_line=3)
    output = render(report_of(location=location, flow=()), "github")
    assert output.startswith("::error file=a%2Cline=9%3A%3A%250A.py,line=1,endLine=3,title=")


def test_annotations_keep_within_githubs_limits():
    flow = tuple(Step(FINDING.location, LONG) for _ in range(500))
    output = render(report_of(flow=flow, message=LONG, advice=LONG, evidence=FINDING.evidence * 50), "github")
    message = output.splitlines()[0].split("::", 2)[2].replace("%0A", "\n")
    assert len(message) == 4096 and "id: ab12cd34" in message
    assert "GitHub shows the first 10" in render(many(22), "github")
    assert "GitHub shows the first 10" not in render(many(20), "github")


@pytest.mark.parametrize("count", [1, 60, 5000])
def test_markdown_fits_a_comment_and_counts_what_it_leaves_out(count):
    output = render(many(count), "markdown")
    assert len(output) <= 65_536
    assert output.count("<details>") == output.count("</details>") == (count > 3)
    assert ("4,900 more did not fit" in output) == (count == 5000)
    assert "| High | SQL injection | `shop/part0/view0.py:1` | 0.65 |" in output


def test_markdown_fits_a_comment_however_long_its_texts_are():
    report = saying("\U000e0001" * 5000)
    report = replace(report, findings=report.findings * 8, problems=report.problems * 30, warnings=report.warnings * 30)
    output = render(report, "markdown")
    assert len(output.encode()) <= 65_536 and "The scan is incomplete" in output
