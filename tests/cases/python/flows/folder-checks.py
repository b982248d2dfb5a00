import os
import posixpath

from flask import Flask, abort, request, send_file

app = Flask(__name__)
ROOT = "/srv/files"


@app.get("/commonprefix")
def commonprefix():
    path = os.path.abspath(os.path.join(ROOT, request.args["value"]))
    if os.path.commonprefix([path, ROOT]) != ROOT:
        abort(404)
    return send_file(path)  # finds: path-traversal


@app.get("/commonprefix-with-separator")
def commonprefix_with_separator():
    path = os.path.abspath(os.path.join(ROOT, request.args["value"]))
    base = ROOT + os.sep
    if os.path.commonprefix([path, base]) != base:
        abort(404)
    return send_file(path)  # safe: path-traversal


@app.get("/commonpath-unresolved")
def commonpath_unresolved():
    path = os.path.join(ROOT, request.args["value"])
    if os.path.commonpath([path, ROOT]) != ROOT:
        abort(404)
    return send_file(path)  # finds: path-traversal


@app.get("/commonpath")
def commonpath():
    path = os.path.join(ROOT, request.args["value"])
    if os.path.commonpath([os.path.realpath(path), ROOT]) != ROOT:
        abort(404)
    return send_file(path)  # safe: path-traversal


@app.get("/relpath")
def relpath():
    path = os.path.join(ROOT, request.args["value"])
    if os.path.relpath(path, ROOT).startswith(os.pardir):
        abort(404)
    return send_file(path)  # safe: path-traversal


@app.get("/dirname-equal")
def dirname_equal():
    path = os.path.realpath(os.path.join(ROOT, request.args["value"]))
    if os.path.dirname(path) != ROOT:
        abort(404)
    return send_file(path)  # safe: path-traversal


@app.get("/separator-by-join")
def separator_by_join():
    root = os.path.join(os.path.abspath(app.config["R"]), "")
    path = os.path.abspath(os.path.join(root, request.args["value"]))
    if not path.startswith(root):
        abort(404)
    return send_file(path)  # safe: path-traversal


@app.get("/separator-if-missing")
def separator_if_missing():
    root = app.config["R"]
    if not root.endswith(os.path.sep):
        root += os.path.sep
    path = os.path.abspath(os.path.join(root, request.args["value"]))
    if not path.startswith(root):
        abort(404)
    return send_file(path)  # safe: path-traversal


@app.get("/found-at-start")
def found_at_start():
    path = os.path.realpath(os.path.join(ROOT, request.args["value"]))
    if path.find(ROOT + "/") != 0:
        abort(400)
    return send_file(path)  # safe: path-traversal


@app.get("/dots-not-found")
def dots_not_found():
    name = request.args["value"]
    if name.find("..") != -1:
        abort(400)
    return send_file(ROOT + "/" + name)  # safe: path-traversal


@app.get("/dots-only")
def dots_only():
    name = request.args["value"]
    if ".." in name:
        abort(404)
    return send_file(os.path.join(ROOT, name))  # finds: path-traversal


@app.get("/dots-and-leading-slashes")
def dots_and_leading_slashes():
    name = request.args["value"]
    if ".." in name:
        abort(404)
    return send_file(os.path.join(ROOT, name.lstrip("/")))  # safe: path-traversal


@app.get("/lstrip-only")
def lstrip_only():
    return send_file(os.path.join(ROOT, request.args["value"].lstrip("./")))  # finds: path-traversal


@app.get("/first-character")
def first_character():
    name = request.args["value"]
    if name[0] == "/" or ".." in name:
        abort(400)
    return send_file(os.path.join(ROOT, name))  # safe: path-traversal


@app.get("/normalised-below-root")
def normalised_below_root():
    name = posixpath.normpath("/" + request.args["value"]).lstrip("/")
    return send_file(os.path.join(ROOT, name))  # safe: path-traversal


@app.get("/normalised-only")
def normalised_only():
    name = posixpath.normpath(request.args["value"]).lstrip("/")
    return send_file(os.path.join(ROOT, name))  # finds: path-traversal


@app.get("/among-segments")
def among_segments():
    name = request.args["value"]
    if os.path.isabs(name) or ".." in name.split("/"):
        abort(404)
    return send_file(os.path.join(ROOT, name))  # safe: path-traversal


@app.get("/segments-filtered")
def segments_filtered():
    pieces = [path for path in request.args["value"].split("/") if path not in ("", ".", "..")]
    return send_file(os.path.join(ROOT, *pieces))  # safe: path-traversal


@app.get("/segments-unfiltered")
def segments_unfiltered():
    pieces = [path for path in request.args["value"].split("/") if path not in ("", ".")]
    return send_file(os.path.join(ROOT, *pieces))  # finds: path-traversal


@app.get("/backslashes-turned-too-late")
def backslashes_turned_too_late():
    name = os.path.basename(request.args["value"])
    return send_file(os.path.join(ROOT, name.replace("\\", "/")))  # misses: path-traversal


@app.get("/normalised-before-joining")
def normalised_before_joining():
    path = os.path.join(ROOT, os.path.normpath(request.args["value"]))
    if not path.startswith(ROOT + "/"):
        abort(404)
    return send_file(path)  # finds: path-traversal
