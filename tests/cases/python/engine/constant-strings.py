import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/indexing")
def indexing():
    text, modes = request.args["text"], "rwx"
    if modes[1] == "r":
        os.system(text)  # safe: command-injection
    if modes[-1] == "x":
        os.system(text)  # finds: command-injection
    if modes[:2].upper() != "RW" or len(modes) > 3:
        os.system(text)  # safe: command-injection
    return "ok"


@app.route("/membership")
def membership():
    text, plan = request.args["text"], "free trial"
    if "trial" not in plan:
        os.system(text)  # safe: command-injection
    if "free" in plan:
        os.system(text)  # finds: command-injection
    if plan in ("team", "business"):
        os.system(text)  # safe: command-injection
    if plan.startswith("paid"):
        os.system(text)  # safe: command-injection
    return "ok"


@app.route("/equal-to-a-constant")
def equal_to_a_constant():
    text = request.args["text"]
    if text == "uptime" or text == "date":
        os.system(text)  # safe: command-injection
    if text == "uptime" or len(text) == 4:
        os.system(text)  # finds: command-injection
    return "ok"
