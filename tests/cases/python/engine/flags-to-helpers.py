import os
import shlex

from flask import Flask, request

app = Flask(__name__)


def prepare(text, quoted=True):
    if quoted:
        return shlex.quote(text)
    return text


def announce(text, aloud=False):
    if aloud:
        os.system("say " + text)  # safe: command-injection


def broadcast(text, aloud=False):
    if aloud:
        os.system("say " + text)  # finds: command-injection


def pick(index, first, second):
    return first if index == 0 else second


@app.route("/flags")
def flags():
    text = request.args["text"]
    os.system("echo " + prepare(text))  # safe: command-injection
    os.system("echo " + prepare(text, quoted=False))  # finds: command-injection
    os.system(pick(0, "true", text))  # safe: command-injection
    os.system(pick(1, "true", text))  # finds: command-injection
    announce(text)
    broadcast(text, True)
    return "ok"
