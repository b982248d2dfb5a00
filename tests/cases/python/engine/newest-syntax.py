import os

from flask import Flask, request

app = Flask(__name__)

type Pair[T] = tuple[T, T]


def first[T](pair: Pair[T]) -> T:
    return pair[0]


class Box[T = str]:
    def __init__(self, content: T):
        self.content = content


@app.route("/generics")
def generics():
    text = request.args["text"]
    os.system(first((text, "true")))  # finds: command-injection
    os.system(first(("true", text)))  # safe: command-injection
    os.system(Box(text).content)  # finds: command-injection
    return "ok"


@app.route("/strings")
def strings():
    os.system(f"echo {request.args["text"]}")  # finds: command-injection
    os.system(f"echo {f"{int(request.args["count"])}"}")  # safe: command-injection
    template = t"echo {request.args["text"]}"
    os.system(template.interpolations[0].value)  # misses: command-injection
    return "ok"


@app.route("/handlers")
def handlers():
    seconds = request.args["seconds"]
    try:
        os.system(f"sleep {int(seconds)}")  # safe: command-injection
    except ValueError, OverflowError:
        os.system(f"echo {seconds}")  # finds: command-injection
    try:
        float(seconds)
    except* ValueError:
        os.system(f"echo {seconds}")  # finds: command-injection
    return "ok"
