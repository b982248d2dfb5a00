import base64
import json
import marshal
import pickle

import jsonpickle
import yaml
from flask import Flask, request

app = Flask(__name__)


@app.post("/basket")
def basket():
    raw = base64.b64decode(request.cookies["basket"])
    pickle.loads(raw)  # finds: unsafe-deserialization
    marshal.loads(raw)  # finds: unsafe-deserialization
    json.loads(raw)  # safe: unsafe-deserialization
    return "ok"


@app.post("/settings")
def settings():
    yaml.load(request.data, Loader=yaml.Loader)  # finds: unsafe-deserialization
    yaml.unsafe_load(request.data)  # finds: unsafe-deserialization
    yaml.load(request.data, Loader=yaml.SafeLoader)  # safe: unsafe-deserialization
    yaml.safe_load(request.data)  # safe: unsafe-deserialization
    return "ok"


@app.post("/model")
def model():
    pickle.load(request.files["model"])  # finds: unsafe-deserialization
    pickle.load(open("model.pickle", "rb"))  # safe: unsafe-deserialization
    return "ok"


@app.post("/state")
def state():
    jsonpickle.decode(request.form["state"])  # finds: unsafe-deserialization
    jsonpickle.encode(request.form["state"])  # safe: unsafe-deserialization
    return "ok"
