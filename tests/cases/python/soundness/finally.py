import os

from flask import Flask, request

app = Flask(__name__)


def run_after_return(word):
    run, after = "ls", "sync"
    try:
        int(word)
    except ValueError:
        run = word
        return
    finally:
        os.system(run)  # finds: command-injection
        os.system(after)  # safe: command-injection


@app.route("/return-from-a-handler")
def return_from_a_handler():
    tool = request.args["tool"]
    run_after_return(tool)
    return "ok"


@app.route("/raise-from-a-handler")
def raise_from_a_handler():
    tool = request.args["tool"]
    run = "ls"
    try:
        int(tool)
    except ValueError:
        run = tool
        raise
    finally:
        os.system(run)  # finds: command-injection
    return "ok"


def remember(word, history):
    result = "ls"
    try:
        return result
    finally:
        result = word
        history.append(word)


@app.route("/value-before-the-cleanup")
def value_before_the_cleanup():
    tool = request.args["tool"]
    history = []
    os.system(remember(tool, history))  # safe: command-injection
    os.system(history[0])  # finds: command-injection
    return "ok"


def is_name(word):
    try:
        return word.isalnum()
    finally:
        print("checked")


@app.route("/check-through-a-cleanup")
def check_through_a_cleanup():
    tool = request.args["tool"]
    if is_name(tool):
        os.system(tool)  # safe: command-injection
    return "ok"


@app.route("/break-out")
def break_out():
    tool = request.args["tool"]
    run = "ls"
    while True:
        try:
            break
        finally:
            run = tool
    os.system(run)  # finds: command-injection
    return "ok"


def fail(job, word):
    job["run"] = word
    raise ValueError


@app.route("/written-then-raised")
def written_then_raised():
    tool = request.args["tool"]
    job = {"run": "ls"}
    try:
        fail(job, tool)
    except ValueError:
        os.system(job["run"])  # misses: command-injection
    return "ok"
