"""What goes wrong around a scan ends it clearly, or not at all, and leaves nothing behind."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import vulnagent
from vulnagent.cli import main
from vulnagent.languages import refusal
from vulnagent.languages.python import lowering

VIEW = "import os\nfrom flask import request\n\n\ndef view():\n    os.system(request.args['tool'])\n"
SCAN = [sys.executable, "-m", "vulnagent", "scan", "--format", "json"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="workers are used on Linux only")


def refused(write, text):
    write("app.py", VIEW)
    write("bad.py", text)
    report = vulnagent.scan()
    assert [finding.path for finding in report.findings] == ["app.py"]
    assert report.exit_code(report.findings[0].severity) == 3
    return [(each.path, each.reason) for each in report.skipped]


def test_nesting_past_the_limit_is_refused_by_name(write):
    assert refused(write, "x = " + "(" * 30_000 + "1" + ")" * 30_000) == [("bad.py", "its code is nested too deeply")]


def test_nesting_within_it_is_analysed(write):
    write("app.py", VIEW.replace("request.args['tool']", "request.args['tool']" + " + 'a'" * 1000))
    report = vulnagent.scan()
    assert report.complete and len(report.findings) == 1


def test_a_supplier_of_attributes_that_has_no_value_is_not_asked_for_itself(write):
    write("app.py", VIEW + "\n\nclass A:\n    if False:\n        def __getattr__(self, name): ...\n\n\nA().size\n")
    assert vulnagent.scan(settings=vulnagent.Settings(stages={"screening": False})).complete


def test_a_body_that_cannot_be_lowered_costs_only_itself(write, monkeypatch):
    monkeypatch.setattr("vulnagent.analysis.cfg._MOST_BLOCKS", 500)
    nested = "".join(f"{' ' * depth}try: g()\n{' ' * depth}finally:\n" for depth in range(1, 30))
    assert refused(write, f"def f():\n{nested}{' ' * 30}g(password)\n") == [("bad.py", "`f` is nested too deeply")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer of CPU time")
def test_work_past_the_limit_is_refused_by_name_and_not_cached(write, monkeypatch):
    parse = lowering.parse

    def stuck(data):
        while b"endless" in data:
            pass
        return parse(data)

    with monkeypatch.context() as patch:
        patch.setattr(refusal, "SECONDS_PER_FILE", 0.2)
        patch.setattr(lowering, "parse", stuck)
        assert refused(write, "endless = 1\n") == [("bad.py", "reading it took over 0 s")]
    assert vulnagent.scan().complete


def test_a_full_cache_keeps_no_draft_and_costs_no_finding(write, home, monkeypatch, capsys):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write("app.py", VIEW)
    monkeypatch.setattr(os, "replace", full)
    assert main(["scan"]) == 1
    assert "No space left on device" in capsys.readouterr().err
    assert not [file for file in home.rglob("*") if file.is_file()]


def test_two_scans_at_once_agree_and_leave_a_sound_cache(write):
    write("app.py", VIEW)
    scans = [subprocess.Popen(SCAN, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (json.loads(scan.communicate()[0])["findings"] for scan in scans)
    assert first == second and [scan.returncode for scan in scans] == [1, 1]
    report = vulnagent.scan()
    assert [finding.id for finding in report.findings] == [first[0]["id"]]
    assert not any(stage.seconds for stage in report.stages)


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


@on_linux
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "killed"])
def test_a_scan_that_is_stopped_leaves_no_worker_and_the_old_report(write, project, how):
    for number in range(400):
        write(f"file{number}.py", "table = f(a, b)\n" * 200)
    write("report.json", "{}")
    scan = subprocess.Popen(
        [*SCAN, "--jobs", "2", "--output", "report.json"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell may have had the tests ignore it
    )
    (worker,) = wait_for(lambda: Path(f"/proc/{scan.pid}/task/{scan.pid}/children").read_text().split())
    time.sleep(0.05)
    (os.killpg if how is signal.SIGINT else os.kill)(scan.pid, how)
    said = scan.communicate()[1].decode()
    assert (scan.returncode, said) == ((130, "error: interrupted\n") if how is signal.SIGINT else (-how, ""))
    wait_for(lambda: not is_running(worker))
    assert (project / "report.json").read_text() == "{}"


def test_findings_are_the_same_for_any_hash_seed_and_order_of_files(project):
    shop = Path(__file__).parents[1] / "examples" / "bookshop"
    files = sorted(file for file in shop.rglob("*") if file.is_file())
    reports = []
    for seed, order in (("1", files), ("2", files[::-1])):
        for file in order:
            (copy := project / seed / "shop" / file.relative_to(shop)).parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.read_bytes())
        scan = [*SCAN, "--show-dismissed", project / seed / "shop"]
        report = json.loads(subprocess.run(scan, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True).stdout)
        reports.append((report["findings"], report["dismissed"]))
    assert reports[0] == reports[1] and reports[0][0]


def test_a_function_with_crowded_states_is_given_up_with_a_warning(write, monkeypatch):
    monkeypatch.setattr("vulnagent.analysis.budget._STRAIN_OF_A_FUNCTION", 10)
    copies = "".join(f"    copy{number} = text + '{number}'\n" for number in range(30))
    busy = f"def busy(text, kind):\n{copies}    if ready():\n        os.system(text)\n\n\n"
    calls = "".join(f"    busy(request.args['a'], '{kind}')\n" for kind in "xy")
    write("app.py", f"import os\nfrom flask import request\n\n\n{busy}def view():\n{calls}")
    report = vulnagent.scan()
    assert len(report.findings) == 1 and "a limit on depth or work" in report.warnings[0]
