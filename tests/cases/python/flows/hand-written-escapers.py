from flask import Flask, request
from markupsafe import Markup

app = Flask(__name__)
ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"}
TABLE = str.maketrans(ENTITIES)


def escape_by_branches(text):
    escaped = ""
    for character in text:
        if character == "&":
            escaped += "&amp;"
        elif character == "<":
            escaped += "&lt;"
        elif character == ">":
            escaped += "&gt;"
        elif character == '"':
            escaped += "&quot;"
        elif character == "'":
            escaped += "&#39;"
        else:
            escaped += character
    return escaped


def escape_all_but_letters(text):
    pieces = []
    for character in text:
        pieces.append(character if character.isalnum() else f"&#{ord(character)};")
    return "".join(pieces)


def escape_ampersands(text):
    escaped = ""
    for character in text:
        escaped += "&amp;" if character == "&" else character
    return escaped


@app.route("/branches")
def branches():
    return "<p>" + escape_by_branches(request.args["text"])  # safe: xss


@app.route("/all-but-letters")
def all_but_letters():
    return "<p>" + escape_all_but_letters(request.args["text"])  # safe: xss


@app.route("/ampersands-only")
def ampersands_only():
    return "<p>" + escape_ampersands(request.args["text"])  # finds: xss


@app.route("/lookup")
def lookup():
    return "<p>" + "".join(ENTITIES.get(c, c) for c in request.args["text"])  # safe: xss


@app.route("/translated")
def translated():
    return "<p>" + request.args["text"].translate(TABLE)  # safe: xss


@app.route("/first-only")
def first_only():
    return "<p>" + request.args["text"].replace("<", "&lt;", 1)  # finds: xss


@app.route("/markup-format")
def markup_format():
    return Markup("<p>{}</p>").format(request.args["text"])  # safe: xss


@app.route("/markup-percent")
def markup_percent():
    return Markup("<p>%s</p>") % request.args["text"]  # safe: xss


@app.route("/markup-sum")
def markup_sum():
    return Markup("<p>") + request.args["text"]  # safe: xss
