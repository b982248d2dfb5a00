import os
import time

from flask import Flask, request

app = Flask(__name__)


@app.route("/arithmetic")
def arithmetic():
    text, pages = request.args["text"], 12
    if pages * 3 - 6 > 40:
        os.system(text)  # safe: command-injection
    if pages * 3 + 6 > 40:
        os.system(text)  # finds: command-injection
    if pages % 2 or pages // 5 != 2:
        os.system(text)  # safe: command-injection
    if 10 < pages <= 12:
        os.system(text)  # finds: command-injection
    return "ok"


@app.route("/ternaries")
def ternaries():
    text, limit = request.args["text"], 2**4
    os.system("true" if limit > 10 else text)  # safe: command-injection
    os.system("true" if limit > 20 else text)  # finds: command-injection
    os.system("true" or text)  # safe: command-injection
    os.system("" or text)  # finds: command-injection
    os.system("true" if time.time() > limit else text)  # finds: command-injection
    return "ok"


@app.route("/changed-in-a-loop")
def changed_in_a_loop():
    text, tries = request.args["text"], 0
    for _ in request.args:
        tries += 1
    if tries > 2:
        os.system(text)  # finds: command-injection
    return "ok"
