import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from distributed import Security

from vulnagent.cli import main

FLAWED = """\
import os
from flask import Flask, request
app = Flask(__name__)
@app.get("/")
def index():
    os.system(request.args["a"])
"""


def entries(folder="fleet"):
    return {each["name"]: each for each in json.loads(Path(folder, "overview.json").read_text())["repositories"]}


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@contextmanager
def started(*arguments):
    command = [sys.executable, "-m", *map(str, arguments)]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def scans_of(process):
    with suppress(psutil.Error):
        return [child for child in process.children() if "scan" in child.cmdline()]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_bad_repository_spoils_no_other_and_a_second_run_resumes(project, write, capsys):
    write("one/app/a.py", FLAWED)
    write("two/app/a.py", "print(1)")
    write("bad/vulnagent.toml", "not toml")
    (project / "list.txt").write_text("# ours\r\none/app \r\n\r\ntwo/app/\r\nbad\r\n", encoding="utf-16")
    command = ["fleet", "--from", "list.txt", "gone", "one/app", "--workers", "2", "--format", "sarif"]
    assert main(command) == 3
    gone, one, two, bad = entries().values()
    assert [each["status"] for each in (gone, one, two, bad)] == ["failed", "complete", "complete", "failed"]
    assert "not valid TOML" in bad["error"]
    assert (one["findings"], one["rules"], two["findings"]) == ({"critical": 1}, {"command-injection": 1}, {})
    assert "command-injection" in Path("fleet", one["report"]).with_suffix(".sarif").read_text()
    capsys.readouterr()

    write("two/app/a.py", FLAWED)
    assert main(["fleet", "one/app", "two/app"]) == 1
    progress = capsys.readouterr().err
    assert f"{one['name']}: unchanged" in progress
    assert f"{two['name']}: complete" in progress
    assert entries()[two["name"]]["findings"] == {"critical": 1}


def test_a_list_is_read_in_an_ascii_locale(project, write):
    write("list.txt", "café\n")
    program = "import os, pathlib, vulnagent.workflows.fleet as f; os.mkdir(*f.listed(pathlib.Path('list.txt')))"
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, "-c", program], cwd=project, env=os.environ | locale, check=True)
    assert (project / "café").is_dir()


def test_a_url_is_cloned(project, write):
    write("origin/a.py", FLAWED)
    for words in (["init", "-q"], ["add", "."], ["-c", "user.name=A", "-c", "user.email=a@b.c", "commit", "-qm", "A"]):
        subprocess.run(["git", "-C", "origin", *words], check=True)
    url = (project / "origin").as_uri()
    assert main(["fleet", url, url + "-gone"]) == 3
    assert json.loads(Path("fleet/reports/origin.json").read_text())["root"] == url
    assert entries()["origin-gone"]["error"].startswith("git: ")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "name some repositories"),
        ([".", "--set", "tau=1"], "unknown setting"),
        ([".", "--tls-cert", "overview.json"], "TLS takes"),
        ([".", "--scheduler", "nonsense://x"], "cannot join"),
        ([".", "--output", "."], "not a fleet's overview"),
    ],
)
def test_a_mistake_stops_it_before_any_scan(arguments, words, project, write, capsys):
    write("overview.json", "someone else's")
    assert main(["fleet", *arguments]) == 2
    assert words in capsys.readouterr().err
    assert [(file.name, file.read_text()) for file in project.iterdir()] == [("overview.json", "someone else's")]


def test_it_listens_only_on_loopback_and_ctrl_c_leaves_no_scan_behind(write):
    write("a/a.py", FLAWED)
    with started("vulnagent", "fleet", "a") as fleet:
        (scan,) = until(lambda: scans_of(fleet))
        assert {each.laddr.ip for each in fleet.net_connections()} <= {"127.0.0.1"}
        fleet.send_signal(signal.SIGINT)
        assert fleet.communicate()[1] == "error: interrupted\n"
        assert fleet.returncode == 130
        until(lambda: has_ended(scan))
    assert entries()["a"]["status"] == "pending"


def test_a_cluster_with_tls_survives_a_lost_worker(project, write):
    security = Security.temporary()
    write("cert.pem", security.tls_client_cert)
    write("key.pem", security.tls_client_key)
    tls = ["--tls-ca-file", "cert.pem", "--tls-cert", "cert.pem", "--tls-key", "key.pem"]
    node = [*tls, "--protocol", "tls", "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    for name in "abc":
        write(f"{name}/a.py", FLAWED)

    with ExitStack() as stack:
        stack.enter_context(started("distributed.cli.dask_scheduler", *node, "--port", 0, "--scheduler-file", "s.json"))
        until(lambda: os.path.exists("s.json") and Path("s.json").read_text().endswith("}"))
        address = json.loads(Path("s.json").read_text())["address"]
        worker = ["distributed.cli.dask_worker", address, *node, "--no-nanny", "--nthreads", 1]
        workers = [stack.enter_context(started(*worker)) for _ in range(2)]
        fleet = stack.enter_context(started("vulnagent", "fleet", "a", "b", "c", "--scheduler", address, *tls))
        lost, scans = until(lambda: next(((each, scans) for each in workers if (scans := scans_of(each))), None))
        lost.kill()
        assert fleet.wait(120) == 1
        assert has_ended(scans[0])
    assert [each["findings"] for each in entries().values()] == [{"critical": 1}] * 3
