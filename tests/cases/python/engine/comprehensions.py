import os
import shlex

from flask import Flask, request

app = Flask(__name__)


@app.route("/comprehensions")
def comprehensions():
    names = request.args.getlist("name")
    os.system(" ".join([name.strip() for name in names]))  # finds: command-injection
    os.system("id " + " ".join([shlex.quote(name) for name in names]))  # safe: command-injection
    os.system("id " + " ".join(name for name in names if name.isalnum()))  # safe: command-injection
    os.system(" ".join({part for name in names for part in name.split(",")}))  # finds: command-injection
    os.system({key: value for key, value in request.args.items()}["run"])  # finds: command-injection
    os.system("id " + " ".join(map(shlex.quote, names)))  # safe: command-injection
    os.system("id " + " ".join(map(str.lower, names)))  # finds: command-injection
    [os.system(name) for name in names]  # finds: command-injection
    return "ok"


@app.route("/own-scope")
def own_scope():
    name = "true"
    [name for name in request.args]
    os.system(name)  # safe: command-injection
    return "ok"
