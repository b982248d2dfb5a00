import vulnagent

LIBRARY = """
import os


def read(path):
    return open(path)


def read_entry(key):
    return open(os.path.join("/var/cache/shop", key))
"""


def test_a_whole_path_from_the_caller_is_a_lesser_flaw_than_a_part_of_one(tmp_path):
    (tmp_path / "store.py").write_text(LIBRARY)
    settings = vulnagent.Settings(root=tmp_path, jobs=1, cache=False, threat_model="library")

    findings = vulnagent.scan(tmp_path, settings=settings).findings

    assert {finding.line: finding.severity.value for finding in findings} == {6: "low", 10: "high"}
