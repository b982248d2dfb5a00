import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/appended")
def appended():
    steps = ["date"]
    steps.append(request.args["text"])
    steps.append("uptime")
    os.system(steps[0])  # safe: command-injection
    os.system(steps[1])  # finds: command-injection
    os.system(steps[-1])  # safe: command-injection
    steps.pop(0)
    os.system(steps[0])  # finds: command-injection
    os.system(steps[1])  # safe: command-injection
    return "ok"


@app.route("/inserted")
def inserted():
    steps = [request.args["text"]]
    steps.insert(0, "date")
    os.system(steps[0])  # safe: command-injection
    os.system(steps.pop())  # finds: command-injection
    os.system(";".join(steps))  # safe: command-injection
    return "ok"


@app.route("/reordered")
def reordered():
    steps = ["date", request.args["text"]]
    os.system(";".join(steps[:1]))  # safe: command-injection
    steps.reverse()
    os.system(steps[0])  # finds: command-injection
    return "ok"


@app.route("/extended")
def extended():
    steps = ["date"]
    steps.extend(request.args.getlist("step"))
    os.system(steps[2])  # finds: command-injection
    steps.clear()
    os.system(";".join(steps))  # safe: command-injection
    return "ok"
