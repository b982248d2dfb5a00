import codecs
import subprocess
import sys
from textwrap import indent

import pytest

HEAD = """\
import os
import sqlite3
import subprocess

import yaml
from flask import Flask, render_template_string, request

app = Flask(__name__)
db = sqlite3.connect("shop.db")


@app.route("/")
def index():
    name = request.args["name"]
"""
REWRITES = {
    "f-string": (
        """db.execute(f"SELECT * FROM t WHERE a = '{name}' AND b LIKE '%{name}%' AND c > {name}")""",
        """db.execute("SELECT * FROM t WHERE a = ? AND b LIKE ? AND c > ?", (name, f"%{name}%", name))""",
    ),
    "some parameters already": (
        """db.execute("UPDATE t SET a = ?, b = '%s' WHERE c = ?" % name, [1, 2])""",
        """db.execute("UPDATE t SET a = ?, b = ? WHERE c = ?", (1, name, 2))""",
    ),
    "through a variable": (
        """query = "INSERT INTO t VALUES ('{}', 1)".format(name)\nprint(query)\ndb.execute(query)""",
        """query = "INSERT INTO t VALUES (?, 1)"\nprint(query)\ndb.execute(query, (name,))""",
    ),
    "in steps": (
        """query = "SELECT * FROM t"\nif name:\n    query += " WHERE a = '" + name + "'"\ndb.execute(query)""",
        """parameters = []\nquery = "SELECT * FROM t"\nif name:\n    parameters += [name]\n"""
        """    query += " WHERE a = ?"\ndb.execute(query, parameters)""",
    ),
    "os.system": ("""os.system("ls -l " + name)""", """subprocess.run(["ls", "-l", "--", name])"""),
    "shell=True": (
        """subprocess.check_output(f"convert 'in/{name}.png' out.png", shell=True, text=True)""",
        """subprocess.check_output(["convert", f"in/{name}.png", "out.png"], text=True)""",
    ),
    "a pipe": (
        """os.system(f"cat '{name}' | wc -l")""",
        """os.system(f"cat {shlex.quote(str(name))} | wc -l")""",
    ),
    "yaml": ("yaml.load(name, Loader=yaml.Loader)", "yaml.safe_load(name)"),
    "page": (
        """row = f"<li>{name}</li>"\nreturn "<ul>" + row + "</ul>\"""",
        """row = f"<li>{html.escape(str(name))}</li>"\nreturn "<ul>" + row + "</ul>\"""",
    ),
    "bare page": ("return name", "return html.escape(str(name))"),
    "template source": (
        """render_template_string(f"Dear {name}, {{{{ day }}}}", day=1)""",
        """render_template_string("Dear {{ name }}, {{ day }}", day=1, name=name)""",
    ),
}


def app(body):
    return HEAD + indent(body, "    ") + "\n"


@pytest.fixture
def mend(run, scan):
    """Runs `fix` on the first finding."""
    return lambda *arguments: run("fix", scan().report["findings"][0]["id"], *arguments)


@pytest.mark.parametrize(("before", "after"), REWRITES.values(), ids=REWRITES)
def test_mechanical_rewrites(write, project, mend, scan, before, after):
    write("app.py", app(before))

    result = mend("--apply")

    assert result.code == 0, result.err
    assert (project / "app.py").read_text().partition('request.args["name"]\n')[2] == indent(after, "    ") + "\n"
    assert scan().code == 0


@pytest.mark.parametrize(
    "body",
    [
        'db.execute("SELECT * FROM t ORDER BY " + name)',
        'db.execute(f"SELECT * FROM t WHERE a IN ({name})")',
        """db.execute(f"SELECT * FROM {name} WHERE a = '{name}'")""",
        """query = f"SELECT * FROM t WHERE a = '{name}'"\ndb.execute(query)\ndb.execute(query + " LIMIT 1")""",
        "os.system(name)",
        "eval(name)",
    ],
)
def test_no_patch_is_offered_where_none_is_safe(write, project, mend, body):
    write("app.py", app(body))

    result = mend("--apply")

    assert (result.code, result.out) == (1, "")
    assert "--model" in result.err
    assert (project / "app.py").read_text() == app(body)


def test_other_drivers_get_their_own_placeholders(write, mend):
    code = """
        from django.db import connection

        def search(request):
            connection.cursor().execute("SELECT * FROM t WHERE a LIKE 'x%' AND b = '" + request.GET["b"] + "'")
    """
    write("views.py", code)
    django = mend().out
    code = """
        from fastapi import FastAPI
        from sqlalchemy import create_engine, text

        @FastAPI().get("/")
        def search(name: str):
            create_engine("sqlite://").connect().execute(text(f"SELECT * FROM t WHERE a = '{name}'"))
    """
    write("views.py", code)

    assert """LIKE 'x%%' AND b = %s", [request.GET['b']])""" in django
    assert 'text("SELECT * FROM t WHERE a = :name").bindparams(name=name))' in mend().out


def test_a_template_loses_its_safe_filter(write, mend):
    write("app.py", app('return render_template("page.html", name=name)').replace("_string", ""))
    write("templates/page.html", "<p>{{ name | upper | safe }}</p>\n")

    assert "+<p>{{ name | upper }}</p>" in mend().out


def test_a_format_string_in_c(write, mend):
    write("a.c", "#include <stdio.h>\nint main(int n, char **words) { if (n > 1) fprintf(stderr, words[1]); }\n")

    assert 'fprintf(stderr, "%s", words[1]);' in mend().out


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: f"# coding: latin-1\n{text}".rstrip().encode("latin-1"),
    ],
    ids=["plain", "BOM and CRLF", "Latin-1 with no last line end"],
)
def test_the_printed_patch_applies_and_only_apply_changes_a_file(project, scan, save):
    before, after = (app(f'place = "Café"\n{body}') for body in REWRITES["yaml"])
    (project / "app.py").write_bytes(save(before))
    finding = scan().report["findings"][0]["id"]

    printed = subprocess.run(
        [sys.executable, "-m", "vulnagent", "fix", finding], capture_output=True, check=True
    ).stdout

    assert (project / "app.py").read_bytes() == save(before)
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=printed, check=True)
    assert (project / "app.py").read_bytes() == save(after)


def test_utf_16_stays_utf_16(project, mend):
    before, after = (app(body).encode("utf-16") for body in REWRITES["yaml"])
    (project / "app.py").write_bytes(before)

    mend("--apply")

    assert (project / "app.py").read_bytes() == after


def test_a_finding_that_is_gone_is_a_usage_error(write, scan, run):
    write("app.py", app(REWRITES["yaml"][0]))
    finding = scan().report["findings"][0]["id"]
    write("app.py", app("pass"))

    result = run("fix", finding)

    assert (result.code, "scan again" in result.err) == (2, True)


def test_with_verify_the_test_must_pass(sandbox, write, mend):
    write("app.py", app(REWRITES["f-string"][0] + '\nreturn "ok"'))

    result = mend("--verify")

    assert (result.code, "and its test passes" in result.err) == (0, True)
