"""Scans each program under tests/cases/, and holds the findings to its markers."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

import vulnagent
from annotations import Site, read_lines, read_markers, read_threat_model
from vulnagent.agents.with_model import MODEL_ONLY_RULES
from vulnagent.knowledge.catalogue import FAMILIES, family_of, weaknesses
from vulnagent.knowledge.support import rules_in

TESTS = Path(__file__).parent
CASES = TESTS / "cases"
ALL_CASES = sorted(case for case in CASES.glob("*/*/*") if case.name != "__pycache__")
RULES = sorted(weaknesses())

BROKEN_MARKER = {
    "finds": "missing",
    "safe": "reported on a safe twin",
    "misses": "now found, so mark it `finds`",
    "false-alarm": "no longer reported, so mark it `safe`",
}


def case_name(case):
    return case.relative_to(CASES).with_suffix("").as_posix()


def scan(root, threat_model=None):
    settings = vulnagent.Settings(root=root, jobs=1, cache=False, threat_model=threat_model)
    return vulnagent.scan(root, settings=settings)


def differences(markers, findings):
    """Each site where the findings and the markers disagree, and how."""
    found = Counter(Site(finding.path, finding.line, finding.rule) for finding in findings)
    marked = {marker.site for marker in markers}
    for marker in markers:
        if marker.reported != (marker.site in found):
            yield marker.site, BROKEN_MARKER[marker.kind]
    for site, count in found.items():
        if site not in marked:
            yield site, "unexpected"
        elif count > 1:
            yield site, f"reported {count} times"


def describe(root, site, problem):
    source = read_lines(root / site.path)[site.line - 1].strip()
    return f"{site.path}:{site.line}: {site.rule}: {problem}\n    {source}"


@pytest.mark.parametrize("case", ALL_CASES, ids=case_name)
def test_findings_match_the_markers(case, tmp_path):
    root = case if case.is_dir() else Path(shutil.copy(case, tmp_path)).parent

    report = scan(root, read_threat_model(case))

    assert report.complete, report.skipped
    if problems := sorted(differences(read_markers(case), report.findings)):
        pytest.fail("\n".join(describe(root, *problem) for problem in problems), pytrace=False)


@pytest.mark.parametrize("family", FAMILIES)
def test_each_rule_of_a_language_has_a_flawed_case_and_a_safe_twin(family):
    cases = [case for case in ALL_CASES if family_of(case.parts[-3]) == family]
    marked = {(marker.site.rule, marker.kind) for case in cases for marker in read_markers(case)}
    wanted = {(rule, kind) for rule in rules_in(family) - MODEL_ONLY_RULES for kind in ("finds", "safe")}
    assert not sorted(wanted - marked)


def test_every_case_has_markers_and_they_name_known_rules():
    for case in ALL_CASES:
        named = {marker.site.rule for marker in read_markers(case)}
        assert named, f"{case_name(case)} has no marker"
        assert named <= set(RULES), case_name(case)


def test_bookshop_example_has_exactly_its_three_flaws():
    report = scan(TESTS.parent / "examples" / "bookshop")

    assert sorted((finding.rule, finding.path) for finding in report.findings) == [
        ("path-traversal", "downloads.py"),
        ("sql-injection", "catalogue.py"),
        ("xss", "templates/search.html"),
    ]
