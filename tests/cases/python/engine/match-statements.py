import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/constant-subject")
def constant_subject():
    text, size = request.args["text"], "SML"[1]
    match size:
        case "S":
            first, second = text, text
        case "M" | "L":
            first, second = "true", text
        case _:
            first, second = text, "true"
    os.system(first)  # safe: command-injection
    os.system(second)  # finds: command-injection
    return "ok"


@app.route("/literal-patterns")
def literal_patterns():
    text = request.args["text"]
    match text:
        case "date" | "uptime":
            os.system(text)  # safe: command-injection
        case other:
            os.system(other)  # finds: command-injection
    return "ok"


@app.post("/structural-patterns")
def structural_patterns():
    match request.get_json():
        case {"sleep": int(seconds)}:
            os.system(f"sleep {seconds}")  # safe: command-injection
        case {"run": [program, *rest]}:
            os.system(program)  # finds: command-injection
            os.system(" ".join(rest))  # finds: command-injection
    return "ok"
