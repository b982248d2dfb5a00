"""Seeded rewrites of the annotated cases: what keeps a program's meaning keeps its findings."""

import ast
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

import rewrites
import vulnagent
from annotations import read_threat_model

CASES = Path(__file__).parent / "cases" / "python"
ALL = sorted(case.relative_to(CASES).as_posix() for case in CASES.glob("*/*") if case.name != "__pycache__")
# The rewrites rest on Python's own parser, which knows one version's syntax.
PARSED = [name for name in ALL if name not in ("engine/newest-syntax.py", "engine/python-2.py")]
SEED = os.environ.get("PROPERTY_SEED", "1")
SHARE = float(os.environ.get("PROPERTY_SHARE", "0.25"))
"""How much of the cases each property tries. Raise it, and vary the seed, to hunt for bugs."""

KNOWN_BUGS = {
    ("sinks", "flows/check-on-another-value.py"): "a missed flow is found once its sink is in a helper",
}


def sample(property, names=PARSED):
    """Each case is drawn by itself, so that a new case leaves the others' draws alone."""
    for name in names:
        if reason := KNOWN_BUGS.get((property, name)):
            yield pytest.param(name, marks=pytest.mark.xfail(SEED == "1", strict=True, reason=reason))
        elif Random(f"{SEED} {property} {name}").random() < SHARE:
            yield name


def scan(name, root):
    return vulnagent.scan(root, settings=vulnagent.Settings(root=root, threat_model=read_threat_model(CASES / name)))


def copy(name, folder):
    if (CASES / name).is_dir():
        return shutil.copytree(CASES / name, folder / Path(name).name)
    return Path(shutil.copy(CASES / name, folder)).parent


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return cache(lambda name: scan(name, copy(name, tmp_path_factory.mktemp("original"))))


@pytest.fixture
def rewritten(tmp_path):
    """Scans a case after `rewrite(path, text, random)` has been applied to each of its Python files."""

    def rewritten(name, rewrite):
        root, random = copy(name, tmp_path), Random(f"{SEED} {name}")
        for file in sorted(root.rglob("*.py")):
            text = rewrite(file.relative_to(root).as_posix(), file.read_text("utf-8"), random)
            ast.parse(text)
            file.write_text(text, "utf-8")
        report = scan(name, root)
        assert report.complete, report.skipped
        return report

    return rewritten


def places(report):
    return {(finding.path, finding.line, finding.rule) for finding in report.findings}


def rules(report):
    return Counter((finding.path, finding.rule) for finding in report.findings)


@pytest.mark.parametrize("name", list(sample("rename")))
def test_renaming_keeps_the_findings(name, original, rewritten):
    def rename(path, text, random):
        others = (file for file in (CASES / name).rglob("*.*") if file != CASES / name / path)
        return rewrites.rename(text, random, "".join(file.read_text("utf-8", "replace") for file in others))

    assert places(rewritten(name, rename)) == places(original(name))


@pytest.mark.parametrize("name", list(sample("reformat")))
def test_reformatting_keeps_the_findings_and_their_ids(name, original, rewritten):
    def reformat(_, text, random):
        new = rewrites.reformat(text, random)
        assert ast.dump(ast.parse(new)) == ast.dump(ast.parse(text))
        return new

    before, after = original(name).findings, rewritten(name, reformat).findings
    assert [(f.rule, f.function, f.id) for f in after] == [(f.rule, f.function, f.id) for f in before]


def ends_of_flows(report, end, path):
    """Where the flows start (0) or stop (-1), those that the Sceptic refuted included."""
    steps = [finding.flow[end].location for finding in (*report.findings, *report.dismissed) if finding.flow]
    return {(step.line, step.column - 1) for step in steps if step.path == path}


def sinks(report, path, function):
    ends = ends_of_flows(report, -1, path)
    for node in ast.walk(function):
        is_simple = isinstance(node, ast.Expr | ast.Return | ast.Assign) and isinstance(node.value, ast.Call)
        if is_simple and (node.value.lineno, node.value.col_offset) in ends:
            yield node.value


def sources(report, path, function):
    ends = ends_of_flows(report, 0, path)
    for node in ast.walk(function):
        is_read = isinstance(node, ast.Assign) and isinstance(node.value, ast.Call | ast.Subscript | ast.Attribute)
        if is_read and (node.value.lineno, node.value.col_offset) in ends:
            yield node.value


def guards(report, path, function):
    return (node.test for node in ast.walk(function) if isinstance(node, ast.If))


@pytest.mark.parametrize(
    ("part", "name"),
    [
        pytest.param(part, *getattr(case, "values", [case]), marks=getattr(case, "marks", ()))
        for part in (sinks, sources, guards)
        for case in sample(part.__name__)
    ],
)
def test_extracting_a_helper_keeps_the_findings(part, name, original, rewritten):
    def extract(path, text, random):
        return rewrites.extract(text, random, lambda function: part(original(name), path, function))

    assert rules(rewritten(name, extract)) == rules(original(name))


@pytest.mark.parametrize("name", list(sample("damage", ALL)))
def test_damaged_code_never_meets_a_bug(name, tmp_path):
    root, random = copy(name, tmp_path), Random(f"{SEED} {name}")
    for file in sorted(file for file in root.rglob("*.*") if file.suffix != ".pyc"):
        file.write_text(rewrites.damage(file.read_text("utf-8"), random), "utf-8")
    (root / "sound.py").write_text("x = 1\n")

    assert not [skipped for skipped in scan(name, root).skipped if "met a bug" in skipped.reason]


def test_the_hash_seed_changes_nothing():
    def report(seed):
        root = CASES / "frameworks"
        command = [sys.executable, "-m", "vulnagent", "scan", "--root", root, "--format", "json", "--show-dismissed"]
        result = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed}, timeout=60)
        return json.loads(result.stdout) | {"stages": None}

    first = report("1")
    assert first["findings"]
    assert report("2") == first
