import os
from pathlib import Path

from flask import Flask, make_response, request

app = Flask(__name__)


def keep_wide_characters(text):
    kept = ""
    for character in text:
        kept += character if character.isalnum() or ord(character) > 127 else "?"
    return kept


def keep_printable(text):
    return "".join(character for character in text if ord(character) > 31)


def keep_ranges(text):
    return "".join(c for c in text if "a" <= c <= "z" or "0" <= c <= "9")


@app.route("/wide")
def wide():
    return "<p>" + keep_wide_characters(request.args["text"])  # safe: xss


@app.route("/printable")
def printable():
    return "<p>" + keep_printable(request.args["text"])  # finds: xss


@app.route("/ranges")
def ranges():
    return "<p>" + keep_ranges(request.args["text"])  # safe: xss


@app.route("/fields")
def fields():
    job = {"tool": "date", "note": request.args["note"]}
    os.system("{0[tool]}".format(job))  # safe: command-injection
    os.system("{0[note]}".format(job))  # finds: command-injection
    return "ok"


@app.route("/stocked")
def stocked():
    return {"stocked": (Path("/srv/covers") / request.args["name"]).exists()}  # finds: path-traversal


@app.route("/cover")
def cover():
    path = "/srv/covers/" + request.args["name"]
    if os.path.exists(path):  # safe: path-traversal
        os.remove(path)  # finds: path-traversal
    return "ok"


@app.route("/remember")
def remember():
    response, choice = make_response("ok"), request.args.get("choice") or ""
    response.set_cookie("choice", choice, secure=False, httponly=True)  # finds: cookie-not-secure
    response.set_cookie("choice", "", secure=False, httponly=True)  # safe: cookie-not-secure
    return response
