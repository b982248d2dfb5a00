import os
from pathlib import Path

from flask import Flask, abort, request

app = Flask(__name__)
FOLDER = "/srv/files"


@app.route("/last-segment")
def last_segment():
    name = request.args["name"]
    open(Path(FOLDER) / Path(name).name)  # safe: path-traversal
    open(os.path.join(FOLDER, name.rsplit("/", 1)[-1]))  # safe: path-traversal
    open(os.path.join(FOLDER, os.path.split(name)[1]))  # safe: path-traversal
    open(os.path.join(FOLDER, os.path.split(name)[0]))  # finds: path-traversal
    return "ok"


@app.route("/extension-only")
def extension_only():
    name = request.files["image"].filename
    open(f"{FOLDER}/upload{Path(name).suffix}", "wb")  # safe: path-traversal
    open(f"{FOLDER}/upload{os.path.splitext(name)[1]}", "wb")  # safe: path-traversal
    return "ok"


@app.route("/its-own-base-name")
def its_own_base_name():
    name = request.args["name"]
    if os.path.basename(name) == name:
        open(os.path.join(FOLDER, name))  # safe: path-traversal
    return "ok"


@app.route("/parts")
def parts():
    name = request.args["name"]
    if os.path.isabs(name) or ".." in Path(name).parts:
        abort(400)
    open(os.path.join(FOLDER, name))  # safe: path-traversal
    return "ok"


@app.route("/normalised")
def normalised():
    name = os.path.normpath(request.args["name"])
    if not name.startswith(("..", "/")):
        open(os.path.join(FOLDER, name))  # safe: path-traversal
    return "ok"


@app.route("/dots-only")
def dots_only():
    name = request.args["name"]
    if ".." not in name:
        open(f"{FOLDER}/{name}")  # safe: path-traversal
        open(os.path.join(FOLDER, name))  # finds: path-traversal
    return "ok"


@app.route("/common-start")
def common_start():
    path = os.path.realpath(os.path.join(FOLDER, request.args["name"]))
    if os.path.commonpath([FOLDER, path]) == FOLDER:
        open(path)  # safe: path-traversal
    if os.path.commonprefix([FOLDER, path]) == FOLDER:
        open(path)  # finds: path-traversal
    return "ok"
