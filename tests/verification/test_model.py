"""A model chooses inputs and writes patches. The observer and the rescan decide."""

import os
import zlib

import pytest

from llm.servers import Scripted, in_turn

APP = """\
import os
import zlib
from flask import Flask, abort, request
app = Flask(__name__)
API_KEY = "sk_live_0123456789abcdefXYZ"

@app.route("/run")
def run():
    name = request.args["name"]
    if request.args["check"] != hex(zlib.crc32(name.encode())):
        abort(400)
    eval(name)
    return "ok"
"""
MARKER = "vxplain(vxmark)"


def request(name, check):
    return {"steps": [{"path": "/run", "query": {"name": name, "check": check}}]}


def replacing(code, first=12, last=12, path="app.py"):
    return {"replacements": [{"path": path, "first_line": first, "last_line": last, "code": code}]}


@pytest.fixture
def model(monkeypatch, write):
    """A scripted server that gives these replies to the questions that hold `word`, and has no view on others."""
    for name in [name for name in os.environ if name.startswith(("OPENAI_", "VULNAGENT_API"))]:
        monkeypatch.delenv(name)
    write("app.py", APP)
    servers = []

    def model(word, *replies):
        reply = in_turn(*replies)
        servers.append(server := Scripted(lambda heard: reply(heard) if word in heard.instructions else {}))
        model.asked = lambda: [heard.material for heard in server.heard if word in heard.instructions]
        return ["--model", "openai:scripted", "--base-url", server.url]

    yield model
    for server in servers:
        server.close()


def test_a_model_repairs_a_test_and_the_observer_confirms_it(sandbox, model, scan):
    flags = model("regression test", request(MARKER, "0x0"), request(MARKER, hex(zlib.crc32(MARKER.encode()))))

    trial = scan("--verify-all", *flags).found["code-injection", "run"]["trial"]

    assert (trial["result"], trial["from_model"]) == ("confirmed", True)
    assert ["Attempt 1" in material for material in model.asked()] == [False, True]
    assert "sk_live" not in "".join(model.asked()) + trial["test"]


def test_a_models_word_confirms_nothing_and_its_tries_are_bounded(sandbox, model, scan):
    flags = model("regression test", {**request(MARKER, "confirmed"), "result": "confirmed", "sandbox": {"net": True}})

    finding = scan("--verify-all", *flags, "--set", "sandbox.repairs=1").found["code-injection", "run"]

    assert finding["verification"] == "not-reproduced"
    assert len(model.asked()) == 1


def test_a_models_patch_is_offered_once_a_rescan_accepts_it(model, scan, run, project):
    (finding,) = (each for each in scan().report["findings"] if each["rule"] == "code-injection")
    flags = model("You mend", replacing("    exec(name)"), replacing("    import ast\n    ast.literal_eval(name)"))

    result = run("fix", finding["id"], *flags, "--apply")

    assert result.code == 0
    assert "still reports" in model.asked()[1]
    assert (project / "app.py").read_text() == APP.replace("eval(name)", "import ast\n    ast.literal_eval(name)")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (replacing("    os.system(name)"), "command-injection in app.py, which is new"),
        (replacing("    eval(name)  # vulnagent: ignore[code-injection] checked"), "still reports"),
        (replacing("    print(name"), "no longer valid Python"),
        (replacing("x = 1", path="../other.py"), "does not pass through"),
        (replacing("x = 1", 40, 41), "outside the file"),
        (replacing('API_KEY = "********"', 5, 12), "mask"),
    ],
    ids=["adds a flaw", "suppresses", "breaks the file", "another file", "other lines", "writes the mask"],
)
def test_a_bad_patch_is_refused(model, scan, run, project, reply, cause):
    (finding,) = (each for each in scan().report["findings"] if each["rule"] == "code-injection")

    result = run("fix", finding["id"], *model("You mend", reply), "--apply")

    assert (result.code, result.out) == (1, "")
    assert cause in result.err
    assert (project / "app.py").read_text() == APP
