"""What a finding in typed code says, and what the switches do to it."""

import pytest

import vulnagent
from vulnagent.core.settings import Settings
from vulnagent.languages.suffixes import SUFFIXES
from vulnagent.pipeline import examine
from vulnagent.workspace.discovery import discover

COPY = """#include <string.h>
static void keep(char *to, const char *from) { memcpy(to, from, 100); }
int first(void) {
    char buf[50], source[100] = {0};
    keep(buf, source);
    return buf[0];
}
"""
UNPROVEN = "int first(const char *name) { char buf[50]; strcpy(buf, name); return buf[0]; }\n"
FREED = "void f(void) { char *p = malloc(1); free(p); free(p); }\n"
SHELL = "int main(int argc, char **argv) { return system(argv[1]); }\n"


@pytest.fixture
def scan(tmp_path):
    def scan(code, **settings):
        (tmp_path / "a.c").write_text(code)
        return vulnagent.scan(tmp_path, settings=Settings(cache=False, **settings))

    return scan


def test_the_message_names_both_sizes_and_the_flow_crosses_the_call(scan):
    [finding] = scan(COPY).findings
    assert finding.message == "`buf` holds 50 bytes (line 4); 100 bytes can be written by `memcpy`."
    assert [step.location.line for step in finding.flow] == [4, 5, 2]


def test_a_copy_that_fits_leaves_no_trace(scan):
    report = scan(COPY.replace("buf[50]", "buf[100]"))
    assert not report.findings + report.dismissed


def test_an_unproven_copy_keeps_its_score_under_the_threshold(scan):
    report = scan(UNPROVEN)
    assert not report.findings
    assert [0 < finding.confidence < 0.48 for finding in report.dismissed] == [True]
    assert [finding.rule for finding in scan(UNPROVEN, threat_model="library").findings] == ["stack-overflow"]


def test_arguments_are_distrusted_unless_the_threat_model_is_remote(scan):
    assert [finding.cwe for finding in scan(SHELL).findings] == [78]
    assert not scan(SHELL, threat_model="remote").findings


@pytest.mark.parametrize(("agent", "code"), [("semantic", COPY), ("logic", FREED), ("security", SHELL)])
def test_each_agent_makes_its_own_claims(scan, agent, code):
    assert scan(code).findings
    assert not scan(code, agents={agent: False}).findings


def test_the_witness_is_the_least_input_that_goes_wrong(tmp_path):
    code = 'int main(void) { int a[8] = {0}, i; scanf("%d", &i); return i < 0 || i > 20 ? 0 : a[i]; }\n'
    (tmp_path / "a.c").write_text(code)
    settings = Settings(cache=False)
    [verdict] = examine(discover([tmp_path], settings, SUFFIXES), settings, lambda *_: None).verdicts
    assert [choice.number for choice in verdict.claim.hazard.witness] == [8]


def test_a_library_file_describes_an_allocator(scan, tmp_path):
    rows = [
        {"call": "libc.pool_get", "memory": {"does": "allocate", "count": 1, "family": "pool"}},
        {"call": "libc.pool_put", "memory": {"does": "release", "from": 1, "family": "pool"}},
    ]
    (library := tmp_path / "pools.yaml").write_text(str({"library": "Pools", "language": "c", "rows": rows}))
    code = "void f(void *pool) { char *p = pool_get(pool, 4); p[4] = 0; pool_put(pool, p); }\n"
    assert not scan(code).findings
    assert [finding.rule for finding in scan(code, libraries=[library]).findings] == ["heap-overflow"]


def test_the_advice_fits_the_language(scan):
    assert "`execv`" in scan(SHELL).findings[0].advice
