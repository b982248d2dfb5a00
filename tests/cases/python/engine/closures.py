import os

from flask import Flask, request

app = Flask(__name__)


def prefixer(prefix):
    def add(text):
        return prefix + text

    return add


@app.route("/factories")
def factories():
    os.system(prefixer(request.args["text"])(" --help"))  # finds: command-injection
    os.system(prefixer("ls")(" --help"))  # safe: command-injection
    return "ok"


@app.route("/rebinding")
def rebinding():
    shared = private = "true"

    def load():
        nonlocal shared
        shared = private = request.args["text"]
        return private

    load()
    os.system(shared)  # finds: command-injection
    os.system(private)  # safe: command-injection
    return "ok"
