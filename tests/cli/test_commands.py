import json
import os
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from reports.samples import INCOMPLETE, LOW, REPORT, report_of
from vulnagent.cli import main, stderr
from vulnagent.reports.json import render

pytestmark = pytest.mark.usefixtures("pipeline")


@pytest.mark.parametrize(
    ("report", "flags", "code"),
    [
        (REPORT, "", 1),
        (REPORT, "--fail-on critical", 0),
        (replace(REPORT, findings=(LOW,)), "", 0),
        (replace(REPORT, findings=(LOW,)), "--fail-on low", 1),
        (INCOMPLETE, "", 3),
    ],
)
def test_exit_codes(pipeline, capsys, report, flags, code):
    pipeline.report = report
    assert main(["scan", *flags.split()]) == code
    assert code == 0 or "-->" in capsys.readouterr().out


@pytest.mark.parametrize(
    "line",
    [
        "",
        "scna",
        "scan gone",
        "scan 'new\nline'",
        "scan --nope",
        "scan --format xml",
        "scan --jobs",
        "scan --jobs 0",
        "scan --min-confidence 2",
        "scan --set nope=1",
        "scan --root gone",
        "scan --output .",
        "scan --output gone/report.json",
        "scan --output app.py",
        f"scan --output {'x' * 300}",
        "scan --also html",
        "scan --also xml=report",
        "scan --also html=gone/report",
        "scan --also html=app.py",
        "scan --also json=-",
        "scan -o report --also json=./report",
        "explain",
        "explain ab12",
        "explain ab12 --report gone.json",
    ],
    ids=lambda line: line[:40],
)
def test_a_usage_error_is_one_line_and_comes_before_the_scan(pipeline, capsys, line):
    assert main(shlex.split(line)) == 2
    out, err = capsys.readouterr()
    assert (out, err[:7], err.count("\n"), pipeline.calls) == ("", "error: ", 1, [])


def test_a_crash_does_not_pass_for_findings(pipeline, capsys):
    pipeline.run = lambda *_: 1 / 0
    assert main(["scan"]) == 2
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_flags_override_the_settings_file(pipeline, project):
    (project / "vulnagent.toml").write_text("jobs = 4\nfail-on = 'critical'\n")
    assert main(shlex.split("scan app.py --jobs 2 --threat-model local --set K=3 --function app.py:f")) == 0
    ((paths, settings),) = pipeline.calls
    assert paths == [Path("app.py")]
    assert (settings.jobs, settings.threat_model, settings.k, settings.function) == (
        2,
        "local",
        3,
        "app.py:f",
    )


@pytest.mark.parametrize(("format", "key"), [("json", "findings"), ("sarif", "runs")])
def test_warnings_stay_out_of_the_report(capsys, format, key):
    main(["scan", "--format", format])
    out, err = capsys.readouterr()
    assert key in json.loads(out)
    assert err == "warning: db.py:3: partly parsed\n"


