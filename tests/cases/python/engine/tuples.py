import os

from flask import Flask, request

app = Flask(__name__)


def pair():
    return "true", request.args["text"]


@app.route("/unpacking")
def unpacking():
    fixed, given = pair()
    os.system(fixed)  # safe: command-injection
    os.system(given)  # finds: command-injection
    fixed, given = given, fixed
    os.system(fixed)  # finds: command-injection
    os.system(given)  # safe: command-injection
    return "ok"


@app.route("/starred")
def starred():
    head, *middle, (left, right) = "true", request.args["text"], ("true", request.args["text"])
    os.system(head)  # safe: command-injection
    os.system(middle[0])  # finds: command-injection
    os.system(left)  # safe: command-injection
    os.system(right)  # finds: command-injection
    return "ok"


@app.route("/in-a-loop")
def in_a_loop():
    for program, argument in [("id", request.args["user"]), ("host", request.args["host"])]:
        os.system(program)  # safe: command-injection
        os.system(argument)  # finds: command-injection
    for index, step in enumerate(request.args.getlist("step")):
        os.system(f"echo {index}")  # safe: command-injection
        os.system(step)  # finds: command-injection
    return "ok"
