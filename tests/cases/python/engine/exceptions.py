import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/failed-cast")
def failed_cast():
    value = request.args["value"]
    try:
        value = int(value)
    except ValueError:
        pass
    os.system(f"sleep {value}")  # finds: command-injection
    return "ok"


@app.route("/default-on-failure")
def default_on_failure():
    value = request.args["value"]
    try:
        value = int(value)
    except ValueError:
        value = 1
    os.system(f"sleep {value}")  # safe: command-injection
    return "ok"


@app.route("/cast-as-a-check")
def cast_as_a_check():
    value = request.args["value"]
    try:
        int(value)
    except ValueError:
        os.system(f"echo {value}")  # finds: command-injection
    else:
        os.system(f"sleep {value}")  # safe: command-injection
    return "ok"


@app.route("/in-finally")
def in_finally():
    command = "true"
    try:
        command = request.args["text"]
        return "ok"
    finally:
        os.system(command)  # finds: command-injection


@app.route("/reset-in-finally")
def reset_in_finally():
    try:
        command = request.args["text"]
    finally:
        command = "true"
    os.system(command)  # safe: command-injection
    return "ok"


@app.route("/carried-by-the-exception")
def carried_by_the_exception():
    try:
        raise LookupError(request.args["text"])
    except LookupError as error:
        os.system(f"logger {error}")  # finds: command-injection
    return "ok"
