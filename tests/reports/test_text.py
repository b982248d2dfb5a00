from dataclasses import replace

import pytest
from rich.cells import cell_len

from reports.samples import FINDING, INCOMPLETE, LOW, REPORT, at, report_of
from vulnagent.core.finding import GOES_WRONG, Step
from vulnagent.reports import text
from vulnagent.reports.page import Medium
from vulnagent.reports.view import View


def render(report, encoding="utf-8", **options):
    return text.render(report, Medium(encoding), View(**options))


def test_the_whole_report():
    expected = """\
high[sql-injection]: Request input reaches an SQL statement.
  --> db.py:12:5
   |
  ::: app.py:9:17
 9 |     return find(request.args["q"])
   |                 ----------------- source: request input
   |            ---- passed to find
  ::: db.py:12:5
12 |     db.execute("SELECT " + title)
   |     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ sink: an SQL statement
   |
   = sceptic: No check guards the value.
   = fix: Pass the values as parameters.
   = id: ab12cd34, confidence 0.65, CWE-89

1 finding (1 high) in 2 files.
Hidden: 1 low finding (weak-hash: 1); see --min-severity low.
Set aside: 1 dismissed, 1 suppressed; see --show-dismissed.
Skipped: 1 path.
  a virtual environment: env/
"""
    assert render(REPORT) == expected


def test_what_is_hidden_can_be_listed():
    output = render(REPORT, show_low=True, show_dismissed=True)
    assert "low[weak-hash]" in output
    assert "dismissed high[sql-injection]" in output
    assert "= reason: Only administrators reach this." in output
    assert "= score: +0.10 * Risk0 0.50  +0.60 * E_stat 1.00  -0.80 * E_ctr 0.00" in output


def test_only_a_clean_scan_reads_as_clean():
    assert render(replace(REPORT, findings=())).startswith("No findings in 2 files.")
    assert render(replace(REPORT, findings=(LOW,))).startswith("No findings above low severity")
    output = render(replace(INCOMPLETE, findings=()))
    assert output.startswith("No findings in the 2 files that could be analysed.")
    assert output.endswith("  locked.py: cannot be read\n")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", ["\t\t", "名前 = 'привет🙂'; ", "e\u0301\x1b; ", "名;" * 5000, " " * 200], ids=len)
def test_carets_stand_under_the_span(before, encoding):
    location = at("a.py", 1, f"{before}run(x){'; y' * 500}", "run(x)")
    output = render(report_of(location=location, flow=()), encoding)
    code, carets = output.encode(encoding).decode(encoding).splitlines()[3:5]
    assert cell_len(code[: code.index("run(x)")]) == carets.index("^")
    assert carets.count("^") == len("run(x)")
    assert cell_len(code) <= 120


def test_a_span_of_many_lines_is_marked_to_the_end_of_its_first():
    location = replace(at("a.py", 1, "x = run(", "run"), end_line=4, end_column=2)
    assert "1 | x = run(\n  |     ^^^^\n" in render(report_of(location=location, flow=()))


def test_a_long_flow_keeps_its_ends():
    flow = tuple(Step(at("db.py", n, "a = b", "b"), f"hop {n}.") for n in range(1, 51))
    output = render(report_of(flow=flow))
    assert [n for n in range(1, 51) if f"hop {n}." in output] == [1, 2, 3, 48, 49, 50]
    assert "... 44 more steps" in output


@pytest.mark.parametrize("colour", [False, True])
def test_repository_text_stays_text(colour):
    hostile = "\x1b]0;t\x07\x9b\u202e\r\n[red]x[/nope]\udcff"
    finding = replace(FINDING, message=hostile, flow=(), location=at(hostile, 1, hostile + "run", "run"))
    output = text.render(replace(REPORT, findings=(finding,)), Medium(colour=colour), View())
    assert output.count(r"\x1b]0;t\x07\x9b\u202e\r\n[red]x[/nope]\udcff") == 3
    assert ("\x1b[" in output) == colour


def test_the_ends_of_a_memory_hazard_are_no_source_and_sink():
    flow = (Step(at("a.c", 2, "free(p);", "free(p)"), "it is freed"), Step(at("a.c", 3, "*p = 1;", "*p"), GOES_WRONG))
    output = render(report_of(flow=flow))
    assert "------- it is freed" in output and "^^ it goes wrong here" in output
