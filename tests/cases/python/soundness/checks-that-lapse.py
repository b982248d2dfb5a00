import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/errors-cleared")
def errors_cleared():
    tool = request.args["tool"]
    errors = []
    if not tool.isalnum():
        errors.append("not a name")
    if not errors:
        os.system(tool)  # safe: command-injection
    errors.clear()
    if not errors:
        os.system(tool)  # finds: command-injection
    return "ok"


def check_after(word):
    yield word
    if not word.isalnum():
        raise ValueError


def check_before(word):
    if not word.isalnum():
        raise ValueError
    yield word


@app.route("/checked-too-late")
def checked_too_late():
    tool = request.args["tool"]
    for word in check_after(tool):
        os.system(word)  # finds: command-injection
    for word in check_before(tool):
        os.system(word)  # safe: command-injection
    return "ok"


@app.route("/never-none")
def never_none():
    tool = request.args["tool"]
    if tool.isalnum() is not None:
        os.system(tool)  # misses: command-injection
    return "ok"
