import os

from flask import Flask, request

app = Flask(__name__)


class Export:
    def __init__(self, name):
        self.name = name
        self.format = "csv"

    def run(self):
        os.system("export " + self.name)  # finds: command-injection
        os.system("export " + self.format)  # safe: command-injection


class Search:
    def read(self):
        self.term = request.args["term"]

    def run(self):
        os.system("locate " + self.term)  # finds: command-injection


class Batch:
    def __init__(self):
        self.pending = []
        self.done = ["setup"]

    def add(self, job):
        self.pending.append(job)

    def run(self):
        for job in self.pending:
            os.system(job)  # finds: command-injection
        for job in self.done:
            os.system(job)  # safe: command-injection


@app.route("/through-constructor")
def through_constructor():
    Export(request.args["name"]).run()
    return "ok"


@app.route("/through-method")
def through_method():
    search = Search()
    search.read()
    search.run()
    return "ok"


@app.route("/through-list")
def through_list():
    batch = Batch()
    batch.add(request.args["job"])
    batch.run()
    return "ok"
