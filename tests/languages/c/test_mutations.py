"""Damaged C and C++ may lose findings, but never stop a scan."""

import random
import re
from pathlib import Path

import pytest

import vulnagent

CASES = sorted(case for kind in ("c", "cpp") for case in Path(__file__).parents[2].glob(f"cases/{kind}/*/*.c*"))
TOKEN = re.compile(r"\w+|\s+|.")


def mutated(code, chance):
    tokens = TOKEN.findall(code)
    for _ in range(chance.randint(1, 8)):
        at = chance.randrange(len(tokens))
        tokens[at : at + chance.randint(0, 3)] = chance.choices(tokens, k=chance.randint(0, 2))
    return "".join(tokens)


@pytest.mark.parametrize("seed", range(30))
def test_a_mutated_case_is_scanned_to_its_end(tmp_path, seed):
    chance = random.Random(seed)
    case = chance.choice(CASES)
    (tmp_path / case.name).write_text(mutated(case.read_text(), chance))
    report = vulnagent.scan(tmp_path, settings=vulnagent.Settings(cache=False))
    assert report.complete, report.skipped
    assert not [warning for warning in report.warnings if "internal error" in warning]


def test_a_long_heading_before_a_broken_body_is_read_at_once(tmp_path):
    heading = "int f(void) " + "word" * 20 + " @" + "\n" * 3000
    (tmp_path / "a.c").write_text(heading + "{ ( }\nvoid g(char *p) { free(p); free(p); }\n")
    assert [finding.rule for finding in vulnagent.scan(tmp_path).findings] == ["double-free"]
