# threat-model: library
import os
import shlex

from flask import Flask, request

app = Flask(__name__)


def convert(name):
    os.system("convert " + name)  # finds: command-injection
    _run("sync")


def convert_quoted(name):
    os.system("convert " + shlex.quote(name))  # safe: command-injection


def edit():
    os.system(os.environ["EDITOR"])  # finds: command-injection


def _run(command):
    os.system(command)  # safe: command-injection


class Archive:
    def __init__(self, name):
        self.name = name

    def add(self, member):
        os.system("zip out.zip " + member)  # finds: command-injection

    def verify(self):
        os.system("unzip -t " + self.name)  # finds: command-injection


@app.route("/remote")
def remote():
    os.system(request.args["text"])  # finds: command-injection
    return "ok"
