import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/extension")
def extension():
    name = request.args["name"]
    if os.path.splitext(name)[1] in (".png", ".jpg"):
        os.remove("/srv/images/" + name)  # finds: path-traversal
    return "ok"


@app.route("/last-segment")
def last_segment():
    name = request.args["name"]
    if os.path.basename(name) == "cover.png":
        os.remove("/srv/images/" + name)  # finds: path-traversal
    return "ok"


@app.route("/first-word")
def first_word():
    command = request.args["command"]
    if command.split()[0] in ("ls", "pwd"):
        os.system(command)  # finds: command-injection
    return "ok"


@app.route("/either-one")
def either_one():
    title, alias = request.args["title"], request.args["alias"]
    shown = alias if "short" in request.args else title
    if shown.isalnum():
        os.system("echo " + shown)  # safe: command-injection
        os.system("echo " + title)  # finds: command-injection
    return "ok"


@app.route("/repeated-parameter")
def repeated_parameter():
    if request.args.get("tool") == "uptime":
        os.system(request.args.getlist("tool")[-1])  # misses: command-injection
    return "ok"


@app.route("/key-but-not-value")
def key_but_not_value():
    for key in request.args:
        if key.isalnum():
            os.system(f"echo {key}")  # safe: command-injection
            os.system(f"echo {request.args[key]}")  # finds: command-injection
    return "ok"
