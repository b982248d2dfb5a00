"""Each line that ends in `alert CWE: OUTCOME [words of the reason]` gets an alert, which must come out so."""

import re
from textwrap import dedent

import pytest

MARK = re.compile(r"(?:#|//) alert (\d+): (\w+) ?(.*)")
WEB = """
import os, re, shlex, sqlite3, subprocess, sys
from flask import Flask, request
app, db = Flask(__name__), sqlite3.connect("shop.db")
"""

PROGRAMS = {
    "flows": WEB + """
@app.get("/a")
def a():
    name = request.args["name"]
    os.system("ping " + name)  # alert 78: supported command-injection
    subprocess.run(["git", "clone", name])  # alert 78: supported argument-injection
    eval(name)  # alert 78: supported code-injection
    query = f"SELECT * FROM t WHERE a = '{name}'"  # alert 89: supported
    db.execute(query)  # alert 89: supported
    db.execute("SELECT * FROM t WHERE a = ?", [name])  # alert 89: refuted constant
    db.execute(f"SELECT * FROM t WHERE a = {int(request.args['n'])}")  # alert 89: refuted `int`
    os.system("ping " + shlex.quote(name))  # alert 78: refuted shlex.quote
    db.execute("SELECT " + shlex.quote(name))  # alert 89: supported
    if False:
        os.system(name)  # alert 78: refuted never runs
    if not re.fullmatch("[a-z]+", name):
        return "no"
    return open("/srv/" + name).read()  # alert 22: refuted

@app.get("/b/<int:number>")
def b(number):
    db.execute(f"SELECT * FROM t WHERE a = {number}")  # alert 89: refuted number
    command = request.args["c"]
    command = "ls"
    os.system(command)  # alert 78: refuted constant
    order = {"new": "id DESC", "old": "id"}.get(request.args["o"], "id")
    db.execute("SELECT * FROM t ORDER BY " + order)  # alert 89: refuted
""",
    "harmless origins": WEB + """
import pickle  # alert 502: refuted only imports
TABLE = "books"

def count(table):
    return db.execute(f"SELECT count(*) FROM {table}")  # alert 89: refuted constants alone

def uncalled(values, word):
    marks = ", ".join(["?"] * len(values))
    db.execute(f"SELECT * FROM {TABLE} WHERE id IN ({marks})", values)  # alert 89: refuted
    subprocess.run(["wc", word])  # alert 78: refuted no shell
    subprocess.run(["wc", word])  # alert 88: undecided
    subprocess.run(["sudo", word])  # alert 78: undecided
    subprocess.run([word, "-l"])  # alert 78: undecided
    os.system("grep " + shlex.quote(word))  # alert 78: refuted shlex.quote

def start():
    count(TABLE), count("authors")
    subprocess.run([sys.executable, "-m", "pip"])  # alert 78: refuted `sys`
    os.system(os.environ["EDITOR"])  # alert 78: refuted local input
""",
    "ways in that a scan cannot see": WEB + """
import requests, unheard_of
OPTIONS = {"command": "ls"}

def uncalled(event):
    os.system(event["command"])  # alert 78: undecided out of sight
    OPTIONS["command"] = event["command"]
    helper(event.path)
    words = ["SELECT"]
    same = words
    same.append(event.text)
    db.execute(" ".join(words))  # alert 89: undecided

def helper(path):
    return open(path)  # alert 22: undecided `event`

def configured():
    helper("notes.txt")
    os.system(OPTIONS["command"])  # alert 78: undecided

@unheard_of.task("run")
def registered(command):
    os.system(command)  # alert 78: undecided handed to other code

def handed(command):
    os.system(command)  # alert 78: undecided handed to other code

def start():
    registered("ls"), handed("ls")
    unheard_of.subscribe(handed)
    os.system(unheard_of.receive())  # alert 78: undecided unheard_of.receive
    os.system(requests.get("https://example.org/job").text)  # alert 78: undecided requests.get
    os.system(db.execute("SELECT job FROM jobs").fetchone()[0])  # alert 78: undecided database
    eval(open("upload.txt").read())  # alert 94: undecided `open` reads
    unheard_of.save(request.args["p"], open("a.txt").read())  # alert 22: undecided

class Handler(unheard_of.Handler):
    def get(self):
        os.system(self.argument("command"))  # alert 78: undecided
        os.system(self.body)  # alert 78: undecided

@app.get("/private")
def private():
    os.system(request._raw["c"])  # alert 78: undecided
    db.execute(f"SELECT {int(request.args['a'])} FROM {unheard_of.table()}")  # alert 89: undecided
""",
    "calls that a scan cannot resolve": WEB + """
import unheard_of

class Store:
    def lookup(self, name):
        db.execute(f"SELECT * FROM t WHERE a = '{name}'")  # alert 89: undecided network

class Service:
    def __init__(self, store):
        self.store = store

    def search(self, name):
        return self.store.lookup(name)

@app.get("/search")
def view():
    Store().lookup("constant")
    return unheard_of.container.service().search(request.args["q"])
""",
    "names that the code computes": WEB + """
import unheard_of

def tabled(command):
    os.system(command)  # alert 78: undecided handed to other code

def start():
    tabled("ls")
    unheard_of.serve(dict(run=tabled))

class View(unheard_of.View):
    def get(self, command):
        os.system(command)  # alert 78: undecided its base `unheard_of.View`

    def head(self):
        self.get("ls")

class Shell:
    editor = "vi"

    def do_run(self, command):
        os.system(command)  # alert 78: undecided `line`

    def dispatch(self, verb, line):
        self.do_run("ls")
        getattr(self, "do_" + verb)(line)
        os.system(getattr(self, "editor", "ed"))  # alert 78: refuted constants

class Loaded:
    def __init__(self):
        self.command = "ls"

    def load(self, fields):
        for name, value in fields.items():
            setattr(self, name, value)

    def run(self):
        os.system(self.command)  # alert 78: undecided `fields`
""",
    "wrappers, mixins and the standard library": WEB + """
import asyncio, winreg

def checked(words):
    subprocess.run(words)  # alert 78: refuted its program is fixed

def unchecked(words):
    subprocess.run(words)  # alert 78: undecided

def uncalled(name):
    checked(["wc", name]), checked(["du", name])
    unchecked(["wc", name]), unchecked(["sh", "-c", name])

class Running:
    def run(self):
        os.system(self.program)  # alert 78: refuted constants

class Named:
    def __init__(self):
        self.program = "ls"

class Job(Running, Named):
    pass

async def start():
    os.system(winreg.QueryValue(None, "Editor"))  # alert 78: refuted `winreg`
    open(os.path.join(__path__[0], "a.txt"))  # alert 22: refuted
    os.system(await asyncio.LifoQueue().get())  # alert 78: undecided asyncio
""",
    "tests": WEB + """
def test_job(job):
    os.system(job.command)  # alert 78: refuted finds no input
    os.system(request.args["c"])  # alert 78: undecided network
""",
    "javascript": """
const cp = require("child_process"), path = require("path"), fs = require("fs"), other = require("unheard-of");
require("express")().get("/", (req, res) => {
  cp.exec(`sleep ${parseInt(req.query.n)}`);  // alert 78: refuted
  const fixed =
    path.join(__dirname, path.basename(req.query.f));  // alert 22: refuted
  const open =
    path.join(__dirname, req.query.f);  // alert 22: supported
  fs.readFileSync(open);
  const job = { command: "ls" };
  Object.assign(job, other.receive());
  cp.exec(job.command);  // alert 78: undecided
});
""",
    "java": """
import com.unheard.*;
import com.unheard.Bus;
import com.unheard.Listener;
class Shop {
  void start() { count("books"); heard("ls"); }
  void count(String table) {
    Runtime.getRuntime().exec("count " + table);  // alert 78: refuted constants
  }
  @Listener void heard(String command) {
    Runtime.getRuntime().exec(command);  // alert 78: undecided handed to other code
  }
  void chained() {
    StringBuilder text = new StringBuilder();
    text.append("ls ").append(Bus.receive());
    Runtime.getRuntime().exec(text.toString());  // alert 78: undecided com.unheard.Bus
  }
}
""",
    "go": """
package main
import ("os/exec"; "example.org/unheard")
type Job struct{ Command string }
func main() {
    exec.Command("ls", "-l").Run()  // alert 94: refuted constant
    job := Job{Command: "ls"}
    if unheard.Bind(&job) == nil {
        exec.Command(job.Command).Run()  // alert 94: undecided unheard
    }
}
""",
    "php": """<?php
system('ping ' . escapeshellarg($_GET['host']));  // alert 78: refuted escapeshellarg
function hooked($command) {
    system($command);  // alert 78: undecided handed to other code
}
hooked('ls');
unheard_of_hook('hooked');
function extracted($fields) {
    $command = 'ls';
    extract($fields);
    system($command);  // alert 78: undecided `$fields`
}
""",
    "kinds that need no input": WEB + """
import hashlib, jinja2, random
from flask_cors import CORS
app.run(debug=True)  # alert 94: supported debug-mode
assert app  # alert 703: undecided no kind of flaw
random.choice("ab")  # alert 703: undecided
re.compile("(a+)+$")  # alert 1333: undecided
mystery(autoescape=False, folder="a" + "b")  # alert 94: undecided
hashlib.sha256(b"a")  # alert 327: undecided
""",
    "broken code": WEB + """
def a():
    os.system("ls")  # alert 78: undecided could not be read
def b(:
""",
    "c": """
#include <stdlib.h>
#include <string.h>
void other(char *given) {
    system("ls");  // alert 78: refuted constant
    system(given);  // alert 78: undecided
}
int main(int count, char **words) {
    char small[8];
    strcpy(small, words[1]);  // alert 120: supported
    return system(words[1]);  // alert 78: supported
}
""",
}  # fmt: skip
FILES = {
    "c": "main.c", "javascript": "app.js", "java": "Shop.java", "go": "main.go", "php": "a.php", "tests": "tests/a.py",
}  # fmt: skip


@pytest.mark.parametrize("name", PROGRAMS)
def test_outcomes(name, write, review):
    text, file = dedent(PROGRAMS[name]), FILES.get(name, "app.py")
    write(file, text)
    write("other.py", "")  # or else a tree of only tests would count as the product
    marks = {number: mark for number, line in enumerate(text.split("\n"), 1) if (mark := MARK.search(line))}
    results = [
        {
            "ruleId": f"rule-{mark[1]}",
            "properties": {"tags": [f"CWE-{mark[1]}"]},
            "locations": [{"physicalLocation": {"artifactLocation": {"uri": file}, "region": {"startLine": number}}}],
        }
        for number, mark in marks.items()
    ]
    report = review({"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "Other"}}, "results": results}]})

    found = {finding["line"]: finding["review"] for finding in report["all"]}
    wrong = [
        f"{mark.string.strip()} -> {found[number]['outcome']}: {found[number]['reason']}"
        for number, mark in marks.items()
        if found[number]["outcome"] != mark[2] or mark[3] not in found[number]["reason"]
    ]
    assert not wrong, "\n".join(wrong)
    assert {each["line"] for each in report["dismissed"]} == {n for n, mark in marks.items() if mark[2] == "refuted"}
