import os

from flask import Flask, request

app = Flask(__name__)


class Job:
    def __init__(self):
        self.command = "true"


def fill(job, command):
    job.command = command


@app.route("/attribute")
def attribute():
    job, other = Job(), Job()
    same = job
    same.command = request.args["command"]
    os.system(job.command)  # finds: command-injection
    os.system(other.command)  # safe: command-injection
    return "ok"


@app.route("/mapping")
def mapping():
    options = {"command": "true"}
    same, copied = options, dict(options)
    same["command"] = request.args["command"]
    os.system(options["command"])  # finds: command-injection
    os.system(copied["command"])  # safe: command-injection
    return "ok"


@app.route("/parameter")
def parameter():
    job = Job()
    os.system(job.command)  # safe: command-injection
    fill(job, request.args["command"])
    os.system(job.command)  # finds: command-injection
    return "ok"


@app.route("/element")
def element():
    job = Job()
    jobs = [job]
    jobs[0].command = request.args["command"]
    os.system(job.command)  # finds: command-injection
    return "ok"
