"""However a file was saved, its findings are the same, on the same lines and columns."""

import json
import os
import shutil
from pathlib import Path

import pytest

import vulnagent
from annotations import read_markers, read_threat_model
from vulnagent.languages.suffixes import SUFFIXES

CASES = Path(__file__).parents[1] / "cases"
VIEW = "import os\nfrom flask import request\n\n\ndef view():\n    os.system(request.args['café'])\n"

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1", "replace"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing-blanks": lambda text: text.replace(";\n", "; \t\n").replace(":\n", ": \t\n").encode(),
    "no-final-newline": lambda text: text.rstrip().encode(),
}


def places(root, threat_model=None):
    report = vulnagent.scan(root, settings=vulnagent.Settings(cache=False, threat_model=threat_model))
    assert report.complete, report.skipped
    return [(f.path, f.rule, f.line, f.location.column) for f in report.findings]


def one_case_of_each_kind():
    files = sorted(case for case in CASES.glob("*/*/*") if case.is_file() and case.suffix in SUFFIXES)
    flawed = [case for case in files if any(marker.reported for marker in read_markers(case))]
    return list({case.suffix: case for case in sorted(flawed, key=lambda case: -case.stat().st_size)}.values())


@pytest.mark.parametrize("case", one_case_of_each_kind(), ids=lambda case: case.suffix)
def test_every_language(tmp_path, case):
    def found(name, content):
        shutil.rmtree(folder := tmp_path / "tree", ignore_errors=True)
        folder.mkdir()
        (folder / name).write_bytes(content)
        return [place[1:] for place in places(folder, read_threat_model(case))]

    comment = "#" if case.suffix == ".py" else "//"
    text = f"{case.read_text()}{comment} Größe für Müller\n"
    assert (expected := found(case.name, text.encode()))
    for how, save in SAVED.items():
        assert found(case.name, save(text)) == expected, how
    shouted = case.suffix if case.suffix == ".c" else case.suffix.upper()  # `.C` means C++
    assert found(f"mön fichier{shouted}", text.encode()) == expected
    conflict = f"<<<<<<< HEAD\n{comment} ours\n=======\n{comment} theirs\n>>>>>>> topic\n"
    assert found(case.name, (text + conflict).encode()) == expected
    assert [place[:2] for place in found(case.name, text.replace("    ", "\t").encode())] == [p[:2] for p in expected]


@pytest.mark.parametrize("line", ["#!/usr/bin/env python3", "#! /usr/bin/python2.7 -u", "#!/usr/bin/env -S uv run"])
def test_a_script_with_only_a_shebang(tmp_path, line):
    (tmp_path / "serve").write_text(f"{line}\n{VIEW}")
    (tmp_path / "other").write_text(f"#!/bin/sh\n{VIEW}")
    os.mkfifo(tmp_path / "pipe")
    assert places(tmp_path) == places(tmp_path / "serve") == [("serve", "command-injection", 7, 5)]


@pytest.mark.parametrize(
    ("ours", "theirs", "lines"),
    [
        ("    os.system(request.args['a'])\n", "    os.system(request.args['b'])\n", [6, 8, 12]),
        ("    if request.args:\n", "    if request.form:\n", [12]),
    ],
    ids=["both-sides", "two-headings"],
)
def test_a_conflict_inside_a_function(tmp_path, ours, theirs, lines):
    indent = "    " * (1 + (":" in ours))
    conflict = f"<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> topic\n{indent}pass\n"
    head = "import os\nfrom flask import request\n\ndef view():\n"
    (tmp_path / "app.py").write_text(f"{head}{conflict}\n    os.system(request.args['c'])\n")
    report = vulnagent.scan(tmp_path)
    assert [finding.line for finding in report.findings] == lines
    assert report.warnings == ("app.py:5: a merge conflict; the code was analysed without its markers",)


def notebook(*cells, language="python"):
    kinds = [("markdown", "Never `os.system(request.args['x'])`"), *(("code", cell) for cell in cells)]
    output = [{"output_type": "display_data", "data": {"application/json": {"source": "elsewhere"}}}]
    listed = [{"cell_type": kind, "outputs": output, "source": text.splitlines(True)} for kind, text in kinds]
    return {"cells": listed, "metadata": {"kernelspec": {"language": language}}, "nbformat": 4}


@pytest.mark.parametrize("indent", [1, 2, None])
def test_a_notebooks_findings_are_on_the_files_lines(tmp_path, indent):
    magic = "%matplotlib inline\n!pip install \\\n  flask\nfiles = !ls\nlen?\nif files:\n    !rm x"
    text = json.dumps(notebook(magic, "%%bash\nif true; then ls; fi", *VIEW.split("\n\n\n")), indent=indent)
    (tmp_path / "study.ipynb").write_text(text)
    report = vulnagent.scan(tmp_path)
    (finding,) = report.findings
    assert not report.warnings and finding.location.text.strip() == "os.system(request.args['café'])"
    assert indent is None or "os.system(request.args['caf" in text.split("\n")[finding.line - 1]


def test_a_notebook_that_cannot_be_used_says_why(tmp_path):
    (tmp_path / "app.py").write_text(VIEW)
    (tmp_path / "r.ipynb").write_text(json.dumps(notebook("x <- 1", language="R")))
    (tmp_path / "cut.ipynb").write_text(json.dumps(notebook(VIEW))[:-9])
    cut, other = vulnagent.scan(tmp_path).skipped
    assert cut.incomplete and cut.reason.startswith("not a valid notebook: ")
    assert (other.incomplete, other.reason) == (False, "a notebook that is not in Python")
