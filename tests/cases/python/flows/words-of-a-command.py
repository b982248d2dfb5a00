import os
import re
import shlex
import subprocess

import git
from flask import Flask, abort, request

app = Flask(__name__)


def text():
    return request.args["text"]


@app.get("/double-quotes")
def double_quotes():
    os.system('convert "%s" out.png' % text().replace('"', '\\"'))  # finds: command-injection


@app.get("/single-quotes")
def single_quotes():
    os.system("convert '%s' out.png" % text().replace("'", "'\\''"))  # safe: command-injection


@app.get("/backslash-in-single-quotes")
def backslash_in_single_quotes():
    os.system("convert '%s' out.png" % text().replace("'", "\\'"))  # finds: command-injection


@app.get("/line-split-like-a-shell")
def line_split_like_a_shell():
    subprocess.run(shlex.split("git clone " + text()))  # finds: argument-injection


@app.get("/line-split-at-spaces")
def line_split_at_spaces():
    subprocess.run(f"git log {text()}".split())  # finds: argument-injection


@app.get("/option-value")
def option_value():
    subprocess.run(["git", "commit", "-m", text()])  # safe: argument-injection


@app.get("/end-of-options")
def end_of_options():
    subprocess.run(["git", "rev-parse", "--end-of-options", text()])  # safe: argument-injection


@app.get("/scheme-checked")
def scheme_checked():
    url = text()
    if not url.startswith(("https://", "http://")):
        abort(400)
    subprocess.run(["git", "clone", url])  # safe: argument-injection


@app.get("/absolute-path")
def absolute_path():
    subprocess.run(["file", os.path.abspath(text())])  # safe: argument-injection


@app.get("/dash-allowed")
def dash_allowed():
    url = text()
    if not re.fullmatch(r"[\w./=-]+", url):
        abort(400)
    subprocess.run(["git", "diff", url])  # finds: argument-injection


@app.get("/dash-not-first")
def dash_not_first():
    url = text()
    if not re.fullmatch(r"\w[\w./-]*", url):
        abort(400)
    subprocess.run(["git", "diff", url])  # safe: argument-injection


@app.get("/gitpython")
def gitpython():
    git.Repo(".").git.checkout(text())  # finds: argument-injection
