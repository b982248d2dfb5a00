from typing import get_args

import pytest

import vulnagent
from vulnagent.agents.with_model import MODEL_ONLY_RULES
from vulnagent.analysis.interpreter.effects import EFFECTS
from vulnagent.knowledge.catalogue import FAMILIES, dangling_name, libraries, weaknesses
from vulnagent.knowledge.schema import Effect

EXAMPLE_FILE = {
    "python": "app.py",
    "c": "app.c",
    "javascript": "app.js",
    "java": "App.java",
    "go": "app.go",
    "php": "app.php",
}


@pytest.mark.parametrize("family", FAMILIES)
def test_the_libraries_name_only_rules_and_styles_that_exist(family):
    shipped = libraries(family)
    assert not {library.library: problem for library in shipped if (problem := dangling_name(library, shipped))}


def test_every_effect_has_an_implementation():
    assert set(get_args(Effect)) == set(EFFECTS)


@pytest.mark.parametrize("rule", sorted(weaknesses().keys() - MODEL_ONLY_RULES))
@pytest.mark.parametrize("example", ["bad", "better"])
def test_a_rule_is_found_in_its_bad_example_and_not_in_its_better_one(write, rule, example):
    weakness = weaknesses()[rule]
    write(EXAMPLE_FILE[weakness.language], getattr(weakness, example))
    report = vulnagent.scan()
    assert report.complete and not report.warnings
    assert (rule in {finding.rule for finding in report.findings}) == (example == "bad")


@pytest.mark.parametrize("rule", sorted(rule for rule, weakness in weaknesses().items() if weakness.language == "c"))
def test_a_better_example_in_c_breaks_no_other_rule(write, rule):
    write("app.c", weaknesses()[rule].better)
    assert not vulnagent.scan().findings


def test_a_library_file_in_the_scanned_tree_cannot_have_its_code_run(write, tmp_path):
    marker = tmp_path / "ran"
    write("vulnagent.toml", 'libraries = ["own.yaml"]\n')
    write("own.yaml", "library: Own\nrows:\n- {call: own.exec, folds: true}\n- {call: own.run, folds: exec}\n")
    code = repr(f"open({str(marker)!r}, 'w')")
    write("app.py", f"from own import exec as first, run\nSECRET_KEY = first({code}), run({code})\n")
    assert vulnagent.scan().complete
    assert not marker.exists()
