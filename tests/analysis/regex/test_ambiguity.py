import re

import pytest

from vulnagent.analysis.regex import catastrophic


@pytest.mark.parametrize(
    "pattern",
    [
        r"(a+)+",
        r"(a|a)*",
        r"(a|aa)+",
        r"(a?b?)*",
        r"(\w+\s?)*",
        r"[a-z]([-.\w]*[a-z])*@",
        r"(\d{1,3})+",
        r"(a+){1,100}",
        r'"(?:[^"]|\\.)*"',
        r"(?=(a+)+b)",
        r"(é+)+",
    ],
)
def test_ambiguity_under_a_repeat(pattern):
    assert catastrophic(pattern)


@pytest.mark.parametrize(
    "pattern",
    [
        r"(ab+)+",
        r"(\w+\.)*\w+",
        r'(?:[^"\\]|\\.)*',
        r"(a++)+",
        r"(?>a+)+",
        r"(?>(a+)+)b",
        r"(a+){1,3}",
        r"([0-9a-f]{32})+",
        r"(\b\w+\b\s*)*",
        r"\d*\d*\d*",
        r"(a?)*",
        r"(unclosed",
    ],
)
def test_no_exponential_ambiguity(pattern):
    assert catastrophic(pattern) is None


def test_the_reason_shows_the_text_to_repeat():
    assert catastrophic(r"(x+)+") == "a repeated group can match 'x' in more than one way"


def test_flags_decide_whether_classes_overlap():
    assert catastrophic(r"(a+A)+") is None
    assert catastrophic(r"(a+A)+", re.IGNORECASE)


def test_a_match_that_cannot_fail_after_the_repeat_never_backtracks():
    assert catastrophic(r"(a+)+", mode="search") is None
    assert catastrophic(r"(a+)+$", mode="search")


@pytest.mark.parametrize("pattern", [r"((a{999}){999}){999}", r"((){99999}){99999}", "(" + "a?" * 4000 + ")"])
def test_work_is_bounded(pattern):
    assert catastrophic(pattern) is None
