import os

from flask import Flask, request
from inputs import Inputs

app = Flask(__name__)


@app.post("/wrapped")
def wrapped():
    inputs = Inputs(request)
    os.system(inputs.text("run"))  # finds: command-injection
    os.system(inputs["run"])  # finds: command-injection
    os.system(inputs.default("run"))  # safe: command-injection
    os.system(f"sleep {inputs.number('seconds')}")  # safe: command-injection
    return "ok"
