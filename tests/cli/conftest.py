import sys
from types import SimpleNamespace

import pytest

from reports.samples import REPORT


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """An empty home, and a project as the current folder."""
    for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    folder = tmp_path / "project"
    folder.mkdir()
    (folder / "app.py").write_text("x = 1\n")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def pipeline(monkeypatch):
    """Stands in for the engine: it records each call, and answers with `report`."""

    def run(paths, settings, progress=None):
        stand_in.calls.append((paths, settings))
        if progress:
            progress("Parsing", 1, 2)
        return stand_in.report

    stand_in = SimpleNamespace(run=run, report=REPORT, calls=[])
    monkeypatch.setitem(sys.modules, "vulnagent.pipeline", stand_in)
    return stand_in
