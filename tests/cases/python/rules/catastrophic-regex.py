import re

from flask import Flask, request

app = Flask(__name__)
WORDS = re.compile(r"^(\w+\s?)*$")
SPACED_WORDS = re.compile(r"^\w+(\s\w+)*$")


@app.route("/title")
def title():
    WORDS.match(request.args["title"])  # finds: catastrophic-regex
    SPACED_WORDS.match(request.args["title"])  # safe: catastrophic-regex
    WORDS.match("a fixed title")  # safe: catastrophic-regex
    return "ok"


@app.route("/digits")
def digits():
    re.fullmatch(r"(\d+)+x", request.args["code"])  # finds: catastrophic-regex
    re.fullmatch(r"\d+x", request.args["code"])  # safe: catastrophic-regex
    return "ok"


@app.route("/address")
def address():
    re.search(r"^([a-z0-9]+\.?)+@example\.com$", request.args["email"])  # finds: catastrophic-regex
    re.search(r"^([a-z0-9]+\.)+example\.com$", request.args["email"])  # safe: catastrophic-regex
    return "ok"
