"""With `llm.may_dismiss`, the cited guard must dominate the sink and test the value that flows there."""

from textwrap import dedent, indent

import pytest

from llm.shop import cite, refuting, scan

HEAD = """\
import os

import acme
from flask import Flask, abort, request

app = Flask(__name__)


def run(host):
    os.system("ping " + host)


@app.get("/ping")
def ping():
    host, name = request.args["host"], request.args["name"]
"""
STOPS = {
    "early exit": """
        if not acme.fine(host):
            abort(400)
        os.system("ping " + host)""",
    "enclosing branch": """
        if acme.fine(host):
            command = "ping " + host
            os.system(command)""",
    "kept in a variable": """
        ok = acme.check(host)
        if not ok or not name:  # acme.fine
            abort(400)
        os.system("ping " + host)""",
    "in the caller": """
        if not acme.fine(host):
            return "no"
        run(host)""",
}
DOES_NOT = {
    "another value": """
        if not acme.fine(name):
            abort(400)
        os.system("ping " + host)""",
    "one of two values": """
        if not acme.fine(host):
            abort(400)
        os.system("ping " + host + name)""",
    "a part of the value": """
        if not acme.fine(host[0]):
            abort(400)
        os.system("ping " + host)""",
    "only on one path": """
        if name:
            if not acme.fine(host):
                abort(400)
        os.system("ping " + host)""",
    "only with another test": """
        if not acme.fine(host) and name:
            abort(400)
        os.system("ping " + host)""",
    "its abort is caught": """
        try:
            if not acme.fine(host):
                abort(400)
        except Exception:
            pass
        os.system("ping " + host)""",
    "stops nothing": """
        if not acme.fine(host):
            print("odd")
        os.system("ping " + host)""",
    "after the sink": """
        os.system("ping " + host)
        if not acme.fine(host):
            abort(400)""",
    "read again afterwards": """
        if not acme.fine(host):
            abort(400)
        host = request.args["host"]
        os.system("ping " + host)""",
    "only its length": """
        if len(host) > acme.fine():
            abort(400)
        os.system("ping " + host)""",
    "its refusal is caught": """
        try:
            if not acme.fine(host):
                raise ValueError
        except ValueError:
            pass
        os.system("ping " + host)""",
    "seen to be too weak": """
        if ";" in host:  # acme.fine
            abort(400)
        os.system("ping " + host)""",
}


@pytest.mark.parametrize("case", STOPS | DOES_NOT)
def test_a_trusted_model_dismisses_only_with_a_guard_that_holds(write, serve, case):
    code = HEAD + indent(dedent((STOPS | DOES_NOT)[case]), "    ") + '\n    return "sent"\n'
    write("app.py", code)
    guard = next(line for line in code.splitlines() if "acme.fine" in line).partition("#")[0]
    report = scan(serve(refuting(cite(guard, code))), tau_high=1, llm={"may_dismiss": True, "exhaustive": True})
    (finding,) = report.dismissed if case in STOPS else report.findings
    assert finding.rule == "command-injection" and finding.disputed


@pytest.mark.parametrize(("tested", "is_dismissed"), [("index", True), ("count", False)])
def test_in_c_too(write, serve, tested, is_dismissed):
    code = f"""\
#include <stdlib.h>
int in_range(int);
int main(int count, char **words) {{
    int table[8] = {{0}};
    int index = atoi(words[1]);
    if (!in_range({tested}))
        return 1;
    table[index] = 1;
    return table[0];
}}
"""
    write("main.c", code)
    script = refuting(cite("if (!in_range(", code, "main.c"))
    report = scan(serve(script), tau_low=0.3, tau_high=1, llm={"may_dismiss": True, "exhaustive": True})
    assert any(finding.line == 8 and finding.disputed for finding in report.dismissed) == is_dismissed
    assert any(finding.line == 8 for finding in report.findings) != is_dismissed
