import os
from pathlib import Path

from flask import Flask, abort, request

app = Flask(__name__)
BASE = Path("/srv/files").resolve()
ROOT = "/srv/files"


@app.route("/resolved")
def resolved():
    target = (BASE / request.args["name"]).resolve()
    if not target.is_relative_to(BASE):
        abort(404)
    target.read_text()  # safe: path-traversal
    return "ok"


@app.route("/unresolved")
def unresolved():
    target = BASE / request.args["name"]
    if not target.is_relative_to(BASE):
        abort(404)
    target.read_text()  # finds: path-traversal
    return "ok"


@app.route("/relative")
def relative():
    target = (BASE / request.args["name"]).resolve()
    try:
        target.relative_to(BASE)
    except ValueError:
        abort(404)
    target.read_text()  # safe: path-traversal
    return "ok"


@app.route("/parents")
def parents():
    target = BASE.joinpath(request.args["name"]).resolve()
    if BASE in target.parents:
        target.read_text()  # safe: path-traversal
    return "ok"


@app.route("/common-path")
def common_path():
    target = os.path.realpath(os.path.join(ROOT, request.args["name"]))
    if os.path.commonpath([ROOT, target]) == ROOT:
        open(target)  # safe: path-traversal
    return "ok"


@app.route("/common-prefix")
def common_prefix():
    target = os.path.realpath(os.path.join(ROOT, request.args["name"]))
    if os.path.commonprefix([ROOT, target]) == ROOT:
        open(target)  # finds: path-traversal
    return "ok"


@app.route("/prefix")
def prefix():
    target = os.path.realpath(os.path.join(ROOT, request.args["name"]))
    if target.startswith(ROOT):
        open(target)  # finds: path-traversal
    if target.startswith(ROOT + os.sep):
        open(target)  # safe: path-traversal
    if target.startswith(f"{ROOT}/"):
        open(target)  # safe: path-traversal
    return "ok"


@app.route("/unresolved-prefix")
def unresolved_prefix():
    target = os.path.join(ROOT, request.args["name"])
    if target.startswith(ROOT + "/"):
        open(target)  # finds: path-traversal
    return "ok"


@app.route("/text-prefix")
def text_prefix():
    target = (BASE / request.args["name"]).resolve()
    if str(target).startswith(str(BASE)):
        target.read_text()  # finds: path-traversal
    return "ok"
