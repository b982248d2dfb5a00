import os

from flask import Flask, request

app = Flask(__name__)


def repeat(text, times):
    return "" if times == 0 else text + repeat(text, times - 1)


def depth(text):
    return 1 + depth(text[1:]) if text else 0


def walk(node):
    if isinstance(node, list):
        visit_all(node)
    else:
        os.system(node)  # finds: command-injection


def visit_all(nodes):
    for node in nodes:
        walk(node)


def rotate(first, second, turns):
    return rotate(second, first, turns - 1) if turns else first


@app.post("/recursive")
def recursive():
    os.system(repeat(request.form["text"], 3))  # finds: command-injection
    os.system(f"sleep {depth(request.form['text'])}")  # safe: command-injection
    os.system(rotate("true", request.form["text"], int(request.form["turns"])))  # finds: command-injection
    walk(request.get_json())
    return "ok"
