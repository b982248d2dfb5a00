import pytest

from vulnagent.analysis.ir import Module, Suppression
from vulnagent.core.source import SourceFile
from vulnagent.languages.suppressions import read_suppression


def read(comment):
    module = Module(SourceFile("app.py", b"one\ntwo\n"), "python")
    read_suppression(comment, (4, 7), module, 5)
    return module.suppressions, module.warnings


@pytest.mark.parametrize(
    "comment",
    [
        "# vulnagent: ignore[xss, ssrf] staff only",
        "# noqa: E501  # vulnagent:ignore [xss,ssrf] -- staff  only ",
    ],
)
def test_rules_and_reason_are_bound_to_the_statement(comment):
    assert read(comment) == ([Suppression((4, 7), ("xss", "ssrf"), "staff only")], [])


@pytest.mark.parametrize(
    ("comment", "problem"),
    [
        ("# vulnagent: ignore[xss]", "gives no reason"),
        ("# vulnagent: ignore it is fine", "names no rule"),
        ("# vulnagent: ignore[ , ] it is fine", "names no rule"),
    ],
)
def test_an_incomplete_suppression_warns_and_silences_nothing(comment, problem):
    suppressions, [warning] = read(comment)
    assert suppressions == []
    assert warning.startswith(f"app.py:2: this suppression {problem}")


def test_other_comments_are_left_alone():
    assert read("# vulnagent: ignored this once") == ([], [])
