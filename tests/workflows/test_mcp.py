"""The real command, through the SDK's own client."""

import os
import signal
import subprocess
import sys

import anyio
from mcp import Client, StdioServerParameters

from vulnagent.cli import main

SAFE = """\
import sqlite3
from flask import Flask, request
app, db = Flask(__name__), sqlite3.connect("shop.db")
@app.get("/")
def index():
    db.execute("SELECT * FROM t WHERE a = ?", [request.args["a"]])
"""
FLAWED = SAFE.replace('?", [request.args["a"]]', '" + request.args["a"]')


def converse(folder, talk):
    async def run():
        command = StdioServerParameters(
            command=sys.executable, args=["-P", "-m", "vulnagent", "mcp", str(folder)], env=dict(os.environ)
        )
        async with Client(command) as client:
            await talk(client)

    anyio.run(run)


def commit_all():
    for words in (["init", "-q"], ["add", "."], ["-c", "user.name=A", "-c", "user.email=a@b.c", "commit", "-qm", "A"]):
        subprocess.run(["git", *words], check=True)


def test_an_agent_scans_its_change_asks_why_and_checks_its_fix(project, write):
    write("app.py", SAFE)
    write("old.py", FLAWED)
    write("json.py", "raise SystemExit('the scanned code was imported')")
    commit_all()
    write("app.py", FLAWED)

    async def talk(client):
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools if tool.annotations.read_only_hint} == {"scan", "explain", "check_fix"}
        (found,) = (await client.call_tool("scan", {"diff": "HEAD"})).structured_content["findings"]
        assert (found["rule"], found["path"], found["line"]) == ("sql-injection", "app.py", 6)
        assert "comes from the network" in (await client.call_tool("explain", {"id": found["id"]})).content[0].text

        attempts = {
            "not-fixed": FLAWED.replace('["a"]', '["a"].strip()'),
            "silenced": FLAWED.rstrip() + "  # vulnagent: ignore[sql-injection] it is fine\n",
            "unknown": SAFE + "def broken(:\n",
            "fixed": SAFE,
        }
        for expected, text in attempts.items():
            write("app.py", text)
            assert (await client.call_tool("check_fix", {"id": found["id"]})).structured_content["result"] == expected

    converse(project, talk)


def test_it_reads_only_its_folders(project, write):
    write("inside/app.py", FLAWED.replace('request.args["a"]', "helper.read()") + "import helper\n")
    write("helper.py", "from flask import request\ndef read():\n    return request.args['a']\n")
    write("inside-too/app.py", FLAWED)
    (project / "inside/link").symlink_to(project / "inside-too")
    commit_all()

    async def talk(client):
        for path in ("..", "../inside-too", str(project / "helper.py"), "link", "link/app.py"):
            answer = await client.call_tool("scan", {"path": path})
            assert answer.is_error
            assert "outside the folders" in answer.content[0].text
        mistakes = [("scan", {"path": "gone"}), ("scan", {"diff": "--output=x"}), ("explain", {"id": "0"})]
        for tool, arguments in mistakes:
            assert (await client.call_tool(tool, arguments)).is_error
        scanned = (await client.call_tool("scan", {})).structured_content
        assert (scanned["root"], scanned["files"], scanned["findings"]) == (str(project / "inside"), 1, [])

    converse(project / "inside", talk)
    assert not list(project.rglob("x"))


def test_ctrl_c_ends_it_while_it_waits_for_a_request(project):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "vulnagent", "mcp"], text=True, **pipes) as server:
        print('{"jsonrpc": "2.0", "id": 1, "method": "ping"}', file=server.stdin, flush=True)
        assert server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 130
        assert server.stderr.read() == "error: interrupted\n"


def test_a_missing_extra_names_its_install_command(monkeypatch, capsys):
    for command, module, extra in (("mcp", "mcp", "mcp"), ("fleet", "distributed", "cluster")):
        monkeypatch.setitem(sys.modules, module, None)
        assert main([command]) == 2
        error = capsys.readouterr().err
        assert "pip install" in error
        assert f"[{extra}]" in error
