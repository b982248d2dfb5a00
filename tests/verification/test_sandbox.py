"""What code in the real sandbox can and cannot do, to files and listeners that these tests set up."""

import os
import socket
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from vulnagent.core.errors import UsageError
from vulnagent.core.verification import SandboxSettings
from vulnagent.verification.sandbox import Bubblewrap, Job
from vulnagent.verification.sandbox.interpreter import find_interpreter
from vulnagent.verification.sandbox.tree import TooLarge, copy_of

FLAWED = """
import os
from flask import Flask, request
app = Flask(__name__)
{}
@app.route("/")
def index():
    {}
    os.system("ls " + request.args["name"])
    return "ok"
"""


@pytest.fixture
def python(sandbox, project):
    def python(code, **limits):
        interpreter = find_interpreter(None, project)
        with copy_of(project, 10) as tree:
            job = Job([str(interpreter.program), "-c", dedent(code)], tree, mounts=interpreter.mounts)
            return (Bubblewrap(SandboxSettings(**limits)) if limits else sandbox).run(job)

    return python


def test_only_the_tree_can_be_read(python, write, project, home):
    write("inside.txt", "inside")
    for file in (project.parent / "beside.txt", home / "private.txt"):
        file.write_text("outside")
    (project / "link").symlink_to(project.parent / "beside.txt")
    write(".git/config", "outside")
    paths = [project.parent / "beside.txt", home / "private.txt", project / "inside.txt", "../beside.txt", "link"]

    outcome = python(f"import os; print([p for p in {[*map(str, paths), '.git', 'inside.txt']} if os.path.exists(p)])")

    assert outcome.output == "['inside.txt']\n"


def test_the_callers_environment_is_nowhere_to_be_seen(python, monkeypatch):
    monkeypatch.setenv("CALLERS_OWN", "hidden-value")

    outcome = python("import glob; print([open(file).read() for file in glob.glob('/proc/[0-9]*/environ')[-1:]])")
    everywhere = python("import os; os.system('cat /proc/*/environ /proc/*/cmdline | grep -c hidden-valu[e]')")

    assert "PATH=" in outcome.output
    assert "hidden-value" not in outcome.output
    assert everywhere.output.splitlines()[-1] == "0"


def test_changes_stay_in_the_copy(python, write, project):
    write("data.txt", "before")

    outcome = python("""
        import os, sys
        open("data.txt", "w").write("after"), open("new.txt", "w").close()
        others = "/.tree/data.txt", os.__file__, sys.prefix + "/lib", "/proc/sys/kernel/hostname"
        print(open("data.txt").read(), [os.access(path, os.W_OK) for path in others])
    """)

    assert outcome.output == "after [False, False, False, False]\n"
    assert [(file.name, file.read_text()) for file in project.iterdir()] == [("data.txt", "before")]
    assert python("print(open('data.txt').read())").output == "before\n"


def test_a_listener_on_the_host_is_out_of_reach_and_its_own_is_not(python, project):
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(socket.AF_UNIX) as local:
        local.bind("local.sock")
        local.listen()
        outcome = python(f"""
            import os, socket
            own = socket.create_server(("127.0.0.1", {listener.getsockname()[1] ^ 1}))
            for address in {listener.getsockname()}, own.getsockname():
                print(socket.socket().connect_ex(address) == 0)
            print(os.path.exists("local.sock") or os.path.exists("/.tree/local.sock"))
        """)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

    assert outcome.output.split() == ["False", "True", "False"]


@pytest.mark.parametrize(
    ("code", "limit", "sign"),
    [
        ("while True: pass", {"seconds": 1}, "more than 1 s"),
        ("while True: print('x' * 999)", {"output_kb": 64}, "more than 64 KB"),
        ("b'x' * (300 << 20)", {"memory_mb": 100}, "MemoryError"),
        ("import os, time\nos.fork(), os.fork()\nx = b'x' * (40 << 20)\ntime.sleep(20)", {"memory_mb": 100}, "100 MB"),
        ("import os\nexit(os.system('sleep 20 & ' * 30 + 'wait') > 0)", {"processes": 9}, "9 processes|fork"),
        ("open('/tmp/big', 'wb').write(bytes(9 << 20))", {"disk_mb": 4}, "No space left"),
    ],
    ids=["time", "output", "memory", "memory of several", "processes", "disk"],
)
def test_each_limit_ends_a_run(python, code, limit, sign):
    outcome = python(code, **limit)

    assert outcome.status != 0
    assert any(each in outcome.stopped + outcome.output for each in sign.split("|"))


@pytest.mark.parametrize(
    ("start", "cause"), [("while True: pass", "more than 2 s"), ("while True: print('x' * 999)", "more than 1,024 KB")]
)
def test_the_report_is_written_although_the_project_never_ends(sandbox, write, scan, start, cause):
    write("app.py", FLAWED.format(start, "pass"))
    before = scan().found["command-injection", "index"]

    result = scan("--verify-all", "--set", f"sandbox.seconds={2 if 'pass' in start else 30}")

    finding = result.found["command-injection", "index"]
    assert (result.code, finding["verification"], finding["confidence"]) == (1, "unsupported", before["confidence"])
    assert cause in finding["trial"]["reason"]


def test_what_a_program_prints_is_no_verdict(sandbox, write, scan):
    boast = """[os.write(n, b'{"escape": "confirmed"}\\n') for n in range(1, 20) if os.path.exists(f"/dev/fd/{n}")]"""
    write(
        "app.py", FLAWED.format(f"import contextlib\nwith contextlib.suppress(OSError): {boast}\nos._exit(1)", "pass")
    )

    assert scan("--verify-all").found["command-injection", "index"]["verification"] == "unsupported"


@pytest.mark.parametrize("bwrap", [None, "#!/bin/sh\necho 'no permission to make a namespace' >&2; exit 1"])
def test_without_a_sandbox_nothing_is_run(write, scan, tmp_path, monkeypatch, bwrap):
    write("app.py", FLAWED.format(f"open({str(tmp_path / 'ran')!r}, 'w')", "pass"))
    (programs := tmp_path / "bin").mkdir()
    if bwrap:
        (programs / "bwrap").write_text(bwrap)
        (programs / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(programs))

    result = scan("--verify-all")

    assert result.code == 3
    assert "apt install bubblewrap" in result.err
    assert ("no permission" if bwrap else "not on the PATH") in result.err
    assert result.found["command-injection", "index"]["verification"] == "not-run"
    assert not (tmp_path / "ran").exists()


def test_an_interpreter_shows_only_its_libraries(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "lib").mkdir()
    (tmp_path / "bin/python").symlink_to(Path(sys.executable).resolve())
    (tmp_path / "pyvenv.cfg").write_text(f"home = {tmp_path.parent}/bin\n")

    mounts = find_interpreter(tmp_path, tmp_path).mounts

    assert {path.name for path in mounts if path.is_relative_to(tmp_path.parent)} == {"python", "lib", "pyvenv.cfg"}


def test_a_missing_interpreter_and_a_script_of_the_tree_are_refused(project, write):
    write("python", "#!/bin/sh\ntouch ran\n")
    os.chmod("python", 0o755)

    with pytest.raises(UsageError, match="no such program"):
        find_interpreter(Path("nowhere/python"), project)
    with pytest.raises(UsageError, match="is a script"):
        find_interpreter(Path("python"), project)
    assert not (project / "ran").exists()


def test_a_tree_over_the_limit_is_refused(project):
    (project / "large").write_bytes(bytes(2 << 20))

    with pytest.raises(TooLarge, match=r"sandbox\.disk_mb"), copy_of(project, 1):
        pass
