import os

from flask import Flask, request

app = Flask(__name__)


def second(first, second="true", /, *, third="true"):
    return second


def joined(*words):
    return " ".join(words)


def option(**options):
    return options["run"]


def forwarded(*args, **kwargs):
    return named(*args, **kwargs)


def named(label, run):
    return run


@app.route("/arguments")
def arguments():
    text = request.args["text"]
    os.system(second("true", text))  # finds: command-injection
    os.system(second(text, third=text))  # safe: command-injection
    os.system(joined("echo", text))  # finds: command-injection
    os.system(option(run=text, label="x"))  # finds: command-injection
    os.system(option(run="true", label=text))  # safe: command-injection
    os.system(named(run="true", label=text))  # safe: command-injection
    os.system(named(*["x", text]))  # finds: command-injection
    os.system(named(*[text, "true"]))  # safe: command-injection
    os.system(named(**{"label": text, "run": "true"}))  # safe: command-injection
    os.system(named(**request.args))  # finds: command-injection
    os.system(forwarded("x", run=text))  # finds: command-injection
    os.system(forwarded(text, run="true"))  # safe: command-injection
    return "ok"
