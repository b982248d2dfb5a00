import os

from flask import Flask, abort, request

app = Flask(__name__)


class Job:
    pass


@app.route("/variable")
def variable():
    command = request.args["text"]
    kept = command
    command = "true"
    os.system(command)  # safe: command-injection
    os.system(kept)  # finds: command-injection
    return "ok"


@app.route("/branches")
def branches():
    one = both = request.args["text"]
    if "quiet" in request.args:
        one = both = "true"
    else:
        both = "date"
    os.system(one)  # finds: command-injection
    os.system(both)  # safe: command-injection
    return "ok"


@app.route("/field")
def field():
    job = Job()
    job.command = request.args["text"]
    os.system(job.command)  # finds: command-injection
    job.command = "true"
    os.system(job.command)  # safe: command-injection
    return "ok"


@app.route("/replaced-after-the-check")
def replaced_after_the_check():
    command = request.args["text"]
    if not command.isalpha():
        abort(400)
    os.system("id " + command)  # safe: command-injection
    command += request.args["more"]
    os.system("id " + command)  # finds: command-injection
    return "ok"


@app.route("/unreachable")
def unreachable():
    return "ok"
    os.system(request.args["text"])  # safe: command-injection
    return "ok"
