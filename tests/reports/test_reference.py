import ast

import pytest

from vulnagent.knowledge.catalogue import weaknesses
from vulnagent.reports.reference import reference


def test_the_committed_page_is_current(pytestconfig):
    page = (pytestconfig.rootpath / "docs/rules.md").read_text()
    assert page == reference(), "run: python -m vulnagent.reports.reference > docs/rules.md"


@pytest.mark.parametrize("rule", weaknesses())
def test_each_rule_has_a_heading_and_two_different_programs(rule):
    weakness = weaknesses()[rule]
    assert f"\n## {rule}\n" in reference()
    assert ast.dump(ast.parse(weakness.bad)) != ast.dump(ast.parse(weakness.better))
