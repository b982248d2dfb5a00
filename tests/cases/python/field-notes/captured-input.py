import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/in-function")
def in_function():
    name, fixed = request.args["name"], "root"

    def show():
        os.system("id " + name)  # finds: command-injection
        os.system("id " + fixed)  # safe: command-injection

    show()
    return "ok"


@app.route("/in-method")
def in_method():
    name = request.args["name"]

    class Task:
        def run(self):
            os.system("id " + name)  # finds: command-injection

    Task().run()
    return "ok"


@app.route("/in-class-body")
def in_class_body():
    name = request.args["name"]

    class Options:
        user = name
        group = "staff"

    os.system("id " + Options.user)  # finds: command-injection
    os.system("id " + Options.group)  # safe: command-injection
    return "ok"


@app.route("/bound-later")
def bound_later():
    def show():
        os.system("id " + name)  # finds: command-injection

    name = request.args["name"]
    show()
    return "ok"
