import os

from flask import Flask, request

from tools import labels

app = Flask(__name__)


@app.route("/factories")
def factories():
    text = request.args["text"]
    os.system(labels.from_table("echo").label(text))  # finds: command-injection
    os.system(labels.from_table("fixed").label(text))  # safe: command-injection
    os.system(labels.from_import("Echo").label(text))  # finds: command-injection
    os.system(labels.from_import("Fixed").label(text))  # safe: command-injection
    os.system(labels.from_loaded_module("Fixed").label(text))  # false-alarm: command-injection
    return "ok"


@app.route("/wrapper")
def wrapper():
    inputs = labels.Inputs(request)
    os.system(inputs["tool"])  # finds: command-injection
    os.system(inputs.tool)  # finds: command-injection
    return "ok"
