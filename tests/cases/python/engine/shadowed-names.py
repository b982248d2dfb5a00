import builtins
import os

from flask import Flask, request

app = Flask(__name__)


def eval(expression):
    return len(expression)


def int(text):
    return text.strip()


def escape(text):
    return text.strip()


def announce(request):
    os.system(request.args["text"])  # safe: command-injection


class Fixture:
    args = {"text": "true"}


@app.route("/shadowed")
def shadowed():
    text = request.args["text"]
    eval(text)  # safe: code-injection
    builtins.eval(text)  # finds: code-injection
    os.system(f"sleep {int(text)}")  # finds: command-injection
    announce(Fixture())
    open = str.upper
    open(text)  # safe: path-traversal
    return "<p>" + escape(text)  # finds: xss
