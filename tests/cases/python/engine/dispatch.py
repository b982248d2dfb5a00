import os

from flask import Flask, request

app = Flask(__name__)


def start(name):
    os.system("start " + name)  # finds: command-injection


def stop(name):
    os.system("stop " + name)  # finds: command-injection


def reload(name):
    os.system("reload " + name)  # safe: command-injection


ACTIONS = {"start": start, "stop": stop}
INTERNAL = {"reload": reload, "count": len}


class Console:
    def do_list(self, folder):
        os.system("ls " + folder)  # finds: command-injection

    def purge(self, folder):
        os.system("rm -r " + folder)  # safe: command-injection

    def show(self, file):
        os.system("cat " + file)  # finds: command-injection


@app.route("/tables")
def tables():
    ACTIONS[request.args["action"]](request.args["name"])
    INTERNAL["count"](request.args["name"])
    return "ok"


@app.route("/attributes")
def attributes():
    getattr(Console(), "do_" + request.args["action"])(request.args["folder"])
    getattr(Console(), "show")(request.args["file"])
    getattr(os, "system")(request.args["command"])  # finds: command-injection
    return "ok"
