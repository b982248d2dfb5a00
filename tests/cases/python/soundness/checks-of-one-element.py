import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/earlier-round")
def earlier_round():
    tool = request.args["tool"]
    previous = "ls"
    for word in tool.split():
        if word.isalnum():
            os.system(word)  # safe: command-injection
            os.system(previous)  # finds: command-injection
        previous = word
    return "ok"


@app.route("/first-few")
def first_few():
    tool = request.args["tool"]
    words = tool.split(",")
    for word in words[:2]:
        if not word.isalnum():
            return "no"
    os.system(" ".join(words))  # finds: command-injection
    return "ok"


@app.route("/every-one")
def every_one():
    tool = request.args["tool"]
    words = [word.strip() for word in tool.split(",")]
    for word in words:
        if not word.isalnum():
            return "no"
    os.system(" ".join(words))  # safe: command-injection
    return "ok"


@app.route("/another-index")
def another_index():
    tool = request.args["tool"]
    words = [word.strip() for word in tool.split(",")]
    if words[0].isalnum():
        os.system(words[0])  # safe: command-injection
        os.system(words[1])  # finds: command-injection
    return "ok"


@app.route("/any-or-all")
def any_or_all():
    tool = request.args["tool"]
    target = request.args["target"]
    if any(word.isalnum() for word in (tool, target)):
        os.system(target)  # finds: command-injection
    if all(word.isalnum() for word in (tool, target)):
        os.system(target)  # safe: command-injection
    return "ok"


@app.route("/empty-selection")
def empty_selection():
    tool = request.args["tool"]
    refused = [tool] if "refuse" in request.args else []
    for _ in refused:
        return "no"
    os.system(tool)  # finds: command-injection
    return "ok"


@app.route("/next-two")
def next_two():
    words = iter(request.args.getlist("word"))
    first, second = next(words), next(words)
    if first.isalnum():
        os.system(first)  # safe: command-injection
        os.system(second)  # finds: command-injection
    return "ok"


@app.route("/fallback")
def fallback():
    tool = request.args["tool"]
    chosen = request.args.get("preferred") or tool
    if chosen.isalnum():
        os.system(chosen)  # safe: command-injection
        os.system(tool)  # finds: command-injection
    return "ok"


@app.route("/only-some")
def only_some():
    tool = request.args["tool"]
    words = tool.split()
    if all(word.isalnum() for word in words if word.startswith("-")):
        os.system(" ".join(words))  # misses: command-injection
    return "ok"
