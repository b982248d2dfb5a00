import sys
from types import SimpleNamespace

import pytest

from reports.samples import REPORT


@pytest.fixture
def pipeline(monkeypatch, write):
    """Stands in for the engine: it records each call, and answers with `report`."""

    def run(paths, settings, progress=None):
        stand_in.calls.append((paths, settings))
        if progress:
            progress("Parsing", 1, 2)
        return stand_in.report

    write("app.py", "x = 1\n")
    stand_in = SimpleNamespace(run=run, report=REPORT, calls=[])
    monkeypatch.setitem(sys.modules, "vulnagent.pipeline", stand_in)
    return stand_in
