import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/either-object")
def either_object():
    tool = request.args["tool"]
    first, second, third = {"run": "ls"}, {"run": "ls"}, {"run": "ls"}
    chosen = first if "first" in request.args else second
    chosen["run"] = tool
    os.system(first["run"])  # finds: command-injection
    os.system(third["run"])  # safe: command-injection
    return "ok"


@app.route("/either-object-cleaned")
def either_object_cleaned():
    tool = request.args["tool"]
    first, second = {"run": tool}, {"run": tool}
    chosen = first if "first" in request.args else second
    chosen["run"] = "ls"
    os.system(first["run"])  # finds: command-injection
    os.system(chosen["run"])  # safe: command-injection
    return "ok"


@app.route("/each-row")
def each_row():
    tool = request.args["tool"]
    jobs = [{"run": "ls", "after": "sync"}, {"run": "df", "after": "sync"}]
    for job in jobs:
        job["run"] = tool
    os.system(jobs[0]["run"])  # finds: command-injection
    os.system(jobs[0]["after"])  # safe: command-injection
    return "ok"


def extend(words, word):
    words += [word]


@app.route("/in-place")
def in_place():
    tool = request.args["tool"]
    as_list, as_tuple = ["echo"], ("echo",)
    extend(as_list, tool)
    extend(as_tuple, tool)
    os.system(" ".join(as_list))  # finds: command-injection
    os.system(" ".join(as_tuple))  # safe: command-injection
    return "ok"


def fill(options, given):
    options.update(given)


@app.route("/filled-by-a-helper")
def filled_by_a_helper():
    asked, fixed = {}, {}
    fill(asked, request.args)
    fill(fixed, {"run": "ls"})
    os.system(asked["run"])  # finds: command-injection
    os.system(fixed["run"])  # safe: command-injection
    return "ok"


class Job:
    def __init__(self, **fields):
        self.__dict__.update(fields)


@app.route("/computed-fields")
def computed_fields():
    tool = request.args["tool"]
    job = Job(run=tool, after="sync")
    os.system(job.run)  # finds: command-injection
    os.system(job.after)  # safe: command-injection
    for name, value in request.args.items():
        setattr(job, name, value)  # finds: mass-assignment
    os.system(job.after)  # finds: command-injection
    return "ok"


@app.route("/closure-in-a-closure")
def closure_in_a_closure():
    tool = request.args["tool"]
    run, after = "ls", "sync"

    def configure():
        def choose():
            nonlocal run
            run = tool

        choose()

    configure()
    os.system(run)  # finds: command-injection
    os.system(after)  # safe: command-injection
    return "ok"


def write_then_run(written, read, word):
    written["run"] = word
    os.system(read["run"])  # misses: command-injection


@app.route("/one-object-twice")
def one_object_twice():
    tool = request.args["tool"]
    job = {"run": "ls"}
    write_then_run(job, job, tool)
    return "ok"


@app.route("/one-of-many-cleaned")
def one_of_many_cleaned():
    tool = request.args["tool"]
    jobs = [{"run": word} for word in tool.split()]
    jobs[0]["run"] = "ls"
    os.system(jobs[1]["run"])  # misses: command-injection
    return "ok"
