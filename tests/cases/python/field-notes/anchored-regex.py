import os
import re

from flask import Flask, request

app = Flask(__name__)


@app.route("/anchored")
def anchored():
    name = request.args["name"]
    if not re.match(r"^[\w.]+$", name):
        return "bad", 400
    os.system("id " + name)  # safe: command-injection
    return "ok"


@app.route("/open-ended")
def open_ended():
    name = request.args["name"]
    if not re.match(r"^[\w.]+", name):
        return "bad", 400
    os.system("id " + name)  # finds: command-injection
    return "ok"


@app.route("/whole")
def whole():
    name = request.args["name"]
    if re.fullmatch(r"[a-z]{1,20}", name) is None:
        return "bad", 400
    os.system("id " + name)  # safe: command-injection
    return "ok"


@app.route("/too-wide")
def too_wide():
    name = request.args["name"]
    if re.fullmatch(r".{1,20}", name) is None:
        return "bad", 400
    os.system("id " + name)  # finds: command-injection
    return "ok"


@app.route("/nothing-else")
def nothing_else():
    name = request.args["name"]
    if re.search(r"[^a-z0-9]", name):
        return "bad", 400
    os.system("id " + name)  # safe: command-injection
    return "ok"


@app.route("/half-anchored")
def half_anchored():
    name = request.args["name"]
    if not re.search(r"^root|guest$", name):
        return "bad", 400
    os.system("id " + name)  # finds: command-injection
    return "ok"


@app.route("/stripped")
def stripped():
    os.system("id " + re.sub(r"[^a-z0-9]", "", request.args["name"]))  # safe: command-injection
    os.system("id " + re.sub(r"\s", "", request.args["name"]))  # finds: command-injection
    return "ok"
