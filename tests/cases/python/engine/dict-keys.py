import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/keys")
def keys():
    options = {"given": request.args["text"], "fixed": "true"}
    os.system(options["given"])  # finds: command-injection
    os.system(options["fixed"])  # safe: command-injection
    os.system(options.get("fixed"))  # safe: command-injection
    os.system(options.get("absent", request.args["text"]))  # finds: command-injection
    os.system(options[request.args["key"]])  # finds: command-injection
    os.system(" ".join(options))  # safe: command-injection
    os.system(" ".join(options.values()))  # finds: command-injection
    options["given"] = "true"
    os.system(options["given"])  # safe: command-injection
    return "ok"


@app.route("/merged")
def merged():
    options = dict(first="true", second="true")
    options.update(second=request.args["text"])
    os.system(options["first"])  # safe: command-injection
    os.system(options["second"])  # finds: command-injection
    os.system({**options, "second": "true"}["second"])  # safe: command-injection
    os.system((options | {"third": "true"})["second"])  # finds: command-injection
    return "ok"


@app.route("/unknown-key")
def unknown_key():
    options = {"fixed": "true"}
    options[request.args["key"]] = request.args["text"]
    os.system(options["fixed"])  # finds: command-injection
    return "ok"


@app.route("/nested")
def nested():
    plan = {"steps": [{"run": "true"}, {"run": request.args["text"]}], "name": "build"}
    os.system(plan["steps"][0]["run"])  # safe: command-injection
    os.system(plan["steps"][1]["run"])  # finds: command-injection
    os.system(plan["name"])  # safe: command-injection
    return "ok"
