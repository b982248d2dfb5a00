import re
from pathlib import Path

import pytest

import vulnagent
from llm.shop import NOTHING, scan
from vulnagent.cli import main

APP = """\
import os

import acme
from flask import Flask, request

app = Flask(__name__)


@app.get("/orders")
def orders():
    acme.connect().run("SELECT * FROM orders WHERE ref = " + request.args["ref"])
    os.system("echo " + acme.tidy(request.args["note"]))
    eval(acme.next_message())
    return "ok"
"""
ROLES = {
    "acme.connect.run": {"role": "sink", "rule": "sql-injection", "argument": "0|query"},
    "acme.tidy": {"role": "Sanitizer", "rule": "command-injection", "reason": "It quotes.\n- call: os.system"},
    "acme.next_message": {"role": "source"},
    "acme.connect": {"role": "sink", "rule": "sql-injection", "argument": "the first one"},
}


@pytest.fixture
def server(write, serve, home, monkeypatch):
    def script(heard):
        calls = re.findall(r"BEGIN \w+ Call (\d+)\n(\S+)", heard.material)
        return NOTHING | {"roles": [{"call": n, **ROLES[name]} for n, name in calls] + [{"call": 99, "role": "source"}]}

    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    write("app.py", APP)
    return serve(script)


def test_later_scans_use_the_draft_with_no_model(server, project, home, capsys):
    assert {finding.rule for finding in vulnagent.scan().findings} == {"command-injection"}
    assert main(["scan", "--model", "openai:small", "--base-url", server.url, "--suggest-knowledge"]) == 1
    file = Path(re.search(r"--set libraries=(\S+)", capsys.readouterr().out)[1])
    assert file.is_relative_to(home) and [path.name for path in project.iterdir()] == ["app.py"]
    assert file.read_text().count("\n  - call: ") == 3

    later = vulnagent.scan(settings=vulnagent.Settings(libraries=[file]))
    assert {finding.rule for finding in later.findings} == {"sql-injection", "code-injection"}


def test_a_file_that_the_user_has_edited_is_not_replaced(server, tmp_path):
    file = tmp_path / "acme.yaml"
    settings = {"suggest_knowledge": True, "knowledge_file": file}
    first = scan(server, llm=settings)
    assert first.model.knowledge_file == str(file) and first.model.ungrounded == 2
    assert scan(server, llm=settings).complete
    file.write_text("library: Mine\n")
    assert "not written" in scan(server, llm=settings).problems[0] and file.read_text() == "library: Mine\n"
