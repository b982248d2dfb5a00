import pytest

from vulnagent.core.errors import UsageError
from vulnagent.memory import last_report


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(last_report, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def test_each_root_keeps_its_latest_report(tmp_path):
    for root, text in [("a", "old"), ("b", "other"), ("a", "new")]:
        assert last_report.keep(tmp_path / root, text) is None
    assert last_report.find(tmp_path / "a").read_text() == "new"
    assert last_report.find(tmp_path / "b").read_text() == "other"


def test_a_cache_that_cannot_be_written_is_a_warning(tmp_path, cache):
    cache.write_text("a file is in the way")
    assert "was not kept" in last_report.keep(tmp_path, "{}")
    with pytest.raises(UsageError, match="scan it first"):
        last_report.find(tmp_path)
