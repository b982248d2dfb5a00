import pytest

from reports.samples import REPORT, report_of
from vulnagent.core.errors import UsageError
from vulnagent.reports.explanation import render
from vulnagent.reports.page import Medium


def test_each_term_is_shown_with_the_lines_behind_it():
    expected = """\
Score    weight   value
  Risk0   +0.10 *  0.50 = +0.050  how risky the region looked at screening
  E_stat  +0.60 *  1.00 = +0.600  how fully analysis proved the claim
    - security (1.00): Every call is resolved.
      db.py:12 | db.execute("SELECT " + title)
  E_ctr   -0.80 *  0.00 = +0.000  the Sceptic's strongest refutation
    - sceptic (could not refute): No check guards the value.
  Sum                     +0.650  clamped to [0, 1]: confidence 0.65
  It first fell between the thresholds, and had a second review with wider context.

Context (40 tokens)
  0.70  caller  search (app.py:9, 40 tokens)
"""
    assert render(REPORT, "ab1", Medium()).endswith(expected)


def test_evidence_is_shown_when_no_score_was_fused():
    output = render(report_of(score=()), "ab1", Medium())
    assert "Every call is resolved." in output
    assert "No score was fused" in output


def test_a_dismissed_finding_gives_its_reason():
    output = render(REPORT, "d", Medium())
    assert output.startswith("dismissed high[sql-injection]")
    assert "= reason: The value is an integer." in output


@pytest.mark.parametrize(("prefix", "message"), [("ab", "ab12cd34, ab99"), ("z", "no finding"), ("", "no finding")])
def test_the_id_must_name_one_finding(prefix, message):
    with pytest.raises(UsageError, match=message):
        render(REPORT, prefix, Medium())
