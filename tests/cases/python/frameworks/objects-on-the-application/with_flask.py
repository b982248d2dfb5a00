import os
import shlex

from flask import Blueprint, Flask, current_app, request

routes = Blueprint("jobs", __name__)


class Jobs:
    def start(self, name):
        os.system("start " + name)  # finds: command-injection

    def count(self, name):
        os.system("count " + shlex.quote(name))  # safe: command-injection


@routes.post("/start")
def start():
    current_app.jobs.count(request.form["name"])
    current_app.jobs.start(request.form["name"])
    if current_app.config["ECHO"]:
        os.system("echo " + request.form["name"])  # finds: command-injection
    return "ok"


def create():
    app = Flask(__name__)
    app.config["ECHO"] = False
    app.config.from_prefixed_env()
    app.jobs = Jobs()
    app.register_blueprint(routes)
    return app