def test_an_output_file_is_replaced_whole_or_not_at_all(project, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    assert main(["scan", "--format", "json", "--output", "report"]) == 1
    monkeypatch.setattr(os, "replace", full)
    assert main(["scan", "--output", "report"]) == 2
    assert json.loads((project / "report").read_text())["files"] == 2
    assert sorted(os.listdir(project)) == ["app.py", "report"]


def test_one_scan_writes_several_formats(pipeline, project, capsys):
    assert main(shlex.split("scan --also sarif=a=b.sarif --also html=report.html --also markdown=report.md")) == 1
    assert len(pipeline.calls) == 1
    assert capsys.readouterr().out.startswith("high[sql-injection]")
    assert json.loads((project / "a=b.sarif").read_text())["version"] == "2.1.0"
    assert (project / "report.html").read_text().startswith("<!doctype html>")
    assert (project / "report.md").read_text().startswith("## VulnAgent-X")


def test_an_output_that_fails_costs_no_other(pipeline, project, capsys):
    (project / "out").mkdir()
    pipeline.run = lambda *_: (project / "out").rmdir() or REPORT
    assert main(shlex.split("scan -o out/report --also json=report.json")) == 2
    assert "error: --output out/report: No such file" in capsys.readouterr().err
    assert json.loads((project / "report.json").read_text())["files"] == 2


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_no_color_is_honoured_on_a_terminal(capsys, monkeypatch, no_color, is_coloured):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    main(["scan"])
    assert ("\x1b[" in capsys.readouterr().out) == is_coloured


@pytest.mark.parametrize(("typed", "offered"), [("doc", "doctor"), ("scan --format ma", "markdown")])
def test_a_shell_is_offered_completions(capsys, monkeypatch, typed, offered):
    monkeypatch.setenv("_VULNAGENT_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"vulnagent {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    with pytest.raises(SystemExit):
        main([])
    assert capsys.readouterr().out.split() == [offered]


def test_a_link_in_the_scanned_tree_cannot_redirect_the_report(project, tmp_path):
    (tmp_path / "precious").write_text("mine")
    (project / "report").symlink_to(tmp_path / "precious")
    assert main(["scan", "--output", "report"]) == 2
    assert (tmp_path / "precious").read_text() == "mine"


def test_the_explain_command_that_a_scan_offers_works(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    main(["scan", "project"])
    offered = capsys.readouterr().out.rpartition(": vulnagent ")[2]
    assert main(shlex.split(offered.replace("ID", "d1"))) == main(["explain", "d1", "project"]) == 0
    assert capsys.readouterr().out.count("The value is an integer.") == 2


def test_a_function_elsewhere_implies_its_file(pipeline, tmp_path):
    (tmp_path / "other.py").write_text("def f(): ...\n")
    main(["scan", "--function", "app.py:f"])
    main(["scan", "--function", "../other.py:f"])
    assert [paths for paths, _ in pipeline.calls] == [[Path()], [Path("../other.py")]]


def test_no_cache_keeps_nothing(home, capsys):
    main(["scan", "--no-cache"])
    assert "vulnagent explain" not in capsys.readouterr().out
    assert not os.listdir(home)


@pytest.mark.parametrize(("quiet_seconds", "shown"), [(0, True), (60, False)])
def test_only_a_long_scan_draws_a_progress_bar(capsys, monkeypatch, quiet_seconds, shown):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(stderr, "QUIET_SECONDS", quiet_seconds)
    main(["scan"])
    assert ("Parsing" in capsys.readouterr().err) == shown


def explain_in_a_process(stdout, **environment):
    Path("report.json").write_text(render(report_of(message="🙂")))
    command = [sys.executable, "-m", "vulnagent", "explain", "ab", "--report", "report.json"]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment)


def test_a_legacy_code_page_gets_escapes():
    result = explain_in_a_process(subprocess.PIPE, PYTHONIOENCODING="cp1252")
    assert result.stdout.startswith(rb"high[sql-injection]: \U0001f642")


def test_a_closed_pipe_is_not_an_error():
    reader, writer = os.pipe()
    os.close(reader)
    result = explain_in_a_process(writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_closed_pipe_keeps_a_scans_exit_code_and_its_files(project):
    (project / "app.py").write_text("import os, sys\nos.system(sys.argv[1])\n")
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-X", "importtime", "-m", "vulnagent", "scan", "--threat-model=local", "--also=json=out"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert result.returncode == 1
    assert all(line.startswith("import time:") for line in result.stderr.splitlines())
    assert json.loads((project / "out").read_text())["findings"]
    assert not [name for name in ("pygments", "reports.html", "reports.sarif") if name in result.stderr]


def test_the_version_is_shown_without_loading_the_engine():
    command = [sys.executable, "-X", "importtime", "-m", "vulnagent", "--version"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout.startswith("vulnagent ")
    assert "vulnagent.analysis" not in result.stderr
