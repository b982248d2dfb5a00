"""What needs no browser. `browser.py` has the rest."""

import pytest

import vulnagent
from reports.samples import at, many, render, saying
from vulnagent.reports.html.highlight import marked_line

LINES = {
    "a.py": 'return run("x")',
    "a.c": 'return run("x");',
    "a.HPP": 'return run("x");',
    "a.js": 'return run("x");',
    "a.mjs": 'return run("x");',
    "a.jsx": 'return run("x");',
    "a.ts": 'return run("x");',
    "a.tsx": 'return run("x");',
    "A.java": 'return run("x");',
    "a.go": 'return run("x")',
    "a.php": 'return run("x");',
    "a.html": '{% if run("x") %}',
}


@pytest.mark.parametrize("path", LINES)
def test_code_is_highlighted_and_its_span_marked(path):
    pieces = marked_line(at(path, 1, f"\t  {LINES[path]}", 'run("x")'))
    assert "".join(text for _, text in pieces) == LINES[path]
    assert "".join(text for classes, text in pieces if "span" in classes) == 'run("x")'
    assert {"keyword", "string span"} <= {classes for classes, _ in pieces}


def test_a_very_long_line_is_cut_around_its_span():
    pieces = marked_line(at("no-suffix", 1, f"{'a;' * 50_000}run(x){';b' * 50_000}", "run(x)"))
    assert ("span", "run(x)") in pieces
    assert sum(len(text) for _, text in pieces) < 250


@pytest.mark.parametrize("report", [many(300), saying("{{ request.args.q|safe }} {% if")], ids=["many", "template"])
def test_a_page_that_is_left_in_the_tree_does_not_trouble_the_next_scan(write, report):
    write("app.py", "x = 1\n")
    write("report.html", render(report, "html"))
    again = vulnagent.scan()
    assert (again.findings, again.skipped, again.warnings) == ((), (), ())
