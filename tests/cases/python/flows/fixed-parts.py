import os
import random

from flask import Flask, request

app = Flask(__name__)


@app.route("/route-segment")
def route_segment():
    os.system("echo " + request.path.split("/")[1])  # safe: command-injection
    return "ok"


@app.route("/fixed-start")
def fixed_start():
    text = request.args["text"]
    os.system(("date;" + text)[:4])  # safe: command-injection
    os.system(("date;" + text).split(";")[0])  # safe: command-injection
    os.system(("date;" + text)[5:])  # finds: command-injection
    return "ok"


@app.route("/folded-builtins")
def folded_builtins():
    text = request.args["text"]
    os.system(text if (1 << 4) % 5 == 0 else "date")  # safe: command-injection
    os.system(text if abs(-3) < max(1, 2) else "date")  # safe: command-injection
    os.system(text if 3 in range(2) else "date")  # false-alarm: command-injection
    return "ok"


@app.route("/positions")
def positions():
    tools = ["date", request.args["tool"]]
    tools.reverse()
    os.system(tools[0])  # finds: command-injection
    os.system(tools[1])  # safe: command-injection
    return "ok"


@app.route("/key-already-set")
def key_already_set():
    job = {"tool": "date"}
    job.setdefault("tool", request.args["tool"])
    os.system(job["tool"])  # safe: command-injection
    return "ok"


@app.route("/index-of-a-match")
def index_of_a_match():
    os.system(f"echo {request.args['text'].find(',')}")  # safe: command-injection
    return "ok"


@app.route("/greeting")
def greeting():
    return random.choice(["Hello", "Welcome"])  # safe: predictable-value
