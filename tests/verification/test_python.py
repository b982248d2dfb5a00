import ast
import subprocess
import sys

import pytest

from verification.apps import BLOG, JOBS, SHOP

TOOL = """
import os
from flask import Flask, request
app = Flask(__name__)

@app.route("/list")
def listing():
    os.system("ls " + request.args["folder"])
    os.system("du " + request.args["folder"])
    return "ok"
"""


@pytest.fixture
def verify(sandbox, write, scan):
    def verify(files, *arguments):
        for name, text in files.items():
            write(name, text)
        return scan("--verify-all", "--show-dismissed", *arguments)

    return verify


def test_each_kind_of_flaw_is_confirmed_and_no_filtered_twin(verify, project):
    result = verify(SHOP)

    tested = [each for each in (*result.report["findings"], *result.report["dismissed"]) if each["trial"]]
    tested = [each for each in tested if not each["trial"]["reason"].startswith("no test is known")]
    outcomes = {
        (each["rule"], each["function"] if each["path"].endswith(".py") else each["line"]): each for each in tested
    }
    assert {key: each["verification"] for key, each in outcomes.items()} == {
        ("sql-injection", "Store.flawed_find"): "confirmed",
        ("sql-injection", "Store.held_find"): "not-reproduced",
        ("command-injection", "Exporter.flawed_export"): "confirmed",
        ("path-traversal", "Picture.get"): "confirmed",
        ("unsafe-deserialization", "flawed_basket"): "confirmed",
        ("code-injection", "flawed_sum"): "confirmed",
        ("ssrf", "flawed_feed"): "confirmed",
        ("open-redirect", "flawed_onward"): "confirmed",
        ("template-injection", "flawed_card"): "confirmed",
        ("xss", 2): "confirmed",
        ("xss", 3): "not-reproduced",
    }
    flawed, held = (outcomes["sql-injection", f"Store.{name}_find"] for name in ("flawed", "held"))
    assert flawed["trial"]["entry"] == "`GET /shop/find`"
    assert (
        """client.send('GET', '/shop/find', query={'mode': 'exact', 'name': "1' OR vxmark='"})"""
        in flawed["trial"]["test"]
    )
    assert [[term["value"] for term in each["score"] if term["term"] == "E_dyn"] for each in (flawed, held)] == [
        [1],
        [-0.5],
    ]
    assert "session" in outcomes["code-injection", "flawed_sum"]["trial"]["entry"]
    assert sorted(file.relative_to(project).as_posix() for file in project.rglob("*.*")) == sorted(SHOP)


@pytest.mark.parametrize(
    ("files", "finding", "entry"),
    [
        (BLOG, ("sql-injection", "Alike.post"), "`POST /posts/{key}/alike`"),
        (JOBS, ("command-injection", "submit"), "`POST /v1/queues/{queue}/jobs`"),
    ],
    ids=["django", "fastapi"],
)
def test_it_enters_through_the_real_route(verify, files, finding, entry):
    trial = verify(files).found[finding]["trial"]

    assert trial["result"] == "confirmed"
    assert trial["entry"].startswith(entry)


def test_with_no_route_the_outermost_function_is_called(verify):
    code = """
        import os

        def _run(name):
            os.system("zip " + name)

        class Archive:
            def __init__(self, name):
                self.name = name

            def pack(self, level: int):
                _run(self.name)
    """

    trial = verify({"archive.py": code}, "--threat-model", "library").found["command-injection", "_run"]["trial"]

    assert (trial["result"], trial["entry"]) == ("confirmed", "a call of `Archive.pack`")


def test_a_marker_that_another_line_let_out_confirms_nothing(verify):
    code = """
        from flask import Flask, request
        from markupsafe import Markup
        app = Flask(__name__)
        ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in "<>'\\"()"}

        def heading(name):
            return Markup("<h1>" + name + "</h1>")

        def footer(name):
            return Markup("<p>" + name.translate(ENTITIES) + "</p>")

        @app.route("/")
        def page():
            return heading(request.args["name"]) + footer(request.args["name"])
    """

    found = verify({"app.py": code}).found

    assert [found["xss", name]["verification"] for name in ("heading", "footer")] == ["confirmed", "not-reproduced"]


def test_a_test_that_cannot_run_or_misses_the_sink_changes_nothing(verify, scan):
    files = {
        "needs.py": f"import no_such_package\n{TOOL}",
        "closed/app.py": TOOL.replace(
            "    os", "    if not os.path.exists('/etc/licence'):\n        return 'no'\n    os", 1
        ),
    }

    tested, plain = verify(files).report["findings"], scan().report["findings"]

    assert [each["confidence"] for each in tested] == [each["confidence"] for each in plain]
    assert {(each["path"], each["verification"]) for each in tested} == {
        ("needs.py", "unsupported"),
        ("closed/app.py", "not-reproduced"),
    }
    assert all("`no_such_package`" in each["trial"]["reason"] for each in tested if each["path"] == "needs.py")


def test_verify_picks_the_severe_and_uncertain_and_reports_the_rate(sandbox, write, run, scan):
    write("app.py", TOOL)

    none = run("scan", "--verify")
    both = scan("--verify", "--set", "weights.w2=0.3")

    assert "tested 0 of 2 findings (0%)" in none.out
    assert {each["verification"] for each in both.report["findings"]} == {"confirmed"}
    stage = next(stage for stage in both.report["stages"] if stage["name"] == "verification")
    assert (stage["ran"], stage["counts"]["tested"], stage["counts"]["rate_percent"]) == (True, 2, 100)


def test_the_printed_test_fails_until_its_own_flaw_is_mended(verify, run, write, project):
    first = verify({"app.py": TOOL}).report["findings"][0]
    printed = run("explain", first["id"], "--test").out
    write("tests/test_listing.py", printed)

    def test(*runner):
        return subprocess.run([sys.executable, *runner, "tests/test_listing.py"], capture_output=True, text=True)

    before = test()
    write(
        "app.py",
        "import shlex\n"
        + TOOL.replace('"ls " + request.args["folder"]', '"ls " + shlex.quote(request.args["folder"])'),
    )
    after = test("-m", "pytest", "-p", "no:cacheprovider")
    write("app.py", "import missing\n" + TOOL)

    assert (before.returncode, before.stderr) == (1, "FAILED: the marker became a command: ls vxplain;vxmark\n")
    assert (after.returncode, "1 passed" in after.stdout) == (0, True)
    assert "could not run" in test().stderr
    assert "vulnagent" not in {getattr(node, "module", "") for node in ast.walk(ast.parse(printed))}


def test_explain_says_why_it_has_no_test(write, scan, run):
    write("app.py", TOOL)

    result = run("explain", scan().report["findings"][0]["id"], "--test")

    assert (result.code, result.out) == (2, "")
    assert "--verify-all" in result.err
