import functools
import os
import shlex

from flask import Flask, request

app = Flask(__name__)


class Job:
    def __init__(self, name):
        self._name = name

    @property
    def name(self):
        return self._name

    @name.setter
    def name(self, value):
        self._name = value

    @property
    def quoted(self):
        return shlex.quote(self._name)

    @functools.cached_property
    def command(self):
        return "run " + self._name

    def __str__(self):
        return self._name


@app.route("/getters")
def getters():
    job = Job(request.args["name"])
    os.system("run " + job.name)  # finds: command-injection
    os.system("run " + job.quoted)  # safe: command-injection
    os.system(job.command)  # finds: command-injection
    os.system(f"run {job}")  # finds: command-injection
    return "ok"


@app.route("/setter")
def setter():
    job = Job("nightly")
    os.system("run " + job.name)  # safe: command-injection
    job.name = request.args["name"]
    os.system("run " + job.name)  # finds: command-injection
    return "ok"
