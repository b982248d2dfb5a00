"""Files that mix JavaScript with a template's tags or with HTML."""

import pytest

from vulnagent.languages.suffixes import languages_in

FLAW = "document.write(location.hash);\n"


@pytest.mark.parametrize("line", ["{% if x %}const a = {{ x }};{% endif %}", "const a = <%- JSON.stringify(x) %>;"])
def test_a_script_that_a_server_fills_in_is_read_without_a_warning(line, scan):
    report = scan({"catalog.js": f"{line}\n{FLAW}"})

    assert not report.warnings
    assert [(finding.rule, finding.line) for finding in report.findings] == [("dom-xss", 2)]


def test_a_broken_script_still_gets_its_warning(scan):
    report = scan({"app.js": f"{FLAW}const a = {{{{ x }}}} y;\n"})

    assert [warning.partition(";")[0] for warning in report.warnings] == ["app.js:2: syntax error"]


@pytest.mark.parametrize(
    ("paths", "language"), [(["app.js"], "javascript"), (["app.js", "views.py"], None), (["main.go"], None)]
)
def test_pages_go_with_the_scripts_unless_python_may_render_them(paths, language):
    assert languages_in([*paths, "index.html"]).get(".html") == language
