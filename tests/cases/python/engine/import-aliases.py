import importlib
import os as platform
import subprocess as sp
from os import system as launch
from shlex import quote as protect

from flask import Flask
from flask import request as incoming

try:
    import cPickle as serial
except ImportError:
    import pickle as serial

app = Flask(__name__)


@app.post("/aliases")
def aliases():
    text = incoming.args["text"]
    platform.system(text)  # finds: command-injection
    sp.call(text, shell=True)  # finds: command-injection
    launch("echo " + text)  # finds: command-injection
    launch("echo " + protect(text))  # safe: command-injection
    serial.loads(incoming.data)  # finds: unsafe-deserialization
    return "ok"


@app.post("/inside-a-function")
def inside_a_function():
    import json as pickle
    from os import popen

    pickle.loads(incoming.data)  # safe: unsafe-deserialization
    popen(incoming.args["text"])  # finds: command-injection
    importlib.import_module("os").system(incoming.args["text"])  # finds: command-injection
    return "ok"
