import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/carried")
def carried():
    current = following = "true"
    for step in request.args.getlist("step"):
        os.system(current)  # finds: command-injection
        current, following = following, step
    return "ok"


@app.route("/skipped")
def skipped():
    for name in request.args.getlist("name"):
        if not name.isalnum():
            continue
        os.system("id " + name)  # safe: command-injection
    return "ok"


@app.route("/may-not-run")
def may_not_run():
    command = request.args["text"]
    for _ in request.form:
        command = "true"
    os.system(command)  # finds: command-injection
    return "ok"


@app.route("/always-runs")
def always_runs():
    command = request.args["text"]
    while True:
        command = "true"
        break
    os.system(command)  # safe: command-injection
    return "ok"


@app.route("/loop-else")
def loop_else():
    for name in request.args.getlist("name"):
        if name.isalnum():
            break
    else:
        name = "guest"
    os.system("id " + name)  # safe: command-injection
    return "ok"


@app.route("/walrus")
def walrus():
    while line := request.stream.readline():
        os.system(line)  # finds: command-injection
    return "ok"
