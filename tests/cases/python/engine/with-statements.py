import contextlib
import os

from flask import Flask, request

app = Flask(__name__)


class Workspace:
    def __init__(self, name):
        self.name = name

    def __enter__(self):
        return self.name

    def __exit__(self, *details):
        return False


@contextlib.contextmanager
def labelled(label):
    yield label


@app.route("/managers")
def managers():
    with Workspace(request.args["name"]) as given, Workspace("main") as fixed:
        os.system("cd " + given)  # finds: command-injection
        os.system("cd " + fixed)  # safe: command-injection
    with labelled(request.args["name"]) as given, labelled("main") as fixed:
        os.system("cd " + given)  # finds: command-injection
        os.system("cd " + fixed)  # safe: command-injection
    return "ok"


@app.route("/suppressed")
def suppressed():
    value = request.args["value"]
    with contextlib.suppress(ValueError):
        value = int(value)
    os.system(f"sleep {value}")  # finds: command-injection
    return "ok"
