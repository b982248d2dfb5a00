"""Damaged input may lose findings or be refused, but never meets a bug.

The mutations are seeded. `FUZZ_SEEDS=100:600 pytest tests/test_fuzz.py` tries others.
"""

import difflib
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import vulnagent
from vulnagent.agents.with_model import replies as kinds
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.llm import replies
from vulnagent.workspace.files import Unreadable, source_text

CASES = Path(__file__).parent / "cases"
LANGUAGES = sorted(folder.name for folder in CASES.iterdir() if folder.is_dir())
TOKEN = re.compile(r"\w+|\s+|.")
BUG = re.compile("bug in vulnagent|internal error")
DIRECTIVES = """#define PAIR(a, b) a##b
#define NAME(a) #a
#define CALL(f, ...) f(__VA_ARGS__ __VA_OPT__(,) 0)
#define LOOP LOOP + PAIR(LO, OP)
#include "missing.h"
#if defined(WIDE) && (SIZE << 2) / 4 > 0x10 ? 'a' : __has_include(<x.h>)
#  define SIZE 16
#elif !defined SIZE || SIZE % 3
#  undef SIZE
#  define SIZE (8 \\
   + 1)
#else
#  error "no size"
#endif
#pragma once
void f(char *p) { char b[SIZE]; CALL(strcpy, b, NAME(text)); PAIR(fr, ee)(p); _Pragma("x") return LOOP; }
"""
REPLY = {
    "findings": [{"file": "a.py", "line": 3, "rule": "xss", "support": [{"line": "4", "quote": "\ud83d"}]}],
    "judgements": [{"claim": 1, "verdict": "refuted", "cites": [{"file": None, "line": 1e3}]}],
    "routes": [{"region": 1, "experts": ["logic"]}],
    "read": [1, "2"],
    "need": [{"what": "callers", "name": "f"}],
}

seeded = pytest.mark.parametrize("seed", range(*map(int, os.environ.get("FUZZ_SEEDS", "0:3").split(":"))))


def mutated(text, chance, pattern=TOKEN):
    tokens = pattern.findall(text) or [""]
    for _ in range(chance.randint(1, 8)):
        at = chance.randrange(len(tokens) + 1)
        tokens[at : at + chance.randint(0, 3)] = chance.choices(tokens or [""], k=chance.randint(0, 2))
    return "".join(tokens[: chance.randint(0, len(tokens))] if chance.random() < 0.1 else tokens)


def sources(language):
    return sorted(file for file in (CASES / language).rglob("*") if file.suffix in SUFFIXES and file.is_file())


def check(root, **settings):
    """Without screening every function is lowered and run."""
    settings = vulnagent.Settings(cache=False, threat_model="library", stages={"screening": False}, **settings)
    try:
        report = vulnagent.scan(root, settings=settings)
    except vulnagent.UsageError as refusal:
        assert not BUG.search(str(refusal))
    else:
        said = [*report.warnings, *(f"{each.path}: {each.reason}" for each in report.skipped)]
        assert not list(filter(BUG.search, said))


@seeded
@pytest.mark.parametrize("language", LANGUAGES)
def test_code(tmp_path, language, seed):
    chance = Random(seed)
    for number, file in enumerate(chance.choices(sources(language), k=8)):
        (tmp_path / f"file{number}{file.suffix}").write_text(mutated(file.read_text(), chance))
    check(tmp_path)


@seeded
def test_the_preprocessor(tmp_path, seed):
    chance = Random(seed)
    for number in range(20):
        (tmp_path / f"file{number}.c").write_text(mutated(DIRECTIVES, chance))
    check(tmp_path)


@seeded
@pytest.mark.parametrize("language", LANGUAGES)
def test_patches(tmp_path, language, seed):
    chance = Random(seed)
    file = chance.choice(sources(language))
    before = file.read_text()
    lines = (text.splitlines(keepends=True) for text in (before, mutated(before, chance)))
    patch = f"diff --git a/{file.name} b/{file.name}\n"
    patch += "".join(difflib.unified_diff(*lines, f"a/{file.name}", f"b/{file.name}"))
    (root := tmp_path / "tree").mkdir()
    if chance.random() < 0.5:  # else the hunks stand alone
        (root / file.name).write_text(before)
    for pattern in (re.compile("(?s).+"), re.compile(r".*\n"), TOKEN):
        (tmp_path / "change.patch").write_text(mutated(patch, chance, pattern))
        check(root, patch=tmp_path / "change.patch")


@seeded
def test_model_replies(seed):
    chance, text = Random(seed), f'<think>{{"read": []}}</think>\n```json\n{json.dumps(REPLY)}\n```'
    for kind in (kinds.Review, kinds.Judgements, kinds.Routing, kinds.Selection):
        assert replies.read(text, kind)
        for _ in range(50):
            reply = replies.read(mutated(text, chance), kind, cut_off=chance.random() < 0.2)
            assert reply is None or reply.model_dump_json()


@seeded
def test_notebooks_and_conflicts(seed):
    chance = Random(seed)
    cells = [{"cell_type": "code", "source": ["!ls\n", "x = 1"]}, {"cell_type": "raw", "source": "a"}]
    notebook = json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": "python"}}}, indent=1)
    conflict = "a\n<<<<<<< ours\nb(\n||||||| base\nc\n=======\nd\n>>>>>>> theirs\ne\n"
    for _ in range(200):
        with suppress(Unreadable):
            source_text(mutated(notebook, chance).encode(), "a.ipynb")
        text = mutated(conflict, chance, re.compile(r".*\n"))
        assert source_text(text.encode(), "a.py").count("\n") == text.count("\n")


ONCE_BUGS = {
    "yield.py": "def f(a):\n    yield a $ a\n    yield a a\n",
    "unnamed.js": "class A { [k] = 1 }; exports.f = (a) => a ? new A() : new B()",
}


@pytest.mark.parametrize("name", ONCE_BUGS)
def test_what_once_met_a_bug(tmp_path, name):
    (tmp_path / name).write_text(ONCE_BUGS[name])
    check(tmp_path)
