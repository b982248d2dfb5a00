import ast

import pytest

from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.reports.reference import reference


def without_layout(code, language):
    return ast.dump(ast.parse(code)) if language == "python" else "".join(code.split())


def test_the_committed_page_is_current(pytestconfig):
    page = (pytestconfig.rootpath / "docs/rules.md").read_text()
    assert page == reference(), "run: python -m vulnagent.reports.reference > docs/rules.md"


@pytest.mark.parametrize("rule", weaknesses())
def test_each_rule_has_a_heading_and_two_different_programs(rule):
    weakness = weaknesses()[rule]
    assert f"\n## {rule}\n" in reference()
    assert f"```{weakness.language}\n{weakness.bad}```" in reference()
    assert without_layout(weakness.bad, weakness.language) != without_layout(weakness.better, weakness.language)
