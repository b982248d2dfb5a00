import json

import pytest

from reports.samples import REPORT, at, report_of
from vulnagent.core.errors import UsageError
from vulnagent.reports.json import load, render


def test_the_documented_fields():
    document = json.loads(render(REPORT))
    expected = {"id": "ab12cd34", "cwe": 89, "path": "db.py", "line": 12, "verification": "not-run"}
    assert document["findings"][0].items() >= expected.items()
    assert document["counts"] == {"findings": 2, "dismissed": 1, "suppressed": 1}
    assert document.keys() >= {"schema_version", "skipped", "stages"}
    assert "dismissed" not in document


@pytest.mark.parametrize("encoding", ["ascii", "utf-16"])
@pytest.mark.parametrize("report", [REPORT, report_of(location=at("caf\udce9.py", 1, "🙂 x", "x"))])
def test_a_report_loads_back_unchanged(tmp_path, report, encoding):
    (tmp_path / "report.json").write_text(render(report, show_dismissed=True), encoding)
    assert load(tmp_path / "report.json") == report


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "not a report"),
        ('{"schema_version": 99}', "schema_version is 99"),
        ('{"schema_version": 1, "root": "", "files": 1, "findings": [{}]}', "findings.0.id"),
    ],
)
def test_another_file_is_refused(tmp_path, content, message):
    (tmp_path / "report.json").write_text(content)
    with pytest.raises(UsageError, match=message):
        load(tmp_path / "report.json")
