import hmac
import io
import pickle
import pydoc
import re

import yaml
import sympy
from flask import Flask, request

app = Flask(__name__)


class PlainLoader(yaml.SafeLoader):
    pass


class OpenLoader(yaml.Loader):
    pass


class PlainUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        raise pickle.UnpicklingError("plain data only")


@app.route("/loaders")
def loaders():
    yaml.load(request.data, PlainLoader)  # safe: unsafe-deserialization
    yaml.load(request.data, OpenLoader)  # finds: unsafe-deserialization
    PlainUnpickler(io.BytesIO(request.data)).load()  # false-alarm: unsafe-deserialization
    return "ok"


@app.route("/signed")
def signed():
    blob = request.data
    if hmac.compare_digest(hmac.new(app.secret_key, blob, "sha256").hexdigest(), request.headers["Signature"]):
        pickle.loads(blob)  # safe: unsafe-deserialization
    return "ok"


@app.route("/arithmetic")
def arithmetic():
    formula = request.args["formula"]
    if re.fullmatch(r"[\d+*/ ().-]+", formula):
        eval(formula)  # false-alarm: code-injection
    if re.fullmatch(r"[\w+()]+", formula):
        eval(formula)  # finds: code-injection
    return "ok"


@app.route("/string-literal")
def string_literal():
    text = request.args["text"]
    eval(f"len({text!r})")  # safe: code-injection
    if text.startswith("'") and text.endswith("'"):
        eval(text)  # finds: code-injection
        if "'" not in text[1:-1]:
            eval(text)  # safe: code-injection
    return "ok"


@app.get("/simplify")
def simplify():
    sympy.sympify(request.args["formula"])  # finds: code-injection
    pydoc.locate(request.args["kind"])  # finds: code-injection
    pydoc.locate("shapes." + request.args["kind"])  # safe: code-injection
    return "ok"
