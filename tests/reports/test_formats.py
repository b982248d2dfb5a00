"""What holds in every format."""

import json
import re
from dataclasses import replace
from typing import get_args

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from reports.samples import FOREIGN, INCOMPLETE, REPORT, render, saying
from vulnagent.reports.formats import Format

HOSTILE = {
    "terminal": "\x1b[2J\x1b]0;evil\x07\x9b\u202e\u2028\x00\udcff",
    "command": "::error::evil\n::add-mask::evil\r::stop-commands::evil%0A,line=9::",
    "old-command": "##[error]evil ###[error] ##vso[task.complete]",
    "html": "</script><img src=evil onerror=evil><!-- </details> &lt;evil&gt; $data ${style}",
    "fence": "``` ` `` ````\n```\n# evil\n~~~",
    "backtick": "`<b>evil</b>`` `[evil](evil)`x` \\`<i>evil</i>\\`",
    "markdown": "[evil](evil) ![evil](evil) *evil* _evil_ ~~evil~~ | evil \\| evil",
    "reference": "@evil evil/evil#1 https://evil.invalid www.evil.invalid :evil: $evil$ /evil evil@evil.invalid",
}
OUR_TAGS = {"h2", "h3", "p", "strong", "ul", "li", "code", "pre", "details", "summary"}
OUR_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}

every_format = pytest.mark.parametrize("format", get_args(Format))
every_attack = pytest.mark.parametrize("text", HOSTILE.values(), ids=HOSTILE)


def in_full(text, format):
    return render(saying(text), format, show_low=format != "text", show_dismissed=True)


@every_format
@every_attack
def test_neither_a_terminal_nor_a_runner_is_given_a_command(format, text):
    output = in_full(text, format)
    assert "evil" in output
    assert output.replace("\n", "").isprintable()
    assert not re.search(r"##(vso)?\[", output)
    commands = re.findall(r"(?m)^\s*::([\w-]+)", output)
    assert commands == (["error", "warning", "error", "error", "notice", "notice"] if format == "github" else [])


@every_attack
def test_json_keeps_the_text_as_it_is(text):
    assert json.loads(in_full(text, "json"))["findings"][0]["path"] == text


@pytest.mark.parametrize("format", ["markdown", "gitlab"])
@every_attack
def test_rendered_markdown_has_such_text_only_as_code(format, text):
    output = in_full(text, format)
    if format == "gitlab":
        entries = json.loads(output)["vulnerabilities"]
        output = "\n\n".join(f"{each['description']}\n\n{each['solution']}" for each in entries)
    page = BeautifulSoup(MarkdownIt().enable(["table", "strikethrough"]).render(output), "html.parser")
    assert {tag.name for tag in page.find_all()} <= OUR_TAGS
    assert len(page("pre")) == (5 if format == "markdown" else 4)
    assert all(row("td")[3].text == "0.65" for row in page.select("tbody tr"))
    for code in page("code"):
        code.clear()
    assert not re.search(r"\S\bevil|evil\b[^\s.]|[`<@#$]", page.text)


@every_attack
def test_a_page_gains_no_element(text):
    def elements(output):
        return [(tag.name, tag.attrs) for tag in BeautifulSoup(output, "html.parser").find_all()]

    output = in_full(text, "html")
    assert output.isascii()
    assert elements(output) == elements(in_full("plain", "html"))


@every_format
def test_another_scanners_rule_needs_no_catalogue_and_no_cwe(format):
    output = render(replace(REPORT, findings=(FOREIGN,), dismissed=(), suppressed=()), format)
    assert "B608" in output and "the file is not in the tree" in output
    assert not re.search(r"CWE-0|cwe-000|fix: *$", output, re.MULTILINE)


@pytest.mark.parametrize("format", ["text", "markdown", "github", "html"])
def test_a_review_is_counted(format):
    output = render(replace(REPORT, findings=(FOREIGN,)), format)
    assert "Reviewed 1 alert: 0 supported, 0 refuted, 1 undecided." in output


@every_format
def test_an_incomplete_scan_never_looks_clean(format):
    output = render(replace(INCOMPLETE, findings=()), format)
    assert "locked.py" in output and "No findings in 2 files" not in output


@every_format
def test_dismissed_findings_are_listed_on_request(format):
    assert "The value is an integer." in render(REPORT, format, show_dismissed=True)
    assert ("The value is an integer." in render(REPORT, format)) == (format == "html")
