import os

import plugins

from flask import Flask, request

app = Flask(__name__)


class Features:
    shell = False
    legacy = False


def enable_shell():
    Features.shell = True


@app.route("/class-flag")
def class_flag():
    tool = request.args["tool"]
    if Features.shell:
        os.system(tool)  # finds: command-injection
    if Features.legacy:
        os.system(tool)  # safe: command-injection
    return "ok"


@app.route("/filled-elsewhere")
def filled_elsewhere():
    tool = request.args["tool"]
    options, untouched = {"shell": False}, {"shell": False}
    plugins.configure(options)
    if options["shell"]:
        os.system(tool)  # finds: command-injection
    if untouched["shell"]:
        os.system(tool)  # safe: command-injection
    return "ok"


@app.route("/set-by-a-callback")
def set_by_a_callback():
    tool = request.args["tool"]
    ready = failed = False

    def on_ready():
        nonlocal ready
        ready = True

    plugins.start(on_ready)
    if ready:
        os.system(tool)  # finds: command-injection
    if failed:
        os.system(tool)  # safe: command-injection
    return "ok"


def retry(word, attempt=0, shell=False):
    if attempt < 5:
        return retry(word, attempt + 1)
    if shell:
        os.system(word)  # safe: command-injection
    return os.system(word)  # finds: command-injection


@app.route("/counted-recursion")
def counted_recursion():
    tool = request.args["tool"]
    retry(tool)
    return "ok"
