import os
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import NamedTuple

from flask import Flask, request

app = Flask(__name__)


@dataclass
class Job:
    label: str
    command: str = "true"


class Step(NamedTuple):
    label: str
    command: str


@app.route("/records")
def records():
    text = request.args["text"]
    os.system(Job("build", text).command)  # finds: command-injection
    os.system(Job(text).command)  # safe: command-injection
    os.system(Job(command=text, label="build").label)  # safe: command-injection
    os.system(replace(Job("build"), command=text).command)  # finds: command-injection
    os.system(Step("build", text).command)  # finds: command-injection
    os.system(Step(text, "true").command)  # safe: command-injection
    os.system(SimpleNamespace(label="build", command=text).command)  # finds: command-injection
    os.system(SimpleNamespace(label=text, command="true").command)  # safe: command-injection
    return "ok"
