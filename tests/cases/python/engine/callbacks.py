import functools
import os
import shlex
import threading
from concurrent.futures import ThreadPoolExecutor

from flask import Flask, request

app = Flask(__name__)


def apply(function, value):
    return function(value)


def called_back(command):
    os.system(command)  # finds: command-injection


def in_thread(label, command):
    os.system(label)  # safe: command-injection
    os.system(command)  # finds: command-injection


def in_pool(command):
    os.system(command)  # finds: command-injection


def partly_applied(label, command):
    os.system(label)  # safe: command-injection
    os.system(command)  # finds: command-injection


@app.route("/callbacks")
def callbacks():
    text = request.args["text"]
    apply(called_back, text)
    os.system("echo " + apply(str.strip, text))  # finds: command-injection
    os.system("echo " + apply(shlex.quote, text))  # safe: command-injection
    threading.Thread(target=in_thread, args=("true", text)).start()
    functools.partial(partly_applied, "true")(text)
    with ThreadPoolExecutor() as pool:
        pool.submit(in_pool, text)
    return "ok"
