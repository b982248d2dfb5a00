import os

from flask import Flask, request

app = Flask(__name__)


def add(steps, step):
    steps.append(step)


def rebind(steps, step):
    steps = [step]
    return len(steps)


@app.route("/shared-list")
def shared_list():
    steps = []
    same, copied = steps, steps.copy()
    same.append(request.args["text"])
    os.system(";".join(steps))  # finds: command-injection
    os.system(";".join(copied))  # safe: command-injection
    return "ok"


@app.route("/through-a-callee")
def through_a_callee():
    changed, untouched = [], []
    add(changed, request.args["text"])
    rebind(untouched, request.args["text"])
    os.system(";".join(changed))  # finds: command-injection
    os.system(";".join(untouched))  # safe: command-injection
    return "ok"


@app.route("/of-callables")
def of_callables():
    run, read = os.system, request.args.get
    run(read("text"))  # finds: command-injection
    run("true")  # safe: command-injection
    return "ok"
