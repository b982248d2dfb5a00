from pathlib import Path

import pytest

import vulnagent


def test_paths_come_one_by_one_as_a_list_or_not_at_all(pipeline):
    assert vulnagent.scan("app.py", Path()) is pipeline.report
    vulnagent.scan(["app.py", Path()])
    vulnagent.scan()
    assert [paths for paths, _ in pipeline.calls] == [[Path("app.py"), Path()]] * 2 + [[Path()]]


def test_only_the_fields_that_the_caller_set_override_the_files(pipeline, project):
    (project / "vulnagent.toml").write_text("k = 2\nb = 2\nstages.memory = false\n")
    vulnagent.scan(settings=vulnagent.Settings(k=8, stages={"context": False}))
    ((_, settings),) = pipeline.calls
    assert (settings.k, settings.b, settings.stages.memory, settings.stages.context) == (8, 2, False, False)


@pytest.mark.parametrize("paths", ["gone", []])
def test_nothing_to_scan_is_a_usage_error(pipeline, paths):
    with pytest.raises(vulnagent.UsageError):
        vulnagent.scan(paths)
