import os

from flask import Flask, request

app = Flask(__name__)


def given():
    yield "true"
    yield request.args["text"]


def fixed(text):
    for _ in text:
        yield "true"


def delegated():
    yield from given()


@app.route("/generators")
def generators():
    for step in given():
        os.system(step)  # finds: command-injection
    for step in fixed(request.args["text"]):
        os.system(step)  # safe: command-injection
    os.system(";".join(delegated()))  # finds: command-injection
    os.system(next(iter(request.args.values())))  # finds: command-injection
    return "ok"
