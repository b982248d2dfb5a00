import os
from pathlib import Path

from flask import Flask, request, send_file, send_from_directory
from werkzeug.utils import safe_join, secure_filename

app = Flask(__name__)
FILES = "/srv/files"


@app.route("/read")
def read():
    name = request.args["name"]
    open(os.path.join(FILES, name))  # finds: path-traversal
    open(os.path.join(FILES, os.path.basename(name)))  # safe: path-traversal
    open(os.path.join(FILES, os.path.normpath(name)))  # finds: path-traversal
    open(os.path.join(FILES, name.replace("../", "")))  # finds: path-traversal
    open(safe_join(FILES, name))  # safe: path-traversal
    return "ok"


@app.route("/download")
def download():
    return send_file(f"{FILES}/{request.args['name']}")  # finds: path-traversal


@app.route("/download-within")
def download_within():
    return send_from_directory(FILES, request.args["name"])  # safe: path-traversal


@app.post("/upload")
def upload():
    sent = request.files["file"]
    sent.save(os.path.join(FILES, sent.filename))  # finds: path-traversal
    sent.save(os.path.join(FILES, secure_filename(sent.filename)))  # safe: path-traversal
    return "ok"


@app.post("/note")
def note():
    name = request.form["name"]
    (Path(FILES) / name).write_text("seen")  # finds: path-traversal
    (Path(FILES) / Path(name).name).write_text("seen")  # safe: path-traversal
    (Path(FILES) / "notes.txt").write_text(name)  # safe: path-traversal
    return "ok"


@app.post("/remove")
def remove():
    name = request.form["name"]
    if name.endswith(".txt"):
        os.remove(f"{FILES}/{name}")  # finds: path-traversal
    if ".." not in name:
        os.remove(f"{FILES}/{name}")  # safe: path-traversal
    return "ok"
