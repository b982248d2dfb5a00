import os

import jobs
import reports
from flask import Flask, request

app = Flask(__name__)


class Printer:
    def send(self, text):
        os.system("lp " + text)  # finds: command-injection


class Pager:
    def send(self, text):
        os.system("page " + text)  # safe: command-injection


@app.route("/across-modules")
def across_modules():
    jobs.run(request.args["name"])
    reports.run("weekly")
    return "ok"


@app.route("/across-classes")
def across_classes():
    Printer().send(request.args["name"])
    Pager().send("ready")
    return "ok"


@app.route("/nested")
def nested():
    def target():
        return request.args["name"]

    os.system(target())  # finds: command-injection
    return "ok"


@app.route("/nested-constant")
def nested_constant():
    def target():
        return "uptime"

    os.system(target())  # safe: command-injection
    return "ok"
